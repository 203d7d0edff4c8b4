"""Reading a `postgresql://` address without ever repeating its password."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from keelbook.domain.errors import BadBook
from keelbook.ledger.storage.address import ADDRESS_FORM

DEFAULT_SCHEMA = "keelbook"
CONNECT_SECONDS = 5

# With a bare @, / or ? in a password, libpq would take the rest of it for a host, and print that.
_SHAPE = re.compile(r"(?:[^@/?]*@)?[^@/?]*(?:/[^@?]*(?:\?.*)?|\?[^@]*)?")
_UNREADABLE = (
    f"The book's address cannot be read. Write it as {ADDRESS_FORM}, with libpq's parameters only."
    " In a password, write @ / ? % & as %40 %2F %3F %25 %26, or put it in PGPASSWORD."
)
BAD_SCHEMA = (
    "A schema's name is up to 63 letters, digits and underscores, starts with a letter,"
    " and is no word of SQL. Choose another for ?schema=."
)


@dataclass(frozen=True)
class Address:
    parameters: dict[str, str] = field(repr=False)
    """For libpq, which fills in the rest from its own variables and files."""
    schema: str

    @classmethod
    def parse(cls, url: str) -> Self:
        rest = url.strip().partition("://")[2]
        if not _SHAPE.fullmatch(rest):
            raise BadBook(_UNREADABLE)
        place, _, query = rest.partition("?")
        schema, passed_on = DEFAULT_SCHEMA, []
        for setting in filter(None, query.split("&")):
            name, _, value = setting.partition("=")
            if name.lower() == "schema":
                schema = unquote(value).lower()
            else:
                passed_on.append(setting)
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", schema):
            raise BadBook(BAD_SCHEMA)
        return cls(_parameters(f"postgresql://{place}?{'&'.join(passed_on)}"), schema)

    @property
    def label(self) -> str:
        user, host, port, database = (
            self.parameters.get(name, "") for name in ("user", "host", "port", "dbname")
        )
        host = f"[{host}]" if ":" in host else host.replace("/", "%2F")
        server = f"{user and f'{user}@'}{host}{port and f':{port}'}"
        return f"postgresql://{server}/{database}?schema={self.schema}"


def _parameters(url: str) -> dict[str, str]:
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        given = None
    # Raised out here, so that libpq's message, which quotes the address, is not attached.
    if given is None or not re.fullmatch(r"[0-9,]*", given.get("port", "")):
        raise BadBook(_UNREADABLE)
    wait = os.environ.get("PGCONNECT_TIMEOUT", str(CONNECT_SECONDS))
    defaults = {"connect_timeout": wait, "fallback_application_name": "keelbook"}
    return defaults | given | {"client_encoding": "utf8"}
