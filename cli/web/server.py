"""Listening, on loopback only."""

import logging
import os
import socket
from collections.abc import Callable
from dataclasses import dataclass

from waitress.server import create_server

from keelbook.cli.web.app import create_app
from keelbook.cli.web.guards import LOOPBACK
from keelbook.domain import limits
from keelbook.domain.errors import Option, Refusal


@dataclass(frozen=True)
class Address:
    url: str
    book: str
    read_only: bool


def run(
    location: str,
    port: int,
    ready: Callable[[str], None],
    *,
    read_only: bool,
    author: str | None,
    players: bool = False,
) -> None:
    """Serve until interrupted. `ready` is given the address once it takes connections."""
    try:
        # Left to bind for itself, waitress would share a taken port on Windows.
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise Refusal(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}.",
            "Choose another with ",
            Option("port"),
            ", or any free one with ",
            Option("port", "0"),
            ".",
        ) from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with listener:
        server = create_server(
            create_app(location, read_only=read_only, author=author, players=players),
            sockets=[listener],
            ident="Keelbook",
            max_request_body_size=limits.FILE_BYTES,
        )
        ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        server.run()
