"""The rules of Hyde 1888."""
