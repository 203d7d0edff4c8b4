"""What `verify` checks, and `restore` before it writes."""
