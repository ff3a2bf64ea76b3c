"""Mangled lines against a server with games running: `python -m tests.bot.fuzzer SEEDS STEPS`."""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from mafia_irc.bot.commands.dispatch import BY_NAME
from mafia_irc.game.keys import KEYS
from mafia_irc.game.roles import ROLES
from mafia_irc.limits import LINE_BYTES, TAG_BYTES
from tests.bot.chatter import ALL_COMMANDS, CHANNELS, EVERY_CAPABILITY, line_for
from tests.bot.harness import Club

NICKS = ("ann", "bo", "cy", "Leave", "me", "철수", "가" * 20, "[x]\\", "ed", "flo", "gus", "hal")
RULE_SETS = ("classic", "trial", "party", "intrigue")
ODDITIES = (
    *" \t:,@#!！/／*?=;\\{}%+-.'\"\0\r\b\x7f\x15\x17\x01\x02\x03\x1b\u200b\u202e\ufeff\u3164\u0301",
    *("²", "٣", "①", "½", "ß", "İ", "ﷺ", "😀", "\U0010ffff", "ㅋ", "\u1100", "님", "번", "\x1b[A"),
    *("0", "-1", "1e999", "nan", "inf", "1.5", "1_0", str(2**63), "9" * 400, "x2", "true", "null"),
    *("{nick}", "%s", "' OR 1=1", "\x01ACTION ", "[bot]", "Moderator:", "NickServ", "roles.9"),
    *("no one", "for", "me", "standard", "check", "a" * 300, "철" * 160, "! " * 200, "for " * 450),
)
WORDS = (*ODDITIES, *NICKS, *CHANNELS, *ROLES, *KEYS, *RULE_SETS, *BY_NAME, *"123456789")
SLASHES = ("nick", "join", "part", "msg", "me", "who", "list", "", *NICKS, *"123")
TAGS = ("mafia-irc/turn", "mafia-irc/id", "mafia-irc/event", "+typing", "+a/b", "time", "")
STRAY_BYTES = (b"\xff", b"\xff\xf7", b"\xff\xfd\x06", b"\xbe\xc8", b"\xed\xa0\x80", b"x" * 5000)
TOWARD_AN_END = ("!ready", "!ready", "!start", "!skip", "!yes", "!resume", "!vote {}", "!act {}")


class Fuzzer:
    """A fault that the server logs fails the step that caused it: the harness sees to that."""

    def __init__(self, folder, seed):
        self.rng = Random(seed)
        self.club = Club(folder, seed=seed, rules=RULE_SETS[seed % len(RULE_SETS)])
        self.clients = [self._connect(number) for number in range(len(NICKS))]
        self.seen = Counter()
        self.slowest = (0.0, b"")
        for client in self.clients[:8]:
            self._type(client, "!ready")
        self._type(self.clients[0], "!start")

    def _connect(self, number):
        irc, nick = self.club.irc, NICKS[number]
        client = (
            irc.plain(nick) if number % 3 == 2 else irc.client(nick, capabilities=EVERY_CAPABILITY)
        )
        client.is_netcat = number % 3 == 2
        return client

    def _type(self, client, text):
        client.send(text if client.is_netcat else f"TYPED * :{text}")

    def run(self, steps):
        for _ in range(steps):
            self._step(self.rng.randrange(len(NICKS)))
        return self

    def _step(self, number):
        rng, client, chance = self.rng, self.clients[number], self.rng.random()
        if client.is_gone:
            self._come_back(number)
        elif chance < 0.003:
            client.drop()
        elif chance < 0.02:
            self._greet_badly()
        elif chance < 0.2:
            self._type(client, rng.choice(TOWARD_AN_END).format(rng.randint(1, 8)))
        else:
            self._feed(client, self._line(client.is_netcat))
        self.club.advance(rng.choice((0, 0, 0, 2)))
        self._check(self.clients[number])

    def _come_back(self, number):
        self.clients[number] = client = self._connect(number)
        table = self.club.moderator._hall.tables.get("#lobby")
        keys = table.match.audience.keys if table and table.match else {}
        client.send(f"guest{number}" if client.is_netcat else f"NICK guest{number}")
        if keys:
            self._type(client, f"!rejoin {keys.get(number)}")

    def _greet_badly(self):
        stranger = self.club.irc.connect()
        for _ in range(4):
            self._feed(stranger, self._line(is_netcat=self.rng.random() < 0.3))
        self._check(stranger)
        stranger.drop()

    def _line(self, is_netcat):
        rng = self.rng
        words = " ".join(rng.choices(WORDS, k=rng.choice((0, 1, 1, 2, 3, 6))))
        lead = rng.choice(("!", "!", "!", "/", "! ", "", "Moderator: "))
        typed = f"{lead}{rng.choice([*BY_NAME])} {words}"
        typed = rng.choice((typed, typed, typed, f"/{rng.choice(SLASHES)} {words}", words))
        if is_netcat:
            return self._mangled(typed)
        line = rng.choice(
            (
                line_for(rng.choice(ALL_COMMANDS), rng, NICKS, rng.choice(WORDS)),
                f"PRIVMSG {rng.choice(('#lobby', 'Moderator', '#mafia'))} :{typed}",
                f"TYPED {rng.choice(('*', *CHANNELS))} :{typed}",
            )
        )
        if rng.random() < 0.1:
            line = f"@{rng.choice(TAGS)}={rng.choice(WORDS)} {line}"
        return self._mangled(line)

    def _mangled(self, text):
        rng = self.rng
        for _ in range(rng.choice((0, 0, 1, 1, 2, 5))):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(("", *ODDITIES)) + text[at + rng.choice((0, 0, 1, 9)) :]
        data = text.encode()
        if rng.random() < 0.03:
            at = rng.randint(0, len(data))
            data = data[:at] + rng.choice(STRAY_BYTES) + data[at:]
        return data + rng.choice((b"\r\n", b"\n"))

    def _feed(self, client, data):
        cut, began = self.rng.randint(0, len(data)), process_time()
        try:
            client.feed(data[:cut])
            client.feed(data[cut:])
        except AssertionError as fault:
            raise AssertionError(f"after {data!r}: {fault}") from None
        self.slowest = max(self.slowest, (process_time() - began, data))

    def _check(self, client):
        data = bytes(client.received).replace(b"\xff\xfb\x06", b"")
        client.received.clear()
        for line in data.split(b"\r\n"):
            tags, _, rest = line.partition(b" ") if line.startswith(b"@") else (b"", b"", line)
            assert (len(tags) <= 1 + TAG_BYTES, len(rest) <= LINE_BYTES) == (True, True), line
            assert not set(line.decode()) & set("\0\r\n"), line
            assert b'"code":"internal"' not in tags
            if b'{"type":"' in tags:
                self.seen[tags.partition(b'{"type":"')[2].partition(b'"')[0].decode()] += 1


if __name__ == "__main__":
    seeds, steps = map(int, sys.argv[1:])
    for seed in range(seeds):
        with TemporaryDirectory() as folder:
            fuzzer = Fuzzer(Path(folder), seed).run(steps)
        seconds, line = fuzzer.slowest
        print(f"{seed}: {fuzzer.seen['phase']} phases told; slowest {seconds:.3f} s, {line[:60]!r}")
