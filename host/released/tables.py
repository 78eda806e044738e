"""Where each released module and name has gone."""

_SHIMS = "host.released.shims"

# A package takes its modules along.
MODULES = {
    "host.rules.three_man": "host.games.three_man.rules",
    "host.talk.three_man": "host.games.three_man.talk",
    "host.rules.three_things": "host.games.three_things.rules",
    "host.talk.three_things": "host.games.three_things.talk",
    "host.judge": "host.games.three_things.judge",
    "host.door": "host.service.phone_session",
    "host.errands": "host.service.slow_work",
    "host.saved": "host.service.stored_room",
    "host.limits": "host.service.limits",
    "host.links": "host.service.links",
    "host.recordings": "host.service.recordings",
    "host.timers": "host.service.timers",
    "host.web.front": "host.web.gateway",
    "host.web.express": "host.web.fast_path",
    "host.web.audience": "host.web.waiting",
    "host.phone.post": "host.phone.outgoing",
    "host.talk.telling.voice": "host.talk.telling.renderer",
    "host.talk.telling.gsm": "host.phone.gsm",
}

# Importing one of these loaded modules below it, which a program could then use without importing them.
PACKAGES = ("host", "host.rules", "host.talk", "host.talk.hearing", "host.talk.telling")


def _in(module: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), module)


# By the module's path of today. Each is in "another.module" now, or is called ":Otherwise".
NAMES = {
    "host.rules": {
        "register": f"{_SHIMS}:register_game",
        "ThreeMan": "host.games.three_man.rules",
        "ThreeThings": "host.games.three_things.rules",
    },
    "host.rules.engine": {
        **_in("host.rules.undoing", "MAX_KEPT"),
        **_in("host.rules.making", "ROOM_MOVES KEPT UNTOUCHED"),
    },
    "host.phone.texts": _in("host.service.voice_notes", "QUOTED"),
    "host.rules.game": {"register": f"{_SHIMS}:register_game"},
    "host.rules.options": {
        "JUDGE": "host.games.three_things.rules.options",
        **_in(_SHIMS, "NAMES SWITCHES CHOICES RANGES changed"),
    },
    "host.talk": {
        "register": f"{_SHIMS}:register_script",
        "ThreeManScript": "host.games.three_man.talk",
        "ThreeThingsScript": "host.games.three_things.talk",
    },
    "host.talk.script": {"register": f"{_SHIMS}:register_script"},
    "host.talk.conversation": _in(_SHIMS, "respond"),
    "host.talk.hearing.english": _in("voice.sounding", "sound"),
    "host.talk.overhearing": _in(_SHIMS, "ONLY_AFTER_HOST may_stand"),
    "host.talk.telling.renderer": {"Voice": ":Renderer", **_in("host.talk.telling.memory", "Line Memory")},
    "host.games.three_man.rules.table": _in(_SHIMS, "set_rule"),
    "host.games.three_man.talk.house_rules": _in("host.games.three_man.talk.commentary", "describe"),
    "host.games.three_things.rules": {
        "Pitch": "host.games.three_things.rules.state",
        "ONE_LAP_ABOVE": "host.games.three_things.rules.pacing",
    },
    "host.games.three_things.rules.ending": _in("host.games.three_things.rules.ranking", "leaders"),
    "host.games.three_things.rules.rounds": _in("host.games.three_things.rules.pacing", "is_last"),
    "host.games.three_things.talk.prompts": _in("host.games.three_things.talk.expecting", "expects"),
    "host.games.three_things.judge.head": {"ROWS": f"{_SHIMS}:JUDGE_ROWS"},
    "host.games.three_things.talk": _in("host.games.three_things.talk.remarks", "remark"),
    "host.games.three_things.talk.grabs": _in("host.games.three_things.talk.made_up", "made_up tidy_thing"),
    "host.service": {
        **_in("host.service.visit", "IDLE_SECONDS SPEAKER_GRACE"),
        **_in("host.service.lead_time", "CHARACTERS_A_SECOND READ_A_SECOND LONGEST_READ LONGEST_LEAD"),
        **_in("host.phone.bills", "DOLLARS_A_SEGMENT bill_of"),
    },
    "host.service.limits": _in("host.phone.outgoing", "LONGEST_CHAIN CHAIN_GAP"),
    "host.service.phone_session": {"Door": ":PhoneSession"},
    "host.service.recordings": _in(_SHIMS, "take"),
    "host.service.stored_room": {"Saved": ":StoredRoom"},
    "host.phone.calls": {
        "LONGEST_SAY": "host.phone.gathers",
        **_in("host.phone.call_exchange", "MENU_KEYS SILENCES_FROM_A_STRANGER"),
        **_in("host.phone.call_exchange", "SECONDS_TO_ANSWER SECONDS_BETWEEN_NEWS"),
    },
    "host.phone.outgoing": {"Post": ":Outgoing", "LEASE_SECONDS": "host.service.sending"},
    "host.phone.sender": _in("host.service.sending", "LONGEST_BACK_OFF GIVE_UP_SECONDS log"),
    "host.web.fast_path": {"Express": ":FastPath", **_in("host.web.commits", "MOST_IN_A_COMMIT log")},
    "host.web.gateway": {"Front": ":Gateway"},
    "host.web.waiting": {"Audience": ":Following"},
}

# Each is copied from the class of the same name in members.py.
MEMBERS = {
    "host.rules.room": ["Player.by_phone"],
    "host.service.limits": ["Limits.rest_left"],
    "host.service.stored_room": ["StoredRoom.voice"],
    "host.service.visit": ["Visit.hear", "Visit.consider"],
    "host.web.api": ["Api.line", "Api.use_deck"],
    "host.wiring": ["Host.judge"],
}

# Each was one set for all games, and is a Script's own now.
SCRIPT_SETS = {
    "personal": frozenset({"restroom", "sloppy", "spill", "cheer", "me", "vote", "appeal"}),
    "tables_own": frozenset({"heckle", "whistle", "redraw", "rule"}),
    "after_host": frozenset({"whistle", "redraw", "rule"}),
    "going": frozenset({"restroom"}),
    "said_together": frozenset({"empty_handed", "planless"}),
}
