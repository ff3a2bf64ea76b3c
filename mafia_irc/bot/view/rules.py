"""The rules and the deck, for anyone to read."""

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Title,
    box,
    colour,
    control,
    emblem,
    sheet,
    tabs,
)
from mafia_irc.bot.view.scene import Scene
from mafia_irc.game import decks
from mafia_irc.game.roles import ROLES, in_order
from mafia_irc.game.rules import Recipe
from mafia_irc.words import cards, reports
from mafia_irc.words.catalogue import Text, _

_TITLES = {
    "classic": _("Classic"),
    "trial": _("Trial"),
    "party": _("Party"),
    "intrigue": _("Intrigue"),
    "chaos": _("Chaos"),
    "forum": _("Forum"),
    "parlour": _("Parlour"),
}


def title(rule_set: str) -> Text | str:
    """A host's own set has only the name that they gave it."""
    return _TITLES.get(rule_set, rule_set)


def recipes(scene: Scene) -> list[dict[str, int]]:
    """Those of which one is dealt. Between games: to those seated, or the fewest who can play."""
    rules, game = scene.rules, scene.game
    if game and game.deck:
        return [in_order(game.deck)]
    players = len(game.names) if game else rules.nearest_size(len(scene.sitters))
    return [cards.slots_of(recipe) for recipe in rules.recipes(players)]


def possible_roles(scene: Scene) -> list[str]:
    if scene.game:
        return [*scene.game.roles_in_play]
    return [*in_order(dict.fromkeys(decks.drawable(recipes(scene)), 1))]


def slot_label(slot: str) -> Block:
    return Title(cards.slot_name(slot))


def _chips(recipe: Recipe) -> Block:
    def chip(slot: str, count: int) -> Block:
        role, times = decks.split_limit(slot)[1], count > 1 and f" ×{count}"
        if role not in ROLES:
            return box("li.chip", control("icon", name="secret"), slot_label(slot), times)
        return box(f"li.chip.{colour(role)}", emblem(role), slot_label(slot), times)

    return box("ul.deck", *(chip(slot, count) for slot, count in recipe.items()))


def deck_in_brief(scene: Scene) -> Block:
    first, *others = recipes(scene)
    if not others:
        return _chips(first)
    return box("ul.deck", box("li.chip", _("One of {count} decks", count=len(others) + 1)))


def deck_in_full(scene: Scene) -> Block:
    dealt, roles = recipes(scene), dict.fromkeys(possible_roles(scene), 1)
    if cards.is_plain(dealt):
        return control("roles", counts={**roles, **dealt[0]})
    lead = _("One of these is dealt:") if len(dealt) > 1 else _("The deck is drawn from this:")
    could_be = box("h3", _("It could hold these roles"))
    return box(
        "div.stack", box("p", lead), *map(_chips, dealt), could_be, control("roles", counts=roles)
    )


def how_to_play(scene: Scene) -> Control:
    overview = [
        box("h3", _("Rules"), ": ", title(scene.rules.name)),
        box(
            "p",
            _(
                "A few of you are secretly mafia, and kill by night. By day, everyone votes on "
                "whom to execute. The town wins when no mafia are left."
            ),
        ),
        box("p.prose", reports.rules_in_words(scene.rules)),
    ]
    pages = tabs(
        (_("A round"), overview),
        (_("Deck"), [deck_in_full(scene)]),
        (_("All roles"), [control("roles")]),
    )
    return sheet(_("How to play"), pages, tall=True)
