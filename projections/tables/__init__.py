"""The disposable tables: their schema, how they are filled, and how they are read."""
