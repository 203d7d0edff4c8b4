"""What can be done to a ship. Each verb checks the rules and returns events, or refuses."""
