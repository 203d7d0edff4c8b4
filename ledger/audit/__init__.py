"""The checks that `verify` makes, and that `restore` makes before it writes."""
