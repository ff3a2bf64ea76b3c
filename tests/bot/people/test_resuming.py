"""Whole games in which connections are cut, silenced and resumed at random."""

import re
from random import Random

import pytest

from mafia_irc.game.moves import CallOff
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.terms import Phase
from tests.bot.harness import SEVEN, Club, Heard
from tests.ircd.resuming import Device, events, numbers

MOVES = {Phase.NIGHT: ("!act {}", "!kill {}", "!m plot {}"), Phase.VERDICT: ("!yes", "!yes", "!no")}
PRESENCE = re.compile(r'"type":"(presence|room)"|is away or silent')
BY_DAY = ("!vote {}", "!vote {}", "!vote {}", "I suspect {}", "!claim police {} mafia")


class Reader(Device):
    """Keeps its numbered lines across its connections."""

    def __init__(self, irc, nick):
        self.nick, self.lines, self.reports, self.is_cut = nick, [], set(), False
        super().__init__(irc, nick)

    def read(self):
        lines = super().read()
        self.lines += [line for line in lines if "mafia-irc/n=" in line]
        return lines

    def come_back(self):
        """From its `session` to the end of its return is the report of the game."""
        heard = self.resume()
        assert events(heard, "status")
        (start,) = numbers(Heard(line for line in heard if '"type":"session"' in line))
        self.reports.update(range(start, self.last + 1))
        self.is_cut = False

    @property
    def story(self):
        assert numbers(Heard(self.lines)) == list(range(1, len(self.lines) + 1))
        numbered = enumerate(Heard(self.lines).without_keys, 1)
        told = (line for number, line in numbered if number not in self.reports)
        return [line.partition(";")[2] for line in told if not PRESENCE.search(line)]


def stories(folder, seed, trouble):
    folder.mkdir()
    club = Club(folder, seed=seed, rules=list(BUILT_IN)[seed % 4], rejoin_grace=3600)
    readers, script, network = [Reader(club.irc, nick) for nick in SEVEN], Random(seed), Random(0)
    for reader in readers:
        reader.client.send("PRIVMSG #lobby :!ready")
    match = club.match()
    while not match.state.winner:
        for reader in readers:
            if not reader.is_cut and network.random() < trouble:
                reader.is_cut = True
                if network.random() < 0.5:  # otherwise the server goes on writing to it
                    reader.drop()
            elif not reader.is_cut:
                reader.read()
        mover = script.choice(readers)
        if mover.is_cut:
            mover.come_back()
        move = script.choice(MOVES.get(match.state.phase, BY_DAY)).format(script.randint(1, 7))
        mover.client.send(f"PRIVMSG #lobby :{move}")
        club.advance(script.choice((0, 1, 9)))
    for reader in readers:
        reader.come_back() if reader.is_cut else reader.read()
    assert all(reader.reports for reader in readers) == bool(trouble)
    end = next(n for n, line in enumerate(readers[0].story) if '"type":"end"' in line)
    assert end > 50
    return [reader.story for reader in readers]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_each_persons_lines_are_those_of_an_uncut_game(tmp_path, seed):
    assert stories(tmp_path / "cut", seed, 0.1) == stories(tmp_path / "whole", seed, 0)


def test_across_a_restart_there_is_no_gap_and_a_true_status(club, tmp_path):
    readers = [Reader(club.irc, nick) for nick in SEVEN]
    club.rng.roles = list(SEVEN.values())
    for reader in readers:
        reader.ask("PRIVMSG #lobby :!ready")
    club.until("night")
    ann = readers[0]
    (before,), seen = events(ann.ask("PRIVMSG #lobby :!status"), "status"), ann.last
    heard = Heard(ann.resume(irc=Club(tmp_path, seed=1).irc))
    assert "gap" not in heard.types
    assert heard.tagged[heard.types.index("status")] == before | {"paused": True, "seconds": 30}
    assert numbers(heard)[0] == seen + 1


@pytest.mark.parametrize("was_open", [True, False])
def test_a_reload_after_a_restart_shows_the_finished_game_as_its_reader_heard_it(club, was_open):
    readers = [Device(club.irc, nick) for nick in SEVEN]
    club.rng.roles = list(SEVEN.values())
    for reader in readers:
        reader.ask("PRIVMSG #lobby :!ready")
    ann, bo, *_rest = readers
    ann.ask("PRIVMSG #lobby :say aloud")
    club.until("night")
    ann.ask("PRIVMSG #mafia :say in secret")
    club.match().play(CallOff())
    club.advance(5)
    bo.read()
    bo.irc = club.restarted().irc

    def said(lines):
        return re.findall(r":say (.+)", lines.text)

    if was_open:
        assert said(bo.resume()) == []
        bo.ask("PRIVMSG #lobby :say afterwards")
    for _reload in range(2):
        assert said(bo.resume(counts=False)) == ["aloud", *["afterwards"] * was_open]
