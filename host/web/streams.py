"""The shape of a pushed stream of views: server-sent events."""

HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
HEARTBEAT, HEARTBEAT_SECONDS = b":\n\n", 20


def event(view: bytes) -> bytes:
    return b"data: %b\n\n" % view
