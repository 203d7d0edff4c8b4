"""The picture of a ship: its hull, filled with its parts."""
