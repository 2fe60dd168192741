"""The verbs of Hyde 1888."""
