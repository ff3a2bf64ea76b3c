"""Whom a line speaks to and of, and what it holds for or against them."""

import re

from mafia_irc.computer.hearing.heard import Context
from mafia_irc.computer.hearing.learned.line import ME, THEM, YOU, Clause
from mafia_irc.computer.hearing.learned.reading import AGAINST, CALLED, FOR, Reading
from mafia_irc.computer.hearing.marks import SEAT, seats_in
from mafia_irc.computer.hearing.roles import findings, named_role
from mafia_irc.computer.hearing.topics import NEARLY_ALL, Argument, Deed, Topic

# Chances. A wrong stand costs more than a missed one, since the computers act on it.
FOR_A_STAND = 0.55
MORE_FOR_A_GUESS = 0.12  # at a pronoun's meaning, or at a second player
MORE_FOR_A_TURN = 0.25  # on a friend, or to a foe
BESIDE_THE_LIKELIEST = 0.75  # of its chance, for another who is called
TO_OVERRULE_A_PATTERN = 0.7
WORDS_IN_A_PLAIN_STAND = 7

_ASKS = re.compile(r"(?:^who\b|\b(?:what|how) do\b|\bwhy (?:are|did\w*)\b|누[구가]|왜|어디|뭐).*\?")


class People:
    def __init__(self, reading: Reading, context: Context) -> None:
        self._reading = reading
        self.findings = findings(reading.line.text)
        calls = reading.calls
        living_calls = {one: calls[one] for one in calls if seats_in(one)[0] not in context.dead}
        self._calls = living_calls or calls
        best = max(self._calls.values(), default=0)
        least = max(CALLED, BESIDE_THE_LIKELIEST * best)
        self.called = seats_in("".join(one for one in self._calls if self._calls[one] > least))
        self.others = [seat for seat in seats_in(reading.line.text) if seat not in self.called]
        self.living_others = [seat for seat in self.others if seat not in context.dead]
        living = self.living_others * (not reading.points_back or context.them is None)
        self._context = context._replace(
            you=next(iter(self.called), context.you), them=next(iter(living), context.them)
        )

    def seat(self, person: str) -> int | None:
        return self._context.seat(person)

    def likeliest_called(self, least: float = 0) -> list[int]:
        """Of the living, where the line is likely to be said to someone."""
        calls = self._calls
        ranked = sorted((one for one in calls if calls[one] >= least), key=lambda one: -calls[one])
        living = [seat for seat in seats_in("".join(ranked)) if seat not in self._context.dead]
        return self.called or living[:1]

    def subjects(self, least: float, way: str | None = None) -> list[int]:
        """The likeliest first, and the likelier for being one whom it is that `way` about."""
        chances, stands = dict(self._reading.subjects), self._reading.stands
        for one in chances if way else ():
            chances[one] = (chances[one] + stands[one][str(way)]) / 2
        last = self._reading.line.clauses[-1].topic
        if way == AGAINST and last and last.kind is Topic.VOTE_FOR and last.share > NEARLY_ALL:
            return [seat for one in last.people if (seat := self.seat(one)) is not None]
        main = self._reading.main
        own = [name for name in main.names if seats_in(name)[0] not in self.called]
        if self._reading.line.names and not own and THEM not in main.words:
            chances.pop(THEM)  # one who is not named is seldom meant where others are
        ranked = sorted(chances.keys() - {YOU}, key=lambda one: (-chances[one], one))
        seats = (self.seat(one) for one in ranked if chances[one] >= least)
        return [seat for seat in seats if seat is not None and seat not in self.called]

    def stands(self, way: str, least: float = FOR_A_STAND) -> list[int]:
        """Those whom it is `AGAINST` or `FOR`, the likeliest first."""
        if plain := self._plain_stands():
            return [seat for seat, accuses in plain.items() if accuses is (way == AGAINST)]
        each, facts = self._reading.stands, self._facts()
        chances = {one: each[one][way] for one in each if one != ME}
        best, seats = max(chances.values(), default=0), []
        unexpected = self._context.friends if way == AGAINST else [self._context.foe]
        # Of two who are about as likely, the first to be named is the one most meant.
        for one in sorted(chances, key=lambda one: chances[one] < best - MORE_FOR_A_GUESS):
            seat, chance = self.seat(one), chances[one]
            is_a_guess = one in (YOU, THEM) or chance < best
            more = MORE_FOR_A_GUESS * is_a_guess + MORE_FOR_A_TURN * (seat in unexpected)
            is_likely = chance >= least + more
            is_likely &= chance == max(each[one][AGAINST], each[one][FOR])
            is_likely &= seat not in self._context.dead and facts.get(seat, True) is not None
            if seat in self.findings and one not in (YOU, THEM):
                is_likely = facts[seat] is (way == AGAINST)
            if is_likely and seat is not None:
                seats.append(seat)
        return [*dict.fromkeys(seats)]

    def _facts(self) -> dict[int | None, bool | None]:
        """Whether each is said, with no hedge, to be an enemy. None if both are said."""
        facts: dict[int | None, bool | None] = {}
        last: list[int] = []
        for clause in self._reading.line.clauses:
            last = [s for s in seats_in(clause.text) if s not in self.called] or last
            is_of_me = clause.words[:1] == [ME]
            for stand in clause.stands if not clause.supposes else ():
                seats = stand.seats or ([] if is_of_me else last[:1] or self.called[:1])
                for seat in seats if stand.as_fact else ():
                    is_as_before = facts.get(seat, stand.accuses) is stand.accuses
                    facts[seat] = stand.accuses if is_as_before else None
        if self._is_hostile():
            facts = {seat: said for seat, said in facts.items() if said is not False}
        facts.update(self.findings.items())
        return facts

    def _is_hostile(self) -> bool:
        """To its one player, whatever kind words it holds, as "her innocent act" is."""
        against = self._reading.topics.get(AGAINST, 0)
        return against > TO_OVERRULE_A_PATTERN and len(self.others) < 2

    def _plain_stands(self) -> dict[int, bool]:
        """Of a short statement, in which the patterns follow each negation."""
        first, *rest = self._reading.line.clauses
        stands = {seat: stand.accuses for stand in first.stands for seat in stand.seats}
        # A Korean accusation is often put as a question: 마피아 아니야?
        is_rhetorical = self._reading.line.language == "ko" and all(stands.values())
        is_told = "?" not in first.text or is_rhetorical
        is_plain = len(first.words) <= WORDS_IN_A_PLAIN_STAND and not (rest or first.argument)
        is_belied = not any(stands.values()) and self._is_hostile()
        return stands if is_plain and is_told and not (first.supposes or is_belied) else {}

    def stated(self) -> set[int | None]:
        """Those of whom something is said as a fact."""
        return set(self._facts())

    def argument(self) -> Argument | None:
        """One about a vote if there is such, since that can always be checked."""
        found = filter(None, map(self._argument_in, self._reading.line.clauses))
        return min(found, key=lambda one: one.deed is not Deed.VOTED, default=None)

    def _argument_in(self, clause: Clause) -> Argument | None:
        found = clause.argument
        if found is None or not isinstance(found.kind, Deed) or _ASKS.search(clause.text):
            return None
        if found.kind is Deed.KEPT_QUIET and re.search("yesterday|어제", clause.text):
            return None  # only today's talk is on record
        if clause.supposes and not re.match(SEAT, clause.text):  # so it has not happened
            return None
        if len(self.others) > 1 and {*found.people} & {"he", "she", "they", THEM}:
            return None  # it could be either
        who, *others = map(self.seat, found.people)
        if who is None or None in others or who in others:
            return None
        role = named_role(clause.text) if found.kind is Deed.CLAIMED else None
        return Argument(found.kind, who, others[0] if others else None, role)
