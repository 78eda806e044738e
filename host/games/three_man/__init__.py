"""3 Man, the dice game."""
