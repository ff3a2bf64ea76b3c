"""The rule keys as a host writes them, in the settings file or at the table."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import isfinite
from typing import Any
from unicodedata import normalize

from mafia_irc.game import decks
from mafia_irc.game.rules import (
    KEYS,
    MAX_SEATS,
    MIN_SEATS,
    Deck,
    Key,
    Recipe,
    Rules,
    Unplayable,
    recipes_in,
    standard_row,
)
from mafia_irc.game.terms import N_, Role

STANDARD = "standard"
"""As the value of `deck`: deal by the rows."""


def lay(rules: Rules, values: Mapping[str, object]) -> Rules:
    """Those keys over `rules`, all at once. Raises `Unplayable`."""
    changes = {}
    for name, given in values.items():
        if name not in KEYS:
            raise decks.unknown(name, name, KEYS)
        changes[KEYS[name].field] = _read(rules, KEYS[name], given)
    laid = replace(rules, **changes)
    if laid.votes_by_day and not laid.day:
        raise Unplayable("day", N_("expected more than 0 seconds, or nobody could move"))
    return replace(laid, fewest=_fewest(laid))


def as_keys(rules: Rules) -> dict[str, object]:
    """JSON that `lay` turns back into these rules, over any others that have no more rows."""
    values = {name: key.of(rules) for name, key in KEYS.items()}
    values["roles"] = {str(players): as_json(row) for players, row in rules.roles.items()}
    values["deck"] = as_json(rules.fixed_deck) if rules.fixed_deck else STANDARD
    return {name: value for name, value in values.items() if value is not None}


def as_json(deck: Deck) -> dict[str, int] | list[dict[str, int]]:
    recipes = [dict(recipe) for recipe in recipes_in(deck)]
    return recipes if len(recipes) > 1 else recipes[0]


def _read(rules: Rules, key: Key, given: object) -> Any:
    match key.kind:
        case "rows":
            return _rows(rules, given)
        case "deck":
            return None if _word(given) == STANDARD else _deck(key.name, given)
        case "seconds":
            return _seconds(key, given)
        case "number":
            number = _typed(key.name, given, N_("expected a whole number, not {given}"), int)
            if not key.least <= number <= key.most:
                reason = N_("expected {fewest} to {most} seats, not {given}")
                raise Unplayable(key.name, reason, fewest=key.least, most=key.most, given=number)
            return number
    values = [choice.value for choice in key.choices]
    if (value := given if isinstance(given, bool) else _word(given)) in values:
        return value
    *others, last = map(_shown, sorted(values, key=lambda value: value is not True))
    reason = N_("expected {first} or {second}, not {given}")
    raise Unplayable(key.name, reason, first=", ".join(others), second=last, given=_shown(given))


def _seconds(key: Key, given: object) -> float:
    seconds: float = _typed(key.name, given, N_("expected seconds, not {given}"), int, float)
    if not isfinite(seconds) or not 0 <= seconds <= key.most or (key.least and not seconds):
        reason = N_("expected {least} to {most} seconds, not {given}")
        raise Unplayable(key.name, reason, least=key.least, most=key.most, given=seconds)
    return seconds


def _rows(rules: Rules, given: object) -> dict[int, Deck]:
    rows = dict(rules.roles)
    for written, row in _table("roles", given).items():
        if not (written.strip().isdecimal() and len(written) < 10):
            reason = N_("expected a number of players, not {given}")
            raise Unplayable("roles", reason, given=_shown(written))
        rows[int(written)] = _row(f"roles.{written}", int(written), row)
    return {**{players: standard_row(players) for players in range(MIN_SEATS, max(rows))}, **rows}


def _row(key: str, players: int, given: object) -> Deck:
    if not MIN_SEATS <= players <= MAX_SEATS:
        reason = N_("expected rows for {fewest} to {most} players")
        raise Unplayable(key, reason, fewest=MIN_SEATS, most=MAX_SEATS)
    deck = _deck(key, given)
    for recipe in recipes_in(deck):
        if sum(recipe.values()) != players:
            reason = N_("the roles add up to {count}, not {players}")
            raise Unplayable(key, reason, count=sum(recipe.values()), players=players)
        if fault := decks.fault(key, recipe):
            raise fault
    return deck if isinstance(deck, tuple) else {**dict.fromkeys(Role, 0), **deck}


def _deck(key: str, given: object) -> Deck:
    listed = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(listed) <= decks.RECIPES_PER_DECK:
        reason = N_("expected 1 to {most} recipes, not {count}")
        raise Unplayable(key, reason, most=decks.RECIPES_PER_DECK, count=len(listed))
    recipes = tuple(_recipe(key, recipe) for recipe in listed)
    return recipes if len(recipes) > 1 else recipes[0]


def _recipe(key: str, given: object) -> Recipe:
    recipe: Counter[str] = Counter()
    for written, count in _table(key, given).items():
        slot = re.sub(r" ?/ ?", "/", " ".join(str(_word(written)).split()))
        try:
            decks.cards_for(slot)
        except Unplayable as error:
            raise Unplayable(f"{key}.{written}", error.sentence, **error.values) from None
        count = _typed(f"{key}.{written}", count, N_("expected a whole number, not {given}"), int)
        if count < 0:
            reason = N_("expected counts of 0 or more, not {count} for {role}")
            raise Unplayable(key, reason, role=slot, count=count)
        if count > MAX_SEATS:
            reason = N_("expected counts of {most} at most, not {count} for {role}")
            raise Unplayable(key, reason, role=slot, count=count, most=MAX_SEATS)
        recipe[slot] += count
    return dict(recipe)


def _fewest(rules: Rules) -> int:
    fewest = MIN_SEATS
    recipes = () if rules.fixed_deck is None else recipes_in(rules.fixed_deck)
    for number, recipe in enumerate(recipes, 1):
        key = f"deck.{number}" if len(recipes) > 1 else "deck"
        needed = decks.fewest_players(key, recipe)
        if needed > rules.seats:
            reason = N_("the deck holds {needed} roles, and there are only {seats} seats")
            if needed > sum(recipe.values()):
                reason = N_(
                    "{count} mafia have won at the deal with fewer than {needed} players, and "
                    "there are only {seats} seats"
                )
            raise Unplayable(key, reason, count=needed // 2, needed=needed, seats=rules.seats)
        fewest = max(fewest, needed)
    return fewest


def _table(key: str, given: object) -> dict[str, object]:
    table: dict[str, object] = _typed(key, given, N_("expected a table, not {given}"), dict)
    return table


def _typed(key: str, given: Any, otherwise: str, *types: type) -> Any:
    # Not isinstance: true is no number. And a larger whole number would overflow a float.
    if type(given) not in types or (type(given) is int and abs(given) >= 2**63):
        raise Unplayable(key, otherwise, given=_shown(given))
    return given


def _word(given: object) -> str | None:
    return normalize("NFKC", given).strip().lower() if isinstance(given, str) else None


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
