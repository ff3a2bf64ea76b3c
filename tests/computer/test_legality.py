from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bench.computers.table import NAMES
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import CLASSIC, TRIAL, Unplayable, check_playable
from mafia_irc.game.state import State, apply
from mafia_irc.game.terms import BALLOTS, Phase, Role
from tests.computer.table import Table


def random_deck(rng):
    while True:
        players = rng.randint(5, rng.choice([8, 8, 16]))
        pool = rng.choice([list(Role), list(ROLES), rng.sample(list(ROLES), 5)])
        roles = rng.choices(pool, k=players)
        with suppress(Unplayable):
            check_playable(replace(CLASSIC, given_seats=players, fixed_deck=Counter(roles)))
            return roles


def random_rules(rng):
    roles = random_deck(rng)
    seconds = rng.choice([0.01, 0.3, 3, 30])
    return roles, replace(
        CLASSIC,
        day=rng.choice([0, seconds]),
        defense=rng.choice([0, seconds]),
        **dict.fromkeys(["vote", "final_vote", "night"], seconds),
        **{
            key: getattr(rng.choice([CLASSIC, TRIAL]), key)
            for key in ("decision", "mafia_choice", "mafia_talk", "police_learns", "announce_save")
        },
        **{k: rng.random() < 0.5 for k in ("talk_while_voting", "reveal_on_death", "doctor_self")},
    )


def lie(table, seat, rng):
    state, anyone = table.state, rng.randrange(len(table.state.names))
    line = rng.choice(["{} is mafia", "I trust {}", "{}?", "hi", "I'm the doctor", "not {}"])
    if state.may_speak(seat):
        table.computer_players.overhear(seat, line.format(NAMES[anyone]))
    if state.may_plot(seat):
        table.computer_players.overhear_plot(seat, line.format(NAMES[anyone]))
    moves = [
        m.Claim(seat, rng.choice(list(state.deck)), anyone, rng.choice([None, *ROLES])),
        m.Claim(seat, rng.choice(list(ROLES))),
        *(m.Vote(seat, anyone), m.Judge(seat, anyone % 2 == 0), m.Abstain(seat)),
        *(m.Act(seat, anyone), m.Skip(seat)),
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
        if isinstance(event, e.PhaseBegan | e.Dawn) and not cut_short:
            assert idlers(state, event) == []
        if isinstance(event, e.PhaseBegan | e.Spared):
            cut_short = getattr(event, "reason", None) == "accused_left"
        state = apply(state, event)


def idlers(state, closing):
    computers = [seat for seat in state.computers if seat in state.alive]
    if state.phase in BALLOTS:
        executed = state.deaths[-1:] and state.deaths[-1].cause == "executed"
        # An execution voids the votes on the executed.
        over = executed and closing.phase is Phase.NIGHT
        return [] if over else [seat for seat in computers if seat in state.undecided]
    if isinstance(closing, e.Dawn):
        return [
            seat
            for seat in computers
            for power in state.powers(seat)
            if state.targets(seat, power) and not state.choice_is_final(seat, power)
            if state.choice(seat, power) is None and not ROLES[state.roles[seat]].tactics.certainty
        ]
    return []
