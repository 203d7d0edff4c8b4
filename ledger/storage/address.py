"""Telling a server's address from a file's name."""

import re

ADDRESS_FORM = "postgresql://USER@HOST/DATABASE?schema=NAME"
# Mistyped addresses too: taken for a file's name, one would show its password in messages.
_ADDRESS = r"(?i)\w\w://|^\s*postgres(ql)?(:|//)|\bpassword\s*=|\w\w:[^/\\]*@"


def is_address(location: str) -> bool:
    return (":" in location or "=" in location) and re.search(_ADDRESS, location) is not None
