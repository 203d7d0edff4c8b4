"""How a book is opened, and a command tried, appended and projected."""
