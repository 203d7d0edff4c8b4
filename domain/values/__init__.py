"""Dates, names, dice and documents, read as people type them and written one way."""
