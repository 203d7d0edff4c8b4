"""The players' link as a QR code, for the terminal and on a page of the referee's."""

from io import StringIO

import segno
from flask import Blueprint, abort, current_app, render_template

phones = Blueprint("phones", __name__)


@phones.get("/phones")
def code() -> str:
    if current_app.config["PLAYERS"]:
        abort(404, "That page is the referee's.")
    link = current_app.config.get("SHARE_URL")
    image = link and segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    return render_template("phones.html", link=link, image=image, page="phones")


def code_in_blocks(link: str) -> list[str]:
    """Lines to print white on black."""
    segno.make_qr(link).terminal(blocks := StringIO(), compact=True)
    return blocks.getvalue().splitlines()
