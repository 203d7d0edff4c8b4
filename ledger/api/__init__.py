"""`Book`'s methods, as functions of a book, in one module for each group of commands."""
