"""They vote as they spoke, or say what changed their mind."""

from random import Random

import pytest

from bench.computers.table import NAMES, shuffled
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Point
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.terms import Phase
from tests.computer.table import Table

AGAINST = {Point.SUSPECT, Point.CONVINCED, Point.STILL, Point.RETORT, Point.AGREE}
AGAINST |= {Point.READY_TO_VOTE, Point.RECONSIDER}
FOR = {Point.DISAGREE, Point.TRUST, Point.BELIEVE, Point.RELENT}


class Listener(Table):
    """Holds each computer player to the remarks that it has made today."""

    def __init__(self, *arguments):
        self.suspects, self.defended, self.turns, self.kept = {}, set(), 0, 0
        super().__init__(*arguments)

    def hear(self, seat, speech):
        for place, remark in enumerate(speech):
            stand = self.state.day, seat
            if remark.point is Point.RECONSIDER:
                assert speech[place + 1 :], "with no word of why"
                self.turns += 1
                self.defended.discard((*stand, remark.who))
            elif remark.point in AGAINST:
                self.check(seat, remark.who)
            if remark.point in AGAINST:
                self.suspects[stand] = remark.who
            elif remark.point in FOR:
                self.defended.add((*stand, remark.who))

    def check(self, seat, target):
        assert self.suspects.get((self.state.day, seat), target) == target
        assert (self.state.day, seat, target) not in self.defended

    def attempt(self, move):
        if isinstance(move, m.Vote):
            self.check(move.seat, move.target)
            self.kept += 1
        elif isinstance(move, m.Judge):
            stand, accused = (self.state.day, move.seat), self.state.accused[0]
            assert move.guilty or self.suspects.get(stand) != accused
            assert not (move.guilty and (*stand, accused) in self.defended)
        return super().attempt(move)


@pytest.mark.parametrize("rules", BUILT_IN.values(), ids=BUILT_IN)
def test_no_vote_goes_against_the_voters_word(monkeypatch, rules):
    tables, word = [], Phrasebook.word

    def noting(self, seat, speech, state):
        if state.phase is not Phase.NIGHT:
            tables[-1].hear(seat, speech)
        return word(self, seat, speech, state)

    monkeypatch.setattr(Phrasebook, "word", noting)
    for seed in map(str, range(60)):
        rng, table = Random(seed), Listener(shuffled(rules, 8, seed), [0], rules, seed)
        tables.append(table)
        while not table.state.winner:
            if table.state.may_speak(0) and rng.random() < 0.2:
                table.computer_players.overhear(
                    0, "{}, I suspect {}".format(*rng.sample(NAMES[1:8], 2))
                )
            table.step()
    assert sum(table.kept for table in tables) > 60
    assert sum(table.turns for table in tables) > 10
