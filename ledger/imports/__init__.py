"""Other people's files, entered as ordinary commands."""
