"""The `[design]` table of a design file."""
