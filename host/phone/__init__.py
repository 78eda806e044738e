"""Twilio: texts in, texts out, and calls."""
