"""A campaign log: from cells to rows, and from rows to commands."""
