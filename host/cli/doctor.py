"""`partyhost doctor`."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

import click
from rapidfuzz import fuzz

from host.cli.models import MODELS, OTHER_VOICES, in_use
from host.cli.speech import spoken
from host.settings import Settings, SettingsError
from host.store.errors import StoreError
from voice.errors import VoiceError
from voice.whisper_model import WHISPER, WHISPER_SMALL

if TYPE_CHECKING:
    from voice.listening import Listener

LINE = "The dog has taken my hat and run into the garden."
CALL = "Three and four."
SENTENCE = "We are all here, so let's get started."
OK, OFF, MEND = "ok", "off", "MEND"  # What is off is not needed to play.
Findings = Iterator[tuple[str, str]]


def _store(settings: Settings) -> Findings:
    from host.service.stored_room import StoredRoom
    from host.store import health, rooms, troubles
    from host.store.database import Store

    with closing(Store(settings.database_url, settings.home)) as store:
        health.check_every_page(store)
        health.Health(store).check()
        yield OK, "PostgreSQL answers." if store.shared else f"SQLite, in {store.file}"
        for room_id in store.read(rooms.ids):
            try:
                if row := store.read(partial(rooms.load, room_id=room_id)):
                    StoredRoom.unpack(row)
            except StoreError as error:
                yield MEND, str(error)
        if trouble := store.read(troubles.of_all):
            yield OFF, f"The last trouble with texts: {trouble}"


def _voice(settings: Settings) -> Findings:
    from voice.devices import Loudspeaker
    from voice.hints import Hint
    from voice.listening import Listener

    wav, engine = spoken(settings, LINE)
    piper = MODELS.get(settings.voice, MODELS["piper"])
    wanted_piper = settings.voice.endswith((".onnx", piper.name)) or (
        not settings.voice and piper.is_ready(settings.models)
    )
    if wanted_piper and engine != "piper":
        yield MEND, f"Piper failed. Check PARTYHOST_VOICE, or {piper.remedy}."
    yield OK, f'{engine} said "{LINE}"'
    with suppress(VoiceError), closing(Loudspeaker()) as loudspeaker:  # A server need have none.
        loudspeaker.play(wav)
    with closing(Listener(settings.models)) as listener:
        if listener.model.is_ready(settings.models):
            heard = listener.hear(wav, Hint()).text
            alike = fuzz.ratio(heard.lower(), LINE.lower()) > 60
            advice = "" if alike else " Try a clearer pair: install partyhost with [whisper,piper]."
            yield OK if alike else MEND, f'{listener.model.name} heard "{heard}"{advice}'
            yield from _other_ears(settings, listener)


def _other_ears(settings: Settings, listener: "Listener") -> Findings:
    from voice import pace
    from voice.hints import A_NUMBER

    for model in filter(listener.will_not_load, MODELS.values()):
        yield MEND, f"{model.name} does not load. Delete {settings.models / model.name}, and {model.remedy}."
    if listener.model is not WHISPER:
        return
    call, _ = spoken(settings, CALL)
    for _ in range(pace.FEWEST):
        listener.hear(call, A_NUMBER)
    if seconds := listener.pace.seconds:
        small, takes = WHISPER_SMALL, f"whisper takes {seconds:.2f} s over a call"
        if listener.pace.suits_small:
            yield (
                OFF,
                f"{takes}, so there is time for {small.purpose}: {small.remedy} ({small.megabytes:,} MB).",
            )
        else:
            yield OK, f"{takes}, so a larger model would be too slow here."


def _decoder(settings: Settings) -> Findings:
    """Every recording passes through it, with or without a model to listen with."""
    from voice import audio
    from voice.workers import Worker

    try:
        with closing(Worker(seconds=60)) as worker:
            worker.call(audio.decode, audio.Sound(bytes(3200), 16000).wav(), 8000)
    except VoiceError:
        yield MEND, "PyAV cannot decode a recording. Install partyhost again, with -c constraints.txt."
    else:
        yield OK, "Recordings can be decoded."


def _microphone(settings: Settings) -> Findings:
    from voice.devices import Microphone

    try:
        with closing(Microphone()) as microphone:
            hears = any(any(microphone.read(0.5)) for _ in range(10))
    except VoiceError as error:
        yield OFF, f"{error} Only 'partyhost speaker' needs it."
    else:
        yield (
            (OK, "It hears the room.")
            if hears
            else (OFF, "It is silent. Unmute it, and let the terminal use it.")
        )


def _models(settings: Settings) -> Findings:
    for name, model in MODELS.items():
        if model.state(settings.models) == "broken":
            yield MEND, f"{name} is damaged, so {model.remedy}."
        elif model.is_ready(settings.models):
            yield OK, f"{name}, for {model.purpose}."
        elif model not in (WHISPER_SMALL, *OTHER_VOICES) and (
            name in (*in_use(), "judge") or not model.has_engine
        ):
            yield OFF, f"For {model.purpose}, {model.remedy} ({model.megabytes:,} MB)."


def _meaning(settings: Settings) -> Findings:
    from host.talk.meaning import heads
    from host.talk.meaning.catalogue import ROOM_MEANINGS, Query
    from host.talk.meaning.model import MEANING
    from host.talk.script import SCRIPTS

    if not MEANING.is_ready(settings.models):
        yield OFF, f"Only commands and plain moves are understood. For loose sentences, {MEANING.remedy}."
        return
    try:
        chances = (
            heads.weigh(settings.models / MEANING.name, Query(ROOM_MEANINGS.package, "lobby", SENTENCE)) or {}
        )
    except Exception:  # The library raises nothing narrower.
        chances = {}
    if chances.get("go", 0) < 0.5:
        yield MEND, f"The model does not work. Delete {settings.models / MEANING.name}, and {MEANING.remedy}."
        return
    yield OK, f'"{SENTENCE}" is taken for GO.'
    for script in SCRIPTS.values():
        fitted = script.meanings and heads.heads_of(script.meanings.package)
        if script.meanings and not (fitted and fitted.fingerprint == script.meanings.fingerprint()):
            yield MEND, f"The examples of {script.title} have changed. Run 'partyhost train'."


def _llm(settings: Settings) -> Findings:
    if settings.llm is None:
        yield (
            OFF,
            "For your own model as judge and writer, set PARTYHOST_LLM_URL, such as http://localhost:11434/v1.",
        )
        return
    from host.llm import checkup
    from host.service.consulting import CALLS, capped_client
    from host.service.limits import total_for_the_day
    from host.store.database import Store

    server = settings.llm
    with closing(Store(settings.database_url, settings.home)) as store:
        is_well, words = checkup.check(capped_client(server, store, time.time))
        calls = min(server.calls_per_day, store.read(lambda tx: total_for_the_day(tx, CALLS, time.time())))
    yield OK if is_well else MEND, words
    where = "stay on this machine" if server.is_local else "leave this machine, and the lobby says so"
    yield OK, f"Plans {where}. {calls:,.0f} of today's {server.calls_per_day:,} calls are used."
    if server.key and server.url.startswith("http:") and not server.is_local:
        yield OFF, "The key travels unencrypted. Beyond your own network, use an https address."


def _twilio(settings: Settings) -> Findings:
    from host.phone import number

    if not settings.twilio and not settings.missing_twilio:
        yield OFF, "For texts and calls, set TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN and TWILIO_NUMBER."
    elif troubles := number.check(settings):
        yield from ((MEND, trouble) for trouble in troubles)
    else:
        yield OK, f"Texts and calls go to {settings.public_url}."


def _telegram(settings: Settings) -> Findings:
    from host.telegram.words import say

    if not settings.telegram_token:
        yield OFF, say("way_off")
        return
    from host.store import leases
    from host.store.database import Store
    from host.telegram import troubles
    from host.telegram.bot import Bot

    bot = Bot(settings)
    with closing(Store(settings.database_url, settings.home)) as store:
        serving = store.read(lambda tx: leases.holder(tx, bot.lease, time.time()))
        contested = serving and store.read(troubles.standing) == troubles.SECOND_POLLER
    if trouble := troubles.check(bot, probe=not serving) or (troubles.SECOND_POLLER if contested else ""):
        yield MEND, trouble
        return
    me = bot.me()
    yield OK, f"Friends write to https://t.me/{me.username}"
    if not me.can_join_groups:
        yield OFF, "It cannot be added to a group. To allow that, send /setjoingroups to @BotFather."
    elif me.can_read_all_group_messages:
        yield OK, "Privacy mode is off. In a group it still heeds only what is meant for it, and dice."
    else:
        yield (
            OK,
            (
                "Privacy mode is on, so in a group a die counts only as a reply to the bot. "
                "To change that, send /setprivacy to @BotFather, and add the bot to the group again."
            ),
        )


CHECKS: dict[str, Callable[[Settings], Findings]] = {
    "store": _store,
    "recordings": _decoder,
    "voice": _voice,
    "microphone": _microphone,
    "models": _models,
    "meaning": _meaning,
    "own model": _llm,
    "Twilio": _twilio,
    "Telegram": _telegram,
}


def _findings(part: str, settings: Settings) -> Findings:
    try:
        yield from CHECKS[part](settings)
    except (SettingsError, StoreError, VoiceError) as error:
        yield MEND, str(error)


@click.command(epilog="Example: partyhost doctor")
def doctor() -> None:
    """Check the store, voice, microphone, models, your own model, Twilio and Telegram, and say how to mend each."""
    settings, sick = Settings.load(), False
    for part in CHECKS:
        for verdict, words in _findings(part, settings):
            colour = {OK: "green", OFF: "yellow", MEND: "red"}[verdict]
            click.echo(f"{click.style(f'{verdict:5}', fg=colour)}{part:12}{words}")
            sick |= verdict == MEND
    if sick:
        raise SystemExit(1)
