"""The game: events, ships, parts and rule systems. Nothing here stores, prints or tells time."""
