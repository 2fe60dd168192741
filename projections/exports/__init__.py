"""The record as rows, for a spreadsheet or a database."""
