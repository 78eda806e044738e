"""One folder for each game. Only `plugins` finds them, through the entry points in pyproject.toml."""
