"""The tables of each released format, and the way from one to the next."""
