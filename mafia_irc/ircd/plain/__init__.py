"""Plain mode: readable lines for a person at netcat."""
