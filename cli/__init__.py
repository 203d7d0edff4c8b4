"""The command line: parse, call `Book`, print."""
