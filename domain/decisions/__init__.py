"""What can be done. Each decision checks the rules and returns events, or refuses."""
