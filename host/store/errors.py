"""What can go wrong with the store, in words that hold no player's data."""


class StoreError(Exception):
    """One sentence that says what is wrong with the database, and how to mend it."""
