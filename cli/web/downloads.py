"""What the workbench hands over whole: the dossier, exports, rules files, the site and a backup."""

import re
from io import BytesIO
from pathlib import Path
from shutil import make_archive
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, abort, g, request, send_file, url_for

from keelbook.cli.web import sending
from keelbook.ledger import Kept

downloads = Blueprint("downloads", __name__)

_SUFFIXES = {"markdown": "md", "foundry": "json", "usd": "txt"}


@downloads.get("/dossier")
def dossier() -> Response:
    ship = request.args.get("ship", "")
    links = {"Back to the workbench": url_for("pages.screen", name="ship", ship=ship)}
    page = g.book.dossier(ship, at=request.args.get("at") or None, links=links)
    # The page carries its own policy, which cannot say this.
    return Response(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


@downloads.get("/export")
def export() -> Response:
    ship, kind = request.args.get("ship"), request.args.get("format", "toml")
    text = g.book.export(ship, kind, owner="owner" in request.args)
    return _file(text, f"{ship or 'campaign'}.{_SUFFIXES.get(kind, kind)}")


@downloads.get("/export_rules")
def export_rules() -> Response:
    ship = request.args.get("ship")
    rules = g.book.export_rules(None if ship else request.args.get("system"), ship=ship)
    return _file(rules.text, f"{rules.system}-rules.toml")


@downloads.get("/publish")
def publish() -> Response:
    """As an archive, since a page must not choose a folder on this computer to write to."""
    with TemporaryDirectory(prefix="keelbook-") as folder:
        g.book.publish(site := Path(folder, "site"), owner=request.args.getlist("owner"))
        archive = Path(make_archive(str(site), "zip", site))
        return _file(archive.read_bytes(), "players-site.zip")


@downloads.get("/dump")
def dump() -> Response:
    return _file("".join(f"{line.rstrip()}\n" for line in g.book.dump().lines), "campaign.jsonl")


@downloads.get("/replaced")
def replaced() -> Response:
    """The book that a restore has just set aside. Its path comes from the restore, not the link."""
    kept = sending.remembered(request.args.get("done"))
    if not (isinstance(kept, Kept) and kept.replaced and Path(kept.replaced).exists()):
        abort(404, "That link has lapsed. The replaced book is where the restore saved it.")
    return _file(Path(kept.replaced).read_bytes(), Path(kept.replaced).name)


def _file(text: str | bytes, name: str) -> Response:
    safe = re.sub(r"[^\w.@-]+", "-", name)
    content = BytesIO(text.encode() if isinstance(text, str) else text)
    response = send_file(
        content, "application/octet-stream", as_attachment=True, download_name=safe
    )
    del response.headers["Cache-Control"]
    return response
