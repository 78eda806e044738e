"""A password to call across a kitchen: plain nouns that sound like no other word, and spell one way."""

import secrets

WORDS = """
acorn almond apple badger bamboo banana banjo basket blanket bucket button cabin cactus camel candle canyon
carpet carrot castle coconut copper dolphin dragon falcon feather forest garden garlic ginger hammer helmet honey
jacket jungle kitten ladder lantern lemon lizard lobster magnet mango maple monkey muffin noodle olive panda
parrot peanut pencil penguin pepper pickle pillow planet pumpkin rabbit rocket tiger tomato tulip velvet walnut
""".split()


def make_password() -> str:
    """One in 250,000, against 50 guesses a day."""
    return " ".join(secrets.SystemRandom().sample(WORDS, 3))
