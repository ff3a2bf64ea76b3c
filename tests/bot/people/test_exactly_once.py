"""Whatever happens to connections, keys and the server, each device gets its due once, in order."""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from mafia_irc.bot.delivery import Delivery
from mafia_irc.game.moves import TimeUp
from mafia_irc.people.sessions import Sessions
from mafia_irc.store.logs import Logs
from tests.bot.harness import SEVEN, Club, Heard
from tests.ircd.resuming import Device, sasl

STEPS = 250
CHANNELS = ("#lobby", "#mafia", "#dead")


class Reader(Device):
    """`due` is what its holder is entitled to, and is kept by the test alone."""

    def __init__(self, irc, nick, due, *lines):
        self.heard, self.due, self.is_cut = [], due, False
        super().__init__(irc, nick, *lines)

    def read(self):
        lines = super().read()
        self.heard += map(int, re.findall(r":line(\d+)$", lines.text, re.MULTILINE))
        return lines

    def do(self, text, where="Moderator"):
        self.come_back()
        return Heard(self.ask(f"PRIVMSG {where} :{text}"))

    def come_back(self):
        if self.is_cut:
            assert not self.resume().params("FAIL"), "a good key was refused"
            self.is_cut = False


class Evening:
    def __init__(self, folder, seed):
        self.rng, self.club = Random(seed), Club(folder, rejoin_grace=10**6)
        self.due = {nick: [] for nick in SEVEN}
        self.devices = {nick: [Reader(self.club.irc, nick, self.due[nick])] for nick in SEVEN}
        self.passwords = dict.fromkeys(SEVEN, "password0")
        self.guests, self.voided, self.numbers, self.done = [], [], count(1), Counter()
        self.club.rng.roles = list(SEVEN.values())
        for (device,) in self.devices.values():
            device.do("!register password0")
            device.do("!ready")

    @property
    def readers(self):
        return [*(device for own in self.devices.values() for device in own), *self.guests]

    def play(self):
        weights = {self.talk: 50, self.cut: 12, self.read: 12, self.log_in: 6, self.log_out: 6}
        weights |= {self.change_password: 2, self.restart: 2, self.move_on: 4, self.die: 2}
        for act in self.rng.choices([*weights], weights.values(), k=STEPS):
            nick = self.rng.choice([*SEVEN])
            if act(nick, self.rng.choice(self.devices[nick])) is not False:
                self.done[act.__name__] += 1
        for reader in self.readers:
            reader.come_back()
            reader.read()
            assert reader.heard == reader.due, "not exactly once and in order"
        for reader in self.voided:
            assert reader.resume(irc=self.club.irc).params("FAIL"), "a void key worked"
            assert reader.heard == reader.due[: len(reader.heard)]
        return self.done

    def talk(self, nick, device):
        state, number = self.club.match().state, next(self.numbers)
        living = [state.names[seat] for seat in state.alive]
        channel = self.rng.choice(CHANNELS) if nick in living else "#dead"
        if device.do(f"line{number}", channel).errors:
            return False
        hearers = {
            "#lobby": SEVEN,
            "#mafia": [name for name in living if SEVEN[name] == "mafia"],
            "#dead": [name for name in SEVEN if name not in living],
        }
        for hearer in hearers[channel]:
            self.due[hearer].append(number)
        for guest in self.guests if channel == "#lobby" else ():
            guest.due.append(number)
        self.done[channel] += 1
        return True

    def cut(self, _nick, _device):
        """What it has not read is lost, and the server may go on writing to it."""
        reader = self.rng.choice(self.readers)
        reader.is_cut = True
        if self.rng.random() < 0.5 and reader.client.irc is self.club.irc:
            reader.drop()

    def read(self, _nick, device):
        device.come_back()
        device.read()

    def log_in(self, nick, _device):
        if len(self.devices[nick]) == 4:
            return False
        proof = sasl(nick, self.passwords[nick])
        self.devices[nick].append(Reader(self.club.irc, nick, self.due[nick], *proof))
        return True

    def log_out(self, nick, device):
        if len(self.devices[nick]) == 1 or device.do("!logout").errors:
            return False
        assert device.heard == self.due[nick], "not exactly once and in order"
        device.heard, device.due = [], []
        self.devices[nick].remove(device)
        self.guests.append(device)
        return True

    def change_password(self, nick, device):
        old, self.passwords[nick] = self.passwords[nick], f"password{next(self.numbers)}"
        assert device.do(f"!password {old} {self.passwords[nick]}").errors == []
        self.voided += [other for other in self.devices[nick] if other is not device]
        self.devices[nick] = [device]

    def restart(self, _nick, _device):
        old, self.club = self.club, self.club.restarted(after=1, rejoin_grace=10**6)
        old.database.connection.close()
        for reader in self.readers:
            reader.irc, reader.is_cut = self.club.irc, True

    def move_on(self, _nick, _device):
        for own in self.devices.values():
            own[0].come_back()
        match = self.club.match()
        return match.state.day < 3 and match.attempt(TimeUp())

    def die(self, nick, device):
        return nick in ("cy", "di") and not device.do("!leave").errors


def test_every_reader_gets_their_due_exactly_once_and_in_order(tmp_path_factory):
    evenings = (Evening(tmp_path_factory.mktemp("evening"), seed) for seed in range(8))
    done = sum((evening.play() for evening in evenings), Counter())
    assert min(done[what] for what in ("log_out", "change_password", "restart", *CHANNELS)) >= 3


def receipts_are_forgotten(patch):
    patch.setattr(Logs, "position", lambda *_: None)


def a_line_is_skipped(patch):
    after = Delivery._after
    patch.setattr(Delivery, "_after", lambda *given: list(after(*given))[1:])


def other_keys_stay_good(patch):
    patch.setattr(Sessions, "void_others", lambda *_: None)


@pytest.mark.parametrize("plant", [receipts_are_forgotten, a_line_is_skipped, other_keys_stay_good])
def test_a_planted_fault_is_found(tmp_path_factory, monkeypatch, plant):
    plant(monkeypatch)
    evenings = (Evening(tmp_path_factory.mktemp("evening"), seed).play() for seed in range(8))
    with pytest.raises(AssertionError, match=r"exactly once|void key"):
        list(evenings)
