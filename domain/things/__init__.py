"""The things that a ship in service is made of, and what happens to them."""
