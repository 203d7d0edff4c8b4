"""Each command parses its arguments, calls one method of `Book` and prints."""
