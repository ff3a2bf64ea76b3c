"""Rooms, their seats and games, and the timers and hidden channels of each."""
