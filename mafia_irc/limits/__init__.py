"""Every fixed size and rate. Those that a host can change are in `settings`."""

# Lengths
LINE_BYTES = 510  # without tags and CRLF
TAG_BYTES = 4094  # from a client, without the @ and the space
WIRE_BYTES = 1 + TAG_BYTES + 1 + LINE_BYTES
PLAIN_LINE_BYTES = 2000
NICK_CHARACTERS = 20
USER_NAME_CHARACTERS = 10
CHANNEL_BYTES = 64
KEY_BYTES = 32
MASK_BYTES = 128
TEXT_BYTES = 300  # real names, topics, away texts and reasons

# Counts
TARGETS = 4
MODE_PARAMETERS = 4
CHANNELS_PER_PERSON = 20
INVITATIONS_PER_PERSON = 20
BANS_PER_CHANNEL = 50
ADDRESS_BANS = 1000
LISTED = 2000  # answers to one LIST or WHO
NICK_ATTEMPTS = 30

# Pace
BURST_LINES = 20
WAITING_LINES = 100
SPARE_BUDGETS = 2  # an address may leave this many unrested before a newcomer inherits one
LINES_PER_RETURN = 4
ARRIVAL_ROUNDS = 4  # at once; a round is `connections_per_address` new connections
SECONDS_PER_ARRIVAL_ROUND = 2
ANSWER_BYTES_PER_LINE = 4096
WASTED_BYTES_PER_LINE = 4096  # input that makes no line, such as telnet's control bytes
WASTED_LINES = 120  # from an address, at once
SECONDS_PER_WASTED_LINE = 0.25
LEAST_READ_SIZE = 128  # what one read from the network counts as
CROWD_PER_LINE = 200  # reaching or searching this many people or channels costs a line
SECONDS_PER_CROWD = 0.01  # between the ends of two graces, for each such crowd that is told
SEND_QUEUE = 256 * 1024  # bytes, on top of the transport's own buffer
WRONG_GUESSES = 10
SECONDS_PER_GUESS = 60
PASSWORD_HASHES = 5
SECONDS_PER_HASH = 1

# The server's time
PROMPT_WORK_SECONDS = 0.005  # of an address's work are done at once
PROMPT_WORK_SHARE = 0.01  # and after them this much of the time
LATE_WORK_SECONDS = 0.001  # of the rest, between two looks at the network
LATE_WORK_EVERY = 0.05  # seconds, however busy the server is
WORK_REMEMBERED = 10  # seconds

# Sessions
SESSIONS = 50_000
SESSIONS_PER_ADDRESS = 1000
KEYS_PER_PERSON = 20
KEPT_LINES = 500
KEPT_BYTES = 512 * 2**20  # of memory, counting a line once for each who keeps it
KEPT_BYTES_PER_ADDRESS = 32 * 2**20

# Seconds
GUEST_KEY_LASTS = 86_400
ACCOUNT_KEY_LASTS = 90 * 86_400
PROMPT_AFTER = 0.5
REGISTER_WITHIN = 120
PING_AFTER = 90
PONG_WITHIN = 90
REFUSE_WITHIN = 2
CLOSE_WITHIN = 10
SWEEP_EVERY = 5
