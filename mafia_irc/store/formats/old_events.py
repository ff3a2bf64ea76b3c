"""The events of formats 1 and 2, as today's."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from mafia_irc.game import decks, resolution
from mafia_irc.game import events as e
from mafia_irc.game.effects.mark import AVENGER, MARKED
from mafia_irc.game.folding import apply
from mafia_irc.game.roles import ROLES, in_order, side
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK
from mafia_irc.store.codec import decode


def upgrade(rows: Iterable[tuple[str, str | bytes]]) -> list[e.Event]:
    """One whole game, from each event's type and fields. Raises `ValueError`."""
    events: list[e.Event] = []
    state, is_resolved = State(), False
    try:
        for kind, stored in rows:
            # A night of the first four roles stored no outcome, and can have had only one.
            if kind == "Dawn" and not is_resolved:
                events.append(resolution.record(resolution.night(state, Random(0))))
            is_resolved = kind == "NightResolved" or (is_resolved and kind != "Dawn")
            for event in _upgraded(kind, json.loads(stored), state):
                events.append(event)
                state = apply(state, event)
    except (AttributeError, LookupError, TypeError, ValueError):
        # The cause would quote the fields, and those can be secrets.
        raise ValueError("an event is not in the stored format") from None
    return events


def _upgraded(kind: str, old: dict[str, Any], state: State) -> Iterator[e.Event]:
    new: dict[str, Any] = {}
    match kind:
        case "Began":
            yield _began(old)
            return
        case "Marked":
            for status in (AVENGER, MARKED):
                marker, target = old["seat"], old["target"]
                yield e.StatusGained(status.id, marker, target, status.lasts, status.told)
            return
        case "Dealt":
            roles = old.get("partner_roles") or [old["role"]] * len(old["partners"])
            new["partners"] = dict(zip(old["partners"], roles, strict=True))
        case "Acted":
            new["power"] = state.abilities(old["actor"])[old.get("second", False)].id
            new["targets"] = None if old["target"] is None else [old["target"]]
        case "Found":
            new = {"seat": old["police"], "power": state.roles[old["police"]]}
        case "Spent":
            new = {"power": state.roles[old["seat"]], "left": 0}
        case "NightResolved":
            new["strikes"] = [deed for deed in old["deeds"] if deed["effect"] == ATTACK]
            new["deeds"] = [
                {**deed, "reached": [deed["target"]], "outcome": _outcome(deed["outcome"])}
                for deed in old["deeds"]
            ]
        case "Dawn":
            new["deaths"] = [] if old["dead"] is None else [old["dead"], *old.get("also_dead", ())]
        case "Died":
            new["side"] = old.get("role") and ROLES[old["role"]].side
        case "Ended":
            # Format 1 stored no winners. The whole side won, those who had left included.
            won = [seat for seat, role in enumerate(old["roles"]) if side(role) == old["winner"]]
            new = {"winners": old.get("winners", won), "dealt": old["roles"]}
    yield decode(kind, json.dumps(old | new))


def _began(old: dict[str, Any]) -> e.Began:
    began = decode("Began", json.dumps({**old, "deck": old.get("deck") or {}, "drawable": []}))
    assert isinstance(began, e.Began)
    rules = began.rules
    if isinstance(rules.fixed_deck, dict):
        rules = replace(rules, fewest=decks.fewest_players("deck", rules.fixed_deck))
    deck = in_order(Counter(began.deck or rules.recipes(len(began.names))[0]))
    return replace(began, rules=rules, deck=deck, drawable=tuple(sorted(deck)))


def _outcome(old: str) -> str:
    return old if old in ("blocked", "died") else "done"
