"""Keeping order: what anyone can do about a nuisance, and what an operator can."""
