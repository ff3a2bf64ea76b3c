"""The engine with names instead of seats, so that a rule's test reads like the rule."""

from dataclasses import replace
from random import Random

import pytest

from mafia_irc.game import moves as m
from mafia_irc.game.engine import begin, decide
from mafia_irc.game.folding import fold
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.rules import KEYS
from mafia_irc.game.terms import Phase, Role

CITIZEN, MAFIA, DOCTOR, POLICE = Role
ANN, BO, CY, DI, ED, FLO, GUS = range(7)
FIVE = (MAFIA, DOCTOR, CITIZEN, CITIZEN, CITIZEN)
SEVEN = (*FIVE, POLICE, MAFIA)


class Game:
    """ANN is mafia and BO the doctor; with `SEVEN`, FLO is the police and GUS mafia too."""

    def __init__(self, roles=FIVE, rules=CLASSIC, computers=(), seed=0, **changes):
        names = [f"p{seat}" for seat in range(len(roles))]
        self.events = begin(names, roles, replace(rules, **changes), computers)
        self.state = fold(self.events)
        self.rng = Random(seed)

    def play(self, move):
        events = decide(self.state, move, self.rng)
        self.events += events
        self.state = fold(events, self.state)
        return events

    def refusal(self, move):
        with pytest.raises(m.Refusal) as refused:
            self.play(move)
        return refused.value.reason

    def time_up(self):
        return self.play(m.TimeUp())

    def dawn(self):
        """What the room is told of it."""
        assert self.state.phase is Phase.NIGHT
        return [event for event in self.time_up() if event.is_for(None)]

    def until(self, phase):
        while self.state.phase is not phase:
            self.time_up()
        return self

    def vote(self, votes):
        """The events of the last vote."""
        return [self.play(m.Vote(voter, target)) for voter, target in votes.items()][-1]

    def act(self, actor, target):
        return self.play(m.Act(actor, (target,)))

    def leave(self, *seats):
        return self.play(m.Leave(seats))

    def accuse(self, seat):
        self.until(Phase.VOTE).vote(dict.fromkeys(self.state.alive, seat))
        return self

    def execute(self, seat):
        return self.accuse(seat).until(Phase.FINAL_VOTE).vote(dict.fromkeys(self.state.alive, seat))


def night(*args, **options):
    return Game(*args, **options).until(Phase.NIGHT)


def house_rules(rng):
    """Any value for every key that is a choice."""
    return {name: rng.choice(key.choices).value for name, key in KEYS.items() if key.choices}


def random_rules(rng):
    """Any combination of the keys that `classic` and `trial` differ in, with rows up to 12."""
    rows = {}
    for players in range(5, 13):
        mafia, doctor, police = rng.randint(1, (players - 1) // 2), *rng.choices((0, 1, 1, 2), k=2)
        doctor = min(doctor, players - mafia - police)
        counts = (players - mafia - doctor - police, mafia, doctor, police)
        rows[players] = dict(zip(Role, counts, strict=True))
    flags = ("talk_while_voting", "announce_save", "reveal_on_death", "doctor_self")
    return replace(
        CLASSIC,
        name="random",
        defense=rng.choice((0, 30)),
        decision=rng.choice(("revote", "verdict")),
        mafia_choice=rng.choice(("first", "majority")),
        mafia_talk=rng.choice(("night", "always")),
        police_learns=rng.choice(("role", "side")),
        roles=rows,
        **{flag: rng.random() < 0.5 for flag in flags},
    )


def random_move(rng, players):
    """Often not a legal one."""
    seat, target, role = rng.randrange(players), rng.randrange(-1, players + 1), rng.choice(SEVEN)
    weighted = {
        m.Vote(seat, target): 30,
        m.Judge(seat, rng.random() < 0.7): 30,
        m.Act(seat, (target,)): 25,
        m.Act(seat, ()): 2,
        m.Abstain(seat): 4,
        m.Unvote(seat): 2,
        m.Pass(seat): 1,
        m.Will(seat, "so long"): 1,
        m.Whisper(seat, target, "psst"): 1,
        m.Skip(seat): 8,
        m.Claim(seat, role, target, role): 2,
        m.TimeUp(): 6,
        m.Pause(seat): 0.5,
        m.Resume(seat, after=100): 6,
        m.Leave((seat,)): 0.4,
        m.Abort(seat): 0.3,
        m.Restart(): 0.3,
    }
    return rng.choices(list(weighted), weighted.values())[0]
