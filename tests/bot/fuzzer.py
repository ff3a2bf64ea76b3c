"""An evening of random lines, with games running: `python -m tests.bot.fuzzer SEEDS STEPS`.

Whatever is sent:

- The server logs no fault (the harness sees to that), and its every line is well formed.
- No words reach a living player, but from another in their room or in #mafia.
- A game command is answered, and is refused just when the `legal` event says so.
- Nothing is left of those who have gone.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from mafia_irc.bot.commands.dispatch import BY_NAME, COMMANDS
from mafia_irc.limits import LINE_BYTES, TAG_BYTES
from tests.bot.chatter import ALL_COMMANDS, EVERY_CAPABILITY, line_for, name_of
from tests.bot.harness import Club, Heard
from tests.bot.mangling import NICKS, RULE_SETS, mangled_line

AT_NETCAT = ("cy", "철수", "ed")
OPERATOR, OUTSIDER = "gus", "hal"
TOWARD_AN_END = (
    *("!ready", "!ready", "!ready", "!start", "!play", "!fill"),
    *("!skip", "!yes", "!resume", "!vote {}", "!act {}"),
)
ARGUMENTS = {"whisper": "{} hello", "claim": "police {} mafia", "m": "hello"}
FORETOLD = [  # those that take no argument or a pick, and keep a person at their table
    command.names[0]
    for command in COMMANDS
    if not command.arity or command.picks or command.names[0] in ARGUMENTS
    if command.names[0] not in ("play", "new", "solo")
]
SPOILERS = (
    "leave",
    "watch",
    "unready",
    "abort",
    "kick",
    "pause",
    "endgame",
    "QUIT",
    "KILL",
    "ban",
    "mute",
    "ignore",
    "forget",
)
MOVES = ("ready", "skip", "vote", "act")
SIGNATURE = re.compile(r"by(\d+)in(\d+)_")
QUOTED_TALK = re.compile(r"\| (\[#mafia\] )?(<\S+>|\* \S+) ")
ANNOUNCED = re.compile("From the server's operator: |운영자의 공지: ")
EVENT_TYPE = re.compile(r'\{"type":"(\w+)"')


class Visitor:
    """One connection. Each word that it is free to choose is its `signature`."""

    def __init__(self, club, number, nick):
        self.club, self.number, self.is_netcat = club, number, NICKS[number] in AT_NETCAT
        self.selves = {number}
        """Whose signatures are its own, since it may take over someone's seat."""
        self.legal_line = None
        self.client = client = club.irc.connect()
        self.place = None
        mark = self.signature
        if self.is_netcat:
            client.send(nick)
            return
        client.send(f"CAP REQ :{EVERY_CAPABILITY}", "CAP END")
        client.send(f"NICK {nick}", f"USER {mark} 0 * :{mark}", f"AWAY :{mark}")
        if NICKS[number] == OUTSIDER:
            client.send("JOIN #side", f"TOPIC #side :{mark}", f"MODE #side +bk {mark} {mark}")
        if NICKS[number] == OPERATOR:
            club.irc.server.find(nick).modes = "o"
            self.type("!status")  # which renews `legal`

    @property
    def signature(self):
        return f"by{self.number}in{self.place.game if self.place else 0}_"

    @property
    def legal(self):
        (legal,) = Heard([self.legal_line]).events("legal")
        return legal

    @property
    def names_two(self):
        """Their power takes two players."""
        seat = self.find_place()
        return seat and any(held.count == 2 for held in seat.views.truth.abilities(seat.number))

    def find_place(self):
        """Their seat, if they are alive in a game."""
        if self.client.is_gone:
            return None
        return self.club.hall.registry.living(self.client.protocol._connection.user.id)

    def type(self, text):
        self.client.send(text if self.is_netcat else f"TYPED * :{text}")


class Fuzzer:
    def __init__(self, folder, seed):
        self.rng = Random(seed)
        self.club = Club(folder, seed=seed, rules=RULE_SETS[seed % len(RULE_SETS)])
        self.visitors = [Visitor(self.club, *numbered) for numbered in enumerate(NICKS)]
        self.keys = []
        self.seen = Counter()
        """The types of events, "talk" among the living, and (command, whether it was obeyed)."""
        self.slowest = (0.0, b"")
        for visitor in self.visitors[:8]:
            visitor.type("!ready")
        self.visitors[0].type("!start")

    def run(self, steps):
        actions = {
            self._say_anything: 42,
            self._say_nonsense: 25,
            self._try_what_is_legal: 16,
            self._make_an_offered_move: 7,
            self._play: 8,
            self._greet_badly: 1.5,
            self._drop: 0.5,
        }
        for step, act in enumerate(self.rng.choices([*actions], actions.values(), k=steps)):
            self._listen()
            visitor = self.rng.choice(self.visitors)
            if visitor.client.is_gone:
                self._come_back(visitor.number, f"guest{step}")
            else:
                act(visitor)
            self._listen()
            self.club.advance(self.rng.choice((0, 0, 0, 2)))
        self._go_home()
        return self

    def _say_anything(self, visitor):
        if visitor.is_netcat:
            visitor.type(self.rng.choice(("", "/m ", "/me ", "/msg ann ")) + visitor.signature)
            return
        command = self._draw(ALL_COMMANDS, name_of)
        line = line_for(command, self.rng, NICKS, visitor.signature)
        answer = self._ask(visitor, line)
        if command in COMMANDS:
            answers = (" :Moderator!", " PRIVMSG #mafia ")  # the second is the echo of !m
            assert any(mark in text for mark in answers for text in answer), f"silence: {line}"

    def _say_nonsense(self, visitor):
        self._feed(visitor.client, mangled_line(self.rng, visitor.is_netcat))

    def _try_what_is_legal(self, visitor, name=None):
        if not visitor.legal_line:
            return
        rng, legal = self.rng, visitor.legal
        offered = [name for name in FORETOLD if name in legal["commands"]]
        name = name or self._draw(rng.choice((FORETOLD, offered, MOVES)), str)
        pick = rng.choice(legal["picks"].get(name, ["ann"]))
        if name == "act" and name in offered and visitor.names_two:
            pick += " " + next(other for other in legal["picks"][name] if other != pick)
        words = ARGUMENTS.get(name, "{}" if BY_NAME[name].picks else "").format(pick)
        errors = self._errors(visitor, f"PRIVMSG Moderator :!{name} {words}")
        if not (errors == ["no_change"] and BY_NAME[name].picks):  # the same choice again
            assert (name in offered) == (not errors), f"not foretold: !{name} {words}: {errors}"
        self.seen[name, not errors] += 1
        if speak := [*visitor.legal["speak"].items()]:
            channel, why = rng.choice(speak)
            errors = self._errors(visitor, f"PRIVMSG {channel} :{visitor.signature}")
            assert errors == ([why["code"]] if why else []), f"not foretold: {channel}: {errors}"

    def _make_an_offered_move(self, _visitor):
        name = self.rng.choice(MOVES)
        able = [v for v in self.visitors if v.legal_line and f'"{name}"' in v.legal_line]
        if able := [visitor for visitor in able if not visitor.client.is_gone]:
            self._try_what_is_legal(self.rng.choice(able), name)

    def _draw(self, commands, name):
        """Seldom one that cuts a game short."""
        while name(command := self.rng.choice(commands)) in SPOILERS and self.rng.random() < 0.8:
            pass
        return command

    def _play(self, visitor):
        visitor.type(self.rng.choice(TOWARD_AN_END).format(self.rng.randint(1, 8)))

    def _greet_badly(self, _visitor):
        stranger = self.club.irc.connect()
        for _ in range(4):
            self._feed(stranger, mangled_line(self.rng, is_netcat=self.rng.random() < 0.3))
        self._read(stranger)
        stranger.drop()

    def _drop(self, visitor):
        visitor.client.drop()

    def _come_back(self, number, nick):
        """Usually to their own seat, and now and then to someone else's."""
        self.visitors[number] = visitor = Visitor(self.club, number, nick)
        own = [(key, selves) for key, selves in self.keys if number in selves][-1:]
        if keys := self.keys[-8:] if self.rng.random() < 0.1 else own:
            key, selves = self.rng.choice(keys)
            selves |= visitor.selves
            visitor.selves = selves
            visitor.type(f"!rejoin {key}")

    def _go_home(self):
        club = self.club
        for visitor in self.visitors:
            visitor.client.drop()
        club.advance(3600)
        server, hall = club.irc.server, club.hall
        assert [(user.nick, user.channels) for user in server.users] == [("Moderator", {})]
        assert (server.channels, hall.tables, hall.table_of) == ({}, {}, {})
        club.hall.stop()  # it waits to erase the talk
        assert (club.clock.getDelayedCalls(), club.journal.running()) == ([], {}), "left behind"

    def _ask(self, visitor, line):
        self._feed(visitor.client, f"{line}\r\n".encode())
        return self._hear(visitor)

    def _errors(self, visitor, line):
        return Heard(text for text in self._ask(visitor, line) if '"error"' in text).errors

    def _feed(self, client, data):
        cut, began = self.rng.randint(0, len(data)), process_time()
        try:
            client.feed(data[:cut])
            client.feed(data[cut:])
        except AssertionError as fault:
            raise AssertionError(f"after {data!r}: {fault}") from None
        self.slowest = max(self.slowest, (process_time() - began, data))

    def _listen(self):
        for visitor in self.visitors:
            if visitor.client.received:
                self._hear(visitor)

    def _hear(self, visitor):
        lines = self._read(visitor.client)
        before, visitor.place = visitor.place, visitor.find_place()
        for line in lines:
            if event := EVENT_TYPE.search(line):
                self.seen[event[1]] += 1
                if event[1] == "legal":
                    visitor.legal_line = line
            if key := re.search(r"!(?:rejoin|복귀) ([0-9A-Z]{11})\b", line):
                self.keys.append((key[1], visitor.selves))
            if before and before is visitor.place:
                self._check_who_wrote(line, visitor)
        return lines

    def _check_who_wrote(self, line, reader):
        for author, game in SIGNATURE.findall(line):
            if ANNOUNCED.search(line) and int(author) not in reader.selves:
                operator = self.visitors[int(author)].client.protocol._connection.user
                assert reader.place.game != int(game), f"from a player: {line}"
                assert reader.place.room != operator.room, f"from a spectator: {line}"
            elif int(author) not in reader.selves:
                is_fair = int(game) == reader.place.game and _is_talk(line, reader)
                assert is_fair, f"a side door: {line}"
                self.seen["talk"] += 1

    def _read(self, client):
        data = bytes(client.received).replace(b"\xff\xfb\x06", b"")
        client.received.clear()
        for line in data.split(b"\r\n"):
            tags, _, rest = line.partition(b" ") if line.startswith(b"@") else (b"", b"", line)
            assert (len(tags) <= 1 + TAG_BYTES, len(rest) <= LINE_BYTES) == (True, True), line
            assert not re.search(b"[\0\r\n]", line), line
            assert b'"code":"internal"' not in tags
        return data.decode().split("\r\n")[:-1]


def _is_talk(line, reader):
    if QUOTED_TALK.search(line):
        return True
    if reader.is_netcat:
        return bool(re.match(r"(\[?#mafia\]? )?(<\S+>|\* \S+|-\S+-) ", line))
    (parsed,) = Heard([line]).parsed
    in_game = parsed.params[0] in (reader.place.room, "#mafia")
    return parsed.command in ("PRIVMSG", "NOTICE", "TAGMSG") and in_game


if __name__ == "__main__":
    seeds, steps = map(int, sys.argv[1:])
    for seed in range(seeds):
        with TemporaryDirectory() as folder:
            fuzzer = Fuzzer(Path(folder), seed).run(steps)
        seconds, line = fuzzer.slowest
        print(f"{seed}: {fuzzer.seen['phase']} phases told; slowest {seconds:.3f} s, {line[:60]!r}")
