"""Speaking and listening. Nothing here knows a game."""
