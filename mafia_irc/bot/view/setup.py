"""The host's panel: the rules, the seats, the deck and the invitation."""

from collections.abc import Iterator

from mafia_irc.bot.view import offers, rules
from mafia_irc.bot.view.blocks import (
    Block,
    Control,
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
from mafia_irc.game.keys import STANDARD, as_keys
from mafia_irc.game.roles import ROLES, in_order
from mafia_irc.game.rules import KEYS, MAX_SEATS, MIN_SEATS, recipes_in
from mafia_irc.game.terms import Role, Side
from mafia_irc.words.catalogue import _
from mafia_irc.words.vocabulary import duration

_SECONDS = (0, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 420, 600, 900)
_LABELS = {
    "day": _("Day"),
    "vote": _("The vote"),
    "defense": _("The defense"),
    "final_vote": _("The final vote"),
    "night": _("Night"),
    "decision": _("Execution by"),
    "talk_while_voting": _("Talk during votes"),
    "mafia_choice": _("The mafia's attack"),
    "mafia_talk": _("The mafia talk"),
    "police_learns": _("The police learn"),
    "doctor_self": _("Doctor may self-guard"),
    "announce_save": _("Announce saves"),
    "reveal_on_death": _("Show roles at death"),
    "absent": _("An absent player"),
}
_VALUES = {
    "true": _("Yes"),
    "false": _("No"),
    "revote": _("A final vote"),
    "verdict": _("A verdict"),
    "first": _("First choice"),
    "majority": _("Majority"),
    "night": _("At night"),
    "always": _("Always"),
    "role": _("The role"),
    "side": _("The side"),
    "leave": _("Is out"),
    "computer": _("Gets a stand-in"),
}
_SIDES = {Side.MAFIA: _("The mafia"), Side.TOWN: _("The town"), Side.OWN: _("On their own")}


def panel(viewer: Viewer, scene: Scene) -> Control:
    pages = tabs(
        (_("Rules"), _rules(scene)),
        (_("Seats"), _seats(viewer, scene)),
        (_("Deck"), [_deck(scene)]),
        (_("Invite"), [control("invitation")]),
    )
    return sheet(_("Set up the table"), pages, tall=True)


def _rules(scene: Scene) -> Iterator[Block]:
    chosen, values = scene.rules.name, as_keys(scene.rules)
    loss = _("Your own changes to the rules and the deck are undone.")
    warning = loss if scene.has_own_rules else None
    sets = (
        button(rules.title(name), pressed="true")
        if name == chosen
        else button(rules.title(name), f"rules {name}", pressed="false", warning=warning)
        for name in scene.rule_sets
    )
    yield box("div.grid", *sets)
    times, switches = [], []
    for key, label in _LABELS.items():
        value = values[key]
        if KEYS[key].kind == "seconds":
            assert isinstance(value, int | float)
            lengths = sorted({value, *_SECONDS[key != "defense" :]})
            options = ((f"{s:g}", duration(s) if s else _("None")) for s in lengths)
            times.append(form(f"set {key}", None, select(label, options, f"{value:g}")))
        else:
            words = {str(one.value).lower(): _(one.label) for one in KEYS[key].choices}
            options = ((word, _VALUES.get(word, plain)) for word, plain in words.items())
            switches.append(form(f"set {key}", None, select(label, options, str(value).lower())))
    yield box("div.grid.narrow", *times)
    yield box("details", box("summary", _("More rules")), box("div.grid", *switches))
    yield warning and button(_("Undo my changes"), f"rules {chosen}", warning=warning)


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


def _deck(scene: Scene) -> Control:
    fixed, filler = scene.rules.fixed_deck, Role.CITIZEN
    groups = [
        (
            heading,
            [
                {"typed": role, "label": role_name(role), "role": role}
                for role, spec in ROLES.items()
                if spec.side is side and role != filler
            ],
        )
        for side, heading in _SIDES.items()
    ]
    counts = {
        role: n
        for role, n in in_order(recipes_in(fixed or rules.deck(scene))[0]).items()
        if role != filler
    }
    return control(
        "recipe",
        run="deck",
        check="deck check",
        groups=groups,
        decks=[counts],
        note=enough_for(scene.rules.fewest)
        if fixed
        else _("The standard deck grows with the table. Tap to build your own."),
        reset=fixed and button(_("Back to the standard deck"), f"deck {STANDARD}"),
    )


def enough_for(fewest: object) -> Block:
    return _("For {count} players or more. Citizens fill the other seats.", count=fewest)
