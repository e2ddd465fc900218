"""Hears Telegram, and stores each update in the inbox. Only this package imports aiogram."""
