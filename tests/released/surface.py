"""What programs can be written against: names with their signatures, commands with their flags, and routes.

At a release, `python -m tests.released.surface COMMIT` saves it. An earlier release's file is never made again.
"""

import ast
import inspect
import json
import sys
import tempfile
import textwrap
from pathlib import Path

import click

import host
from host.cli import main
from tests.support.party import Party

_CALLED = ("__call__", "__getitem__", "__contains__")


def parameters(function):
    """As in a `def`, but with only "=" for a default. None where it has no signature."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    found = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in found):
            found.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        found.append(stars + each.name + "=" * (each.default is not each.empty))
    return ", ".join(found)


def _is_ours(kind):
    return kind.__module__.partition(".")[0] in ("app", "host", "voice", "scenarios")


def _members(kind):
    """Methods with their signatures, and fields, properties and attributes with None."""
    members = {}
    for base in filter(_is_ours, reversed(kind.__mro__)):
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(base)))):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                if getattr(node.value, "id", "") == "self":
                    members.setdefault(node.attr, None)
        members |= dict.fromkeys(inspect.get_annotations(base))
        for name, value in vars(base).items():
            is_method = inspect.isfunction(value) or isinstance(value, classmethod | staticmethod)
            members[name] = parameters(getattr(kind, name)) if is_method else None
    wanted = [name for name in members if not name.startswith("_") or (name in _CALLED and members[name])]
    return {name: members[name] for name in sorted(wanted)}


def describe(value):
    """None for a constant."""
    if inspect.isclass(value) and _is_ours(value):
        protocol = getattr(value, "_is_protocol", False)
        members = _members(value)
        return {
            "call": None if protocol else parameters(value),
            "members": members,
            "required": sorted(members if protocol else getattr(value, "__abstractmethods__", ())),
        }
    return {"call": parameters(value)} if inspect.isroutine(value) else None


def names():
    """The declared ones. The first release offered every public name, and its file holds them."""
    return {f"host:{name}": describe(getattr(host, name)) for name in host.__all__}


def commands(command=main, path="partyhost"):
    found = {
        path: [
            {
                "flags": [*each.opts, *each.secondary_opts] if isinstance(each, click.Option) else [],
                "required": each.required,
                "values": 0 if getattr(each, "is_flag", False) else each.nargs,
                "choices": list(getattr(each.type, "choices", ())),
            }
            for each in command.params
        ]
    }
    for name, below in getattr(command, "commands", {}).items():
        found |= commands(below, f"{path} {name}")
    return found


def routes(app):
    rules = app.url_map.iter_rules()
    return sorted(f"{method} {rule.rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"})


def save(commit):
    with tempfile.TemporaryDirectory() as home:
        party = Party(home)
        surface = {"names": names(), "commands": commands(), "routes": dict.fromkeys(routes(party.app))}
        party.stop()
    parts = (
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps(k)}: {json.dumps(v)}" for k, v in rows.items()) + "\n}"
        for part, rows in surface.items()
    )
    Path(__file__).with_name(f"surface-{commit}.json").write_text("{" + ",\n".join(parts) + "}\n")


if __name__ == "__main__":
    save(sys.argv[1])
