"""What players write for the room to hear, for `family` and `approve`."""

from host.rules.words import Words

_PLAN = Words("plan", at=("text", "form"), rest="grab")
_CARD = Words("card", box="card")
_THING = Words("Thing", at=("words",), box="thing")
_REMARK = Words("remark", aside=True, box="remark")

WORDS = {
    "plan": _PLAN,
    "card": _CARD,
    "scenario": _CARD,
    "grab": _THING,
    "count": _REMARK,
    "heckle": Words("heckle"),
}
FORMS = {"plan": _PLAN, "tiebreak": _PLAN, "card": _CARD, "thing": _THING, "verdict": _REMARK}
