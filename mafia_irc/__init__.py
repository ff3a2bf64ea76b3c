"""Mafia in text. Only `__version__` is public here; see docs/architecture.md."""

__version__ = "2.0.0"
