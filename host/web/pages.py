"""The three pages, and the headers that every answer carries."""

import mimetypes

from flask import Blueprint, Response, render_template

from host.settings import Settings

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        "img-src 'self' blob:; media-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


# Some Windows machines call .js plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


def _page(page: str, title: str, **facts: str | None) -> str:
    data = {f"data-{name}": value for name, value in facts.items()}
    return render_template("page.html", page=page, title=title, facts=data)


def page_routes(settings: Settings) -> Blueprint:
    routes = Blueprint("pages", __name__, static_folder="static", template_folder="templates")
    number = settings.twilio.number if settings.twilio else ""
    if len(number) == 12 and number.startswith("+1"):
        number = f"({number[2:5]}) {number[5:8]}-{number[8:]}"

    @routes.get("/")
    def front() -> str:
        return _page("front", "partyhost", password="needed" if settings.password else None)

    @routes.get("/join/<code>")
    def player(code: str) -> str:
        return _page("player", f"Room {code}, partyhost", code=code)

    @routes.get("/screen/<code>")
    def screen(code: str) -> str:
        return _page("screen", f"Room {code}, the big screen", code=code, number=number)

    @routes.after_app_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return routes
