"""The workbench's HTML."""
