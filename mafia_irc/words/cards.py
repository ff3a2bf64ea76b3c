"""Roles and decks explained, all from the registry."""

from collections.abc import Collection, Mapping

from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import in_order
from mafia_irc.game.spec import MAFIA_ATTACK, Goal, RoleSpec, Side
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import N_, Text, _, join, lines, listing, sentences
from mafia_irc.words.powers import WORDING, usage
from mafia_irc.words.vocabulary import A_ROLE, ROLE, aside, names_of

SIDE = {Side.TOWN: _("town"), Side.MAFIA: _("mafia side"), Side.OWN: _("on their own")}
_GOALS: Mapping[Goal | Side, str] = {
    Side.TOWN: N_("You win with the town: find the mafia, and vote them out."),
    Side.MAFIA: N_("You win when the mafia are as many as everyone else."),
    Goal.BE_EXECUTED: N_("You win by being executed."),
    Goal.SURVIVE: N_("You win by being alive at the end."),
    Goal.OUTLAST: N_("You win alone, when at most one other player lives."),
}


def _goal(spec: RoleSpec) -> str:
    return _GOALS[spec.side if spec.goal is Goal.SIDE else spec.goal]


def identity(view: State, seat: int) -> Text:
    role, partners = view.roles[seat], view.partners(seat)
    names = listing(
        aside(name, None if view.roles[partner] == role else ROLE[view.roles[partner]])
        for partner, name in zip(partners, names_of(view, partners), strict=True)
    )
    company = (
        _("With you in the mafia: {names}.", names=names)
        if view.is_mafia(seat)
        else _("With the same role: {names}.", names=names)
    )
    return sentences(_("You are {role}.", role=A_ROLE[role]), company if partners else None)


def role_card(view: State, seat: int, key: str | None) -> Text:
    spec = ROLES[view.roles[seat]]
    way_back = _("If you are cut off, reconnect under any name and type: !rejoin {key}", key=key)
    return lines(
        sentences(identity(view, seat), _(spec.card), _(_goal(spec)), *_rivals(spec, view.deck)),
        _what_to_type(spec),
        way_back if key else None,
    )


def _rivals(spec: RoleSpec, deck: Collection[str]) -> list[Text]:
    return [
        _("But not while {role} lives.", role=A_ROLE[role])
        for role in deck
        if ROLES[role].goal is Goal.OUTLAST and spec.goal is Goal.SIDE
    ]


def _what_to_type(spec: RoleSpec) -> Text | None:
    own = None
    if spec.power:
        own = _("At night, type {usage} to use your power.", usage=usage(spec.power))
    if spec.side is not Side.MAFIA:
        return own
    attack = _("At night, type {usage} for the mafia's attack.", usage=usage(MAFIA_ATTACK))
    return sentences(attack, own, _("Plot in secret with !m TEXT, which goes to #mafia."))


def true_power(role: str) -> Text:
    """For its player, who has asked for a power that it does not have."""
    spec = ROLES[role]
    return sentences(_("That is not your power."), _(spec.card), _what_to_type(spec))


def explanation(role: str) -> Text:
    """All that its player would be told."""
    spec = ROLES[role]
    return sentences(summary(role), _(_goal(spec)), _what_to_type(spec))


def summary(role: str, count: int = 1) -> Text:
    spec = ROLES[role]
    name = ROLE[role] if count == 1 else _("{role} x{count}", role=ROLE[role], count=count)
    return join(": ", [aside(name, SIDE[spec.side]), _(spec.card)])


def deck_list(deck: Mapping[str, int]) -> Text:
    return listing(
        _("{role} x{count}", role=ROLE[role], count=count) for role, count in in_order(deck).items()
    )


def catalogue_of_roles() -> list[dict[str, str | None]]:
    """For the browser client, in English: it translates by the catalogue."""

    def entry(spec: RoleSpec) -> dict[str, str | None]:
        words = spec.power and WORDING[spec.power.effect]
        return {
            **{key: getattr(spec, key) for key in ("id", "side", "name", "a_name", "card", "icon")},
            "goal": _goal(spec),
            "effect": spec.power and spec.power.effect,
            **{key: words and getattr(words, key) for key in ("verb", "ask", "deed")},
        }

    return list(map(entry, ROLES.values()))
