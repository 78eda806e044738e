"""The API's errors: a status, a stable name, and a sentence for a person."""

import logging

from host.rules.moves import Refused
from host.store.errors import RoomDamaged, StoreError
from host.talk.telling.renderer import refusal_words

_STATUS = {"unknown_room": 404, "name_taken": 409, "room_full": 409, "room_locked": 403, "was_kicked": 403}
_STATUS |= dict.fromkeys(("no_seat", "wrong_password", "only_watching"), 403)
_STATUS |= dict.fromkeys(
    ("only_approves", "not_approver", "approver_replaced", "approver_in_charge", "screen_only"), 403
)
_STATUS |= dict.fromkeys(
    ("too_many_codes", "too_many_rooms", "too_many_messages", "too_many_uploads", "too_many_knocks"), 429
)
_STATUS |= dict.fromkeys(
    ("seat_kept", "too_many_leavers", "no_recap_yet", "audience_full", "has_a_seat", "approve_is_off"), 409
)

_OWN_WORDS = {
    "wrong_password": "Opening a room here takes the host's password."
}  # A phone is told where it goes.

log = logging.getLogger("partyhost")


class ApiError(Exception):
    def __init__(self, status: int, error: str, message: str) -> None:
        super().__init__(error)
        self.status, self.body = status, {"error": error, "message": message}

    @classmethod
    def of(cls, refusal: Refused) -> "ApiError":
        words = _OWN_WORDS.get(refusal.code) or refusal_words(refusal)
        return cls(_STATUS.get(refusal.code, 400), refusal.code, words)


def not_for_this_room() -> ApiError:
    """The same whether or not the room exists. So it tells a guesser nothing, and an old tab is no wrong code."""
    return ApiError(
        403, "foreign_token", "That link is not for this room, or the room has closed, so join again."
    )


def too_large(limit: int) -> ApiError:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    return ApiError(413, "too_large", f"That's over {size}, so send something smaller.")


def store_away(error: StoreError | None = None) -> ApiError:
    if isinstance(error, RoomDamaged):
        return ApiError(410, "room_damaged", error.for_guests)
    return ApiError(503, "store_away", (error or StoreError).for_guests)


class _LeftToFlask:
    """Swallows an error of the fast path, or of a wait. Flask then makes the same request, and answers for it."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, ApiError | Refused | StoreError):  # Flask will word it, and log what needs it.
            log.debug("A request was left to Flask: %s", type(error).__name__)
        elif isinstance(error, Exception):
            log.error("A request failed in the fast path, and was left to Flask.", exc_info=error)
        return isinstance(error, Exception)


left_to_flask = _LeftToFlask()
