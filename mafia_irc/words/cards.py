"""Roles and decks explained, all from the registry."""

from collections.abc import Collection, Sequence

from mafia_irc.game.decks import split_limit
from mafia_irc.game.roles import ROLES, in_order
from mafia_irc.game.rules import Recipe
from mafia_irc.game.spec import Ability, Goal, RoleSpec, When
from mafia_irc.game.state import State
from mafia_irc.game.teams import TEAMS
from mafia_irc.game.terms import ATTACK, Side
from mafia_irc.translatable import N_
from mafia_irc.words import powers
from mafia_irc.words.catalogue import Text, _, join, lines, listing, sentences
from mafia_irc.words.news import News
from mafia_irc.words.vocabulary import A_ROLE, ROLE, aside

SIDE = {side: _(team.name) for side, team in TEAMS.items()}
GROUP_NAMES = {
    "any": N_("any"),
    "any town": N_("any town"),
    "any mafia": N_("any mafia"),
    "any own": N_("any own"),
    "any investigative": N_("any investigative"),
    "any protective": N_("any protective"),
    "any killing": N_("any killing"),
    "any support": N_("any support"),
}
_PARITY = {"odd-night": N_("odd-night {role}"), "even-night": N_("even-night {role}")}


# Roles


def goal(role: str) -> Text:
    return _(ROLES[role].goal.value or ROLES[role].team.goal)


def identity(view: State, seat: int) -> Text:
    role, partners = view.roles[seat], view.partners(seat)
    names = listing(
        aside(view.names[s], None if view.roles[s] == role else ROLE[view.roles[s]])
        for s in partners
    )
    company = _(ROLES[role].team.company or N_("With the same role: {names}."), names=names)
    return sentences(_("You are {role}.", role=A_ROLE[role]), company if partners else None)


def card(view: State, seat: int) -> Text:
    """What their role does, with any limit that the deck put on it."""
    limit = view.limits.get(seat, "")
    said = {
        "": None,
        When.ODD_NIGHT.value: _("In this game, your power works only on odd nights."),
        When.EVEN_NIGHT.value: _("In this game, your power works only on even nights."),
        "1-shot": _("But in this game you can use your power only once."),
    }.get(limit, _("But in this game you can use your power {count} times.", count=limit[:1]))
    return sentences(_(ROLES[view.roles[seat]].card), said)


def aim(view: State, seat: int) -> Text:
    """Their goal, and who else stands in its way."""
    spec = ROLES[view.roles[seat]]
    return sentences(goal(spec.id), *_rivals(spec, view))


def role_card(view: State, seat: int) -> Text:
    spec, standing = ROLES[view.roles[seat]], powers.standing(view, seat)
    return lines(
        sentences(identity(view, seat), card(view, seat), aim(view, seat)),
        sentences(*standing) if standing else None,
        _what_to_type(spec),
    )


def with_key(card: News, key: str | None) -> News:
    way_back = _("If you are cut off, reconnect under any name and type: !rejoin {key}", key=key)
    return News(lines(card.text, key and way_back), card.event and {**card.event, "key": key})


def _rivals(spec: RoleSpec, view: State) -> list[Text]:
    if spec.goal is not Goal.TEAM:
        return []
    others = [ROLES[role] for role in view.roles_in_play]
    killers = [A_ROLE[other.id] for other in others if other.goal is Goal.OUTLAST]
    if killers and not view.deck:
        killers = [_("a lone killer")]
    if spec.side is not Side.CULT and any(other.side is Side.CULT for other in others):
        killers.append(_("one of the cult"))
    first = [_("But not while {role} lives.", role=rival) for rival in killers[:1]]
    return first + [_("Nor while {role} lives.", role=rival) for rival in killers[1:]]


def _how_to_use(ability: Ability) -> Text:
    usage = powers.usage(ability)
    if ability.id == ATTACK:
        return _("At night, type {usage} for the mafia's attack.", usage=usage)
    if ability.when is When.DAY:
        return _("By day, type {usage} to use your power.", usage=usage)
    if ability.id not in ROLES:
        return _("Or type {usage} instead.", usage=usage)
    return _("At night, type {usage} to use your power.", usage=usage)


def _what_to_type(spec: RoleSpec) -> Text | None:
    parts = list(map(_how_to_use, spec.all_abilities))
    if channel := spec.team.channel:
        parts.append(_("At night you can plot in {channel}, with !m TEXT.", channel=channel))
    return sentences(*parts) if parts else None


def true_power(view: State, seat: int) -> Text:
    """For a player who has asked for a power that their role does not have."""
    how = _what_to_type(ROLES[view.roles[seat]])
    return sentences(_("That is not your power."), card(view, seat), how)


def explanation(role: str) -> Text:
    """All that its player would be told."""
    return sentences(summary(role), goal(role), _what_to_type(ROLES[role]))


def summary(role: str, count: int = 1) -> Text:
    spec = ROLES[role]
    name = ROLE[role] if count == 1 else _("{role} x{count}", role=ROLE[role], count=count)
    return join(": ", [aside(name, SIDE[spec.side]), _(spec.card)])


def catalogue_of_roles() -> list[dict[str, str]]:
    """For the browser client, in English: it translates by the catalogue."""
    fields = ("id", "side", "name", "card", "icon")
    return [{name: getattr(spec, name) for name in fields} for spec in ROLES.values()]


# Decks


def slot_name(slot: str) -> Text:
    """As it would be typed."""
    return join("/", map(_card_name, slot.split("/")))


def _card_name(card: str) -> Text:
    limit, role = split_limit(card)
    if card in GROUP_NAMES:
        return _(GROUP_NAMES[card])
    if limit in _PARITY:
        return _(_PARITY[limit], role=ROLE[role])
    return _("{count}-shot {role}", count=limit[0], role=ROLE[role]) if limit else ROLE[role]


def slots_of(recipe: Recipe) -> dict[str, int]:
    """Those that it holds: the plain roles in order, and then the rest."""
    return in_order(recipe) | {slot: count for slot, count in recipe.items() if count}


def deck_list(*recipes: Recipe) -> Text:
    def one(recipe: Recipe) -> Text:
        slots = slots_of(recipe).items()
        return listing(_("{role} x{count}", role=slot_name(slot), count=n) for slot, n in slots)

    return join(" | ", map(one, recipes))


def is_plain(recipes: Sequence[Recipe]) -> bool:
    """One recipe, of roles alone."""
    return len(recipes) == 1 and all(slot in ROLES for slot in recipes[0])


def deck_text(view: State) -> Text:
    """What everyone knows of this game's deck."""
    recipes = view.rules.recipes(len(view.names))
    if not view.deck:
        return _("The deck is hidden. It was drawn from: {recipe}.", recipe=deck_list(*recipes))
    held = _("In the deck: {roles}.", roles=deck_list(view.deck))
    drawn = _("It was drawn from: {recipe}.", recipe=deck_list(*recipes))
    return held if is_plain(recipes) else sentences(held, drawn)


def could_be(lead: Text, roles: Collection[str]) -> Text:
    """For a deck whose roles are not known, and may be too many to explain at once."""
    names = listing(name for role, name in ROLE.items() if role in roles)
    return lines(
        lead, _("It could hold any of these. Type !roles ROLE for more: {roles}.", roles=names)
    )
