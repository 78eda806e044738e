"""What may be set in 3 Man."""

from host.rules.options import Condition, shared

OPTIONS = {
    "dice": shared("dice", choices=("host", "real")),
    "drinks": shared("drinks", choices=("sips", "points"), only_with=Condition("family", False)),
    "sip_cap": shared("sip_cap", limits=(0, 100_000), only_with=Condition("drinks", "sips")),
    "sloppy": shared("sloppy"),
    "spill": shared("spill"),
    "race": shared("race", choices=("table", "buttons")),
}
