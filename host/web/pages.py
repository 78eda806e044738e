"""The pages, the games' files, and the headers that every answer carries."""

import gzip
import mimetypes
from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, render_template, request, send_from_directory, url_for

from host import plugins
from host.rules.game import GAMES
from host.rules.options import ROOM_OPTIONS, Option, Value, shared
from host.rules.room import MAX_PLAYERS
from host.settings import Settings
from host.talk.option_words import ROOM_OPTION_WORDS, OptionWords
from host.talk.script import SCRIPTS
from host.web.owner import front_facts

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        "img-src 'self' blob:; media-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_RELEASED = Path(__file__).parents[1] / "released" / "static"
_OF_THE_ROOM = {"deck": shared("deck"), **ROOM_OPTIONS}


# Some Windows machines call .js plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


def _folders() -> dict[str, Path]:
    return {plugin.game.name: Path(plugin.static) for plugin in plugins.games() if plugin.static}


def _addresses(file: str) -> dict[str, str]:
    """Of this file, for each game that has it."""
    having = [game for game, folder in _folders().items() if (folder / file).is_file()]
    return {game: url_for("pages.game_file", game=game, file=file) for game in having}


def _control(name: str, option: Option, words: OptionWords) -> dict[str, Any] | None:
    """A switch, or a row of choices. An option that can be neither is left to SET."""
    choices: list[tuple[Value, str]] = [(each, words.choices.get(each, each)) for each in option.choices]
    choices += [(amount, words.choices.get(str(amount), str(amount))) for amount in words.amounts]
    if not (words.label and (choices or option.is_switch)):
        return None
    needed = option.only_with
    only_with = {"option": needed.option, "values": needed.values} if needed and needed.otherwise else None
    return {"name": name, "label": words.label, "choices": choices, "only_with": only_with}


def _described(name: str, module: str | None) -> dict[str, Any]:
    declared, script = GAMES[name].options, SCRIPTS[name]
    options = {**_OF_THE_ROOM, **declared}
    own = [key for key, option in declared.items() if not option.is_shared]
    words = dict(script.option_words)
    words |= {key: each for key, each in ROOM_OPTION_WORDS.items() if key not in (*words, *own)}
    controls = (_control(key, options[key], each) for key, each in words.items() if key in options)
    return {
        "name": name,
        "title": script.title,
        "module": module,
        "defaults": {key: option.default for key, option in options.items()},
        "of_the_room": [key for key in _OF_THE_ROOM if key not in own],
        "options": [control for control in controls if control],
        "evenings": msgspec.to_builtins(script.evenings),
        "has_decks": "deck" in declared and "deck" not in own,
    }


def _page(page: str, title: str, **facts: str | None) -> str:
    data = {f"data-{name}": value for name, value in facts.items()}
    modules = _addresses(f"{page}.js")
    games = [_described(name, modules.get(name)) for name in GAMES if name in SCRIPTS]
    # The front page shows all games at once, and the approver's is the same for all, so they take no game's styles.
    is_plain = page in ("front", "approver")
    sheets = {file: {} if is_plain else _addresses(file) for file in ("base.css", f"{page}.css")}
    return render_template("page.html", page=page, title=title, facts=data, games=games, sheets=sheets)


def _compress(response: Response) -> Response:
    """A page loads the scripts of every installed game, and must stay light all the same."""
    if response.mimetype in ("text/javascript", "text/css", "image/svg+xml"):
        response.vary.add("Accept-Encoding")
        if response.status_code == 200 and request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.data, response.content_encoding = gzip.compress(response.data, 6, mtime=0), "gzip"
            response.set_etag(response.get_etag()[0] or "", weak=True)
    return response


def page_routes(settings: Settings) -> Blueprint:
    routes = Blueprint("pages", __name__, static_folder="static", template_folder="templates")
    number = settings.twilio.number if settings.twilio else ""
    if len(number) == 12 and number.startswith("+1"):
        number = f"({number[2:5]}) {number[5:8]}-{number[8:]}"

    @routes.get("/")
    def front() -> str:
        return _page("front", "partyhost", **front_facts(settings))

    @routes.get("/join/<code>")
    def player(code: str) -> str:
        return _page("player", f"Room {code}, partyhost", code=code, seats=str(MAX_PLAYERS))

    @routes.get("/screen/<code>")
    def screen(code: str) -> str:
        return _page(
            "screen", f"Room {code}, the big screen", code=code, number=number, seats=str(MAX_PLAYERS)
        )

    @routes.get("/approver/<code>")
    def approver(code: str) -> str:
        return _page("approver", f"Room {code}, the approver's page", code=code)

    @routes.get("/static/games/<game>/<path:file>")
    def game_file(game: str, file: str) -> Response:
        return send_from_directory(_folders().get(game) or abort(404), file)

    @routes.get("/static/games/<file>")
    def released_file(file: str) -> Response:
        """The catalog, or an address from before each game had a folder."""
        folder = (
            _RELEASED
            if file in (path.name for path in _RELEASED.iterdir())
            else Path(routes.root_path, "static/games")
        )
        return send_from_directory(folder, file)

    @routes.get("/static/lib/leading.js")
    def released_library() -> Response:
        return send_from_directory(_RELEASED, "leading.js")

    routes.after_request(_compress)

    @routes.after_app_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return routes
