"""The versions that a book records."""

RELEASE = "1.1.0"

FORMAT = 1
"""How events are stored. Raising it needs an upgrade step."""

TABLES = f"{RELEASE}/6"
"""Who wrote the projections. They are rebuilt when it differs, so raise it when they change."""
