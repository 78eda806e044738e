"""What the devices must be told when one asks for another's seat, and is let in or turned away."""

from host.rules.media import WEB
from host.service import lead_time
from host.service.mail import Mail
from host.talk.conversation import Turn


def hand_over(turn: Turn, mail: Mail) -> None:
    """After ADMIT a player is reached on the device that asked."""
    for event in turn.events:
        if event.kind == "admitted":
            player, old_key = turn.room.player(event.about[0]), turn.before.player(event.about[0]).key
            if player.key != old_key:
                seat = mail.seats.get((player.id, player.key))
                player.channel = seat.channel if seat else WEB
                mail.tell_outsider(player, old_key, "seat_moved")


def mind_knocks(turn: Turn, mail: Mail) -> None:
    """A seat's owner has been told once the text has left, and a texter who asked hears if it was in vain."""
    for event in turn.events:
        if event.kind == "own_seat_knocked":
            player = turn.room.player(event.about[0])
            player.quiet_since += min(mail.delay([player]), lead_time.LONGEST_LEAD / 2)
        elif event.kind in ("knock_declined", "knock_lapsed"):
            mail.tell_outsider(turn.room.player(event.about[0]), event.facts["key"], "turned_away_by_phone")
