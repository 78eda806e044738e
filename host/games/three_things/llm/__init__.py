"""What 3 Things asks of the owner's language model. The instructions are in `prompts.toml`."""
