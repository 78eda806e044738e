"""Decks for 3 Things: the built-in one, and the reader of people's own."""
