"""Runs one table's computer players on the clock.

When each speaks, votes and skips is drawn from a stream that only public events advance. Their
reasoning, their nights and their words in #mafia have streams of their own.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mafia_irc.bot.hearing import Tone, hear
from mafia_irc.bot.remarks import Phrasebook
from mafia_irc.bot.words import Text
from mafia_irc.computer.claims import claims
from mafia_irc.computer.mind import Mind
from mafia_irc.computer.night import night_move, victim
from mafia_irc.computer.record import Record
from mafia_irc.computer.remarks import Point, Remark, Speech
from mafia_irc.computer.talk import Conversation
from mafia_irc.computer.voting import ballot, prime_suspect
from mafia_irc.game import events as e
from mafia_irc.game.moves import Move, Skip
from mafia_irc.game.rules import BALLOTS, Phase, Role
from mafia_irc.game.state import State

# Seconds, at least and at most. They shrink when the phase is too short for them.
Span = tuple[float, float]
TO_SPEAK = (3.5, 7.0)
TO_VOTE = (1.5, 3.5)
TO_ANSWER = (2.0, 4.0)
TO_HURRY = (0.8, 1.4)
TO_SKIP = (0.2, 0.5)
LULL = (25.0, 40.0)

IN_TIME = 0.8  # the share of the time left within which everything is done
ANSWERS_PER_PHASE = 4  # for each computer player
PROMPTS_PER_DAY = 2

Cue = Callable[[int], None]


class Stage(Protocol):
    def attempt(self, move: Move) -> bool:
        """False when refused. Delivers the move's events before it returns."""

    def speak(self, seat: int, text: Text) -> None:
        """To the room; dropped if the seat may not speak."""

    def plot(self, seat: int, text: Text) -> None:
        """To #mafia; dropped if the seat may not."""

    @property
    def seconds_left(self) -> float: ...


class Cast:
    """It starts held, and never moves or speaks from inside one of its own methods."""

    def __init__(
        self, stage: Stage, seats: Sequence[int], clock: IReactorTime, rng: Random
    ) -> None:
        def stream() -> Random:
            return Random(rng.getrandbits(128))

        self._stage = stage
        self._clock = clock
        self._pace = stream()
        self._secret_pace = stream()
        self._record = Record()
        self._conversation = Conversation(self._record)
        self._phrasebook = Phrasebook(seats, stream())
        self._secret_phrasebook = self._phrasebook.in_private(stream())
        self._minds = {seat: Mind(seat, self._record, stream()) for seat in seats}
        self._timers: dict[tuple[str, int], IDelayedCall] = {}
        self._held = True
        self._stopped = False
        self._had_say: set[int] = set()
        self._answers: list[int] = []
        self._prompts = 0
        self._explained_claims = False

    def deliver(self, seat: int, event: e.Event) -> None:
        """Each event that this seat may know, in order, whether it lives or not."""
        self._minds[seat].learn(event)
        if isinstance(event, e.Acted) and event.actor not in self._minds:
            self._cue("act", seat, self._delay(TO_ANSWER, self._secret_pace), self._act)
        elif isinstance(event, e.PublicEvent) and seat == next(iter(self._minds)):
            self._record.note(event)
            self._react(event)

    def overhear(self, speaker: int, text: str) -> None:
        """A living person's line in the room."""
        record, state = self._record, self._state
        heard = hear(text, state.names)
        named = [seat for seat in heard.seats if seat in state.alive and seat != speaker]
        record.chatter.speakers.add(speaker)
        if named and heard.tone is Tone.ACCUSING:
            record.note_accusation(speaker, named[-1])
        elif named and heard.tone is Tone.TRUSTING:
            record.note_trust(speaker, named[-1])
        free = [s for s in self._speakers() if self._answers.count(s) < ANSWERS_PER_PHASE]
        if self._held or not free:
            return
        addressed = [seat for seat in named if seat in free]
        for seat in addressed[:2]:
            self._answer_later(seat, speaker, heard.tone, named[-1])
        if not addressed and self._invites_answer(speaker, heard.tone, named):
            self._answer_later(self._pace.choice(free), speaker, heard.tone, *named[-1:])
        self._await_lull()

    def overhear_plot(self, speaker: int, text: str) -> None:
        """A living person's line in #mafia."""
        partners = [self._minds[s] for s in self._living() if speaker in self._minds[s].partners]
        if not partners:
            return
        heard = hear(text, self._state.names)
        named = [seat for seat in heard.seats if seat in partners[0].view.targets(partners[0].seat)]
        if named and heard.tone is not Tone.TRUSTING:
            for mind in partners:
                mind.partner_wants = named[-1]
            cue = self._follow
        elif named or heard.tone is Tone.ASKING:
            for mind in partners:
                mind.partner_wants = None
            cue = self._propose
        else:
            return
        self._cue("plot", partners[0].seat, self._delay(TO_ANSWER, self._secret_pace), cue)

    def hold(self) -> None:
        self._held = True
        self._cancel_all()

    def release(self) -> None:
        """Plan the rest of the phase."""
        self._held = self._stopped
        self._plan()

    def stop(self) -> None:
        self._stopped = True
        self.hold()

    # Planning

    @property
    def _state(self) -> State:
        return self._record.state

    def _living(self) -> list[int]:
        return [seat for seat in self._minds if seat in self._state.alive]

    def _speakers(self) -> list[int]:
        return [seat for seat in self._minds if self._state.may_speak(seat)]

    def _people_are_done(self) -> bool:
        state = self._state
        return all(s in state.skips for s in state.skippers if s not in self._minds)

    def _react(self, event: e.PublicEvent) -> None:
        match event:
            case e.PhaseBegan():
                self._had_say, self._answers, self._prompts = set(), [], 0
                self._plan()
            case e.PhaseRestarted() | e.Died():
                self._plan()
            case e.Requested("skip", seat) if seat not in self._minds and self._people_are_done():
                self._plan_talk()
            case e.Claimed() if not self._held:
                self._react_to_claim(event)
            case e.Ended():
                self.stop()

    def _plan(self) -> None:
        self._cancel_all()
        if self._held or not self._living():
            return
        if self._state.phase is Phase.NIGHT:
            self._plan_night()
        elif self._state.phase in BALLOTS:
            voters = [seat for seat in self._living() if seat in self._state.undecided]
            self._take_turns("vote", voters, TO_VOTE, self._vote)
        else:
            self._plan_talk()

    def _plan_talk(self) -> None:
        if self._held:
            return
        waiting = [seat for seat in self._speakers() if seat not in self._had_say]
        hurried = self._state.phase is Phase.DAY and self._people_are_done()
        self._take_turns("say", waiting, TO_HURRY if hurried else TO_SPEAK, self._have_say)
        self._wind_up()

    def _plan_night(self) -> None:
        left = max(0, self._stage.seconds_left)
        for seat in self._living():
            mind = self._minds[seat]
            share = self._secret_pace.uniform(0.1, 0.5)
            if any(partner not in self._minds for partner in mind.partners):
                # The choice is the person's for as long as is safe.
                share = IN_TIME
                if seat == min(s for s in (seat, *mind.partners) if s in self._minds):
                    delay = self._delay(TO_ANSWER, self._secret_pace)
                    self._cue("plot", seat, delay, self._propose)
                if mind.view.choices:
                    share = IN_TIME / 4
            self._cue("act", seat, left * share, self._act)

    def _react_to_claim(self, claim: e.Claimed) -> None:
        """Everyone gets a chance to counter it, and a person's claim is always taken up."""
        others = [seat for seat in self._speakers() if seat != claim.seat]
        for seat in others:
            self._cue("counter", seat, self._delay(TO_SPEAK, self._pace), self._claim)
        if claim.seat in self._minds:
            return
        if self._state.phase in BALLOTS:
            voted = [s for s in self._living() if s not in self._state.undecided]
            again = [s for s in voted if self._answers.count(s) < ANSWERS_PER_PHASE // 2]
            self._answers += again
            self._take_turns("vote", again, TO_HURRY, self._vote)
        elif free := [s for s in others if self._answers.count(s) < ANSWERS_PER_PHASE]:
            if claim.target in free and claim.result is Role.MAFIA:
                self._answer_later(claim.target, claim.seat, Tone.ACCUSING, claim.target)
            bystanders = [seat for seat in free if seat != claim.target] or free
            self._answer_later(self._pace.choice(bystanders), claim.seat, Tone.ASKING)

    def _invites_answer(self, speaker: int, tone: Tone, named: Sequence[int]) -> bool:
        if any(task == "answer" for task, _ in self._timers):
            return False
        if tone is Tone.CLAIMING:
            return not self._explained_claims and speaker not in self._record.stories
        # Among several people, a question is probably for one of them.
        alone = len(self._state.living_people) == 1
        if tone is Tone.ASKING:
            return not named and (alone or self._pace.random() < 0.3)
        return tone is Tone.ACCUSING and bool(named) and (alone or self._pace.random() < 0.5)

    def _await_lull(self) -> None:
        for task, seat in [key for key in self._timers if key[0] == "prompt"]:
            self._timers.pop((task, seat)).cancel()
        speakers, delay = self._speakers(), self._pace.uniform(*LULL)
        worth_it = self._prompts < PROMPTS_PER_DAY and delay < self._stage.seconds_left * IN_TIME
        if speakers and worth_it and self._state.phase is Phase.DAY:
            self._cue("prompt", self._pace.choice(speakers), delay, self._prompt)

    def _wind_up(self) -> None:
        """Once all have had their say, skip if the people have, or else keep them company."""
        speakers = self._speakers()
        if self._held or not self._had_say.issuperset(speakers):
            return
        if self._people_are_done():
            waiting = [seat for seat in speakers if seat not in self._state.skips]
            # The room needs a moment to read a defense.
            span = TO_ANSWER if self._state.phase is Phase.DEFENSE else TO_SKIP
            self._take_turns("skip", waiting, span, self._skip)
        else:
            self._await_lull()

    # Timers

    def _delay(self, span: Span, pace: Random, turns: int = 2) -> float:
        """A wait so short that `turns` of them end in time."""
        room = max(0, self._stage.seconds_left) * IN_TIME / (turns * span[1])
        return pace.uniform(*span) * min(1, room)

    def _take_turns(self, task: str, seats: Sequence[int], span: Span, cue: Cue) -> None:
        due = 0.0
        for seat in self._pace.sample(seats, len(seats)):
            due += self._delay(span, self._pace, len(seats) + 1)
            self._cue(task, seat, due, cue)

    def _cue(self, task: str, seat: int, delay: float, cue: Cue) -> None:
        """A seat has one timer for each task: a new one replaces the old."""

        def fire() -> None:
            del self._timers[task, seat]
            cue(seat)

        if self._held or seat not in self._state.alive:
            return
        if old := self._timers.get((task, seat)):
            old.cancel()
        self._timers[task, seat] = self._clock.callLater(delay, fire)

    def _cancel_all(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _answer_later(self, seat: int, speaker: int, tone: Tone, about: int | None = None) -> None:
        if ("answer", seat) not in self._timers:
            self._answers.append(seat)
            delay = self._delay(TO_ANSWER, self._pace)
            self._cue("answer", seat, delay, lambda _: self._answer(seat, speaker, tone, about))

    # Cues

    def _say(self, seat: int, speech: Speech) -> None:
        self._stage.speak(seat, self._phrasebook.word(seat, speech, self._state))

    def _suspect(self, seat: int) -> int:
        return prime_suspect(self._minds[seat])

    def _claim(self, seat: int) -> None:
        for claim in claims(self._minds[seat]):
            self._stage.attempt(claim)

    def _have_say(self, seat: int) -> None:
        self._had_say.add(seat)
        self._claim(seat)
        talk = self._conversation
        speech = talk.defense if self._state.phase is Phase.DEFENSE else talk.opening
        self._say(seat, speech(seat, self._suspect(seat)))
        self._wind_up()

    def _prompt(self, seat: int) -> None:
        self._prompts += 1
        self._say(seat, self._conversation.prompt(seat, self._suspect(seat)))
        self._await_lull()

    def _answer(self, seat: int, speaker: int, tone: Tone, about: int | None) -> None:
        talk, suspect = self._conversation, self._suspect(seat)
        if tone is Tone.CLAIMING and speaker not in self._record.stories:
            self._explained_claims = True
            self._say(seat, (Remark(Point.USE_CLAIM, speaker),))
        elif tone is Tone.ACCUSING and about == seat:
            self._say(seat, talk.denial(seat, speaker, suspect))
        elif tone is Tone.ACCUSING and about is not None:
            self._say(seat, talk.response(seat, speaker, about, suspect))
        elif tone is Tone.TRUSTING and about == seat:
            self._say(seat, (Remark(Point.THANK, speaker),))
        else:
            self._say(seat, talk.opinion(seat, suspect, asked=True))

    def _skip(self, seat: int) -> None:
        # Asking is its last chance to be heard, where talk ends with the day.
        self._claim(seat)
        self._stage.attempt(Skip(seat))

    def _vote(self, seat: int) -> None:
        self._claim(seat)
        self._stage.attempt(ballot(self._minds[seat]))

    def _act(self, seat: int) -> None:
        if move := night_move(self._minds[seat]):
            self._stage.attempt(move)

    def _whisper(self, seat: int, remark: Remark) -> None:
        self._stage.plot(seat, self._secret_phrasebook.word(seat, (remark,), self._state))

    def _propose(self, seat: int) -> None:
        mind = self._minds[seat]
        if self._state.phase is Phase.NIGHT and mind.view.choice_is_final(seat):
            return
        target = victim(mind) if self._state.phase is Phase.NIGHT else self._suspect(seat)
        for partner in (seat, *mind.partners):
            if partner in self._minds:
                self._minds[partner].partner_wants = target
        story = self._record.stories.get(target)
        if story and story.role in (Role.POLICE, Role.DOCTOR):
            self._whisper(seat, Remark(Point.PROPOSE_CLAIMANT, target, role=story.role))
        else:
            self._whisper(seat, Remark(Point.PROPOSE, target))

    def _follow(self, seat: int) -> None:
        self._whisper(seat, Remark(Point.FOLLOW, self._minds[seat].partner_wants))
