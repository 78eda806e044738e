"""3 Things, the survival-pitch game."""
