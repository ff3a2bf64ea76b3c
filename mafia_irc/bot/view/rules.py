"""The rules and the deck, for anyone to read."""

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    box,
    colour,
    control,
    emblem,
    role_name,
    sheet,
    tabs,
)
from mafia_irc.bot.view.scene import Scene
from mafia_irc.game.roles import in_order
from mafia_irc.words import reports
from mafia_irc.words.catalogue import Text, _

_TITLES = {
    "classic": _("Classic"),
    "trial": _("Trial"),
    "party": _("Party"),
    "intrigue": _("Intrigue"),
}


def title(rule_set: str) -> Text | str:
    """A host's own set has only the name that they gave it."""
    return _TITLES.get(rule_set, rule_set)


def deck(scene: Scene) -> dict[str, int]:
    """Between games, what would be dealt to those who are seated, or to the fewest who can play."""
    rules = scene.rules
    if scene.game:
        return in_order(scene.game.deck)
    return in_order(rules.recipes(rules.nearest_size(len(scene.sitters)))[0])


def possible_roles(scene: Scene) -> list[str]:
    return list(deck(scene))


def deck_in_brief(scene: Scene) -> Block:
    chips = (
        box(f"li.chip.{colour(role)}", emblem(role), role_name(role), count > 1 and f" ×{count}")
        for role, count in deck(scene).items()
    )
    return box("ul.deck", *chips)


def deck_in_full(scene: Scene) -> Block:
    return control("roles", counts=deck(scene))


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
