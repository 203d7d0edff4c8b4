"""Who owes, pays and keeps what. See docs/accounts.md."""
