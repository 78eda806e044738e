"""A party-game host that talks. These names are offered to programs, and docs/python.md explains them."""

import pkgutil
from typing import TYPE_CHECKING, Any

from host import released

# Each is loaded on first use, so that every command starts quickly.
_HOMES = {
    "host.wiring": "create_app Host",
    "host.settings": "Settings",
    "host.plugins": "Plugin Helper",
    "host.rules.game": "Game need_turn waiting_on",
    "host.rules.crowd": "Poll",
    "host.rules.moves": "Move Event Refused Errand",
    "host.rules.options": "Option",
    "host.rules.room": "Room Player",
    "host.rules.step": "Step",
    "host.rules.words": "Words",
    "host.talk.script": "Script Expected",
    "host.talk.hearing.phrases": "Phrases",
    "host.talk.meaning.catalogue": "Meanings",
    "host.talk.pressing": "Button",
    "host.talk.evenings": "Evening",
    "host.talk.option_words": "OptionWords",
    "host.talk.telling.show": "Show Results Result",
    "host.talk.telling.wording": "Wording",
    "host.rules.media": "Medium",
    "host.service.transport": "Transport Invitation WayIn",
    "host.service.phone_session": "Phone",
    "host.store.outbox": "Letter",
}
_TARGETS = {name: f"{module}:{name}" for module, names in _HOMES.items() for name in names.split()}

__all__ = sorted(_TARGETS)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _TARGETS:
            return pkgutil.resolve_name(_TARGETS[name])
        return released.old_name(__name__, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


released.install()
