"""Words for what computer players have to say. Nothing here can see a role."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from mafia_irc.computer.names import given_name
from mafia_irc.computer.speech.flow import in_one_breath
from mafia_irc.computer.speech.remarks import AGAINST, FOR, SHRUGS, Point, Remark, Speech
from mafia_irc.computer.speech.repertoire import (
    BLUNT,
    DIRECT,
    LINES,
    POINT_OF,
    SPEECH_LEVELS,
    THEMED,
    VOICES,
)
from mafia_irc.computer.speech.repertoire.small_talk import LINES as SMALL_TALK
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import LANGUAGES, Text, _, listing, sentences
from mafia_irc.words.vocabulary import A_ROLE, ROLE

_FIELD = re.compile(r"{(\w+)}")
_SENTENCE_END = re.compile(r"(?<=[.!?~])\s+")
_DIRECT = {wording for wordings in DIRECT.values() for wording in wordings}
# What will do for a point once a voice has no wording of it left.
NEXT_BEST = {
    **dict.fromkeys(AGAINST, (Point.SUSPECT, Point.I_VOTE)),
    **dict.fromkeys((Point.RECONSIDER, Point.WILL_VOTE), (Point.I_VOTE, Point.SUSPECT)),
    Point.I_AM: (Point.MY_ROLE,),
    Point.STILL_MY_ROLE: (Point.I_AM,),
    Point.DENY: (Point.NOT_MAFIA,),
    Point.WONT_VOTE: (Point.DISAGREE,),
    Point.DISAGREE: (Point.WONT_VOTE,),
}
# A partner must always be told which target stands, even in words that it has heard before.
_CONFIRMS = {Point.FOLLOW, Point.TONIGHT, Point.STILL_TONIGHT, Point.NEXT_NIGHT, Point.TOO_LATE}
_CONFIRMS |= {Point.PLAN_VOTE, Point.PLAN_SPARE, Point.YOU_CHOSE, Point.DO_YOU_MEAN}


def familiar_names(names: Sequence[str]) -> list[str]:
    """`Ada` for `Ada[bot]`, unless someone else is called that."""
    short = list(map(given_name, names))
    uses = Counter(name.casefold() for name in short)
    return [s if uses[s.casefold()] == 1 else name for name, s in zip(names, short, strict=True)]


def _in_a_row(seats: Sequence[int], names: Sequence[str], speaker: int) -> Text:
    listed: list[str | Text] = [names[seat] for seat in seats if seat != speaker]
    if speaker in seats:
        listed.append(_("me") if speaker % VOICES == BLUNT else _("myself"))
    if len(listed) < 2:
        return listing(listed)
    return _("{others} and {last}", others=listing(listed[:-1]), last=listed[-1])


def sentences_in(line: str) -> list[str]:
    return _SENTENCE_END.split(line)


class Phrasebook:
    """Gives each seat a voice. But to confirm a plan, no sentence is said twice in a day."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._uses: Counter[str] = Counter()
        self._day = 0
        self._made: set[tuple[int, Remark]] = set()  # today, each with its speaker
        self._said: set[str] = set()

    def note_said(self, lines: Iterable[str], public: State) -> None:
        if public.day != self._day:
            self._day, self._said, self._made = public.day, set(), set()
        self._said.update(*map(sentences_in, lines))

    def recall(self, text: Text, public: State, to: int | None) -> Speech:
        """The gist of a line that `word` once gave: each point, and whom and what it names."""
        self.note_said(map(text.render, LANGUAGES), public)
        seats = {name: seat for seat, name in enumerate(familiar_names(public.names))}
        remarks = []
        for part in getattr(text, "parts", ()):
            if point := POINT_OF.get(part.english):  # or a newer program words it otherwise
                who = seats.get(part.values.get("who"), to if part.english in _DIRECT else None)
                word = part.values.get("role") or part.values.get("a_role")
                role = next((r for r in ROLES if word in (ROLE[r], A_ROLE[r])), None)
                remarks.append(Remark(point, who, seats.get(part.values.get("other")), role))
        return tuple(remarks)

    def word(self, seat: int, speech: Speech, public: State, to: int | None = None) -> Text | None:
        """Without the remarks whose wordings are used up. `to` is a person that it is answering."""
        self.note_said((), public)
        names = familiar_names(public.names)
        is_late = bool(speech) and speech[0].point is Point.EARLIER
        speech = in_one_breath(speech[is_late:])
        parts: list[Text | None] = []
        for remark in speech:
            is_extra = any(parts) and remark.point not in AGAINST | FOR
            points = (remark.point, *(() if is_extra else NEXT_BEST.get(remark.point, ())))
            # With no way left to say it to them, it says it of them.
            hearers = (to,) if is_extra else (to, None)
            part = None
            for hearer, point in product(hearers, points):
                part = part or self._sentence(
                    seat, replace(remark, point=point), names, hearer, goes_on=any(parts)
                )
            if part is None and to is not None and remark.point in _CONFIRMS:
                part = self._sentence(seat, remark, names, to, may_repeat=True)
            parts.append(part)
        if not any(parts) and speech and to is not None and speech[0].point not in SHRUGS:
            parts = [self._sentence(seat, Remark(self._stopgap(seat, speech[0])), names, to)]
        self._made.update((seat, remark) for remark in speech)
        if is_late and any(parts):
            parts.insert(0, self._sentence(seat, Remark(Point.EARLIER), names, to))
        return sentences(*parts) if any(parts) else None

    def _stopgap(self, seat: int, remark: Remark) -> Point:
        if remark.point in SMALL_TALK or remark.point in (Point.THAT_IS_SO, Point.GLAD):
            return Point.NOD
        if (seat, remark) in self._made:
            return Point.ALREADY
        return Point.LIKEWISE if any(r == remark for _s, r in self._made) else Point.THATS_ALL

    def _sentence(
        self,
        seat: int,
        remark: Remark,
        names: Sequence[str],
        to: int | None,
        *,
        goes_on: bool = False,
        may_repeat: bool = False,
    ) -> Text | None:
        voice = seat % VOICES  # not drawn by lot, so that a restart keeps it
        is_direct = to is not None and remark.who == to and remark.point in DIRECT
        table = THEMED[remark.theme] if remark.theme else DIRECT if is_direct else LINES
        wordings = table[remark.point]
        values = {
            "who": None if remark.who is None else names[remark.who],
            "other": None if remark.other is None else names[remark.other],
            "role": remark.role and ROLE[remark.role],
            "a_role": remark.role and A_ROLE[remark.role],
            "names": _in_a_row(remark.seats, names, seat),
            "count": remark.count,
            "detail": remark.detail,
        }

        def preference(place: int) -> tuple[bool, bool, int, float]:
            wording = wordings[place]
            names_again = is_direct and goes_on and "{who}" in wording
            return names_again, place % VOICES != voice, self._uses[wording], self._rng.random()

        # It may borrow another voice's wording, but never one at another level of speech.
        level = SPEECH_LEVELS[voice]
        places = [p for p in range(len(wordings)) if SPEECH_LEVELS[p % VOICES] == level]
        for place in sorted(places, key=preference):
            english = wordings[place]
            fields = {field: values[field] for field in _FIELD.findall(english)}
            if None in fields.values():  # a remark that was read back has only what was said
                continue
            text = _(english, **fields)
            said = {part for language in LANGUAGES for part in sentences_in(text.render(language))}
            if may_repeat or self._said.isdisjoint(said):
                self._said |= said
                self._uses[english] += 1
                return text
        return None
