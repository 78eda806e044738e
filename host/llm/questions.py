"""What is asked, and finding the answer in whatever comes back."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from host.llm.errors import LlmError

Schema = dict[str, Any]
MOST_BRACES = 200  # That are tried, from the end.
_THINKING = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>|\[(/?)THINK\]")


@dataclass(frozen=True, slots=True)
class Question:
    """All of it is the host's own. Players' words go beside it, as data."""

    instructions: str
    schema: Schema
    most_tokens: int
    temperature: float


def record(**fields: Schema) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def several(each: Schema, count: int) -> Schema:
    return {"type": "array", "items": each, "minItems": count, "maxItems": count}


def one_of(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def text(longest: int) -> Schema:
    """A server that enforces this cuts a text short. With one more allowed, such a text shows as too long."""
    return {"type": "string", "maxLength": longest + 1}


def _fits(value: object, schema: Schema) -> bool:
    """Counts and lengths are left to whoever asked, since one bad line need not spoil the rest."""
    if schema["type"] == "object":
        fields = schema["properties"].items()
        return isinstance(value, dict) and all(_fits(value.get(name), each) for name, each in fields)
    if schema["type"] == "array":
        return isinstance(value, list) and all(_fits(each, schema["items"]) for each in value)
    return isinstance(value, str) and value in schema.get("enum", [value])


def answer_in(content: str, schema: Schema) -> dict[str, Any]:
    """The last object that fits, after any thinking. Code fences and talk around it do no harm."""
    if tags := list(_THINKING.finditer(content)):
        content = content[tags[-1].end() :] if any(tags[-1].groups()) else ""
    starts = [found.start() for found in re.finditer("{", content)]
    for start in reversed(starts[-MOST_BRACES:]):
        with suppress(ValueError, RecursionError):
            found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(content, start)[0]
            if _fits(found, schema):
                return found
    raise LlmError("wrong")
