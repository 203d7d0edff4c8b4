"""What the workbench hands over whole: the dossier, exports, rules files and a backup."""

import re
from io import BytesIO

from flask import Blueprint, Response, g, render_template, request, send_file

downloads = Blueprint("downloads", __name__)

_SUFFIXES = {"markdown": "md", "foundry": "json", "usd": "txt"}


@downloads.get("/dossier")
def dossier() -> Response:
    ship = request.args.get("ship", "")
    page = g.book.export(ship, "html", at=request.args.get("at") or None)
    way_back = render_template("way_back.html", ref=ship)
    page = re.sub(r"<main\b[^>]*>", lambda tag: tag[0] + way_back, page, count=1)
    # The page carries its own policy, which cannot say this.
    return Response(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


@downloads.get("/export")
def export() -> Response:
    ship, kind = request.args.get("ship"), request.args.get("format", "toml")
    return _file(g.book.export(ship, kind), f"{ship or 'campaign'}.{_SUFFIXES.get(kind, kind)}")


@downloads.get("/export_rules")
def export_rules() -> Response:
    ship = request.args.get("ship")
    rules = g.book.export_rules(None if ship else request.args.get("system"), ship=ship)
    return _file(rules.text, f"{rules.system}-rules.toml")


@downloads.get("/dump")
def dump() -> Response:
    return _file("".join(f"{line.rstrip()}\n" for line in g.book.dump().lines), "campaign.jsonl")


def _file(text: str, name: str) -> Response:
    safe = re.sub(r"[^\w.@-]+", "-", name)
    content = BytesIO(text.encode())
    response = send_file(content, "text/plain", as_attachment=True, download_name=safe)
    del response.headers["Cache-Control"]
    return response
