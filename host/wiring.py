"""Wires the parts together, with the installed games and transports."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from flask import Flask, abort

from host import plugins
from host.plugins import Helper
from host.service import Service
from host.service.slow_work import Errands
from host.service.speech import Speech
from host.service.timers import Timers
from host.service.transport import Transport
from host.settings import Settings
from host.store.database import Store
from host.web.api import Api
from host.web.pages import page_routes
from host.web.recap_routes import recap_routes
from host.web.routes import api_routes
from host.web.voice_routes import voice_routes
from voice import audio
from voice.choosing import voices_by_name
from voice.listening import Listener
from voice.speaking import Speaker

log = logging.getLogger("partyhost")


class Host:
    """The running parts behind an app, found at `app.extensions["partyhost"]`."""

    def __init__(self, service: Service, speaker: Speaker, judge: Helper | None = None) -> None:
        self.service, self.speaker = service, speaker
        self.listener, self.helpers = Listener(service.settings.models), plugins.helpers(service.settings)
        self.api, self.timers = Api(service), Timers(service)
        self.errands = Errands(service, self.helpers | ({"judge": judge} if judge else {}))
        self.jobs: list[Callable[[threading.Event], None]] = [
            self.timers.run,
            self.errands.run,
            service.wakeups.run,
            service.senses.warm_up,
            self._trim,
        ]
        self._workers = (
            *self.listener.workers,
            *(helper.worker for helper in self.helpers.values() if hasattr(helper, "worker")),
            service.ahead.worker,
            self.api.uploads.worker,
        )
        self._stop = threading.Event()
        service.on_close.append(speaker.forget)
        self.speech = Speech(service, speaker)
        service.on_lines.append(self.speech.begin)

    def start(self) -> None:
        for job in self.jobs:
            threading.Thread(target=job, args=[self._stop], daemon=True).start()
        atexit.register(self.close)

    def _trim(self, stop: threading.Event) -> None:
        while not stop.wait(60):
            self.speaker.trim()
            self.speaker.rest_if_idle()
            for worker in self._workers:
                worker.rest_if_idle()

    def close(self) -> None:
        self._stop.set()
        self.service.wakeups.release_all()
        self.speaker.close()
        for worker in self._workers:
            worker.close()
        if self.service.store.file:
            self.service.store.close()


def _attach(transport: Transport, app: Flask, host: Host) -> None:
    """One that fails halfway keeps no job, and its routes answer 404, since Flask cannot take them back."""
    jobs, views = list(host.jobs), set(app.view_functions)
    try:
        transport.attach(app, host)
    except Exception:
        host.jobs[:] = jobs
        host.service.transports.remove(transport)
        app.view_functions.update(dict.fromkeys(app.view_functions.keys() - views, lambda **_: abort(404)))
        raise


def create_app(
    settings: Settings | None = None,
    *,
    store: Store | None = None,
    clock: Callable[[], float] = time.time,
    speaker: Speaker | None = None,
    judge: Helper | None = None,
    background: bool = True,
) -> Flask:
    """The whole host. Without `background`, nothing fires timers or sends texts until it is told to."""
    settings = settings or Settings.load()
    service = Service(settings, store or Store(settings.database_url, settings.home), clock)
    voices = voices_by_name(settings.models, settings.voice, settings.speed)
    host = Host(service, speaker or Speaker(voices[""], voices=voices), judge)
    # Named after app.py, since programs know its logger and its folders by that.
    app = Flask("app", static_folder=None, root_path=str(Path(__file__).parents[1]))
    app.config["MAX_CONTENT_LENGTH"] = audio.MAX_BYTES
    app.extensions["partyhost"] = host
    app.register_blueprint(api_routes(host.api, host.speaker, host.listener))
    app.register_blueprint(voice_routes(host.api, host.speech))
    app.register_blueprint(page_routes(settings))
    app.register_blueprint(recap_routes(service))
    for transport in list(service.transports):
        with plugins.left_out_if_faulty(type(transport), type(transport).__name__):
            _attach(transport, app, host)
    if background:
        host.start()
    return app
