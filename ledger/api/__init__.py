"""`Book`'s methods, in one class for each group of commands."""
