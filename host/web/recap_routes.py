"""A recap's page, its picture, its copy to save and its deletion. The link is all that they need."""

import base64
import logging
import math
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, render_template, request
from werkzeug.exceptions import NotFound

from host.service import Service, links
from host.service.lanes import SLOW
from host.service.limits import DAY
from host.service.recaps import KEPT_DAYS, link, picture_of
from host.store import recaps
from host.store.errors import StoreError
from host.store.recaps import RecapRow
from host.talk.night import Chapter, Plan
from host.talk.recap import Recap
from host.web.flasking import qr_code

_STATIC = Path(__file__).with_name("static")
_FONT = "vendor/lilita-one.woff2"
_RECAP = msgspec.json.Decoder(Recap)

log = logging.getLogger("partyhost")


def _rounds(chapter: Chapter) -> list[list[Plan]]:
    return [list(plans) for _, plans in groupby(chapter.plans, lambda plan: (plan.round, plan.scenario))]


def _page(row: RecapRow, **facts: object) -> str:
    recap = _RECAP.decode(row.contents)
    names = [*recap.players, *(plan.name for chapter in recap.chapters for plan in chapter.plans)]
    hues = {name: place % 6 for place, name in enumerate(dict.fromkeys(names))}
    return render_template("recap.html", recap=recap, rounds=_rounds, hues=hues, **facts)


def _plain_page(kind: str, status: int = 200, **facts: object) -> Response:
    return Response(render_template("recap_notice.html", kind=kind, days=KEPT_DAYS, **facts), status)


def _inline_styles() -> str:
    styles = "".join((_STATIC / sheet).read_text("utf-8") for sheet in ("base.css", "recap.css"))
    font = base64.b64encode((_STATIC / _FONT).read_bytes()).decode()
    return styles.replace(_FONT, f"data:font/woff2;base64,{font}")


class _Shelf:
    """The stored recaps, by the tokens of their links."""

    def __init__(self, service: Service) -> None:
        self._service, self._store = service, service.store

    def row(self, token: str, *, to_delete: bool = False) -> RecapRow:
        now = self._service.clock()
        return self._store.read(lambda tx: recaps.find(tx, token, now, to_delete=to_delete)) or abort(404)

    def delete(self, token: str) -> None:
        if not self._store.write(lambda tx: recaps.remove(tx, token)):
            abort(404)
        with suppress(StoreError):
            self._store.scrub()


def recap_routes(service: Service) -> Blueprint:
    routes, shelf = Blueprint("recap", __name__, url_prefix="/recap"), _Shelf(service)

    def address(token: str) -> str:
        return link(links.base_url(service.settings, request.host_url), token)

    @routes.get("/<token>")
    def page(token: str) -> str:
        row = shelf.row(token)
        days = min(KEPT_DAYS, math.ceil((row.expires_at - service.clock()) / DAY))
        return _page(row, token=token, link=address(token), days=days)

    @routes.get("/<token>.html")
    def copy(token: str) -> Response:
        saved = {"Content-Disposition": 'attachment; filename="partyhost-recap.html"'}
        return Response(_page(shelf.row(token), styles=_inline_styles()), headers=saved)

    @routes.get("/<token>.png")
    @SLOW
    def picture(token: str) -> Response:
        return Response(picture_of(service.store, token, service.clock()) or abort(404), mimetype="image/png")

    @routes.get("/<token>.svg")
    def qr(token: str) -> Response:
        shelf.row(token)
        return Response(qr_code(address(token)), mimetype="image/svg+xml")

    @routes.route("/delete/<token>", methods=["GET", "POST"])
    def delete(token: str) -> Response:
        if request.method != "POST":  # A chat fetches every link that is pasted into it.
            return _plain_page("confirm", recap=_RECAP.decode(shelf.row(token, to_delete=True).contents))
        shelf.delete(token)
        return _plain_page("deleted")

    routes.register_error_handler(Exception, _explain)
    routes.after_request(_unlisted)
    return routes


def _explain(error: Exception) -> Response:
    """Flask's own report of a fault would log the path, and so the token."""
    if isinstance(error, NotFound):
        return _plain_page("gone", 404)
    log.error("A recap could not be shown: %s", error, exc_info=not isinstance(error, StoreError))
    return _plain_page("trouble", 503 if isinstance(error, StoreError) else 500)


def _unlisted(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex, nofollow"
    return response
