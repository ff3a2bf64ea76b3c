"""Words for what computer players have to say. Nothing here can see a role."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from random import Random

from mafia_irc.computer.names import MARK
from mafia_irc.computer.speech.remarks import Remark, Speech
from mafia_irc.computer.speech.repertoire import LINES, VOICES
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.vocabulary import ROLE


def familiar_names(names: Sequence[str]) -> list[str]:
    """`Ada` for `Ada[bot]`, unless someone else is called that."""
    taken = {name.casefold() for name in names}
    shorter = (name.removesuffix(MARK) for name in names)
    return [name if s.casefold() in taken else s for name, s in zip(names, shorter, strict=True)]


class Phrasebook:
    """Gives each seat a voice, and uses up a voice's wordings before it repeats one."""

    def __init__(self, seats: Sequence[int], rng: Random) -> None:
        order = rng.sample(seats, len(seats))
        first = rng.randrange(VOICES)
        self._voices = {seat: (first + place) % VOICES for place, seat in enumerate(order)}
        self._rng = rng
        self._uses: Counter[str] = Counter()

    def in_private(self, rng: Random) -> "Phrasebook":
        """The same voices, for talk that must leave no mark on the wording of the rest."""
        other = copy(self)
        other._rng, other._uses = rng, Counter()
        return other

    def word(self, seat: int, speech: Speech, public: State) -> Text:
        names = familiar_names(public.names)
        return sentences(*(self._sentence(seat, remark, names) for remark in speech))

    def _sentence(self, seat: int, remark: Remark, names: Sequence[str]) -> Text:
        wordings = LINES[remark.point][self._voices.get(seat, seat % VOICES) :: VOICES]
        english = min(wordings, key=lambda wording: (self._uses[wording], self._rng.random()))
        self._uses[english] += 1
        return _(
            english,
            who=None if remark.who is None else names[remark.who],
            other=None if remark.other is None else names[remark.other],
            role=remark.role and ROLE[remark.role],
        )
