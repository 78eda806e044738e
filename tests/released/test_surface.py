"""A program that was written against a release keeps working."""

import importlib
import json
from pathlib import Path

import pytest

from tests.released import surface

RELEASES = sorted(Path(__file__).parent.glob("surface-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda file: file.stem)
def released(request):
    return json.loads(request.param.read_text())


def _split(parameters):
    """The positional parameters, the keyword-only ones, and which of * and ** take any others."""
    positional, keywords, stars, starred = [], [], set(), False
    for each in filter(None, parameters.split(", ")):
        if each.startswith("*"):
            starred = True
            stars |= {each[: each.count("*")]} if each != "*" else set()
        else:
            (keywords if starred else positional).append(each)
    return positional, keywords, stars


def takes_every_old_call(new, old):
    if old is None or new is None:
        return old is None
    (positional, keywords, stars), (old_positional, old_keywords, old_stars) = _split(new), _split(old)
    named, old_named = positional + keywords, old_positional + old_keywords
    bare = [each.rstrip("=") for each in named]
    return (
        bare[: min(len(positional), len(old_positional))] == [each.rstrip("=") for each in old_positional]
        and all(each.rstrip("=") in bare for each in old_keywords)
        and all(each.endswith("=") or each in old_named for each in named)
        and stars >= old_stars
        and ("*" not in old_stars or len(positional) == len(old_positional))
    )


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("a, b=", "a=, b=, c=, *, d=", True),
        ("a, *, b", "a, b", True),
        ("a, b", "b, a", False),
        ("a, b", "a, *, b", False),
        ("a, b=", "a, b", False),
        ("a", "a, *, b", False),
        ("a, *, b=", "a", False),
        ("a, *rest", "a, b=, *rest", False),
        ("a, **more", "a", False),
    ],
)
def test_a_changed_signature_is_told_from_a_broken_one(old, new, fits):
    assert takes_every_old_call(new, old) == fits


def breaks(path, old):
    module, _, name = path.partition(":")
    try:
        found = importlib.import_module(module)
        found = getattr(found, name) if name else found
    except (ImportError, AttributeError):
        yield f"{path} is gone"
        return
    if old is None:
        return
    new = surface.describe(found) or {"call": surface.parameters(found)}
    if not takes_every_old_call(new["call"], old["call"]):
        yield f"{path}({old['call']}) is now ({new['call']})"
    members = new.get("members", {})
    for member, parameters in old.get("members", {}).items():
        if member not in members or not takes_every_old_call(members[member], parameters):
            yield f"{path}.{member} is gone, or takes other arguments"
    if added := set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{path} now needs {added} of a subclass"


def test_every_name_imports_and_takes_its_old_arguments(released):
    assert released["names"]
    assert [fault for path, old in released["names"].items() for fault in breaks(path, old)] == []


def test_every_command_takes_its_old_flags_and_arguments(released):
    commands = surface.commands()
    for path, old_parameters in released["commands"].items():
        left = list(commands[path])
        for old in old_parameters:
            new = next(
                n
                for n in left
                if set(n["flags"]) >= set(old["flags"]) and bool(n["flags"]) == bool(old["flags"])
            )
            left.remove(new)
            assert new["required"] <= old["required"] and new["values"] in (old["values"], -1), (path, old)
            assert not new["choices"] or set(new["choices"]) >= set(old["choices"]) != set(), (path, old)
        assert not any(new["required"] for new in left), path


def test_every_route_is_still_served(released, party):
    assert set(released["routes"]) - set(surface.routes(party.app)) == set()
