"""Hears Telegram, admits requests and runs procedures. Never calls a model."""
