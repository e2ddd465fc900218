"""Turns a recording into words: at an OpenAI-compatible endpoint, or with faster-whisper on this machine."""
