"""From events to spoken lines and texts."""
