"""Telegram, a transport: private chats and groups, by long polling."""
