"""What a game has besides when it lasts for days, and its players come and go."""
