"""Keeps the Twilio number pointed at the tunnel, if the owner agrees."""

import threading
import time

import click

from host.cli.asking import has_terminal
from host.phone import number
from host.service import Service
from host.settings import SettingsError, TwilioAccount

_FIRST_PAUSE, _LONGEST_PAUSE = 1, 60


def offer(account: TwilioAccount) -> bool:
    question = f"Send texts and calls for {account.number} here, in place of wherever they go now?"
    return has_terminal() and click.confirm(question, default=False)


class Webhooks:
    def __init__(self, service: Service) -> None:
        self._service, self._turn = service, threading.Lock()

    def follow(self) -> None:
        """On a thread, so that a slow Twilio holds up neither the game nor the tunnel."""
        threading.Thread(target=self._point, daemon=True).start()

    def _point(self) -> None:
        settings, pause = self._service.settings, _FIRST_PAUSE
        while True:
            with self._turn:  # So that an old address never lands after a new one.
                if self._service.settings is not settings:
                    return
                try:
                    troubles = number.connect(settings)
                except SettingsError as error:
                    if pause == _FIRST_PAUSE:
                        click.echo(
                            f"Texts and calls do not come here yet, and I keep trying. {error}", err=True
                        )
                else:
                    click.echo(f"Texts and calls now go to {settings.public_url}.")
                    for trouble in troubles:
                        click.echo(f"But: {trouble}", err=True)
                    return
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
