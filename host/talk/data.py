"""Reads the phrase and wording files that sit beside the code."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def word_sets(package: str, name: str) -> dict[str, frozenset[str]]:
    """The file's `[words]` table, each entry split at spaces."""
    return {key: frozenset(words.split()) for key, words in read(package, name)["words"].items()}
