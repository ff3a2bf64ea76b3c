"""The moderator: tables, commands, timers, who hears what, and the words."""
