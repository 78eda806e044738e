"""Who is asking, and whether their token opens the room."""

import ipaddress
import time
from collections.abc import Sequence
from dataclasses import dataclass

from host.rules.media import WEB
from host.rules.moves import Refused, Sender
from host.service import links
from host.service.stored_room import StoredRoom
from host.settings import Network
from host.store import tokens
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.talk.telling.renderer import notice
from host.web.errors import ApiError

MESSAGES_A_MINUTE = 1200
_NO_STANDING = {Role.WATCHER: "only_watching", Role.APPROVER: "only_approves"}


@dataclass(frozen=True, slots=True)
class Asker:
    token: str = ""
    address: str = ""
    asked_at: str = ""  # The address by which they reached the server.


def bearer(header: str) -> str:
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def client_address(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """The nearest hop that is not one of the owner's proxies. Anybody can write the ones before it."""
    for hop in reversed([*forwarded_for.split(","), peer]):
        try:
            address = ipaddress.ip_address(hop.strip())
        except ValueError:
            break
        address = getattr(address, "ipv4_mapped", None) or address
        # One household has a whole /64 to choose from.
        peer = str(address) if address.version == 4 else str(ipaddress.IPv6Network((int(address), 64), False))
        if not any(address in network for network in proxies):
            break
    return peer


def issue(tx: Tx, grant: Grant) -> str:
    token = links.new_token()
    tokens.add(tx, token, grant)
    return token


def sender_of(grant: Grant) -> Sender:
    if (role := grant.role) is Role.APPROVER:
        return Sender(approver=True)
    return Sender(table=True, screen_of=grant.player) if role is Role.TABLE else Sender(grant.player)


def check_standing(grant: Grant, saved: StoredRoom) -> None:
    """A token stops working when its player is kicked. A seat's also does when another device is admitted.

    A watcher or an approver has no standing. The few requests that are open to them ask `check_sight`.
    """
    role = grant.role
    if role not in (Role.PLAYER, Role.TABLE):
        raise ApiError.of(Refused(_NO_STANDING.get(role, "no_seat")))
    if grant.player is None:
        return
    player = saved.room.find(grant.player)
    if player and role is Role.PLAYER and grant.key > player.key:
        if player.knocking and grant.key == player.knock:
            kind = "asked_for_leaders_seat" if saved.room.leads_or_will(player) else "ask_to_be_admitted"
            raise ApiError(403, "not_admitted", notice(kind, WEB, name=player.name))
        if grant.key <= player.declined:
            raise ApiError(403, "turned_away", notice("turned_away", WEB, name=player.name))
    if player and player.status == "kicked":
        raise ApiError.of(Refused("was_kicked"))
    if player is None or (player.key != grant.key and role is Role.PLAYER):
        raise ApiError(403, "seat_moved", "That seat is on another device now, so join again.")


def check_sight(grant: Grant, saved: StoredRoom) -> None:
    if (role := grant.role) is Role.APPROVER:
        if grant.key != saved.room.holding.page_key:
            raise ApiError.of(Refused("approver_replaced"))
    elif role is not Role.WATCHER:
        check_standing(grant, saved)


def need_leader(grant: Grant, saved: StoredRoom, to_change: str) -> None:
    if grant.role is not Role.TABLE and grant.player != saved.room.leader:
        raise ApiError(403, "leader_only", f"Only the leader or the big screen can change the {to_change}.")


class Throttle:
    """Limits each token, never an address: a whole party shares one of those."""

    def __init__(self) -> None:
        self._minute, self._counts = 0, dict[str, int]()

    def check(self, token: str) -> None:
        minute = int(time.monotonic() // 60)
        if minute != self._minute:
            self._minute, self._counts = minute, {}
        if self._counts.get(token, 0) >= MESSAGES_A_MINUTE:
            raise ApiError.of(Refused("too_many_messages", limit=MESSAGES_A_MINUTE))

    def count(self, token: str) -> None:
        self.check(token)
        self._counts[token] = self._counts.get(token, 0) + 1
