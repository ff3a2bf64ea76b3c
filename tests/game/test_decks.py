from collections import Counter
from random import Random

import pytest

from mafia_irc.game import events as e
from mafia_irc.game.decks import draw, drawable, fault
from mafia_irc.game.engine import deal
from mafia_irc.game.folding import fold
from mafia_irc.game.keys import lay
from mafia_irc.game.moves import Reason
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import BUILT_IN, CHAOS, CLASSIC, FORUM
from mafia_irc.game.rules import Unplayable
from mafia_irc.words.cards import role_card
from mafia_irc.words.reading.rules import set_deck
from tests.roles.harness import night, refusal


def draws(rules, players, count=200):
    rng = Random(0)
    return {tuple(sorted(draw(rules, players, rng))) for _ in range(count)}


def test_a_slot_draws_any_of_its_roles_and_no_other():
    drawn = draws(set_deck(CLASSIC, "mafia, police/tracker, any protective"), 5)
    protective = {role for role, spec in ROLES.items() if spec.kind == "protective"}
    assert drawn == {
        tuple(sorted(("mafia", "citizen", "citizen", finder, guard)))
        for finder in ("police", "tracker")
        for guard in protective
    }


def test_a_draw_is_always_playable():
    drawn = draws(set_deck(CLASSIC, "mafia/mason 3, killer/mason"), 5)
    assert {(cards.count("mafia"), cards.count("mason")) for cards in drawn} == {
        *((0, 3), (1, 2), (1, 3), (2, 2))
    }


@pytest.mark.parametrize(
    ("deck", "complaint"),
    [
        ({"any town": 5}, "no draw of this recipe"),
        ({"any mafia": 4}, "won at the deal"),
        ({"mafia": 1, "cultist": 1}, "never dealt"),
        ({"mafia": 1, "2-shot citizen": 1}, "no power that can be so limited"),
        ({"mafia": 1, "2-shot mayor": 1}, "no power that can be so limited"),
        ({"mafia": 1, "any helpful": 1}, "unknown"),
        ([{"mafia": 1}, {"doctor": 1}], "with no mafia"),
    ],
)
def test_a_recipe_that_can_give_no_playable_draw_is_refused(deck, complaint):
    with pytest.raises(Unplayable, match=complaint):
        lay(CLASSIC, {"deck": deck})


def test_a_limit_binds_a_power_and_its_card_says_so():
    game = night(ann="mafia", bo="2-shot vigilante", cy="even-night police")
    assert "But in this game you can use your power 2 times." in role_card(game.state, 1).render(
        "en"
    )
    assert "only on even nights" in role_card(game.state, 2).render("en")
    tried = []
    for target in ("di", "ed", "flo"):
        tried.append((refusal(game.act, "bo", target), refusal(game.act, "cy", target)))
        game.next_night()
    assert tried == [(None, Reason.NO_ACTION), (None, None), (Reason.NO_ACTION, Reason.NO_ACTION)]


def test_a_hidden_deck_begins_the_same_whatever_is_drawn():
    games = [deal("abcdefghi", FORUM, Random(seed)) for seed in range(20)]
    assert all(events[0] == games[0][0] for events in games)
    assert isinstance(games[0][0], e.Began)
    assert games[0][0].deck == {}


@pytest.mark.parametrize(("slot", "at_once"), [("doctor/tracker", True), ("doctor/jailer", False)])
def test_the_police_wait_if_any_possible_draw_could_change_their_answer(slot, at_once):
    rules = set_deck(CLASSIC, f"mafia, police, {slot}")
    states = [fold(deal("abcde", rules, Random(seed))) for seed in range(10)]
    police = ([*state.roles.values()].index("police") for state in states)
    assert {s.answers_at_once(n, "police") for s, n in zip(states, police, strict=True)} == {
        at_once
    }


@pytest.mark.parametrize("name", ["chaos", "forum", "parlour"])
def test_a_rule_set_has_playable_rows_for_5_to_16(name):
    rules = BUILT_IN[name]
    assert list(rules.roles) == list(range(5, 17))
    for players in rules.roles:
        for recipe in rules.recipes(players):
            assert (sum(recipe.values()), fault("", recipe)) == (players, None)


def test_chaos_draws_on_every_role_that_is_dealt():
    assert drawable(CHAOS.recipes(16)) == ROLES.keys() - {"cultist"}


def test_forum_is_new_d3_at_nine():
    setups = [
        *("madam police doctor", "madam jailer tracker", "madam mason mason"),
        *("spy tracker neighbour", "spy jailer neighbour", "spy tracker doctor"),
        *("mafia police", "mafia jailer", "mafia mason mason"),
    ]
    drawn = [Counter(cards) - Counter(mafia=1, citizen=9) for cards in draws(FORUM, 9)]
    assert sorted(sorted(rest.elements()) for rest in drawn) == sorted(
        sorted(setup.split()) for setup in setups
    )
