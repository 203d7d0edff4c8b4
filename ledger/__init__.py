"""`Book`, the public API."""
