"""The built-in rule sets, and what each deals to each number of players."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mafia_irc.game.rules import (
    HOUR,
    MAX_SEATS,
    MIN_SEATS,
    Deck,
    Recipe,
    Rules,
    standard_row,
    with_citizens,
)


def _recipe(written: str, players: int) -> Recipe:
    """Slots between spaces, with "any_town" for `any town`, and citizens for the rest."""
    return with_citizens(Counter(slot.replace("_", " ") for slot in written.split()), players)


def _rows(written: Mapping[int, str]) -> Mapping[int, Recipe]:
    return {players: _recipe(slots, players) for players, slots in written.items()}


def _new_d3(players: int, more: str = "") -> Deck:
    """At nine, the newcomers' setup of MafiaScum, designed by its members."""
    columns = {
        "madam": ("police doctor", "jailer tracker", "mason mason"),
        "spy": ("tracker neighbour", "jailer neighbour", "tracker doctor"),
        "mafia": ("police", "jailer", "mason mason"),
    }
    return tuple(
        _recipe(f"mafia {partner} {town} {more}", players)
        for partner, cells in columns.items()
        for town in cells
    )


PARTY_ROWS = _rows(
    {
        5: "mafia doctor soldier",
        6: "mafia spy doctor police soldier politician",
        7: "madam spy doctor police soldier reporter",
        8: "madam spy doctor police politician",
        9: "madam spy doctor police soldier hunter",
        10: "mafia madam spy doctor police soldier politician reporter",
        11: "mafia madam spy doctor police soldier reporter medium hunter",
        12: "mafia madam spy doctor police soldier politician medium hunter",
        13: "mafia madam spy doctor police soldier politician medium hunter",
        14: "mafia madam spy doctor police politician reporter medium hunter",
        15: "mafia mafia madam spy doctor police soldier soldier politician reporter medium hunter",
        16: "mafia mafia madam spy doctor police soldier soldier politician reporter medium hunter",
    }
)
INTRIGUE_ROWS = _rows(
    {
        5: "mafia bodyguard tracker",
        6: "godfather doctor tracker jester",
        7: "godfather mafia doctor police watcher vigilante",
        8: "godfather framer doctor police tracker mason mason",
        9: "godfather framer doctor police watcher vigilante miller jester",
        10: "godfather framer mafia doctor police blocker tracker mason mason survivor",
        11: "godfather framer killer doctor police blocker vigilante mason mason",
        12: "godfather framer killer doctor police bodyguard tracker watcher mason mason jester",
        13: "godfather framer mafia doctor police blocker watcher vigilante miller mason mason "
        "jester",
        14: "godfather framer mafia killer doctor police bodyguard blocker tracker watcher mason "
        "mason survivor",
        15: "godfather framer mafia killer doctor police bodyguard blocker tracker watcher "
        "vigilante mason mason jester",
        16: "godfather framer mafia killer doctor police bodyguard blocker tracker watcher "
        "vigilante miller mason mason jester survivor",
    }
)
_CHAOS_CORE = "any_mafia any_investigative any_protective"
CHAOS_ROWS = _rows(
    {
        5: "any_mafia any_town any_town",
        6: "any_mafia any_town any_town jester/survivor/executioner",
    }
    | {
        players: f"{_CHAOS_CORE} {more}" + " any_town" * (players - 3 - len(more.split()))
        for players, more in {
            7: "any_mafia any_support",
            8: "any_mafia any_killing any_support any citizen",
            9: "any_mafia any_killing any_support any",
            10: "any_mafia any_mafia any_investigative any_killing any_support",
            11: "any_mafia any_killing any_support any_own any any",
            12: "any_mafia any_mafia any_killing any_support any any",
            13: "any_mafia any_mafia any_investigative any_killing any_support any_own any",
            14: "any_mafia any_mafia any_investigative any_killing any_support any_own any any",
            15: "any_mafia any_mafia any_killing any_support any_own any any any",
            16: "any_mafia any_mafia any_mafia any_investigative any_killing any_support "
            "any_own any",
        }.items()
    }
)
# Roles shown at death favour the town, so at some sizes the standard row will not do.
PARLOUR_ROWS = {
    **{players: standard_row(players) for players in range(MIN_SEATS, MAX_SEATS + 1)},
    **_rows(
        {
            5: "mafia bodyguard",
            6: "mafia bodyguard",
            9: "mafia mafia police",
            10: "mafia mafia police",
            13: "mafia mafia godfather doctor police",
        }
    ),
}
FORUM_ROWS = {
    **_rows(
        {
            5: "mafia police/jailer/tracker/doctor",
            6: "mafia police/jailer/tracker/doctor",
            7: "mafia mafia/spy police/tracker doctor/jailer",
            8: "mafia mafia/spy police/tracker doctor/jailer",
        }
    ),
    **{n: _new_d3(n) for n in (9, 10)},
    **{n: _new_d3(n, "mafia watcher/vigilante/bodyguard") for n in (11, 12, 13, 14)},
    **{n: _new_d3(n, "mafia mafia watcher/vigilante bodyguard/blocker") for n in (15, 16)},
}

CLASSIC = Rules()
TRIAL = replace(
    CLASSIC,
    name="trial",
    day=60,
    defense=0,
    decision="verdict",
    talk_while_voting=False,
    mafia_choice="majority",
    mafia_talk="always",
    police_learns="side",
    announce_save=True,
)
PARTY = replace(CLASSIC, name="party", night=40, absent="computer", roles=PARTY_ROWS)
INTRIGUE = replace(PARTY, name="intrigue", police_learns="side", roles=INTRIGUE_ROWS)
CHAOS = replace(
    PARTY,
    name="chaos",
    day=300,
    night=60,
    decision="plurality",
    wills=True,
    whispers=True,
    reveal_on_death=True,
    deck_shown=False,
    roles=CHAOS_ROWS,
)
FORUM = replace(
    CLASSIC,
    name="forum",
    pace="slow",
    day=48 * HOUR,
    night=24 * HOUR,
    decision="majority",
    reveal_on_death=True,
    mafia_talk="always",
    police_learns="side",
    deck_shown=False,
    roles=FORUM_ROWS,
)
PARLOUR = replace(
    PARTY,
    name="parlour",
    day=300,
    decision="majority",
    reveal_on_death=True,
    decoys=True,
    roles=PARLOUR_ROWS,
)
BUILT_IN: Mapping[str, Rules] = {
    rules.name: rules for rules in (CLASSIC, TRIAL, PARTY, INTRIGUE, CHAOS, FORUM, PARLOUR)
}
