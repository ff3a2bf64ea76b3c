"""Names for computer players: marked, free on the server, and each with its own first letter."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count
from random import Random

from mafia_irc.people.names import appearance, fold_name
from mafia_irc.words.catalogue import _

# A catalogue gives its own language's: with at least 16 first letters, and no everyday word.
NAMES = _(
    "Ada Arlo Anya Bram Bea Boris Cleo Cyrus Cora Dov Dara Dmitri Esme Ezra Elsa Finn Freya Felix "
    "Gia Gus Greta Hugo Hana Hank Iris Ivo Ines Juno Jude Jonas Kai Kira Kofi Lola Leo Lena Milo "
    "Mira Mona Nell Nico Nadia Otto Olga Omar Pia Pablo Priya Quinn Remy Rita Rufus Suki Sven Sana "
    "Theo Tess Tariq Uma Ugo Vera Vito Wren Wanda Xena Yuri Yara Zoe Zane"
)
# Whom "he" and "she" can stand for. The other names could be either.
MEN = frozenset(
    [
        "Arlo",
        "Bram",
        "Boris",
        "Cyrus",
        "Dov",
        "Dmitri",
        "Ezra",
        "Finn",
        "Felix",
        "Gus",
        "Hugo",
        "Hank",
        "Ivo",
        "Jonas",
        "Kofi",
        "Leo",
        "Milo",
        "Nico",
        "Otto",
        "Omar",
        "Pablo",
        "Rufus",
        "Sven",
        "Theo",
        "Tariq",
        "Ugo",
        "Vito",
        "Zane",
    ]
)
WOMEN = frozenset(
    [
        "Ada",
        "Anya",
        "Bea",
        "Cleo",
        "Cora",
        "Esme",
        "Elsa",
        "Freya",
        "Gia",
        "Greta",
        "Hana",
        "Iris",
        "Ines",
        "Kira",
        "Lola",
        "Lena",
        "Mira",
        "Mona",
        "Nell",
        "Nadia",
        "Olga",
        "Pia",
        "Priya",
        "Rita",
        "Suki",
        "Sana",
        "Tess",
        "Uma",
        "Vera",
        "Wanda",
        "Xena",
        "Yara",
        "Zoe",
    ]
)
# One follows the name on a server so busy that the name alone is taken.
SURNAMES = _(
    "Abe Bell Cho Cruz Diaz Dunn Falk Fox Gray Hart Holt Ito Kerr Khan Lund Lowe Moss Mori Nash "
    "Novak Ortiz Page Park Rao Reed Ross Shaw Silva Tan Vega Webb Wolf"
)

MARK = "[bot]"  # ends a computer player's name
_LIKE_THE_MARK = re.compile(r"[\[{](?:b[o0]t|봇)[\]}]")
_GIVEN = re.compile("[A-Z][a-z]+|[가-힣]{2}|")


def free_name(
    rng: Random, at_table: Collection[str], is_taken: Callable[[str], bool], language: str
) -> str:
    names, initials = NAMES.render(language).split(), {nick[0].upper() for nick in at_table}
    names = [name for name in names if name[0] not in initials] or names

    def nicks() -> Iterator[str]:
        for parts in count():
            for name in rng.sample(names, len(names)):
                yield "".join([name, *rng.choices(surnames, k=parts), MARK])

    surnames = SURNAMES.render(language).split()
    return next(nick for nick in nicks() if not is_taken(nick))


def given_name(nick: str) -> str:
    """What a computer player is called for short, such as Ada for `AdaBell[bot]`."""
    given = _GIVEN.match(nick) if nick.endswith(MARK) else None
    return (given and given[0]) or nick.removesuffix(MARK)


def passes_for_a_computer(nick: str) -> bool:
    return any(map(_LIKE_THE_MARK.search, (fold_name(nick), appearance(nick))))
