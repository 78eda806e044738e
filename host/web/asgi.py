"""The little of ASGI that the front needs."""

from collections.abc import Awaitable, Callable, Coroutine, MutableMapping
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Coroutine[Any, Any, None]]

_JSON = [
    (b"content-type", b"application/json"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]


def header(scope: Message, name: bytes) -> str:
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return ""


async def send_json(send: Send, body: bytes, status: int = 200) -> None:
    headers = [*_JSON, (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def send_now(send: Send, body: bytes, *, more: bool = True) -> bool:
    """Without waiting. False where the client has fallen so far behind that it would take waiting."""
    sending = send({"type": "http.response.body", "body": body, "more_body": more})
    try:
        sending.send(None)
    except StopIteration:
        return True
    sending.close()
    return False
