from contextlib import suppress
from random import Random

import pytest

from bench.computers.table import NAMES
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import draw
from mafia_irc.game.folding import apply
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import BALLOTS
from mafia_irc.words.prompts import unused_abilities
from tests.computer.table import Table
from tests.game.harness import house_rules
from tests.roles.harness import random_recipe


def random_rules(rng):
    seconds = rng.choice([0.01, 0.3, 3, 30])
    keys = house_rules(rng) | dict.fromkeys(["vote", "final_vote", "night"], seconds)
    keys["day"] = rng.choice([seconds, seconds * (keys["decision"] in ("majority", "plurality"))])
    keys["defense"] = rng.choice([0, seconds])
    rules = random_recipe(rng, keys, players=rng.randint(5, rng.choice([8, 16])))
    return rng.sample(draw(rules, rules.seats, rng), rules.seats), rules


def lie(table, seat, rng):
    state, anyone = table.state, rng.randrange(len(table.state.names))
    line = rng.choice(["{} is mafia", "I trust {}", "{}?", "hi", "I'm the doctor", "not {}"])
    if state.may_speak(seat):
        table.computer_players.overhear(seat, line.format(NAMES[anyone]))
    if state.may_plot(seat):
        table.computer_players.overhear_plot(seat, line.format(NAMES[anyone]))
    moves = [
        m.Claim(seat, rng.choice(state.roles_in_play), anyone, rng.choice([None, *ROLES])),
        m.Claim(seat, rng.choice(list(ROLES))),
        *(m.Vote(seat, anyone), m.Judge(seat, anyone % 2 == 0), m.Abstain(seat)),
        *(m.Act(seat, (anyone,)), m.Skip(seat), m.Unvote(seat)),
    ]
    goings = [m.Leave((seat,)), m.Kick(seat)]
    with suppress(m.Refusal):
        table.play(rng.choice(goings if rng.random() < 0.03 else moves))


@pytest.mark.parametrize("seed", range(60))
def test_they_make_every_move_legally_and_in_time_with_any_deck_and_rules_among_liars(seed):
    rng = Random(seed)
    roles, rules = random_rules(rng)
    people = rng.sample(range(len(roles)), rng.randint(0, 3))
    table = Table(roles, people, rules, seed)
    while not table.state.winner:
        for seat in people:
            if not table.state.winner and seat not in table.state.computers and rng.random() < 0.3:
                lie(table, seat, rng)
        if not table.state.winner:
            table.step()

    assert table.refused == []
    assert table.clock.getDelayedCalls() == []
    assert not any("None" in line.english for line in table.said + table.plotted)
    state, cut_short = State(), False
    for event in table.events:
        if isinstance(event, e.PhaseBegan | e.NightResolved) and not cut_short:
            assert idlers(state, event) == []
        if isinstance(event, e.PhaseBegan | e.Spared):
            cut_short = getattr(event, "reason", None) == "accused_left"
        state = apply(state, event)


def idlers(state, closing):
    computers = [seat for seat in state.computers if seat in state.alive]
    if state.phase in BALLOTS:
        is_closed = state.ballots and state.ballots[-1][:2] == (state.day, state.phase)
        return [] if is_closed else [seat for seat in computers if seat in state.undecided]
    if isinstance(closing, e.NightResolved):
        return [
            seat
            for seat in computers
            if any(ability.count for ability in unused_abilities(state, seat))
            if not ROLES[state.roles[seat]].tactics.certainty
        ]
    return []
