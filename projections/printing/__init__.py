"""Sheets to print, and to fill in with a pencil."""
