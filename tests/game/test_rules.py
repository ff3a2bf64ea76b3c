from collections import Counter
from random import Random

import pytest

from mafia_irc.game import events as e
from mafia_irc.game.engine import deal
from mafia_irc.game.folding import fold
from mafia_irc.game.keys import as_keys, lay
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.rules import Unplayable
from mafia_irc.game.terms import Role
from tests.game.harness import ANN, CY, GUS, MAFIA, SEVEN, Game


def row(*counts):
    return dict(zip(Role, counts, strict=True))


@pytest.mark.parametrize("counts", [(3, 1, 1, 0), (3, 1, 1, 1), (3, 2, 1, 1), (4, 2, 1, 1)])
def test_the_role_table(counts):
    dealt = fold(deal("abcdefgh"[: sum(counts)], CLASSIC, Random(0))).roles
    assert Counter(dealt.values()) == Counter(row(*counts))


def test_every_seat_is_as_likely_to_be_mafia():
    rng = Random(0)
    seats = Counter(fold(deal("abcde", CLASSIC, rng)).mafia for _ in range(2000))
    assert len(seats) == 5
    assert all(abs(count - 400) < 70 for count in seats.values())


def test_a_seat_is_told_its_own_role_and_mafia_their_partners():
    def known_to(seat):
        return fold(event for event in Game(SEVEN).events if event.is_for(seat)).roles

    assert known_to(ANN) == {ANN: MAFIA, GUS: MAFIA}
    assert known_to(CY) == {CY: Role.CITIZEN}
    assert known_to(None) == {}


def test_an_event_is_for_nobody_unless_it_says_so():
    assert not any(e.Event().is_for(seat) for seat in (0, None))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"day": -1}, "day: expected 0 to"),
        ({"vote": float("nan")}, "vote: expected 1 to"),
        ({"night": 0}, "night: expected 1 to 1209600 seconds, not 0"),
        ({"roles": {"5": row(3, 1, 0, 0)}}, "roles.5: the roles add up to 4, not 5"),
        ({"roles": {"5": row(2, 3, 0, 0)}}, "roles.5: 3 mafia of 5 players have won"),
        ({"roles": {"5": row(5, 0, 0, 0)}}, "roles.5: with no mafia"),
        ({"roles": {"5": row(5, 1, -1, 0)}}, "roles.5: expected counts of 0 or more"),
        ({"roles": {"6": row(3, 3, 0, 0)}}, "roles.6: 3 mafia of 6"),
        ({"roles": {"17": row(15, 2, 0, 0)}}, "roles.17: expected rows for 5 to 16"),
    ],
)
def test_a_rule_set_that_cannot_be_played_is_refused_with_the_reason(change, complaint):
    assert lay(TRIAL, as_keys(TRIAL)) == TRIAL
    with pytest.raises(Unplayable, match=complaint):
        lay(TRIAL, change)
