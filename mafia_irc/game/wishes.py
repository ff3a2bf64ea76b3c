"""Dealing the role that someone who plays alone has asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from mafia_irc.game.decks import cards_for, draw, fault, split_limit
from mafia_irc.game.rules import Recipe, Rules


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
