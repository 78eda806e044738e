"""The plainest cases, which need no model."""

import re
from functools import cache

from host.talk import data


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    table = data.read(__package__, "words.toml")
    lists = {name: "|".join(words.split()).replace("_", " ") for name, words in table["lists"].items()}

    def compiled(patterns: list[str]) -> re.Pattern[str]:
        whole = re.sub(r"<(\w+)>", lambda found: f"(?:{lists[found[1]]})", "|".join(patterns))
        return re.compile(rf"(?<!\S)(?:{whole})(?!\S)")

    return compiled(table["unfit"]), compiled(table["harmless"])


def is_plainly_unfit(piece: str) -> bool:
    unfit, harmless = _patterns()
    words = re.findall(r"\w+", re.sub("['’]", "", piece.casefold().replace("{name}", "_name")))
    return bool(unfit.search(harmless.sub("-", " ".join(words).replace("_name", "NAME"))))
