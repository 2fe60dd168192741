"""The record as rows, for a spreadsheet, a database or a search; and sheets to print."""
