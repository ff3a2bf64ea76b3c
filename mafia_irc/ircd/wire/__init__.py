"""Bytes, lines, and what carries them."""
