"""`partyhost serve`."""

import ctypes
import dataclasses
import errno
import gc
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

import click

from host.cli import welcome
from host.cli.models import offer_meaning
from host.settings import Settings

EVERY_ADDRESS = ("0.0.0.0", "::")
_M_ARENA_MAX = -8


@click.command(epilog="Example: partyhost serve --share")
@click.option("--host", default="0.0.0.0", help="The address to listen on. Default: all, so phones can join.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: PORT, or 8000.")
@click.option("--share", is_flag=True, help="Open a tunnel with cloudflared or ngrok, for friends elsewhere.")
@click.option("--connect-twilio", is_flag=True, help="With --share: send the Twilio number here, unasked.")
def serve(host: str, port: int | None, share: bool = False, connect_twilio: bool = False) -> None:
    """Run the whole host, and print the address for the big screen."""
    settings = Settings.load()
    if connect_twilio and not (share and settings.twilio):
        raise click.UsageError("--connect-twilio needs --share, and Twilio's three settings.")
    listener = _listen(host, settings.port if port is None else port)
    settings = dataclasses.replace(settings, port=listener.getsockname()[1], on_network=host in EVERY_ADDRESS)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_connections()
    _keep_one_heap()

    import uvicorn

    from host.cli.sharing.share import Share
    from host.web.gateway import Gateway
    from host.web.heads import LimitedHeads
    from host.wiring import create_app

    shared = Share(settings, connects_twilio=connect_twilio) if share else None
    app = create_app(shared.settings if shared else settings)
    parts = app.extensions["partyhost"]
    gateway = Gateway(app, parts.api)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            self.should_exit = True

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            parts.service.wakeups.release_all()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        shared.door.before(gateway) if shared else gateway,
        http=LimitedHeads,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=4096,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        **_loop_for(sys.platform),
    )
    offer_meaning(settings.models)
    welcome.print_ways_in(parts.service, _address_here(host, settings.port))
    if shared:
        shared.start(parts.service)
    click.echo("Ctrl+C stops the host. Games carry on when it starts again.")
    gc.collect()
    gc.freeze()  # What is loaded by now stays, so no collection need pause to look through it.
    gc.set_threshold(5000, 20, 50)
    server = Server(config)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)  # Closing the terminal is a clean stop too.
    server.run([listener, shared.door.listener] if shared else [listener])
    if shared:
        shared.close()
    parts.close()
    parts.service.store.close(for_good=True)
    # Every answered move is on disk, so a thread that is stuck on a voice or on Twilio is not waited for.
    logging.shutdown()
    os._exit(0)


def _loop_for(platform: str) -> dict[str, Any]:
    """Windows' usual loop stops listening when a client vanishes mid-accept. Its other holds 512 sockets."""
    return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 450} if platform == "win32" else {}


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise click.ClickException(
                f"Port {port} is taken, so try --port {max(port + 1, 8000)}."
            ) from None
        raise click.ClickException(f"This machine has no address {host}, so leave out --host.") from None


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (most, 65536, 10240):  # macOS refuses its own stated maximum.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return


def _keep_one_heap() -> None:
    """glibc would give each thread its own, though Python runs one thread at a time."""
    with suppress(OSError, AttributeError, TypeError):  # Another C library.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _address_here(host: str, port: int) -> str:
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"
