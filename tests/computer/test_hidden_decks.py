"""Reasoning from the recipe, where the draw is a secret."""

from collections import Counter
from random import Random

import pytest

from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.reasoning.pool import Pool
from mafia_irc.game import events as e
from mafia_irc.game.decks import draw
from mafia_irc.game.keys import lay
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Cause, Phase, Side
from tests.computer.scene import Scene


def hidden(deck):
    return lay(CLASSIC, {"deck": deck, "deck_shown": False, "seats": 16})


EITHER = hidden({"mafia": 2, "police/tracker": 1, "doctor": 1})
PAIRED = hidden([{"mafia": 1, "killer": 1, "police": 1}, {"mafia": 1, "doctor": 1}])
POLICE_DEALT = ["police", "doctor", *"CCCCMM"]


def test_what_is_expected_after_a_card_agrees_with_real_draws():
    rules, rng = hidden({"mafia": 2, "police/doctor": 1, "police/tracker/soldier": 2}), Random(0)
    rest, seen = Counter(), 0
    for _draw in range(2000):
        cards = rng.sample(draw(rules, 6, rng), 6)
        if cards[0] == "police":
            rest.update(cards[1:])
            seen += 1
    drawn = {role: count / seen for role, count in rest.items()}
    assert Pool.of(rules.recipes(6)).without("police").expected == pytest.approx(drawn, abs=0.07)


def test_two_claims_that_one_slot_would_have_to_hold_are_at_odds():
    def liars(*roles):
        scene = Scene(POLICE_DEALT, rules=EITHER).night()
        scene.add(*(e.Claimed(seat, role) for seat, role in enumerate(roles, 2)))
        return scene.odds[2] + scene.odds[3], scene.record.is_contested(roles[0])

    assert liars("police", "doctor") == (pytest.approx(0.15, abs=0.15), False)
    assert liars("police", "tracker") == (pytest.approx(1, abs=0.15), True)


def test_its_own_card_rules_out_the_other_and_it_says_so():
    scene = Scene(POLICE_DEALT, rules=EITHER).night().add(e.Claimed(7, "tracker"))
    assert scene.minds[0].suspicion()[7] > 0.75 > 0.25 > scene.minds[2].suspicion()[7]
    assert [claim.role for claim in claims(scene.minds[0])] == ["police"]


def test_a_shown_card_says_which_recipe_was_drawn():
    def enemies(*events):
        return sum(Scene(["killer", *"MPCCCCC"], rules=PAIRED).add(*events).odds)

    assert enemies() == pytest.approx(1.5, abs=0.03)
    assert enemies(e.Died(2, Cause.EXECUTED, "police")) == pytest.approx(2)
    assert enemies(e.Died(2, Cause.EXECUTED, "doctor")) == pytest.approx(1)


def test_two_deaths_in_a_night_point_to_the_recipe_with_a_killer():
    scene = Scene(["killer", *"MPCCCCC"], rules=PAIRED).phase(Phase.NIGHT)
    scene.add(e.Dawn((3, 4)), e.Died(3, Cause.KILLED), e.Died(4, Cause.KILLED))
    assert sum(scene.phase(Phase.DAY).odds) > 1.8


def test_a_side_that_is_shown_at_death_is_certain():
    scene = Scene(POLICE_DEALT, rules=EITHER).add(e.Died(7, Cause.EXECUTED, side=Side.MAFIA))
    assert scene.odds == pytest.approx([1 / 7] * 7 + [1])


def test_the_odds_do_not_depend_on_what_was_drawn():
    tables = [Scene([role, *POLICE_DEALT[1:]], rules=EITHER) for role in ("police", "tracker")]
    one, other = (scene.night().report(3, 7).minds[2].suspicion() for scene in tables)
    assert one == other


def test_a_large_table_keeps_exact_odds_as_its_cards_are_shown():
    rules = hidden({"mafia": 4, "killer": 1, "jester": 1, "any town": 10})
    roles = ["killer", "jester", *["mafia"] * 4, *["citizen"] * 10]
    scene = Scene(roles, rules=rules)
    scene.add(*(e.Died(seat, Cause.EXECUTED, roles[seat]) for seat in range(5)))
    assert scene.odds[5:] == pytest.approx([1 / 11] * 11)
