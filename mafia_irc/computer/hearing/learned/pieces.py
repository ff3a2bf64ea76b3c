"""A line cut into the numbered pieces of words that the network reads."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from mafia_irc.computer.hearing.learned.line import Clause, Line
from mafia_irc.computer.hearing.marks import SEAT
from mafia_irc.computer.hearing.roles import claimed_role, rare_roles_as
from mafia_irc.computer.hearing.topics import Deed, Topic

PIECES_HEARD = 64  # a longer line loses the middle of its clauses
LONGEST_PIECE = 16
WORD_START = "▁"

# Pieces of the program's own. Names are told apart by their order, and rare roles by their side.
START, END, UNKNOWN, LAUGH = "<s>", "</s>", "<unk>", "☺"
NAMES = "ⅰⅱⅲⅳⅴⅵ"
ENEMY, ROLE = "©", "®"
# What the patterns find in a clause follows its words.
CUES = tuple(f"<{kind}>" for kind in (*Topic, *Deed, "claim", "accuses", "defends"))
OWN = (START, END, UNKNOWN, LAUGH, *NAMES, ENEMY, ROLE, *CUES)

_MARK = f"[{LAUGH}{ENEMY}{ROLE}]|{SEAT}"
_RUN = re.compile(r"(\D)\1{2,}")


class Cut(NamedTuple):
    pieces: list[int]
    names: Mapping[str, list[int]]  # the places of each
    ends: list[int]  # the place where each clause ends


class Pieces:
    def __init__(self, scores: Mapping[str, float]) -> None:
        """A piece's score is the logarithm of how common it is."""
        self._scores = scores
        self._numbers = {piece: number for number, piece in enumerate(scores)}

    def cut(self, line: Line) -> Cut:
        pieces, share = [START, *[LAUGH] * line.laughs], PIECES_HEARD // len(line.clauses)
        clauses = [self._of_words(clause.text) + _cues(clause) for clause in line.clauses]
        for clause in clauses:
            if sum(map(len, clauses)) > PIECES_HEARD and len(clause) > share:
                del clause[share // 2 : -share // 2]
            pieces += [*clause, END]

        def places(piece: str) -> list[int]:
            return [place for place, one in enumerate(pieces) if one == piece]

        order = dict(zip(line.names, NAMES, strict=False))
        known = (order.get(one, NAMES[-1]) if one in line.names else one for one in pieces)
        numbers = [self._numbers.get(piece, self._numbers[UNKNOWN]) for piece in known]
        return Cut(
            numbers, {name: places(name) for name in line.names if name in pieces}, places(END)
        )

    def _of_words(self, text: str) -> list[str]:
        pieces = []
        for word in rare_roles_as(_RUN.sub(r"\1\1", text), ENEMY, ROLE).split():
            for part in re.split(f"({_MARK})", WORD_START + word):
                if re.fullmatch(_MARK, part):
                    pieces.append(part)
                elif part != WORD_START:
                    pieces += self._likeliest(unicodedata.normalize("NFKC", part))
        return pieces

    def _likeliest(self, word: str) -> list[str]:
        """Of all the ways to cut it. The network knows jamo only in their NFKC forms."""
        best: list[tuple[float, list[str]]] = [(0, [])]
        for end in range(1, len(word) + 1):
            ways = [
                (best[start][0] + self._scores[piece], [*best[start][1], piece])
                for start in range(max(0, end - LONGEST_PIECE), end)
                if (piece := word[start:end]) in self._scores and piece[0] != "<"
            ]
            best.append(max(ways, default=(best[-1][0], [*best[-1][1], UNKNOWN])))
        return best[-1][1]


def _cues(clause: Clause) -> list[str]:
    found = [str(one.kind) for one in (clause.topic, clause.argument) if one]
    found += sorted({"accuses" if stand.accuses else "defends" for stand in clause.stands})
    return [f"<{cue}>" for cue in found + ["claim"] * bool(claimed_role(clause.text))]
