"""When two names, or two Things, count as the same."""

import re
import unicodedata

MAX_NAME = 24


def same_key(text: str) -> str:
    """Case, accents and punctuation set no two apart: nobody could hear or text the difference."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.sub(r"[\W_]", "", letters) or text.strip()
