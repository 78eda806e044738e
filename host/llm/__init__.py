"""The owner's own language model, behind OpenAI's chat completions. Nothing here knows a game."""
