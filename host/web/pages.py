"""The three pages, and the headers that every answer carries."""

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


def page_routes(settings: Settings) -> Blueprint:
    routes = Blueprint("pages", __name__, static_folder="static", template_folder="templates")
    number = settings.twilio.number if settings.twilio else ""
    if len(number) == 12 and number.startswith("+1"):
        number = f"({number[2:5]}) {number[5:8]}-{number[8:]}"

    @routes.get("/")
    def front() -> str:
        return render_template("front.html", needs_password=bool(settings.password))

    @routes.get("/join/<code>")
    def player(code: str) -> str:
        return render_template("player.html", code=code)

    @routes.get("/screen/<code>")
    def screen(code: str) -> str:
        return render_template("screen.html", code=code, number=number)

    @routes.after_app_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return routes
