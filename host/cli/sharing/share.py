"""Keeps a tunnel open, and the host's public address in step with it."""

import dataclasses
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from host.cli import welcome
from host.cli.sharing import programs, webhooks
from host.cli.sharing.door import Door
from host.cli.sharing.password import make_password
from host.cli.sharing.programs import TunnelError
from host.cli.sharing.tunnel import Tunnel, first_that_works
from host.service import Service
from host.settings import Settings

STEADY = 60  # Seconds. A tunnel that lasted this long was no part of a run of failures.


def pauses() -> Iterator[float]:
    """Between tries. Cloudflare turns away those who ask for many tunnels."""
    yield from (0.5, 2, 5, 15, 30)
    while True:
        yield 60


class Share:
    def __init__(self, settings: Settings, *, connects_twilio: bool) -> None:
        """Asks the owner what it must, and opens the tunnel. The host is then made from its `settings`."""
        self.door, self._stop = Door(), threading.Event()
        try:
            self._programs = programs.installed()
            self._connects = bool(settings.twilio and (connects_twilio or webhooks.offer(settings.twilio)))
            click.echo(f"Opening a tunnel with {self._programs[0].name}...")
            self._tunnel = self._open()
        except TunnelError as error:
            raise click.ClickException(str(error)) from None
        self.settings = dataclasses.replace(
            settings,
            public_url=self._tunnel.address,
            sharing=True,
            password=settings.password or make_password(),
            password_is_made=not settings.password,
        )

    def _open(self) -> Tunnel:
        tunnel = first_that_works(self._programs, self.door.port)
        self._programs.sort(key=lambda program: program is not tunnel.program)  # Its address may come back.
        self.door.carries_streams = tunnel.program.carries_streams
        return tunnel

    def start(self, service: Service) -> None:
        self._service, self._webhooks = service, webhooks.Webhooks(service)
        if self.settings.password_is_made:
            click.echo(f"To open a room from any other device, the password is: {self.settings.password}")
        click.echo(f"{self._tunnel.program.caveat} A recap's link ends with it, so save the picture.")
        self._point_twilio()
        threading.Thread(target=self._keep_open, daemon=True).start()

    def close(self) -> None:
        self._stop.set()
        self._tunnel.close()

    def _keep_open(self) -> None:
        waits = pauses()
        while True:
            since, old = time.monotonic(), self._tunnel.address
            with suppress(TunnelError):  # The next try meets it again, and says it.
                self._tunnel.wait()
            if self._stop.is_set():
                return
            self._move_to("")  # Meanwhile the QR code holds the Wi-Fi's address.
            _say("The tunnel is down, so I am opening another. The game goes on.")
            waits = pauses() if time.monotonic() - since > STEADY else waits
            if not self._reopen(waits):
                return
            self._move_to(self._tunnel.address)
            with suppress(OSError):
                self._announce(old)

    def _reopen(self, waits: Iterator[float]) -> bool:
        said = False
        while not self._stop.wait(next(waits)):
            try:
                self._tunnel = self._open()
                return True
            except (TunnelError, OSError) as error:
                if not said:
                    _say(f"{error} I keep trying.")
                said = True
        return False

    def _move_to(self, address: str) -> None:
        self._service.settings = dataclasses.replace(self._service.settings, public_url=address)

    def _announce(self, old: str) -> None:
        address = self._tunnel.address
        if self._connects or address != old:
            self._point_twilio()
        if address == old:
            click.echo("The tunnel is back, at the same address.")
        else:
            welcome.print_qr_code(address)
            click.echo(f"The tunnel is back, at a new address: {address}")
            click.echo("Phones on the old one scan again and give the same name, to get their seats back.")

    def _point_twilio(self) -> None:
        if self._connects:
            self._webhooks.follow()
        elif self.settings.twilio:
            click.echo("The Twilio number is left as it was. To send it here, add --connect-twilio.")


def _say(line: str) -> None:
    with suppress(OSError):  # The tunnel matters more than a terminal that has gone.
        click.echo(line, err=True)
