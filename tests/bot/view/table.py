"""A game with a chosen deal, at which everyone has the page."""

from collections import Counter

from mafia_irc.game import keys
from mafia_irc.game.rule_sets import BUILT_IN
from tests.bot.harness import Club
from tests.bot.view.page import Page

NICKS = ("ann", "bo", "cy", "di", "ed", *(f"guest{number}" for number in range(11)))


def deal(folder, roles, base="classic", **rules):
    """`roles` are dealt to ann, bo, cy and so on, whose pages are returned."""
    cards = [card.replace("_", " ") for card in roles.split()]
    values = {"deck": dict(Counter(cards)), "seats": len(cards), **rules}
    club = Club(folder, rule_set=keys.lay(BUILT_IN[base], values))
    pages = [Page(club, nick) for nick in NICKS[: len(cards)]]
    club.begin([page.guest for page in pages], cards)
    return pages


def everyone(pages, command):
    for page in pages:
        page.run(command)
