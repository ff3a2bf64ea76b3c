"""Rooms and running games: seats, the log and deadlines. It has never heard of IRC."""
