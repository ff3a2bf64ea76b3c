"""The engine with a role for each name, so that a role's test reads like its rule.

game = night(ann="mafia", bo="bodyguard")
game.act("ann", "cy")
game.act("bo", "cy")
assert game.dawn().deaths == ("bo",)
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.decks import SLOTS, takes_limit
from mafia_irc.game.folding import fold
from mafia_irc.game.keys import lay
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.rules import MAX_SEATS, MIN_SEATS, Unplayable
from mafia_irc.game.terms import ATTACK, Phase
from tests.game import harness

NAMES = (
    *("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"),
    *("ivy", "jo", "kim", "lu", "max", "ned", "oz", "pat"),
)


class Outcome(NamedTuple):
    """What one move caused, by name."""

    deaths: tuple  # in the order announced
    causes: dict
    saved: str | None
    reveals: dict  # {name: why}
    findings: dict  # {whoever learned it: a role, or a tuple of names}
    blocked: tuple
    spared: str | None


class Game:
    """Keywords are names with their roles, or else rule keys. The other seats are citizens."""

    def __init__(self, players=9, **given):
        roles = [given.pop(name, "citizen") for name in NAMES[:players]]
        self._game = harness.Game(roles, **given)

    @property
    def state(self):
        return self._game.state

    @property
    def events(self):
        return self._game.events

    @property
    def winners(self):
        return _names(self.state.winners)

    def act(self, actor, *targets):
        """Their own power, or the attack if they have no other."""
        held = [ability.id for ability in self.state.abilities(NAMES.index(actor))]
        return self.use(actor, min(held, key=ATTACK.__eq__, default=None), *targets)

    def kill(self, actor, target):
        return self.use(actor, ATTACK, target)

    def use(self, actor, power, *targets):
        return self._play(m.Act(NAMES.index(actor), tuple(map(NAMES.index, targets)), power))

    def play(self, kind, name, *rest):
        """Any other move. Names among the rest stand for their seats."""
        rest = (NAMES.index(value) if value in NAMES else value for value in rest)
        return self._play(kind(NAMES.index(name), *rest))

    def role(self, name):
        return self.state.roles[NAMES.index(name)]

    def told(self, name, kind):
        """The events of that kind that they were sent. None is a spectator."""
        seat = name and NAMES.index(name)
        return [one for one in self._game.events if isinstance(one, kind) and one.is_for(seat)]

    def statuses(self, name):
        """That they know themselves to have: {status: the other player or None}."""
        held = fold(self.told(name, e.Event)).statuses
        own = (status for status in held if status.seat == NAMES.index(name))
        return {one.status: None if one.other is None else NAMES[one.other] for one in own}

    def pass_(self, actor, power=None):
        return self._play(m.Pass(NAMES.index(actor), power))

    def leave(self, name):
        return self._play(m.Leave((NAMES.index(name),)))

    def vote(self, **votes):
        """A name for each voter, or in a verdict true or false. The phase then ends."""
        for voter, choice in votes.items():
            seat = NAMES.index(voter)
            is_verdict = isinstance(choice, bool)
            self._play(m.Judge(seat, choice) if is_verdict else m.Vote(seat, NAMES.index(choice)))
        return self._play(m.TimeUp())

    def execute(self, name):
        return _outcome(self._game.execute(NAMES.index(name)))

    def until(self, phase):
        self._game.until(phase)
        return self

    def dawn(self):
        assert self.state.phase is Phase.NIGHT
        return self._play(m.TimeUp())

    def next_night(self):
        if self.state.phase is Phase.NIGHT:
            self.dawn()
        return self.until(Phase.NIGHT)

    def known_to(self, name):
        """The roles that they have been told."""
        view = fold(told for told in self._game.events if told.is_for(NAMES.index(name)))
        return {NAMES[seat]: role for seat, role in view.roles.items()}

    def _play(self, move):
        return _outcome(self._game.play(move))


def night(players=9, **given):
    return Game(players, **given).until(Phase.NIGHT)


def refusal(move, *arguments):
    try:
        move(*arguments)
    except m.Refusal as refused:
        return refused.reason
    return None


def _names(seats):
    return tuple(NAMES[seat] for seat in seats)


def _outcome(events):
    def each(kind):
        return [event for event in events if isinstance(event, kind)]

    return Outcome(
        deaths=_names(death.seat for death in each(e.Died)),
        causes={NAMES[death.seat]: death.cause for death in each(e.Died)},
        saved=next((NAMES[dawn.saved] for dawn in each(e.Dawn) if dawn.saved is not None), None),
        reveals={NAMES[shown.seat]: shown.why for shown in each(e.Revealed)},
        findings={NAMES[found.seat]: found.result or _names(found.seen) for found in each(e.Found)},
        blocked=_names(told.seat for told in each(e.Blocked)),
        spared=next((spared.reason for spared in each(e.Spared)), None),
    )


def random_deck(rng, players=None, holding=()):
    """Rules with any keys, whose deck is legal, fills the table and holds those roles."""
    keys = harness.random_rules(rng)
    players = players or rng.randint(MIN_SEATS, MAX_SEATS)
    while True:
        deck = Counter(
            [
                *holding,
                *rng.choices([slot for slot in SLOTS if slot in ROLES], k=players - len(holding)),
            ]
        )
        try:
            return lay(replace(keys, roles=CLASSIC.roles), {"seats": players, "deck": dict(deck)})
        except Unplayable:
            continue


def random_recipe(rng, keys, players):
    """Rules with those keys, and a playable deck of any slots for that many."""
    limited = [f"{limit} {role}" for role in ROLES for limit in ("2-shot", "odd-night")]
    limited = [card for card in limited if takes_limit(*reversed(card.split()))]
    while True:
        pool = [*SLOTS, *rng.sample(limited, 3), "/".join(rng.sample(SLOTS, 2))]
        pool = rng.choice([pool, pool, rng.sample(pool, 6)])
        recipes = [dict(Counter(rng.choices(pool, k=players))) for _ in range(rng.choice((1, 2)))]
        with suppress(Unplayable):
            return lay(CLASSIC, {**keys, "seats": players, "deck": recipes})


def random_choices(state, rng, among, share=0.85):
    """Legal choices for that share of tonight's powers: of `among` if it can, so that they meet."""
    first = state.rules.mafia_choice == "first"
    attackers = rng.sample(state.mafia, min(1, len(state.mafia))) if first else state.mafia
    choices = []
    for seat in state.alive:
        usable = state.usable(seat)
        own = [ability for ability in usable if ability.id != ATTACK]
        shared = [ability for ability in usable if ability.id == ATTACK and seat in attackers]
        for ability in (*shared, *rng.sample(own, min(1, len(own)))):
            targets = state.targets(seat, ability.id)
            near = [target for target in targets if target in among]
            if rng.random() < share:
                named = rng.sample(near if len(near) >= ability.count else targets, ability.count)
                choices.append(m.Act(seat, tuple(named), ability.id))
    return choices
