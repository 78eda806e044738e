"""One folder for each game. Only `plugins` finds them, through its `BUILT_IN`."""
