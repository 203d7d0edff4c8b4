"""The one stream that a book's events form."""

STREAM = "book"
PAGE = 1_000


class Overtaken(Exception):
    """Another writer appended first."""
