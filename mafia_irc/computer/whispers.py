"""Answers to whispers.

The room sees who whispers to whom, so each is answered alike whatever it says. Nothing in one
enters the public record, which every computer player reads.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from random import Random

from mafia_irc.computer.hearing import Context, Heard, hear, language_of
from mafia_irc.computer.hearing.topics import ASIDES, Topic
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import fact
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.reasons import true_to_claim
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.computer.stance import Stances
from mafia_irc.computer.timers import GameControls, TaskTimers
from mafia_irc.game import events as e
from mafia_irc.game.moves import Whisper
from mafia_irc.game.rules import NOTE_BYTES
from mafia_irc.game.terms import Phase

_FOR_THE_ROOM = (Topic.VOTE_FOR, Topic.SPARE, Topic.FOLLOW_ME, Topic.RETRACT)


class _ReadOnly(PublicRecord):
    def __init__(self, record: PublicRecord) -> None:
        self.__dict__ = record.__dict__

    def note_claim(self, claim: e.Claimed) -> None:
        pass

    def note_accusation(self, speaker: int, target: int) -> None:
        pass

    def note_trust(self, speaker: int, target: int) -> None:
        pass


@dataclass(slots=True)
class _Thread:
    """Between one person and one computer player."""

    replies: Replies
    words: Phrasebook
    in_hand: Speech = ()


class Whispers:
    def __init__(
        self,
        game: GameControls,
        timers: TaskTimers,
        record: PublicRecord,
        minds: Mapping[int, Mind],
        stances: Stances,
        rng: Random,
    ) -> None:
        self._game = game
        self._timers = timers
        self._record = record
        self._minds = minds
        self._stances = stances
        self._seed = rng.getrandbits(128)
        self._threads: dict[tuple[int, int], _Thread] = {}

    def overhear(self, whisper: e.Whispered) -> None:
        if whisper.seat in self._minds:
            words = self._thread(whisper.target, whisper.seat).words
            words.note_said([whisper.text], self._record.state)
        elif whisper.target in self._minds:
            person, seat, names = whisper.seat, whisper.target, self._record.state.names
            suspects, thread = self._record.chatter.suspects, self._thread(person, seat)
            heard = hear(whisper.text, names, Context(person, seat, suspects.get(seat), suspects))
            speech = self._reply(thread.replies, self._minds[seat], person, heard)
            thread.replies.accounts.note(seat, speech)
            is_waiting = seat in self._timers.waiting(task := f"whisper to {person}")
            thread.in_hand = (*thread.in_hand * is_waiting, *speech)
            if not is_waiting:
                language = language_of(whisper.text, names)
                self._timers.soon(task, seat, partial(self._answer, person, language))

    def _thread(self, person: int, seat: int) -> _Thread:
        if (person, seat) not in self._threads:
            record = _ReadOnly(self._record)
            replies = Replies(record, Conversation(record), self._night)
            words = Phrasebook(Random(f"{self._seed} {person} {seat}"))
            self._threads[person, seat] = _Thread(replies, words)
        return self._threads[person, seat]

    def _night(self, seat: int) -> tuple[int, ...]:
        return self._stances.night(self._minds[seat])

    def _reply(self, replies: Replies, mind: Mind, person: int, heard: Heard) -> Speech:
        seat, record = mind.seat, self._record
        if known := fact(record, seat, heard, self._game.seconds_left):
            return known
        if person in mind.partners:
            return (self._to_a_partner(mind, heard),)
        has_substance = heard.accused or heard.trusted or heard.argument
        if heard.claims or heard.topic in _FOR_THE_ROOM:
            return (Remark(Point.SAY_IT_ALOUD),)
        if has_substance and heard.topic in (None, *ASIDES):
            return (Remark(Point.NOT_MAFIA if seat in heard.accused else Point.SAY_IT_ALOUD),)
        suspect = record.chatter.suspects.get(seat)
        if suspect is None or suspect not in mind.others:
            suspect = self._stances.suspect(mind)
        return true_to_claim(record, seat, replies.answer(person, heard, seat, suspect))

    def _to_a_partner(self, mind: Mind, heard: Heard) -> Remark:
        """The rest of the team has not heard it, so it can promise only its own vote."""
        if heard.topic is Topic.ROLE:
            return Remark(Point.I_AM, role=mind.role)
        if heard.accused and heard.accused[0] in mind.others and heard.when is not Phase.NIGHT:
            self._stances.plan(mind, heard.accused[0])
            return Remark(Point.PLAN_VOTE, heard.accused[0])
        if heard.topic in (Topic.VOTE, Topic.SUSPECT, Topic.PLAN):
            return Remark(Point.I_VOTE, self._stances.suspect(mind))
        return Remark(Point.NOT_HERE)

    def _answer(self, person: int, language: str, seat: int) -> None:
        state, thread = self._record.state, self._threads[person, seat]
        # The room would notice a silence, so it would sooner repeat itself.
        for words, speech in (
            (thread.words, thread.in_hand),
            (thread.words, (Remark(Point.SAY_IT_ALOUD),)),
            (Phrasebook(Random(self._seed)), (Remark(Point.SAY_IT_ALOUD),)),
        ):
            text = words.word(seat, speech, state, person)
            if text and len((line := text.render(language)).encode()) <= NOTE_BYTES:
                break
        if state.may_speak(seat) and person in state.alive:
            self._game.attempt(Whisper(seat, person, line))
