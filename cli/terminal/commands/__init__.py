"""The verbs that every game shares."""
