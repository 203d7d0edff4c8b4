"""A campaign log or an account sheet: from cells to rows, and from rows to commands."""
