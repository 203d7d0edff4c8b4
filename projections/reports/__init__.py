"""The answers to reading commands."""
