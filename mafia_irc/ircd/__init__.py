"""An IRC server that knows nothing of the game played on it."""
