"""Hears Telegram, and stores what concerns us in the inbox."""
