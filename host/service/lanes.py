"""What a route tells the server that stands before Flask. It is kept on the route's own function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Lane:
    takes_a_file: bool = False
    is_slow: Callable[[bytes], bool] = lambda body: False  # Then it waits on threads that no move needs.
    fast: Literal["say", "view", "stream", None] = None  # How the event loop may answer it without Flask.

    def __call__(self, view: View) -> View:
        """As a decorator."""
        vars(view)["lane"] = self
        return view


USUAL = Lane()
SLOW = Lane(is_slow=lambda body: True)


def lane_of(view: object) -> Lane:
    return getattr(view, "lane", USUAL)
