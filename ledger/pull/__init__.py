"""Bringing in what was written in another copy of the book. See docs/keeping.md."""
