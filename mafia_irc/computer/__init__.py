"""Computer players. A table needs only `players.ComputerPlayers` and `names`."""
