"""The tunnel's own port. What comes in by it is from outside, whatever its headers claim."""

import ipaddress
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from host.web.asgi import Message, Receive, Send

App = Callable[[Message, Receive, Send], Awaitable[None]]
_FORWARDED_FOR, _UNKNOWN = b"x-forwarded-for", "0.0.0.0"


class Door:
    def __init__(self) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.port: int = self.listener.getsockname()[1]
        self.carries_streams = True

    def before(self, app: App) -> App:
        async def guarded(scope: Message, receive: Receive, send: Send) -> None:
            if tuple(scope["server"]) == ("127.0.0.1", self.port):
                if not self.carries_streams and _is_a_stream(scope["path"]):
                    # The tunnel would hold it back. Told that there is none, a page takes to long polls at once.
                    await send({"type": "http.response.start", "status": 204, "headers": []})
                    await send({"type": "http.response.body"})
                    return
                _name_the_client(scope)
            await app(scope, receive, send)

        return guarded


def _is_a_stream(path: str) -> bool:
    return path.startswith("/api/") and path.endswith("/stream")


def _name_the_client(scope: Message) -> None:
    """Both services put the client last. Anybody can write the hops before it."""
    hops = b",".join(value for name, value in scope["headers"] if name == _FORWARDED_FOR).decode("latin-1")
    client = _UNKNOWN
    with suppress(ValueError):
        client = str(ipaddress.ip_address(hops.rpartition(",")[2].strip()))
    others = [pair for pair in scope["headers"] if pair[0].replace(b"_", b"-") != _FORWARDED_FOR]
    scope.update(client=(client, 0), scheme="https", headers=[*others, (_FORWARDED_FOR, client.encode())])
