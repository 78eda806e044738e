"""The little of ASGI that the front needs."""

from collections.abc import Awaitable, Callable, Coroutine, MutableMapping
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Coroutine[Any, Any, None]]

_GUARDS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


def header(scope: Message, name: bytes) -> str:
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return ""


def environ(scope: Any, body: bytes) -> dict[str, Any]:
    """The request, for WSGI."""
    return dict(build_environ(scope, cast(Any, BytesIO(body))))


async def send_json(send: Send, body: bytes, status: int = 200) -> None:
    await send_whole(send, body, b"application/json", status)


async def send_whole(send: Send, body: bytes, content_type: bytes, status: int = 200) -> None:
    headers = [(b"content-type", content_type), *_GUARDS, (b"content-length", b"%d" % len(body))]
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
