"""Listening: on loopback for the referee, and on one address of the local network for phones."""

import errno
import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Thread

from flask import Flask
from waitress.server import create_server

from keelbook.cli.web.guards import LOOPBACK
from keelbook.cli.web.share import FORM_BYTES, create_shared_app
from keelbook.domain.errors import Option, Refusal

_PORTS = 2**16


@dataclass(frozen=True)
class Listening:
    url: str
    book: str
    read_only: bool
    share_url: str | None


@dataclass(frozen=True)
class Sharing:
    location: str
    host: str
    owners: Sequence[str]


def serve_forever(
    app: Flask, port: int, ready: Callable[[str, str | None], None], sharing: Sharing | None
) -> None:
    """Serve until interrupted. `ready` is given both addresses once they take connections."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listener(LOOPBACK, port) as listener:
        link = _share(sharing, (port + 1) % _PORTS if port else 0) if sharing else None
        app.config.update(SHARE_URL=link, SHARE_OWNERS=sharing.owners if sharing else ())
        server = create_server(
            app,
            sockets=[listener],
            ident="Keelbook",
            # The guards set the limit, so that the answer is a page of our own.
            max_request_body_size=sys.maxsize,
        )
        ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/", link)
        server.run()


def _share(sharing: Sharing, port: int) -> str:
    """Serve the phones for as long as the program runs, and give their link."""
    listener, token = _listener(sharing.host, port), secrets.token_urlsafe(16)

    def hide_token(record: logging.LogRecord) -> bool:
        record.msg = str(record.msg).replace(token, "LINK")
        return True

    # Waitress names the path of a request that fails.
    logging.getLogger("waitress").addFilter(hide_token)
    server = create_server(
        create_shared_app(sharing.location, host=sharing.host, token=token, owners=sharing.owners),
        sockets=[listener],
        ident="Keelbook",
        # A quote locks the book, so the referee never waits behind more than one.
        threads=1,
        channel_timeout=30,
        # A request is read whole before the link is checked, so these limits are a stranger's too.
        max_request_header_size=16 * 2**10,
        max_request_body_size=4 * FORM_BYTES,
    )
    link = f"http://{sharing.host}:{listener.getsockname()[1]}/{token}/"
    Thread(target=server.run, daemon=True).start()
    return link


def _listener(host: str, port: int) -> socket.socket:
    try:
        # Left to bind for itself, waitress would share a taken port on Windows.
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(
                f"{host} is not an address of this computer.",
                "Leave out ",
                Option("host"),
                ", and it is looked up.",
            ) from None
        raise Refusal(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}.",
            "Choose another with ",
            Option("port"),
            ", or any free one with ",
            Option("port", "0"),
            ".",
        ) from None
