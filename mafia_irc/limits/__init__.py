"""Every fixed size and rate, but for the game's own rules. A host can change those in `settings`.

`rates` has the rate limiter and `queues` the fair queue, which the other modules here are made of.
"""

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
WHOLE_PLACE = 6  # shares in each of an address's places: a browser opens so many for a page

# Pace
BURST_LINES = 20
WAITING_LINES = 100
SPARE_BUDGETS = 2  # an address may leave this many in debt before a newcomer inherits one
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
HISTORY_PIECE = 200  # lines of a slow game that a page is sent in one turn of the reactor
HISTORY_PER_LINE = 1000  # so many of them cost a line. Their time is charged too
HISTORIES_WAITING = 8  # behind the one that a connection is being sent
HELD_WRITES = 10_000  # to one connection, that wait for one sync of the disk
WRONG_GUESSES = 10
SECONDS_PER_GUESS = 60
PASSWORD_HASHES = 5
SECONDS_PER_HASH = 1

# The server's time
PROMPT_WORK_SECONDS = 0.005  # of an address's work are done at once
PROMPT_WORK_SHARE = 0.01  # and after them this much of the time
LATE_WORK_SECONDS = 0.001  # of the rest, between two looks at the network
LATE_WORK_EVERY = 0.05  # seconds, however busy the server is
LATE_WORK_AT_ONCE, LATE_WORK_SHARE = 1, 0.5  # seconds of it in all, then this much of the time
WORK_REMEMBERED = 10  # seconds
ACCEPT_SECONDS = 0.002  # for each listener, in one turn of the reactor

# Its health
LAG_EVERY, LAG_SAMPLES = 0.1, 15
MOST_LAG = 0.05  # seconds, beyond which new games are turned away
LIGHT_LOAD, EASY_LOAD, MOST_LOAD = 0.3, 0.5, 0.7  # shares of the time that is spent working
GROWTH_PER_SPARE_LOAD = 0.15  # of the number of games, in a second, once the load is not easy
SHARE_HELD_AFTER_LAG, REGAINED_PER_SECOND = 0.9, 0.005  # of the games that were running
GAMES_ALWAYS_HELD = 20  # with so few, games are not what a slow machine is busy with
PROBE_EVERY, PROBE_WITHIN = 3, 10  # seconds
LEAST_FREE_BYTES = 512 * 2**20
DISK_WARNING_EVERY = 3600
BACKUPS_KEPT = 7

# Accounts
SHORTEST_PASSWORD = 6  # characters
PASSWORD_BYTES = 300
HASH_KIB = 64 * 1024  # the memory that an operator's hash from another program may ask for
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

# Rooms and games
ROOMS_PER_ADDRESS = 100
ROOMS_IN_ALL = 50_000
GAMES_PER_ADDRESS = 40
SLOW_SEATS = 5  # for one player
STARTS_AT_ONCE = 120  # every game is stored for good, even one that is aborted at once
SECONDS_PER_START = 10
OPEN_PETITIONS = 32
LINES_PER_EXCESS_GUESS = 20
PASSAGES, PASSAGE_SECONDS = 20, 10  # lines of coming and going that the living see, by address
PASSAGES_HELD = 200
SAME_REFUSALS, SAME_REFUSALS_WITHIN = 3, 60  # answers to one line, such as an auto-reply
ROOMS_LISTED_AS_MINE = 20

# A game's log
LINES_PER_CHANNEL = 5000  # that one person says in a game
LOG_PAGE = 30  # lines
SPANS_PER_READER = 20  # a spectator's latest visits to one game
UNSAVED_CHANGES = 200_000  # while the disk cannot be written

# The server's own requests
OUTGOING_URL_BYTES = 1000
REQUESTS_WAITING = 10_000
REQUESTS_AT_ONCE = 8  # to one service
REQUEST_SECONDS = 10
REQUEST_ATTEMPTS = 4
SECONDS_BEFORE_RETRY = 10  # unless the service says
LONGEST_RETRY_AFTER = 86_400
SECONDS_PER_COMPLAINT = 60  # in the log, of one kind of failure
NAME_LOOKUPS_AT_ONCE = 4

# A group's chat
WEBHOOK_CHARACTERS = 2000  # Discord's limit, which is under Slack's
WEBHOOK_LINES_WAITING = 200
WEBHOOK_LINES_LAST = 86_400  # seconds, while the server is stopped
SECONDS_PER_WEBHOOK_POST = 2  # Slack takes one a second
SHORTEST_REMINDER_POSTED = 600  # seconds left
SECONDS_PER_PING = 600
WEBHOOKS_SET = (5, 60)  # by an address: so many at once, then one in so many seconds

# Keeping order
IGNORED_PER_PERSON = 100
REPORT_LINES = 20
REPORTS_BY_PLAYER = (3, 600)  # so many at once, then one in so many seconds
REPORTS_BY_ADDRESS = (10, 600)
REPORTS = 10_000
REPORTS_LISTED = 20
REPORT_LASTS = 30 * 86_400
BANS_LISTED = 50
ERASURES_BY_ADDRESS = (5, 120)  # of oneself. Each searches every room and report
SCRUBS = (3, 10)  # of the WAL, after an erasure: so many at once, then one in so many seconds
SANCTIONS = 10_000  # bans and mutes of people
LONGEST_SANCTION = 3650 * 86_400
MUTE_LASTS = 3600  # unless the operator says
NAMES_REMEMBERED = 10_000  # that were lately given up, so that their users can still be named

# TLS and proxies
HANDSHAKE_SECONDS = 10
SURPLUS_BYTES = 65_536  # in records that hold no line, or in one that trickles in
PROXY_HEADER_SECONDS = 10
PROXY_IDLE_SECONDS = 300  # longer than proxies keep a connection, so none is closed under a request

# One HTTP connection
HTTP_SECONDS = 30  # for all its requests, and the TLS handshake before them
HTTP_BYTES = 128 * 1024
HTTP_IDLE_SECONDS = 3  # a browser opens six for a page, and each holds a share of a place
HTTP_REQUESTS = 50  # Twisted answers pipelined requests all at once, which stalls every table
HTTP_ANSWER_BYTES = 512 * 1024

# HTTP requests from one address. The page is some 60 files, and a whole table may open it at once
REQUEST_BURST = 2000
REQUESTS_PER_SECOND = 64
GENERATED_COST = 25  # in requests, for a file that takes milliseconds to make, such as a QR code
CONNECTION_COST = 12  # in requests, for a WebSocket or a poll with its first lines

# The WebSocket and polling
MESSAGE_BYTES = 16 * 1024  # well above the longest line, so one that is merely too long gets 417
FRAMES_PER_MESSAGE = 100
FRAME_BYTES = 2048  # what a ping or a fragment counts for, as input that makes no line
PONG_BYTES = 127  # what any pong counts for in the send queue, since a short one takes as much
POLL_HOLD_SECONDS = 20  # under the half minute after which proxies give up on an answer
POLL_RETURN_SECONDS = 10
POLL_BUFFER_BYTES = 64 * 1024

# Sessions
SESSIONS = 50_000
SESSIONS_PER_ADDRESS = 1000
KEYS_PER_PERSON = 20
CONNECTIONS_PER_PLAYER = 8
KEPT_LINES = 500
KEPT_BYTES = 512 * 2**20  # of memory, counting a line once for each who keeps it
KEPT_BYTES_PER_ADDRESS = 32 * 2**20

# Seconds
GUEST_KEY_LASTS = 86_400
ACCOUNT_KEY_LASTS = 90 * 86_400
HANDOVER_LASTS = 300
SPENT_KEY_LASTS = 86_400
PRIVATE_ROOM_LASTS = 30 * 86_400
REMOVAL_LASTS = 600
PRUNE_EVERY = 3600
PROMPT_AFTER = 0.5
REGISTER_WITHIN = 120
PING_AFTER = 90
PONG_WITHIN = 90
REFUSE_WITHIN = 2
CLOSE_WITHIN = 10
SWEEP_EVERY = 5
