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

# It uses `player_id`, which makes a player's id of a session's.
_FORMAT_3 = """
CREATE TEMP TABLE session_players (session TEXT PRIMARY KEY, player INTEGER, is_guest INTEGER);
INSERT INTO session_players
SELECT session, coalesce(max(account), player_id(session)), max(account) IS NULL
FROM sessions GROUP BY session;

ALTER TABLE players RENAME TO old_seats;
CREATE TABLE seats (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player INTEGER,  -- who was dealt in
    holder INTEGER,  -- who has the seat, or had it at the end
    addresses TEXT NOT NULL DEFAULT '',  -- its holders' cloaks, while the game runs
    name TEXT,  -- a guest's, folded, once the game is over
    has_left INTEGER NOT NULL DEFAULT 0,
    was_kicked INTEGER NOT NULL DEFAULT 0,
    substitute INTEGER,  -- the latest. The name and the two flags stay the dealt player's
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO seats (game, seat, player, holder, name, has_left, was_kicked)
SELECT game, seat, dealt, coalesce(guest, dealt),
    CASE WHEN dealt NOT IN (SELECT id FROM accounts) OR dealt IS NULL THEN name END,
    has_left, was_kicked
FROM (
    SELECT old_seats.*, winner, CASE WHEN is_guest THEN known.player END AS guest, coalesce(
        (SELECT id FROM accounts WHERE id = account),
        (SELECT id FROM accounts WHERE accounts.name = old_seats.name AND privacy = 'open'),
        known.player,
        CASE WHEN winner IS NULL THEN player_id(hex(randomblob(8))) END
    ) AS dealt
    FROM old_seats JOIN games ON games.id = game LEFT JOIN session_players AS known USING (session)
);
DROP TABLE old_seats;
CREATE INDEX seats_by_name ON seats (name, game) WHERE name IS NOT NULL;
CREATE INDEX seats_by_player ON seats (player, game) WHERE player IS NOT NULL;
CREATE INDEX seats_by_later_holder ON seats (holder) WHERE holder IS NOT player;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,  -- an account has its player's
    nick TEXT NOT NULL,
    language TEXT NOT NULL,
    room TEXT NOT NULL,  -- folded: where they come back to
    gone REAL  -- when they left the server
);
INSERT INTO players SELECT id, nick, language, '', created FROM accounts;
INSERT OR REPLACE INTO players
SELECT player, nick, language, fold(CAST(room AS BLOB)),
    expires - CASE WHEN is_guest THEN 86400 ELSE 90 * 86400 END
FROM sessions JOIN session_players USING (session) ORDER BY expires IS NULL, expires;
UPDATE players SET language = accounts.language FROM accounts WHERE accounts.id = players.id;
INSERT OR IGNORE INTO players
SELECT holder, '', language, '', NULL FROM seats JOIN seat_keys USING (game, seat)
WHERE holder IS NOT NULL AND language IS NOT NULL;
ALTER TABLE accounts DROP COLUMN language;
CREATE INDEX players_by_room ON players (room) WHERE room != '';

CREATE TABLE session_keys (
    hash BLOB PRIMARY KEY,
    id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    cloak TEXT NOT NULL,  -- of the address that it was issued to
    used REAL NOT NULL,
    expires REAL  -- null while its player is on the server
) WITHOUT ROWID;
INSERT INTO session_keys
SELECT hash, player_id(hex(randomblob(8))), coalesce(account, player), origin, 0, expires
FROM sessions JOIN session_players USING (session);
CREATE INDEX session_keys_by_player ON session_keys (player);
CREATE INDEX session_keys_by_cloak ON session_keys (cloak);
DROP TABLE sessions;
CREATE TABLE subscriptions (
    key BLOB PRIMARY KEY REFERENCES session_keys ON DELETE CASCADE ON UPDATE CASCADE,
    endpoint TEXT NOT NULL,
    point BLOB NOT NULL,
    auth BLOB NOT NULL
) WITHOUT ROWID;
CREATE INDEX subscriptions_by_endpoint ON subscriptions (endpoint);

ALTER TABLE seat_keys RENAME TO old_seat_keys;
CREATE TABLE seat_keys (
    hash BLOB PRIMARY KEY,
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL
) WITHOUT ROWID;
INSERT OR IGNORE INTO seat_keys
SELECT hash, game, seat FROM old_seat_keys UNION SELECT hash, game, seat FROM spent_keys;
CREATE INDEX seat_keys_by_game ON seat_keys (game);
DROP TABLE old_seat_keys;
DROP TABLE spent_keys;

CREATE TABLE rooms (
    name TEXT PRIMARY KEY,  -- folded
    state TEXT NOT NULL,
    owner INTEGER,  -- this and the rest are a private room's
    origin BLOB,
    used INTEGER
) WITHOUT ROWID;
INSERT INTO rooms
SELECT name, '{"rules":' || coalesce(rules, '{}') || '}',
    coalesce(account, known.player, player_id(coalesce(session, hex(randomblob(8))))), origin, used
FROM private_rooms LEFT JOIN session_players AS known USING (session);
CREATE INDEX rooms_by_owner ON rooms (owner) WHERE owner IS NOT NULL;
CREATE INDEX rooms_by_origin ON rooms (origin) WHERE origin IS NOT NULL;
CREATE INDEX rooms_with_kept_seats ON rooms (used) WHERE instr(state, '"kept":');
DROP TABLE private_rooms;
DROP TABLE session_players;
CREATE TABLE removals (
    room TEXT NOT NULL,
    player INTEGER NOT NULL,
    nick TEXT NOT NULL,
    cloak TEXT,
    by_operator INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (room, player)
) WITHOUT ROWID;

UPDATE games SET privacy = 'private' WHERE privacy = 'unlisted';
ALTER TABLE games ADD COLUMN ladder TEXT;  -- '' for the server's, or null for none
ALTER TABLE games ADD COLUMN has_log INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN deadline REAL;  -- these two are a slow game's
ALTER TABLE games ADD COLUMN schedule TEXT;
UPDATE games SET has_log = 1, ladder = CASE WHEN privacy = 'open' THEN '' END WHERE winner IS NULL;
CREATE INDEX games_with_logs ON games (ended) WHERE has_log;
CREATE TABLE entries (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    day INTEGER NOT NULL,
    time REAL NOT NULL,
    audience INTEGER NOT NULL,
    channel TEXT NOT NULL,
    speaker TEXT NOT NULL,  -- '' for the moderator
    author INTEGER,  -- of a person's talk: their seat, or a spectator's id
    body BLOB NOT NULL,
    player INTEGER,  -- whose own words it holds
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE INDEX spectators_talk ON entries (player) WHERE author = player;
CREATE INDEX spectators_talk_by_name ON entries (speaker COLLATE NOCASE) WHERE author = player;
CREATE TABLE readers (
    game INTEGER NOT NULL,
    player INTEGER NOT NULL,
    spans TEXT NOT NULL,
    seen INTEGER NOT NULL,
    follows INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX readers_by_player ON readers (player, game);
CREATE TABLE insiders (  -- who has lost a seat of a running game, or been in its #dead
    game INTEGER NOT NULL,
    player INTEGER NOT NULL,
    had_seat INTEGER NOT NULL,
    address TEXT NOT NULL,  -- a cloak, or ''
    PRIMARY KEY (game, player, had_seat, address)
) WITHOUT ROWID;
CREATE TABLE receipts (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

ALTER TABLE records RENAME TO old_records;
CREATE TABLE records (
    player INTEGER NOT NULL,  -- 0 for all the guests who have played under the name
    name TEXT NOT NULL,  -- '' unless these games count for a name too
    category TEXT NOT NULL,
    role TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, name, category, role)
) WITHOUT ROWID;
INSERT INTO records
SELECT coalesce(id, 0), CASE WHEN id IS NULL THEN name ELSE '' END, category, role, games, wins
FROM old_records LEFT JOIN accounts USING (name);
DROP TABLE old_records;

ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    ladder TEXT NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    PRIMARY KEY (account, ladder)
) WITHOUT ROWID;
INSERT INTO ratings SELECT '', * FROM old_ratings;
DROP TABLE old_ratings;
CREATE INDEX best_ratings ON ratings (ladder, mu DESC, rated);
ALTER TABLE rated_games RENAME TO old_rated_games;
CREATE TABLE rated_games (
    ladder TEXT NOT NULL,
    account INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    games_before INTEGER NOT NULL,
    wins_before INTEGER NOT NULL,
    PRIMARY KEY (account, ladder, ended, games_before),
    FOREIGN KEY (account, ladder) REFERENCES ratings ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO rated_games SELECT '', * FROM old_rated_games;
DROP TABLE old_rated_games;
ALTER TABLE side_wins RENAME TO old_side_wins;
CREATE TABLE side_wins (
    ladder TEXT NOT NULL,
    deal TEXT NOT NULL,
    side TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins REAL NOT NULL,
    PRIMARY KEY (ladder, deal, side)
) WITHOUT ROWID;
INSERT INTO side_wins SELECT '', * FROM old_side_wins;
DROP TABLE old_side_wins;

CREATE INDEX substitutes ON events (game)
WHERE type = 'Substituted' AND iif(json_valid(fields), json_extract(fields, '$.name'), '') != '';
CREATE INDEX records_by_name ON records (name) WHERE name != '';
CREATE TABLE ignores (
    player INTEGER NOT NULL,
    name TEXT NOT NULL,  -- folded
    nick TEXT NOT NULL,
    other INTEGER NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;
CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    player INTEGER NOT NULL,
    nick TEXT NOT NULL,
    cloaks TEXT NOT NULL,
    until REAL,
    reason TEXT NOT NULL,
    PRIMARY KEY (kind, player)
) WITHOUT ROWID;
CREATE TABLE reports (
    number INTEGER UNIQUE,  -- null until its games are over
    made REAL NOT NULL,
    reporter INTEGER NOT NULL,
    reporter_nick TEXT NOT NULL,
    player INTEGER NOT NULL,
    nick TEXT NOT NULL,
    cloaks TEXT NOT NULL,
    reason TEXT NOT NULL,
    games TEXT NOT NULL,
    lines TEXT NOT NULL
);
CREATE INDEX reports_by_age ON reports (made);
CREATE TABLE unsent_calls (
    url TEXT NOT NULL,
    subject TEXT NOT NULL,
    due REAL NOT NULL,
    call TEXT NOT NULL,
    UNIQUE (url, subject)
);
CREATE TABLE probe (id INTEGER PRIMARY KEY, time REAL NOT NULL);
"""

# Script N takes the format from version N to N + 1. A released one never changes.
MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
