"""Computer players at a table: when they move, what they hear, and their lines."""
