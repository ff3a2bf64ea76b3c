"""Registered names and their passwords. The commands are in `ircd/commands/accounts/`."""
