"""How computer players converse: the answers that they give, what they repeat, and what they leak.

Everything is read from the lines that the real players say at a simulated table.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import log
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from bench.computers.table import SimulatedTable, shuffled
from mafia_irc.computer.hearing.themes import CHAT
from mafia_irc.computer.speech.phrasebook import familiar_names, sentences_in
from mafia_irc.computer.speech.remarks import AGAINST, CHOICES, SHRUGS, Point
from mafia_irc.computer.speech.repertoire import POINT_OF, THEMED
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.rules import Rules
from mafia_irc.game.terms import Phase, Side
from mafia_irc.words.catalogue import LANGUAGES, Text

QUESTIONS = Path(__file__).parent / "questions"
NAMES = {
    "en": ["Sam", "Cleo", "Pia", "Finn", "Juno", "Lola", "Nell", "Otto"],
    "ko": ["민수", "가온", "나래", "다솜", "라온", "마루", "은별", "초롱"],
}
PERSON, ASKED, SPOKEN_OF = 0, 1, 2


def _points(names: str) -> set[Point]:
    return {Point[name] for name in names.split()}


_STANDS = "SUSPECT CONVINCED STILL RECONSIDER "
_CHAT = "HELLO FINE WELCOME NO_HARM LAUGH LUCK BOT FLATTERED STUNG WAIT SYMPATHY NOT_NOW"
_CHAT += " PLEASED"
TURNS = _points("RECONSIDER RELENT")
FITTING = {
    "role": _points("I_AM NOT_TELLING NOT_MAFIA"),
    "night": _points("NIGHT_SECRET SLEPT HELD_BACK REPORT") | CHOICES,
    "vote": _points("I_VOTE NOT_THEM RECONSIDER"),
    "suspect": _points(_STANDS),
    "reasons": _points("NOT_THEM BACK_THEN THATS_ALL LISTENING NO_CASE SURE NOT_SURE")
    | _points("DOUBTED_THE_CLAIM DESPITE_THE_CLAIM THIN")
    | {point for point in Point if Point.EXPOSED.value <= point.value <= Point.HUNCH.value},
    "opinion": _points(_STANDS + "NO_READ WARY SEEMS_FINE REAL_ONE"),
    "trusted": _points("SEEMS_FINE TRUST_NOBODY"),
    "count": _points("ENEMIES_LEFT ENEMIES_AT_MOST ALIVE"),
    "dead": _points("KILLED NONE_KILLED EXECUTED NONE_EXECUTED DEAD NONE_DEAD"),
    "ballots": _points(
        "VOTED_FOR VOTED_FOR_ME I_VOTED DID_NOT_VOTE I_DID_NOT_VOTE VOTERS NO_VOTERS TALLY"
        " BACKERS NO_BACKERS ALL_SPLIT ONTO_ME NOT_ONTO_ME"
    ),
    "claims": _points("CLAIMED SHOWN NOT_CLAIMED ROLE_UNCLAIMED NO_CLAIMS I_AM I_NEVER_CLAIMED"),
    "rules": _points("DECK IN_THE_DECK NOT_IN_THE_DECK CARD HOW_TO_VOTE HOW_TO_PLAY DAY TIME")
    | {Point.THE_RULE},
    "plan": {point for point in Point if point.name.startswith("ADVISE")} | {Point.NOT_IN_ADVANCE},
    "request": _points(
        "WILL_VOTE WONT_VOTE OTHER_FIRST RECONSIDER WILL_SPARE WONT_SPARE MIGHT_GUARD MIGHT_CHECK"
        " WILL_SKIP WILL_CONSIDER NOT_MY_JOB"
    ),
    "argument": _points("THAT_IS_SO NOT_SO TRUE_BUT GRANT REBUT EXCUSE"),
    "claim": _points("BELIEVE DOUBT TWO_CLAIMS SO_SAY_ALL TOOK_MY_ROLE"),
    "retraction": _points("TAKEN_BACK OWNED_UP"),
    "accusation": _points(
        "DENY HOW_IT_LOOKS RETORT AGREE DISAGREE AS_I_SAID OTHER_FIRST SEE_THE_POINT GRANT REBUT"
        " EXCUSE"
    ),
    "plea": _points("REASSURE UNMOVED GRANT REBUT"),
    "small talk": _points(_CHAT),
    "nonsense": SHRUGS,
}
"""For each label, the points with which a fitting answer can open."""
_CHATTY = {wording for theme in CHAT for wording in THEMED[theme][Point.GRANT]}


class Said(NamedTuple):
    time: float
    day: int
    seat: int
    text: Text
    wait: float  # since the last line, or since the phase began

    @property
    def wordings(self) -> list[str]:
        return [part.english for part in self.text.parts if part]

    @property
    def points(self) -> list[Point]:
        return [POINT_OF[wording] for wording in self.wordings]

    @property
    def about(self) -> str | None:
        """None where it just says "you"."""
        return next(part for part in self.text.parts if part).values.get("who")


class TalkTable(SimulatedTable):
    """One person, in the first seat."""

    def __init__(self, roles: Sequence[str], rules: Rules, seed: str, language: str = "en") -> None:
        self.said: list[Said] = []
        self.vote_times: list[tuple[int, float]] = []
        self.unspoken_turns = 0  # votes against the voter's last word
        self._words: dict[tuple[int, int], str] = {}
        self._last = self._began = 0.0
        super().__init__(roles, rules, seed, [PERSON], names=NAMES[language])

    def speak(self, seat: int, text: Text) -> None:
        now = self.clock.seconds()
        self.said.append(Said(now, self.state.day, seat, text, now - self._last))
        self._last = now
        for part in filter(None, text.parts):
            if POINT_OF[part.english] in AGAINST and "who" in part.values:
                self._words[self.state.day, seat] = part.values["who"]

    def notice(self, event: e.Event) -> None:
        if isinstance(event, e.PhaseBegan):
            self._last = self._began = self.clock.seconds()
        elif isinstance(event, e.Voted):
            self.vote_times.append((event.voter, self.clock.seconds() - self._began))
            self._compare(event)

    def _compare(self, vote: e.Voted) -> None:
        names, voter = familiar_names(self.state.names), (self.state.day, vote.voter)
        word, living = self._words.get(voter), [names[seat] for seat in self.state.alive]
        if vote.target is not None and word in living and word != names[vote.target]:
            self.unspoken_turns += 1
            self._words[voter] = names[vote.target]

    def lines_of(self, seat: int) -> list[Said]:
        return [said for said in self.said if said.seat == seat]

    def wait(self, seconds: float) -> None:
        over = self.clock.callLater(seconds, lambda: None)
        while over.active():
            self.step()

    def say(self, line: str) -> list[Said]:
        """The person's line, and the answers to it."""
        before, self._last = len(self.said), self.clock.seconds()
        self.computer_players.overhear(PERSON, line)
        self.wait(8)
        return self.said[before:]


# Answers


def labelled(part: str) -> Iterator[tuple[str, str, str]]:
    """Each line's language, label and text."""
    text = (QUESTIONS / f"{part}.txt").read_text(encoding="utf-8")
    for label, lines in re.findall(r"^\[(.+)\]\n([^[]*)", text, re.MULTILINE):
        for line in filter(None, lines.splitlines()):
            yield "ko" if re.search("[가-힣ㄱ-ㅣ]", line) else "en", label, line


def second_day(language: str, seed: str) -> TalkTable:
    """Just after its round of talk, with everyone whom the labelled lines name still alive."""
    while True:
        seed += "'"
        table = TalkTable(shuffled(CLASSIC, 8, seed), CLASSIC, seed, language)
        while table.state.day < 2 and not table.state.winner:
            table.step()
        if not table.state.winner and {0, 1, 2, 3} <= set(table.state.alive):
            table.wait(45)
            return table


def judge(language: str, label: str, line: str) -> str:
    """Is the answer to this line "right", "wrong", or "none": silence, or a shrug?"""
    names, table = NAMES[language], second_day(language, line)
    answers = table.say(line)
    if names[ASKED].casefold() in line.casefold():
        answers = [said for said in answers if said.seat == ASKED]
    subject = names[SPOKEN_OF if names[SPOKEN_OF].casefold() in line.casefold() else PERSON]
    for said in answers:
        if said.wordings[0] in _CHATTY:
            return "right" if label in ("small talk", "nonsense") else "wrong"
        # A reason may follow the name that it is about, and a yes or no an answer to their reason.
        is_second = label == "reasons" or said.points[0] in (Point.GRANT, Point.REBUT)
        opening = said.points[: 1 + is_second]
        if FITTING[label] & {*opening} and (
            label != "opinion" or (said.about or names[PERSON]) == subject
        ):
            return "right"
    if any(said.points[0] not in SHRUGS for said in answers):
        return "wrong"
    return "right" if label == "nonsense" else "none"


# Whole games


def played(rules: Rules, seed: str, talks: bool, language: str = "en") -> TalkTable:
    """The person votes at random, and if they talk, says six of the lines for tuning each day."""
    rng, table = Random(seed), TalkTable(shuffled(rules, 7, seed), rules, seed, language)
    lines = [line for tongue, _label, line in labelled("tuning") if tongue == language]
    left: defaultdict[int, int] = defaultdict(lambda: 6 * talks)
    while not (state := table.state).winner:
        others = [seat for seat in state.alive if seat != PERSON]
        if state.may_speak(PERSON) and left[state.day] and len(others) > 1:
            left[state.day] -= 1
            names = NAMES[language]
            cast = dict(zip(names[1:3], (names[s] for s in rng.sample(others, 2)), strict=True))
            table.say(re.sub("|".join(cast), lambda name, to=cast: to[name[0]], rng.choice(lines)))
        elif state.is_voting and PERSON in state.undecided and state.phase is not Phase.VERDICT:
            table.play(m.Vote(PERSON, rng.choice(others)))
        else:
            table.step()
    return table


def repeats(table: TalkTable) -> int:
    """The sentences that had been said before that day, in either language."""
    uses = Counter(
        (said.day, language, sentence)
        for said in table.said
        for language in LANGUAGES
        for sentence in sentences_in(said.text.render(language))
    )
    return uses.total() - len(uses)


# Tells. A clue is a setting, and what the seat did in it.

Clues = Iterator[tuple[object, object]]


def _wording(table: TalkTable, seat: int) -> Clues:
    for said in table.lines_of(seat):
        yield from zip(said.points, said.wordings, strict=True)


def _timing(table: TalkTable, seat: int) -> Clues:
    yield from ((said.points[0], min(20, round(2 * said.wait))) for said in table.lines_of(seat))
    yield from (("vote", round(time)) for voter, time in table.vote_times if voter == seat)


def _points_made(table: TalkTable, seat: int) -> Clues:
    yield from ((None, point) for said in table.lines_of(seat) for point in said.points)


def _points_of_the_unclaimed(table: TalkTable, seat: int) -> Clues:
    if all(claim.seat != seat for claim in table.state.claims):
        yield from _points_made(table, seat)


def _votes(table: TalkTable, seat: int) -> Clues:
    """A known tell, to show that the method finds one."""
    for ballot in table.state.ballots:
        if (target := ballot.votes.get(seat)) is not None:
            yield None, table.state.side_of(target)


TELLS = {
    "The wording of each point": _wording,
    "The timing of each line and vote": _timing,
    "The points made, by seats that claim no role": _points_of_the_unclaimed,
    "The points made, claims included": _points_made,
    "Its votes, if the others' sides were known": _votes,
}


def tell(tables: Sequence[TalkTable], name: str, *, is_control: bool = False) -> list[float]:
    """Naive Bayes learns from half of the games. In each of the rest, how often does it rank one
    of the mafia above one of the town?

    The settings alone sway it a little. A control shows how far: each deed is swapped for one that
    any seat did in that setting.
    """
    half = len(tables) // 2
    seen, settings, deeds, rng = Counter(), Counter(), defaultdict(list), Random(0)
    for table in tables:
        for setting, deed in chain.from_iterable(TELLS[name](table, s) for s in table.computers):
            deeds[setting].append(deed)

    def seats(table: TalkTable) -> Iterator[tuple[bool, list[tuple[object, object]]]]:
        for seat in table.computers:
            if clues := list(TELLS[name](table, seat)):
                swapped = [(setting, rng.choice(deeds[setting])) for setting, _deed in clues]
                yield table.state.side_of(seat) is Side.MAFIA, swapped if is_control else clues

    def odds(setting: object, deed: object) -> float:
        usual = (settings[True, setting] + 1) / (settings[False, setting] + 1)
        return (seen[True, setting, deed] / usual + 5) / (seen[False, setting, deed] + 5)

    for is_mafia, clues in chain.from_iterable(map(seats, tables[:half])):
        seen.update((is_mafia, *clue) for clue in clues)
        settings.update((is_mafia, setting) for setting, _deed in clues)
    wins = []
    for table in tables[half:]:
        scores: dict[bool, list[float]] = {True: [], False: []}
        for is_mafia, clues in seats(table):
            scores[is_mafia].append(mean(log(odds(*clue)) for clue in clues))
        if pairs := [(a > b) + (a == b) / 2 for a in scores[True] for b in scores[False]]:
            wins.append(mean(pairs))
    return wins
