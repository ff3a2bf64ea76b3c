"""Which seats computers play, and what each of them has seen and heard."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from mafia_irc.computer.hearing import NO_CONTEXT, Context, Heard, hear, may_claim
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.reasoning.mind import Mind, is_in_the_record
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import CLAIMS_PER_PLAYER
from mafia_irc.game.terms import Role


class _Said(NamedTuple):
    speaker: int
    text: str


class ComputerSeats:
    """While no computer plays, nothing is worked out: it is kept for one that may take a seat."""

    def __init__(self, seats: Sequence[int], record: PublicRecord, rng: Random) -> None:
        self._record = record
        self._rng = rng
        self._secrets: list[e.Event] = []  # all that a mind needs to learn
        self._unrecorded: list[e.Event | _Said] = []
        self._lines_kept: Counter[int] = Counter()
        self.minds: dict[int, Mind] = {}
        for seat in seats:
            self._take_over(seat)

    def learn(self, event: e.Event) -> None:
        if not is_in_the_record(event):
            if isinstance(event, e.Substituted) and event.computer:
                self._take_over(event.seat)
            elif isinstance(event, e.Substituted):
                self.minds.pop(event.seat, None)
            self._secrets.append(event)
            for seat, mind in self.minds.items():
                if event.is_for(seat):
                    mind.learn(event)
        if event.is_for(None):
            (self._record.note if self.minds else self._unrecorded.append)(event)

    def overhear(self, speaker: int, text: str, context: Context) -> tuple[Heard, e.Claimed | None]:
        """What a person's line says of the other living players, and any claim that is news."""
        if self.minds:
            return self._record_line(speaker, text, context)
        if self._lines_kept[speaker] < CLAIMS_PER_PLAYER and may_claim(text):
            self._lines_kept[speaker] += 1
            self._unrecorded.append(_Said(speaker, text))
        return Heard(), None

    def _take_over(self, seat: int) -> None:
        for entry in self._unrecorded:
            if isinstance(entry, _Said):
                self._record_line(*entry)
            else:
                self._record.note(entry)
        self._unrecorded.clear()
        mind = self.minds[seat] = Mind(seat, self._record, Random(self._rng.getrandbits(128)))
        for event in self._secrets:
            if event.is_for(seat):
                mind.learn(event)

    def _record_line(
        self, speaker: int, text: str, context: Context = NO_CONTEXT
    ) -> tuple[Heard, e.Claimed | None]:
        record = self._record
        whole = hear(text, record.state.names, context)
        history, claims = record.histories.get(speaker), self._claims_in(speaker, whole)
        for claim in claims:
            record.note_claim(claim)
        heard = whole.about(set(record.state.alive) - {speaker})
        record.chatter.speakers.add(speaker)
        is_taken_back = heard.topic is Topic.RETRACT and record.histories.get(speaker) == history
        if is_taken_back or heard.topic is Topic.MISHEARD or heard.is_restated:
            record.chatter.suspects.pop(speaker, None)
        for seat in heard.trusted:
            record.note_trust(speaker, seat)
        if heard.accused:
            record.note_accusation(speaker, heard.accused[0])
        return heard, None if record.histories.get(speaker) == history else claims[-1]

    def _takes_back(self, speaker: int, heard: Heard) -> bool:
        """Their claim, and not just their suspicion?"""
        role = self._record.histories[speaker].role
        if heard.topic is Topic.RETRACT and heard.role is None:
            return not heard.addressed and speaker not in self._record.chatter.suspects
        return heard.disowns == role or (heard.topic is Topic.RETRACT and heard.role != Role.MAFIA)

    def _claims_in(self, speaker: int, heard: Heard) -> list[e.Claimed]:
        history, role = self._record.histories.get(speaker), heard.claims
        about = [seat for seat in heard.stated if seat != speaker]
        if history and role in (None, Role.CITIZEN) and self._takes_back(speaker, heard):
            return [e.Claimed(speaker, Role.CITIZEN)]
        if role == Role.CITIZEN and (history or about or heard.accused):
            return []  # it means no more than "not me"
        if history and role != heard.role and ROLES[history.role].tactics.accuracy:
            role = None  # it was only implied, by a finding
        role = role or (history.role if history else None)  # a finding may have a line of its own
        told = dict(history.reports) if history and history.role == role else {}
        # Any more than one a night are likelier to be their opinions.
        untold = max(0, max(self._record.nights, not history) - len(told))
        about = [seat for seat in about if seat not in told][:untold]
        if role is None or not (role in list(Role) or self._record.places(role)):
            return []
        if not about or not ROLES[role].tactics.accuracy:
            return [e.Claimed(speaker, role)]
        about.sort(key=heard.accused.__contains__)
        return [
            e.Claimed(speaker, role, seat, Role.MAFIA if seat in heard.accused else Role.CITIZEN)
            for seat in about
        ]
