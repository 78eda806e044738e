"""What a route tells the server that stands before Flask. It is kept on the route's own function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from werkzeug import Request

from host.store.database import Tx

View = TypeVar("View", bound=Callable[..., Any])
XmlWork = Callable[[Tx], bytes]


@dataclass(frozen=True, slots=True)
class Lane:
    takes_a_file: bool = False
    is_slow: Callable[[bytes], bool] = lambda body: False  # Then it waits on threads that no move needs.
    fast: Literal["say", "view", "stream", None] = None  # How the event loop may answer it without Flask.
    # For a webhook: all that its answer takes, to share a commit with others. None leaves a request to Flask.
    xml_work: Callable[[Request], XmlWork | None] | None = None

    def __call__(self, view: View) -> View:
        """As a decorator."""
        vars(view)["lane"] = self
        return view


USUAL = Lane()
SLOW = Lane(is_slow=lambda body: True)


def lane_of(view: object) -> Lane:
    return getattr(view, "lane", USUAL)
