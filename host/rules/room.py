"""A room as it is stored: seats, options, the timer and one game's state.

Every stored class forbids unknown fields. Otherwise one that was moved would be dropped at the next save.
"""

from typing import Any, Generic, Literal, TypeVar

import msgspec

from host.rules.crowd import Crowd
from host.rules.held import Holding
from host.rules.media import MEDIA, Medium
from host.rules.moves import Move
from host.rules.options import Options, Value

MAX_PLAYERS = 16
THE_TABLE = 0  # In place of a player's id.
LOBBY, OVER = "lobby", "over"

State = TypeVar("State")
Channel = str  # A key of MEDIA.
Status = Literal["present", "away", "left", "kicked"]
_SEATED = ("present", "away")


class Player(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    name: str
    channel: Channel
    status: Status = "present"
    stays_away: bool = False  # Chatter does not bring them back; BACK or a move does.
    unnamed: bool = False  # Seated under a stand-in name.
    sober: bool = False
    misses: int = 0
    spoke: bool = False  # Sent something since their turn or round began.
    key: int = 0  # Only devices that hold this number own the seat.
    knock: int = 0  # The key of the last device that asked for the seat.
    told: list[tuple[float, int]] = []  # When they were told to drink, and how much.
    declined: int = 0  # The key of the last device that was turned away.
    knocked_at: float = 0
    quiet_since: float = 0  # Since when its device has known of a request for the seat, and said nothing.
    said_as: str = ""  # How their name sounds, in their own spelling.

    @property
    def knocking(self) -> bool:
        """Whether another device waits to be admitted to this seat."""
        return self.knock > self.key and self.knock > self.declined

    @property
    def present(self) -> bool:
        return self.status == "present"

    @property
    def seated(self) -> bool:
        return self.status in _SEATED

    @property
    def medium(self) -> Medium:
        return MEDIA[self.channel]


class Timer(msgspec.Struct, forbid_unknown_fields=True):
    """Times are on the room's own clock, which stands still during a pause."""

    seconds: float
    ends_at: float
    nudged: bool = False
    extended: bool = False
    asleep: bool = False  # Until somebody follows the room.
    woken: bool = False  # And so it runs to its end, or a slow program could never see it fire.

    @property
    def nudge_at(self) -> float:
        return self.ends_at - min(self.seconds / 3, 30)


class Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One row of a dice table. The trigger is a total, or a pair with the lower die first."""

    trigger: tuple[int, ...]
    effect: str
    sips: int = 1
    text: str = ""


class Undo(msgspec.Struct, forbid_unknown_fields=True):
    move: str
    by: int | None
    before: msgspec.Raw = msgspec.Raw(b"null")
    kept: list[tuple[int | None, Move]] = []  # What came afterwards and must stand, such as joins.
    barred: str = ""  # The refusal's code, where the move cannot be taken back.
    players: tuple[int, ...] = ()  # Of the move, to say what was taken back.
    numbers: tuple[int, ...] = ()
    under: "Undo | None" = None  # Beneath somebody's late writing: what the others may take back.
    owners: tuple[int, ...] = ()  # All for whom the host made it.


class ThemedDeck(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One that has been asked for, and has no answer yet. UNDO never rewinds it."""

    count: int = 0  # How many have been asked for.
    theme: str = ""  # Empty where there is none.
    reader: int = 0  # Who is to say OK or NO. 0 for the table.
    aloud: bool = False
    scenarios: list[str] = []
    things: list[str] = []
    shown: bool = False  # To its reader.

    @property
    def is_being_made(self) -> bool:
        return bool(self.theme) and not self.scenarios


class Room(msgspec.Struct, Generic[State], forbid_unknown_fields=True):
    game: str
    state: State
    seed: str
    options: Options
    phase: str = LOBBY
    draws: int = 0
    players: list[Player] = []  # Clockwise. Those who left keep their place, for their return.
    joins: int = 0
    leader: int | None = None
    blower: int | None = None
    locked: bool = False
    winners: list[int] = []
    timer: Timer | None = None
    waits: int = 0  # Counts the timers, so that a prompt can tell when it has gone stale.
    held: bool = False  # Somebody said PAUSE.
    short: bool = False  # Too few are present.
    stopped_at: float | None = None
    stopped_for: float = 0
    undo: Undo | None = None
    helpers: tuple[str, ...] = ()  # Those that this server has ready for errands.
    # These outlive a game.
    house_rules: list[Row] = []
    cards_seen: list[str] = []
    cards_retired: list[str] = []
    shuffles: int = 0
    leaders_away: list[int] = []  # Who led before stepping away, earliest first.
    drinks_chosen: str = ""  # What `drinks` goes back to when `family` ends.
    game_options: dict[str, dict[str, Value]] = {}  # By game: those of its own that have been set.
    kept: dict[str, dict[str, Any]] = {}  # By game: whatever else it wants to outlive it, by way of kept.py.
    drafts: dict[int, dict[str, dict[str, str]]] = {}  # Of this game: by player, form and field.
    games: int = 0  # How many have been started.
    cards_put_back: list[str] = []  # By UNDO. They come next, whatever the server has dealt since.
    crowd: Crowd = Crowd()
    ends_at: float | None = None  # On the room's clock, with `minutes`.
    holding: Holding = msgspec.field(default_factory=Holding)
    voice: str = ""  # The name of the one that was picked. Without one, the server's own speaks.
    themed: ThemedDeck = msgspec.field(default_factory=ThemedDeck)
    bests: dict[int, dict[str, int]] = {}  # By player, and by name. bests.py explains them.

    @property
    def running(self) -> bool:
        return self.phase not in (LOBBY, OVER)

    @property
    def paused(self) -> bool:
        return self.held or self.short

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if player.status in _SEATED]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.status == "present"]

    @property
    def has_no_devices(self) -> bool:
        return not any(player.medium.has_device for player in self.seated)

    def clock(self, now: float) -> float:
        return (now if self.stopped_at is None else self.stopped_at) - self.stopped_for

    def cards_drawn_since(self, before: "Room[Any]") -> list[str]:
        if self.shuffles == before.shuffles:
            return self.cards_seen[len(before.cards_seen) :]
        return self.cards_seen if self.shuffles > before.shuffles else []

    def find(self, player_id: int | None) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def player(self, player_id: int | None) -> Player:
        player = self.find(player_id)
        if player is None:
            raise LookupError(f"no player {player_id}")
        return player

    def leads_or_will(self, player: Player) -> bool:
        return player.id == self.leader or player.id in self.leaders_away

    def name_of(self, player_id: int | None) -> str | None:
        player = self.find(player_id)
        return player.name if player and player.seated else None

    def ring(self, player_id: int | None) -> list[Player]:
        """Every place, clockwise from the one after this player, who comes last."""
        index = next((i for i, player in enumerate(self.players) if player.id == player_id), -1)
        return self.players[index + 1 :] + self.players[: index + 1]

    def others_from(self, player_id: int | None) -> list[Player]:
        """The other present players, clockwise."""
        return [player for player in self.ring(player_id) if player.present and player.id != player_id]
