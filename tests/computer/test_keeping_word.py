"""They vote as they spoke, or say what changed their mind. After a claim, one speaks for all."""

from random import Random

import pytest

from bench.computers.table import NAMES, shuffled
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import AGAINST, FOR, Point
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import BUILT_IN
from mafia_irc.game.terms import Phase
from tests.computer.table import Table


class Listener(Table):
    """Holds each computer player to the remarks that it has made today."""

    def __init__(self, *arguments):
        self.suspects, self.defended, self.turns, self.kept = {}, set(), 0, 0
        self.last_turn = 0  # the day of it
        super().__init__(*arguments)

    def hear(self, seat, speech):
        for place, remark in enumerate(speech):
            stand = self.state.day, seat
            if remark.point in (Point.RECONSIDER, Point.RELENT):
                self.last_turn = self.state.day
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

    def follows_a_claim(self, seat, target):
        """Does one of today's claims concern this change, and has someone spoken of changing?"""
        day, claims = self.state.day, self.computer_players.record.histories
        named = {s for by, c in claims.items() if c.day == day for s in (by, *dict(c.reports))}
        return self.last_turn == day and {self.suspects.get((day, seat)), target} & named

    def check(self, seat, target):
        is_gone = self.suspects.get((self.state.day, seat), target) not in self.state.alive
        if is_gone or self.follows_a_claim(seat, target):
            self.suspects[self.state.day, seat] = target
            self.defended.discard((self.state.day, seat, target))
        assert self.suspects.get((self.state.day, seat), target) == target
        assert (self.state.day, seat, target) not in self.defended

    def attempt(self, move):
        if isinstance(move, m.Vote):
            self.check(move.seat, move.target)
            self.kept += 1
        elif isinstance(move, m.Judge) and not self.follows_a_claim(move.seat, *self.state.accused):
            stand, accused = (self.state.day, move.seat), self.state.accused[0]
            assert move.guilty or self.suspects.get(stand) != accused
            assert not (move.guilty and (*stand, accused) in self.defended)
        return super().attempt(move)


@pytest.mark.slow
@pytest.mark.parametrize("rules", BUILT_IN.values(), ids=BUILT_IN)
def test_no_vote_goes_against_the_voters_word(monkeypatch, rules):
    tables, word = [], Phrasebook.word

    def noting(self, seat, speech, state, to=None):
        if state.phase is not Phase.NIGHT:
            tables[-1].hear(seat, speech)
        return word(self, seat, speech, state, to)

    monkeypatch.setattr(Phrasebook, "word", noting)
    for seed in map(str, range(30)):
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


@pytest.mark.parametrize("rules", ["chaos", "parlour"])
def test_they_vote_before_they_follow_a_person_who_votes_and_skips_at_once(rules):
    table = Table("CCCCDPMM", [0], BUILT_IN[rules])
    table.wait(60)
    table.play(m.Vote(0, 0))
    table.play(m.Skip(0))
    table.run_until(Phase.NIGHT)
    moves = [(type(move), move.seat) for _time, move in table.moves]
    skips = [(place, seat) for place, (kind, seat) in enumerate(moves) if kind is m.Skip]
    assert skips
    assert all((m.Vote, seat) in moves[:place] for place, seat in skips)


def test_by_day_a_vote_soon_follows_its_voters_new_word():
    moved = 0
    for seed in range(10):
        table = Table("CCCCDPMM", [0], BUILT_IN["chaos"], seed)
        table.wait(60)
        table.play(m.Vote(0, 1))
        table.wait(30)
        before = dict(table.state.votes)
        for name in NAMES[3:8]:
            if table.state.phase is Phase.DAY:
                table.computer_players.overhear(0, f"{name}, vote for Bo with me")
                table.wait(12)
        if table.state.phase is Phase.DAY:
            words, votes = table.computer_players.record.chatter.suspects, table.state.votes
            assert {seat: votes[seat] for seat in words if seat} == {
                s: words[s] for s in words if s
            }
            moved += votes != before
    assert moved
