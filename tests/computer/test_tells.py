"""Nothing but a computer player's moves may show its role."""

import pytest

from mafia_irc.computer import stance
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import SLOTS
from mafia_irc.game.moment import Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Phase, Role
from tests.computer.table import Table, spelled_out

PERSON = 0
QUESTIONS = ["everyone, say your roles", "Eve, what do you think of Dot?"]
REASONS = ["Cy, Dot got so defensive just now, that is sus", "Eve, would the mafia act as Dot has?"]
DEALT = [role for role in ROLES if role in SLOTS]


class Replay(Table):
    """The public events are a recording's. What computers do in public is only noted."""

    def attempt(self, move):
        if isinstance(move, m.Act) and self.state.phase is Phase.NIGHT:
            return super().attempt(move)
        self.moves.append((self.clock.seconds(), move))
        return True

    def restart_timer(self):
        self.deadline = self.clock.seconds() + self.state.rules.seconds(self.state.phase)

    @property
    def seconds_left(self):
        return self.deadline - self.clock.seconds()

    def run(self):
        for day in (1, 2):
            self.wait(20)
            self.computer_players.overhear(PERSON, "Bo is mafia. Cy, what do you think?")
            self.absorb([e.Claimed(PERSON, Role.CITIZEN)])
            self.computer_players.overhear(PERSON, QUESTIONS[day - 1])
            self.wait(30)
            self.computer_players.overhear(PERSON, REASONS[day - 1])
            self.wait(70)
            self.absorb([e.Requested("skip", PERSON, 1, 7)])
            for phase, accused in (Phase.VOTE, ()), (Phase.DEFENSE, (1,)), (Phase.NIGHT, ()):
                self.wait(30)
                self.jump_to(phase, day, accused)
            self.wait(5)
            if self.state.may_plot(PERSON):
                self.computer_players.overhear_plot(PERSON, "who?")
            self.wait(25)
            self.absorb([e.Dawn((), None), e.PhaseBegan(Phase.DAY, day + 1)])
        return self

    def timetable(self):
        public = [(time, move) for time, move in self.moves if isinstance(move, m.Vote | m.Skip)]
        return [(time, move.seat, type(move)) for time, move in public]


def deals(deck):
    """Seven turns of the table, so that each role is a computer's in six seats."""
    return [deck[turn:] + deck[:turn] for turn in range(7)]


def decks():
    """Between them they hold every role, each deck beside two mafia for the person to be among."""
    rest = [role for role in DEALT if role != Role.MAFIA]
    cards = [
        card
        for role in rest
        for card in [role] * (1 + (Trait.KNOWS_OWN_KIND in ROLES[role].traits))
    ]
    count = -(-len(cards) // 4)
    return [[Role.MAFIA] * 2 + (cards[n::count] + [Role.CITIZEN] * 2)[:5] for n in range(count)]


EVERY_ROLE = pytest.mark.parametrize(
    "deck",
    [spelled_out("MMCCCDP"), *(pytest.param(deck, marks=pytest.mark.slow) for deck in decks())],
    ids=" ".join,
)


def test_the_decks_hold_every_role():
    assert {role for deck in decks() for role in deck} == set(DEALT)


@EVERY_ROLE
def test_when_they_talk_vote_and_skip_does_not_depend_on_the_roles(deck):
    tables = [Replay(roles, [PERSON], seed=" ".join(deck)).run() for roles in deals(deck)]

    def turns_to_speak(table):
        # To explain a turned vote goes with the vote, whose time is compared below.
        voting = {(time, seat) for time, seat, kind in table.timetable() if kind is m.Vote}
        return [(ln.time, ln.seat) for ln in table.said if (ln.time, ln.seat) not in voting]

    assert len(tables[0].timetable()) > 20
    assert tables[0].plotted
    for table in tables[1:]:
        assert table.timetable() == tables[0].timetable()
        assert turns_to_speak(table) == turns_to_speak(tables[0])


@EVERY_ROLE
def test_the_words_for_a_given_stand_do_not_depend_on_the_roles(monkeypatch, deck):
    """Each reasons as its role would, and then takes a stand that is the same for every role."""

    def stand(stances, mind, urged=None):
        reason(stances, mind, urged)
        return 1 + (mind.seat + mind.view.day) % 6

    reason = stance.Stances.suspect
    monkeypatch.setattr(stance.Stances, "suspect", stand)
    monkeypatch.setattr(
        stance, "ballot", lambda mind: m.Vote(mind.seat, stand(stance.Stances(), mind))
    )
    tables = [Replay(roles, [PERSON], seed=" ".join(deck)).run() for roles in deals(deck)]
    assert len(tables[0].said) > 15
    assert all(table.said == tables[0].said for table in tables)


def test_a_claim_comes_at_the_same_moment_whether_it_is_true_or_false():
    def first_counter(roles, seed):
        table = Replay(roles, [PERSON], seed=seed)
        table.jump_to(Phase.DAY, day=2)
        table.absorb([e.Claimed(PERSON, Role.POLICE, 1, Role.MAFIA)])
        table.wait(60)
        return next((t for t, move in table.moves if type(move) is m.Claim and move.seat == 1), 0)

    times = [(first_counter("CPCCDMM", s), first_counter("CMCCDPM", s)) for s in range(10)]
    both = [(true, false) for true, false in times if false]
    assert both
    assert all(true == false for true, false in both)
