"""The tables, as the scripts that make each format from the one before."""

_FORMAT_1 = """
CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE bans (network TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL COLLATE NOCASE,
    began INTEGER NOT NULL,
    winner TEXT
);
CREATE INDEX running_games ON games (id) WHERE winner IS NULL;
CREATE INDEX finished_games ON games (room, id) WHERE winner IS NOT NULL;
CREATE TABLE events (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    type TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE seat_keys (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    hash BLOB NOT NULL,
    language TEXT,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE records (
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    last_game INTEGER NOT NULL,
    PRIMARY KEY (name, role)
) WITHOUT ROWID;
"""

_FORMAT_2 = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that a later account inherits nothing
    name TEXT NOT NULL UNIQUE,
    appearance TEXT NOT NULL,
    nick TEXT NOT NULL,
    password TEXT NOT NULL,
    logins_left INTEGER,  -- null unless an operator reset the password
    language TEXT NOT NULL,
    origin BLOB NOT NULL,
    created INTEGER NOT NULL
);
CREATE INDEX accounts_by_appearance ON accounts (appearance);
CREATE INDEX accounts_by_origin ON accounts (origin, created);
CREATE TABLE known_origins (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    origin BLOB NOT NULL,
    seen INTEGER NOT NULL,
    PRIMARY KEY (account, origin)
) WITHOUT ROWID;

CREATE TABLE sessions (
    hash BLOB PRIMARY KEY,
    session TEXT NOT NULL,
    account INTEGER REFERENCES accounts ON DELETE CASCADE,
    nick TEXT NOT NULL,
    language TEXT NOT NULL,
    room TEXT NOT NULL,
    origin TEXT NOT NULL,
    expires REAL,
    held_until REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sessions_by_account ON sessions (account) WHERE account IS NOT NULL;

CREATE TABLE private_rooms (
    name TEXT PRIMARY KEY,
    rules TEXT,
    session TEXT,
    account INTEGER REFERENCES accounts ON DELETE SET NULL,
    origin BLOB NOT NULL,
    used INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX private_rooms_by_account ON private_rooms (account) WHERE account IS NOT NULL;
CREATE INDEX private_rooms_by_origin ON private_rooms (origin);
CREATE INDEX private_rooms_by_use ON private_rooms (used);

ALTER TABLE games ADD COLUMN ended INTEGER;
ALTER TABLE games ADD COLUMN privacy TEXT NOT NULL DEFAULT 'open';
CREATE INDEX open_games ON games (id) WHERE winner IS NOT NULL AND privacy = 'open';
CREATE TABLE players (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT,
    session TEXT,
    account INTEGER,
    has_left INTEGER NOT NULL DEFAULT 0,
    was_kicked INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE spent_keys (
    hash BLOB PRIMARY KEY,
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    expires INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX spent_keys_by_expiry ON spent_keys (expires);

-- A game that is unreadable gets no players, and stops nothing.
WITH began AS (
    SELECT game, winner, CASE WHEN json_valid(fields) THEN fields END AS fields
    FROM games JOIN events ON game = games.id AND number = 0
)
INSERT INTO players (game, seat, name)
SELECT game, seat.key, CASE WHEN winner NOT NULL THEN fold(CAST(seat.value AS BLOB)) END
FROM began, json_each(fields, '$.names') AS seat
WHERE seat.type = 'text' AND typeof(seat.key) = 'integer'
    AND seat.key NOT IN (SELECT value FROM json_each(fields, '$.computers'));
UPDATE players SET has_left = 1 WHERE (game, seat) IN (
    SELECT game, json_extract(fields, '$.seat') FROM events WHERE type = 'Died'
    AND CASE WHEN json_valid(fields) THEN json_extract(fields, '$.cause') = 'left' END
);
CREATE INDEX players_by_name ON players (name, game) WHERE name IS NOT NULL;
CREATE INDEX players_by_session ON players (session, game) WHERE session IS NOT NULL;
CREATE INDEX players_by_account ON players (account, game) WHERE account IS NOT NULL;

ALTER TABLE records RENAME TO old_records;
CREATE TABLE records (
    name TEXT NOT NULL,
    category TEXT NOT NULL,
    role TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    last_game INTEGER NOT NULL,
    PRIMARY KEY (name, category, role)
) WITHOUT ROWID;
INSERT INTO records SELECT name, 'people', role, games, wins, last_game FROM old_records;
DROP TABLE old_records;

CREATE TABLE ratings (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    rated INTEGER NOT NULL
);
CREATE INDEX best_ratings ON ratings (mu DESC, rated);
CREATE TABLE rated_games (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ended INTEGER NOT NULL,
    games_before INTEGER NOT NULL,
    wins_before INTEGER NOT NULL,
    PRIMARY KEY (account, ended, games_before)
) WITHOUT ROWID;
CREATE TABLE side_wins (
    deal TEXT NOT NULL,
    side TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins REAL NOT NULL,
    PRIMARY KEY (deal, side)
) WITHOUT ROWID;
"""

# Script N takes the format from version N to N + 1. A released one never changes.
# Format 3 has the same tables, and its events are those of `old_events.upgrade`.
MIGRATIONS = (_FORMAT_1, _FORMAT_2, "")
