"""The speech models that the big screen offers, and the one that a microphone needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, request

from host.store.tokens import Grant
from host.web.api import Api
from host.web.errors import ApiError
from host.web.flasking import asker
from host.web.owner import may_fetch, need_to_fetch
from voice.fetching import Fetcher
from voice.listening import Listener
from voice.models import Model
from voice.piper_voice import PIPER

_STATUS = ("ready", "megabytes", "percent", "trouble")


@dataclass(frozen=True, slots=True)
class _Offer:
    model: Model
    status: dict[str, object]
    fetch: Callable[[], None]


def add_model_routes(routes: Blueprint, api: Api, listener: Listener) -> None:
    settings = api.service.settings
    voices = None if settings.voice else Fetcher(settings.models)  # The owner may have named another.

    def grant_for(code: str) -> Grant:
        return api.look(asker(api), code)[0]

    def offers() -> list[_Offer]:
        ears = [
            _Offer(each, listener.status(each), partial(listener.fetch_model, each))
            for each in listener.choices
        ]
        if voices and PIPER.has_engine:
            return [_Offer(PIPER, voices.status(PIPER), partial(voices.start, PIPER)), *ears]
        return ears

    def listed(grant: Grant) -> dict[str, object]:
        def row(offer: _Offer) -> dict[str, object]:
            model, status = offer.model, {key: offer.status[key] for key in _STATUS}
            return {
                "name": model.name,
                "purpose": model.purpose,
                "may_fetch": may_fetch(grant, model),
                **status,
            }

        return {"models": [row(offer) for offer in offers()]}

    @routes.get("/api/rooms/<code>/models")
    def models(code: str) -> dict[str, object]:
        return listed(grant_for(code))

    @routes.post("/api/rooms/<code>/models/<name>")
    def fetch_model(code: str, name: str) -> dict[str, object]:
        grant = grant_for(code)
        offer = next((offer for offer in offers() if offer.model.name == name), None)
        if offer is None:
            raise ApiError(404, "unknown_model", "That model is not on offer here, so fetch the list again.")
        need_to_fetch(grant, offer.model)
        offer.fetch()
        return listed(grant)


def add_listening_route(routes: Blueprint, api: Api, listener: Listener) -> None:
    @routes.route("/api/rooms/<code>/listening", methods=["GET", "POST"])
    def listening(code: str) -> dict[str, object]:
        api.look(asker(api), code)
        if request.method == "POST":  # As released, any player may fetch this one model.
            listener.fetch_model()
        listener.warm_up()
        return listener.status()
