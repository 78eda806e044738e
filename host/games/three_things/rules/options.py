"""What may be set in 3 Things."""

from host.rules.options import SECONDS, Condition, Need, Option, shared

JUDGE = "judge"  # The helper that rules on plans.

OPTIONS = {
    "things": shared("things", choices=("chips", "free")),
    "judge": shared("judge", choices=("players", "auto", "room"), need=Need("auto", JUDGE, "no_auto_judge")),
    "laps": shared("laps", limits=(1, 5), only_with=Condition("judge", "players", otherwise="rounds")),
    "rounds": shared(
        "rounds", limits=(1, 40), only_with=Condition("judge", "auto", otherwise="laps", also=("room",))
    ),
    "lives": Option(0, limits=(1, 5), or_off=True, only_with=Condition("judge", "auto")),
    "twists": Option(False),
    "grab_seconds": shared("grab_seconds", limits=SECONDS),
    "pitch_seconds": shared("pitch_seconds", limits=SECONDS),
    "deck": shared("deck"),
}
