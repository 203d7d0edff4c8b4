"""A ship at one moment, and the fold that takes it from one event to the next."""
