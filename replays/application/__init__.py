"""The one way in: record for an actor, view for a reader."""
