"""The host's panel: the rules, the seats, the deck and the invitation."""

from collections.abc import Iterator
from functools import partial

from mafia_irc.bot.view import offers, rules
from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Lasting,
    Title,
    box,
    button,
    control,
    form,
    hint,
    role_name,
    select,
    sheet,
    tabs,
)
from mafia_irc.bot.view.scene import Scene, Viewer
from mafia_irc.game import decks
from mafia_irc.game.keys import STANDARD
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import KEYS, MAX_SEATS, MIN_SEATS, Key, Rules, recipes_in
from mafia_irc.game.spec import When
from mafia_irc.game.terms import Phase, Role
from mafia_irc.words import cards
from mafia_irc.words.catalogue import _
from mafia_irc.words.vocabulary import HOUR, duration

_SECONDS = (
    *(0, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 420, 600, 900),
    *(hours * HOUR for hours in (1, 6, 12, 24, 48, 72, 168)),
)
_LIMITS = {
    "": _("No limit"),
    **{f"{count}-shot ": _("{count}-shot", count=count) for count in (1, 2, 3)},
    f"{When.ODD_NIGHT.value} ": _("Odd-night"),
    f"{When.EVEN_NIGHT.value} ": _("Even-night"),
}


def panel(viewer: Viewer, scene: Scene) -> Lasting:
    people = viewer.nick, [(one.nick, one.computer) for one in scene.sitters], scene.watchers
    facts = scene.rules, scene.has_own_rules, [*viewer.rule_sets], people, viewer.legal.picks
    return Lasting(facts, partial(_panel, viewer, scene))


def _panel(viewer: Viewer, scene: Scene) -> Control:
    pages = tabs(
        (_("Rules"), _rules(viewer, scene)),
        (_("Seats"), _seats(viewer, scene)),
        (_("Deck"), [_deck(scene)]),
        (_("Invite"), [control("invitation")]),
    )
    return sheet(_("Set up the table"), pages, tall=True)


def _rules(viewer: Viewer, scene: Scene) -> Iterator[Block]:
    chosen = scene.rules
    loss = _("Your own changes to the rules and the deck are undone.")
    warning = loss if scene.has_own_rules else None
    sets = (
        button(rules.title(name), pressed="true")
        if name == chosen.name
        else button(rules.title(name), f"rules {name}", pressed="false", warning=warning)
        for name in viewer.rule_sets
    )
    yield box("div.grid.narrow", *sets)
    yield box("h3", _("Times"))
    times = (key for key in KEYS.values() if key.kind == "seconds" and _matters(key, chosen))
    yield box("div.grid.narrow", *(_time(key, chosen) for key in times))
    yield box("h3", _("House rules"))
    yield box("ul.house", *(_house_rule(key, chosen) for key in KEYS.values() if key.choices))
    yield warning and button(_("Undo my changes"), f"rules {chosen.name}", warning=warning)


def _matters(key: Key, chosen: Rules) -> bool:
    if key.name in (Phase.VOTE, Phase.DEFENSE, Phase.FINAL_VOTE):
        return not chosen.votes_by_day
    return key.name != "idle" or chosen.pace == "slow"


def _time(key: Key, chosen: Rules) -> Block:
    value = key.of(chosen)
    lengths = sorted({value, *(length for length in _SECONDS if key.least <= length <= key.most)})
    options = ((f"{s:.10g}", duration(s) if s else _("None")) for s in lengths)
    return form(f"set {key.name}", None, select(Title(_(key.label)), options, f"{value:.10g}"))


def _house_rule(key: Key, chosen: Rules) -> Block:
    value = key.of(chosen)
    options = ((str(one.value).lower(), Title(_(one.label))) for one in key.choices)
    field = select(Title(_(key.label)), options, str(value).lower())
    says = next(one.says for one in key.choices if one.value == value)
    return box("li", form(f"set {key.name}", None, field), hint(_(says)))


def _seats(viewer: Viewer, scene: Scene) -> Iterator[Block]:
    seats, taken = scene.rules.seats, len(scene.sitters)
    people = [sitter.nick for sitter in scene.sitters if not sitter.computer]

    def typed(filled: int) -> int:
        """`!fill` takes the number seated in all, and 0 for no computers."""
        return filled if filled > len(people) else 0

    sizes = ((count, str(count)) for count in range(MIN_SEATS, MAX_SEATS + 1))
    fills = ((typed(count), str(count - len(people))) for count in range(len(people), seats + 1))
    yield box(
        "div.grid",
        form("set seats", None, select(_("Seats"), sizes, seats)),
        people and form("fill", None, select(_("Computers"), fills, typed(taken))),
    )
    rows = [
        box(
            "li",
            box("bdi", nick),
            *(offers.offer_on(viewer, name, nick) for name in ("host", "kick", "unkick")),
        )
        for nick in (*people, *scene.watchers, *viewer.legal.picks.get("unkick", ()))
        if nick != viewer.nick
    ]
    yield box("ul.people", *rows) if rows else hint(_("Nobody else is here yet."))


def _slot(slot: str) -> Control:
    return {"typed": slot, "label": rules.slot_label(slot), "role": slot if slot in ROLES else None}


def _deck(scene: Scene) -> Control:
    fixed, filler = scene.rules.fixed_deck, Role.CITIZEN
    roles = [slot for slot in decks.SLOTS if slot in ROLES]
    groups = [
        (Title(name), [_slot(r) for r in roles if ROLES[r].side is side and r != filler])
        for side, name in cards.SIDE.items()
    ]
    counts = [
        {slot: count for slot, count in recipe.items() if count and slot != filler}
        for recipe in (recipes_in(fixed) if fixed else rules.recipes(scene))
    ]
    held = dict.fromkeys(slot for recipe in counts for slot in recipe)
    alternatives = ((f"/{role}", _("or {role}", role=cards.slot_name(role))) for role in roles)
    return control(
        "recipe",
        run="deck",
        check="deck check",
        groups=[
            *(group for group in groups if group[1]),
            (_("Drawn by chance"), [*map(_slot, decks.GROUPS)]),
        ],
        others=[_slot(slot) for slot in held if slot not in decks.SLOTS],
        compose=[
            select(_("Limit"), _LIMITS.items()),
            select(_("Role"), ((role, role_name(role)) for role in roles)),
            select(_("Or else"), [("", _("No other")), *alternatives]),
        ],
        decks=counts,
        most=decks.RECIPES_PER_DECK,
        filler=f"{filler} 1",
        note=enough_for(scene.rules.fewest)
        if fixed
        else _("The standard deck grows with the table. Tap to build your own."),
        reset=fixed and button(_("Back to the standard deck"), f"deck {STANDARD}"),
    )


def enough_for(fewest: object) -> Block:
    return _("For {count} players or more. Citizens fill the other seats.", count=fewest)
