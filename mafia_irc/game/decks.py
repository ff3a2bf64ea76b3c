"""Recipes: what each slot can draw, which draws are playable, and the draw itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from random import Random
from typing import NamedTuple

from mafia_irc.game.effects.pursue import can_be_quarry
from mafia_irc.game.moment import Trait
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import MAX_SEATS, MIN_SEATS, Recipe, Rules, Unplayable, with_citizens
from mafia_irc.game.spec import Goal, Kind, When
from mafia_irc.game.terms import N_, Side

RECIPES_PER_DECK = 12
CHOICES_PER_SLOT = 6
NO_MAFIA = N_("with no mafia, the town has won at the deal")

_DEALT = [spec for spec in ROLES.values() if Trait.NEVER_DEALT not in spec.traits]
GROUPS = {
    "any": [spec.id for spec in _DEALT],
    **{
        f"any {group}": [spec.id for spec in _DEALT if group in (spec.side, spec.kind)]
        for group in (Side.TOWN, Side.MAFIA, Side.OWN, *Kind)
    },
}
SLOTS = (*(spec.id for spec in _DEALT), *GROUPS)
"""Those with no limit and no alternatives."""

_LIMITED = re.compile(r"(?:([1-9]-shot|(?:odd|even)-night) )?(.*)", re.DOTALL)


@lru_cache(maxsize=1024)
def split_limit(card: str) -> tuple[str, str]:
    """The limit, which may be empty, and the role of a card such as "2-shot vigilante"."""
    parts = _LIMITED.fullmatch(card)
    assert parts
    return parts[1] or "", parts[2]


def takes_limit(role: str, limit: str) -> bool:
    """Not a power that there can be a use for only once."""
    return any(
        own.when is When.NIGHT
        or (limit.endswith("-shot") and own.count and own.when is not When.FIRST_NIGHT)
        for own in ROLES[role].abilities
    )


@lru_cache(maxsize=1024)
def cards_for(slot: str) -> tuple[str, ...]:
    """What it can draw. Raises `Unplayable`, with the slot as its key."""
    choices = slot.split("/")
    if len(choices) > CHOICES_PER_SLOT:
        reason = N_("expected {most} choices at most in a slot")
        raise Unplayable(slot, reason, most=CHOICES_PER_SLOT)
    for choice in choices:
        limit, role = split_limit(choice)
        if choice in GROUPS:
            continue
        if role not in ROLES:
            raise unknown(slot, role, ROLES if limit else SLOTS)
        if role not in SLOTS:
            raise Unplayable(slot, N_("the {role} is never dealt"), role=role)
        if limit and not takes_limit(role, limit):
            raise Unplayable(slot, N_("the {role} has no power that can be so limited"), role=role)
    return tuple(dict.fromkeys(card for one in choices for card in GROUPS.get(one, [one])))


def unknown(key: str, word: str, known: Iterable[str]) -> Unplayable:
    if nearest := get_close_matches(word.casefold(), known, n=1):
        return Unplayable(key, N_("unknown key; did you mean {nearest}?"), nearest=nearest[0])
    return Unplayable(key, N_("unknown key; expected one of {known}"), known=", ".join(known))


def drawable(recipes: Sequence[Recipe], *, by_chance: bool = False) -> set[str]:
    """The roles that a draw could hold; or only those that chance decides on."""
    slots = {slot for recipe in recipes for slot, count in recipe.items() if count}
    if by_chance and len(recipes) == 1:
        slots = {slot for slot in slots if len(cards_for(slot)) > 1}
    return {split_limit(card)[1] for slot in slots for card in cards_for(slot)}


def most_of_each(recipes: Sequence[Recipe]) -> Counter[str]:
    """For each role, how many slots of one recipe could draw it."""
    most: Counter[str] = Counter()
    for recipe in recipes:
        most |= Counter(
            role for slot in Counter(recipe).elements() for role in drawable([{slot: 1}])
        )
    return most


def draw(rules: Rules, players: int, rng: Random) -> list[str]:
    """Playable cards for that many, not yet shuffled."""
    recipes = rules.recipes(players)
    recipe = recipes[rng.randrange(len(recipes))] if len(recipes) > 1 else recipes[0]
    if all(slot in ROLES for slot in recipe):  # nothing is left to chance
        return list(Counter(recipe).elements())
    cards = _search(recipe, rng)
    assert cards, "the rules were checked"
    return cards


class _Held(NamedTuple):
    """All that matters to whether some cards are playable."""

    teams: tuple[Side, ...] = ()  # one for each member of a team that wins by outnumbering
    lone_killers: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()  # roles that know their own kind, twice each at most
    pursuer: str | None = None
    has_quarry: bool = False

    def adding(self, card: str) -> "_Held":
        spec, (teams, killers, companions, pursuer, has_quarry) = ROLES[split_limit(card)[1]], self
        if spec.team.channel:
            teams = tuple(sorted((*teams, spec.side)))
        if spec.goal is Goal.OUTLAST:
            killers = tuple(sorted((*killers, spec.id)))
        if Trait.KNOWS_OWN_KIND in spec.traits and companions.count(spec.id) < 2:
            companions = tuple(sorted((*companions, spec.id)))
        if any(effect.needs_target for effect in spec.effects):
            pursuer = spec.id
        return _Held(teams, killers, companions, pursuer, has_quarry or can_be_quarry(spec))

    def excess(self, players: int) -> Unplayable | None:
        """A fault that no further card can mend."""
        for role in self.lone_killers:
            if (count := self.lone_killers.count(role)) > 1:
                reason = N_("expected one {role} at most, not {count}")
                return Unplayable("", reason, role=role, count=count)
        count = max(map(self.teams.count, self.teams), default=0)
        if 2 * count >= players:
            reason = N_("{count} mafia of {players} players have won at the deal")
            return Unplayable("", reason, count=count, players=players)
        return None

    def lack(self) -> Unplayable | None:
        if not self.teams and not self.lone_killers:
            return Unplayable("", NO_MAFIA)
        for role in self.companions:
            if self.companions.count(role) == 1:
                reason = N_("a lone {role} would know nobody; expected none, or 2 or more")
                return Unplayable("", reason, role=role)
        if self.pursuer and not self.has_quarry:
            reason = N_("the {role} needs one of the town who can be executed")
            return Unplayable("", reason, role=self.pursuer)
        return None


def _search(recipe: Recipe, rng: Random) -> list[str] | None:
    """Draws slot by slot, and goes back only from what cannot become playable."""
    slots = sorted(map(cards_for, Counter(recipe).elements()), key=len)
    dead_ends: set[tuple[int, _Held]] = set()

    def rest(done: int, held: _Held) -> list[str] | None:
        if (done, held) in dead_ends or held.excess(len(slots)):
            return None
        if done == len(slots):
            return None if held.lack() else []
        cards = slots[done]
        for card in rng.sample(cards, len(cards)) if len(cards) > 1 else cards:
            if (others := rest(done + 1, held.adding(card))) is not None:
                return [card, *others]
        dead_ends.add((done, held))
        return None

    return rest(0, _Held())


def fault(key: str, recipe: Recipe) -> Unplayable | None:
    """Why no draw of it is playable, by as many players as it has slots."""
    if _search(recipe, Random(0)):
        return None
    held = _Held()
    for slot in Counter(recipe).elements():
        if len(cards_for(slot)) > 1:
            return Unplayable(key, N_("no draw of this recipe could be played"))
        held = held.adding(slot)
    found = held.excess(sum(recipe.values())) or held.lack()
    assert found
    return Unplayable(key, found.sentence, **found.values)


def fewest_players(key: str, recipe: Recipe) -> int:
    """With citizens for the rest, and perhaps more than a table seats. Raises `Unplayable`."""
    least = max(MIN_SEATS, sum(recipe.values()))
    if least > MAX_SEATS:
        return least
    ample = 2 * least + 1  # no team can be half of so many
    if found := fault(key, with_citizens(recipe, ample)):
        raise found
    return next(n for n in range(least, ample + 1) if not fault("", with_citizens(recipe, n)))


# For someone who plays alone, and has asked for a role


def can_deal(rules: Rules, players: int, role: str) -> bool:
    return any(_recipes_with(rules, players, role))


def cards_with(rules: Rules, players: int, role: str, rng: Random) -> list[str]:
    """A shuffled draw that the rules could have given, with that role first."""
    recipes = tuple(_recipes_with(rules, players, role))
    cards = draw(replace(rules, fixed_deck=recipes), players, rng)
    rng.shuffle(cards)
    # Only that card moves, so the order of the others says nothing.
    wished = next(n for n, card in enumerate(cards) if split_limit(card)[1] == role)
    return [cards.pop(wished), *cards]


def _recipes_with(rules: Rules, players: int, role: str) -> Iterator[Recipe]:
    """Each playable recipe in which one slot is settled as that role."""
    for recipe in rules.recipes(players):
        for slot in +Counter(recipe):
            for card in cards_for(slot):
                if split_limit(card)[1] == role:
                    settled = Counter(recipe) - Counter([slot]) + Counter([card])
                    if not fault("", settled):
                        yield settled
