"""Players, the ways to prove who one is, and presence."""
