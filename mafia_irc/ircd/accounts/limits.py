"""The sizes and rates of accounts."""

SHORTEST_PASSWORD = 6  # characters
PASSWORD_BYTES = 300
SASL_PIECE = 400  # characters of base64, as the protocol has it
SASL_PIECES = 3

ACCOUNTS = 100_000
ACCOUNTS_PER_ADDRESS = 50  # in a day

# Hashes for one address, in rounds of `connections_per_address`: so many at once, then one in so
# many seconds
HASH_ROUNDS = (2, 16)

# Wrong passwords: so many at once, then one in so many seconds
GUESSES_BY_ADDRESS = (20, 60)
GUESSES_BY_ADDRESS_AT_ACCOUNT = (5, 60)
GUESSES_AT_ACCOUNT = (10, 60)
SECONDS_PER_EXCESS_GUESS = 2
