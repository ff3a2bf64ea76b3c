"""Runs one table's computer players on the clock.

When each speaks, votes and skips is decided here, from the public record and from random streams
that only public events advance. A role decides what the move is, and the rest is `SecretPlay`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from twisted.internet.interfaces import IReactorTime

from mafia_irc.computer import slow_days
from mafia_irc.computer.dialogue import Dialogue
from mafia_irc.computer.dialogue.answer_queue import Reply
from mafia_irc.computer.hearing.topics import QUESTIONS, REQUESTS, Topic
from mafia_irc.computer.reasoning.claims import claims
from mafia_irc.computer.reasoning.night import day_move
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.recall import Line, in_order
from mafia_irc.computer.seats import ComputerSeats
from mafia_irc.computer.secret_play import SecretPlay
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import AGAINST, Point, Remark, Speech, with_its_claim
from mafia_irc.computer.speech.replies import Replies
from mafia_irc.computer.speech.talk import Conversation
from mafia_irc.computer.stance import Stances
from mafia_irc.computer.timers import (
    TO_ANSWER,
    TO_HURRY,
    TO_REPORT,
    TO_SKIP,
    TO_SPEAK,
    TO_VOTE,
    GameControls,
    TaskTimers,
)
from mafia_irc.computer.whispers import Whispers
from mafia_irc.game import events as e
from mafia_irc.game.moves import Skip, Vote
from mafia_irc.game.spec import Pick
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, BALLOTS, Phase
from mafia_irc.words.catalogue import Text

# So that they do not drown the room.
DELAYS_PER_PHASE = 3  # for each claimant
PROMPTS_PER_DAY = 2
LULL = (25.0, 40.0)  # seconds of quiet before a prompt

_FAVOURS = {Topic.GUARD: Pick.WARD, Topic.CHECK: Pick.UNKNOWN}


class ComputerPlayers:
    """It starts held, and moves and speaks only from its timers."""

    def __init__(
        self, game: GameControls, seats: Sequence[int], clock: IReactorTime, rng: Random
    ) -> None:
        def stream() -> Random:
            return Random(rng.getrandbits(128))

        self._game = game
        self._record = PublicRecord()
        self._talk = Conversation(self._record)
        self._seats = ComputerSeats(seats, self._record, stream())
        self._minds = self._seats.minds
        self._timers = TaskTimers(game, clock, stream())
        self._phrasebook = Phrasebook(stream())
        self._stances = Stances()
        replies = Replies(self._record, self._talk, lambda s: self._stances.night(self._minds[s]))
        self._dialogue = Dialogue(
            self._record, self._talk, replies, self._timers, self._speakers, self._reply
        )
        self._secret_timers = TaskTimers(game, clock, stream())
        secret_words = Phrasebook(stream())  # so that it leaves no mark on the wording of the rest
        self._secret_play = SecretPlay(
            game, self._secret_timers, secret_words, self._record, self._minds, self._stances
        )
        self._plotting = self._secret_play.plotting
        self._whispers = Whispers(
            game, self._timers, self._record, self._minds, self._stances, stream()
        )
        self._stopped = False
        self._begin_phase()

    @property
    def record(self) -> PublicRecord:
        return self._record

    def restore(self, events: Sequence[e.Event], lines: Sequence[Line]) -> None:
        """A game so far, while they are held."""
        for item in in_order(events, lines):
            match item:
                case Line(_, _, int(person), is_aloud, text):
                    (self.overhear if is_aloud else self.overhear_plot)(person, text.render("en"))
                case Line(_, speaker, _, is_aloud, text):
                    for seat in (s for s in self._minds if self._state.names[s] == speaker):
                        (self._recall if is_aloud else self._plotting.recall)(seat, text)
                case e.Voted(seat, int(target)) if item.is_for(None) and seat in self._speakers():
                    self._record.note_accusation(seat, target)  # it may have turned without a word
                    self.deliver(item)
                case _:
                    self.deliver(item)

    def _recall(self, seat: int, text: Text) -> None:
        if speech := self._phrasebook.recall(text, self._state, self._dialogue.asker):
            self._dialogue.recall(seat, speech)
            self._stances.recall(self._minds[seat], speech, self._dialogue.urged)
        if any(remark.point in AGAINST for remark in speech):
            self._had_say.add(seat)

    def deliver(self, event: e.Event) -> None:
        """Every event of the game. A seat's player learns only those that are for it."""
        self._seats.learn(event)
        if event.is_for(None):
            self._react(event)
        elif isinstance(event, e.Whispered):
            self._whispers.overhear(event)
        elif isinstance(event, e.SkippedNight):
            self._ready_for_dawn.add(event.seat)
            if self._minds and event.seat not in self._minds:
                self._secret_play.hurry(self._ready_for_dawn)
        elif (
            isinstance(event, e.Acted) and event.actor not in self._minds and event.power == ATTACK
        ):
            for seat in self._minds.keys() & event.partners:
                self._secret_play.follow_choice(seat)

    def overhear(self, speaker: int, text: str) -> None:
        """A living person's line in the room."""
        heard, claim = self._seats.overhear(speaker, text, self._dialogue.context(speaker))
        if not self._minds:
            return
        self._dialogue.begin_line(speaker)
        if heard.topic in _FAVOURS and heard.subject is not None:
            for seat in self._minds.keys() & (heard.addressed or self._minds):
                self._minds[seat].asked_to_name[_FAVOURS[heard.topic].name] = heard.subject
        if claim:
            self._react(claim)
        is_heard_now = set(self._speakers()) & {*heard.addressed, *heard.accused}
        if self._state.phase is Phase.DEFENSE and not is_heard_now:
            self._dialogue.put_off(speaker, claim or heard)
        elif not claim or heard.topic in QUESTIONS | REQUESTS | {Topic.CAUGHT}:
            self._dialogue.take_up(speaker, heard)
        if self._timers.waiting("prompt"):
            self._await_lull()

    def overhear_plot(self, speaker: int, text: str) -> None:
        """A living person's line in their team's channel."""
        self._plotting.overhear(speaker, text)

    def hold(self) -> None:
        for timers in (self._timers, self._secret_timers):
            timers.held = True
            timers.clear()

    def release(self) -> None:
        """Plan the rest of the phase."""
        self._timers.held = self._secret_timers.held = self._stopped
        self._plan()

    def stop(self) -> None:
        self._stopped = True
        self.hold()

    def sign_off(self, ending: e.Ended) -> None:
        """A word from a winner and one from a loser, once the result has been told."""
        for point, has_won in (Point.WE_WON, True), (Point.WE_LOST, False):
            if seats := [seat for seat in self._minds if (seat in ending.winners) is has_won]:
                seat = self._timers.rng.choice(seats)
                if text := self._phrasebook.word(seat, (Remark(point),), self._state):
                    self._game.speak(seat, text)

    # Planning

    @property
    def _state(self) -> State:
        return self._record.state

    def _speakers(self) -> list[int]:
        return [seat for seat in self._minds if self._state.may_speak(seat)]

    def _people_are_done(self) -> bool:
        state = self._state
        if state.waits_for_people and not state.living_people:  # for a substitute
            return False
        return all(seat in state.skips for seat in state.skippers if seat not in self._minds)

    def _begin_phase(self) -> None:
        self._had_say: set[int] = set()
        self._ready_for_dawn: set[int] = set()  # a secret, so it times only what is secret
        self._dialogue.begin_phase()
        self._prompts = 0
        self._delays: Counter[int] = Counter()

    def _react(self, event: e.Event) -> None:
        match event:
            case e.Voted(voter) | e.VotedInSecret(voter):
                if self._minds and voter not in self._minds and self._state.phase is Phase.DAY:
                    self._wind_up()
            case e.Judged():
                pass
            case e.PhaseBegan():
                self._begin_phase()
                self._plan()
                self._dialogue.take_up_the_defense()
            case e.PhaseRestarted() | e.Died() | e.Substituted() | e.Extended():
                self._plan()
            case e.Ended():
                self.stop()
            case _ if not self._minds:
                pass
            case e.Requested("skip", seat) if seat not in self._minds and self._people_are_done():
                self._plan_talk()
            case e.Claimed() if not self._timers.held:
                self._react_to_claim(event)

    def _plan(self) -> None:
        self._timers.clear()
        self._secret_timers.clear()
        state = self._state
        if self._timers.held or not self._minds or state.is_dawn:
            return
        if state.phase is Phase.NIGHT:
            self._secret_play.plan_night(self._ready_for_dawn)
        elif state.phase in BALLOTS:
            voters = [seat for seat in self._minds if seat in state.undecided]
            self._timers.in_turn(TO_VOTE, "vote", voters, self._vote)
        else:
            self._plan_talk()

    def _plan_talk(self) -> None:
        waiting = [seat for seat in self._speakers() if seat not in self._had_say]
        hurried = self._state.phase is Phase.DAY and self._people_are_done()
        self._timers.cancel("prompt", *self._minds)
        span = TO_HURRY if hurried else slow_days.paced(self._state, TO_SPEAK, slow_days.TO_SPEAK)
        if self._state.phase is Phase.DAY and self._record.nights and not hurried:
            # Reports come first, so that no stand is taken only to be dropped.
            self._timers.in_turn(TO_REPORT, "report", waiting, self._claim_aloud)
        due = 0 if hurried else self._timers.seconds_for("report")
        self._timers.in_turn(span, "say", waiting, self._have_say, due)
        self._wind_up()

    def _wind_up(self) -> None:
        """Once all have had their say, skip if the people have, or else keep them company."""
        speakers = self._speakers()
        if not self._had_say.issuperset(speakers):
            return
        if self._people_are_done():
            skippers = self._minds.keys() & self._state.skippers
            waiting = sorted(skippers - self._state.skips)
            # The room needs a moment to read a defense.
            span = TO_ANSWER if self._state.phase is Phase.DEFENSE else TO_SKIP
            self._timers.in_turn(
                span, "skip", waiting, self._skip, self._timers.seconds_for("counter")
            )
        elif self._state.phase is Phase.DAY:
            self._await_lull()
            if self._state.is_voting:
                self._plan_day_votes()
            elif not self._state.rules.talk_while_voting:
                self._timers.at_the_end(TO_HURRY, "close", speakers, self._close)

    def _plan_day_votes(self) -> None:
        """Their votes could end the day, so they wait for the people's, or until it is late."""
        state, timers = self._state, self._timers
        voters = sorted(self._minds.keys() & state.voters)
        if all(seat in self._minds or seat in state.skips for seat in state.undecided):
            waiting = [seat for seat in voters if seat in state.undecided]
            timers.in_turn(TO_VOTE, "vote", waiting, self._vote)
        span = slow_days.paced(state, TO_VOTE, slow_days.TO_VOTE)
        timers.at_the_end(span, "last vote", voters, self._vote)
        for seat in voters if slow_days.is_slow_day(state) else ():
            spare = slow_days.last_moments(state) * timers.rng.uniform(0.5, 0.9)
            timers.after(max(0, timers.seconds_left - spare), "deciding vote", seat, self._decide)

    def _await_lull(self) -> None:
        timers, speakers = self._timers, self._speakers()
        timers.cancel("prompt", *speakers)
        delay = timers.rng.uniform(*slow_days.paced(self._state, LULL, slow_days.LULL))
        if speakers and self._prompts < PROMPTS_PER_DAY and delay < timers.time_to_spend:
            timers.after(delay, "prompt", timers.rng.choice(speakers), self._prompt)

    # Claims

    def _react_to_claim(self, claim: e.Claimed) -> None:
        others = [seat for seat in self._speakers() if seat != claim.seat]
        waiting = self._timers.waiting("counter")
        for seat in others:
            if seat not in waiting:
                self._timers.soon("counter", seat, self._counter)
        if self._delays[claim.seat] < DELAYS_PER_PHASE:
            self._delays[claim.seat] += claim.seat not in self._minds
            self._wait_for_counters()
        if claim.seat not in self._minds:
            self._dialogue.take_up_claim(claim)

    def _wait_for_counters(self) -> None:
        """Or a claim made just before a vote closes, or a day does, could not be contested."""
        if self._state.phase in BALLOTS:
            due = self._timers.seconds_for("counter")
            self._timers.in_turn(TO_VOTE, "vote", self._speakers(), self._vote, due)
        else:
            self._wind_up()

    # Tasks

    def _reply(self, reply: Reply, seat: int) -> None:
        news = self._claim(seat)
        suspect = self._record.chatter.suspects.get(seat)
        if suspect is None or suspect not in self._state.alive or not reply.explains:
            suspect = self._stances.suspect(self._minds[seat], reply.urged)
        self._say(seat, with_its_claim(reply.say(seat, suspect), news), reply.to)
        state, word = self._state, self._record.chatter.suspects.get(seat)
        is_behind = state.is_voting and word is not None and state.votes.get(seat, word) != word
        if (state.phase in BALLOTS or is_behind) and seat not in self._timers.waiting("vote"):
            self._timers.soon("vote", seat, self._vote)  # it may have changed its mind aloud
        has_spoken = reply.takes_turn and seat in self._record.chatter.suspects
        if has_spoken and seat in self._timers.waiting("say"):
            self._timers.cancel("say", seat)
            self._had_say.add(seat)
            self._wind_up()

    def _have_say(self, seat: int) -> None:
        timers = self._timers
        due = timers.seconds_for("answer")
        if due and not self._people_are_done() and timers.time_to_spend > due + TO_SPEAK[1]:
            # It does not come between a person's line and the answer.
            timers.in_turn(TO_ANSWER, "say", [seat], self._have_say, due)
            return
        defending = self._state.phase is Phase.DEFENSE
        self._had_say.add(seat)
        self._reply(Reply(self._talk.defense if defending else self._talk.opening), seat)
        self._wind_up()
        self._use_power(seat)

    def _use_power(self, seat: int) -> None:
        if not self._state.winner and (move := day_move(self._minds[seat])):
            self._game.attempt(move)

    def _prompt(self, seat: int) -> None:
        self._prompts += 1
        self._reply(Reply(self._talk.prompt), seat)
        self._await_lull()

    def _say(self, seat: int, speech: Speech, to: int | None = None) -> None:
        if not self._state.may_speak(seat):
            return
        if text := self._phrasebook.word(seat, speech, self._state, to):
            self._dialogue.note(seat, speech, to)
            self._game.speak(seat, text)

    def _claim(self, seat: int) -> Speech:
        """It gives the words to go with whatever it has claimed."""
        record = self._record
        role, history = record.apparent_role(seat), record.histories.get(seat)
        self._plotting.keep_plans()  # an "if" may have come true
        for claim in claims(self._minds[seat]):
            self._game.attempt(claim)
        if record.histories.get(seat) == history:
            return ()
        return self._talk.announcement(seat, is_new=record.apparent_role(seat) != role)

    def _claim_aloud(self, seat: int) -> None:
        if words := self._claim(seat):
            self._say(seat, words)

    def _counter(self, seat: int) -> None:
        (self._close if seat in self._had_say else self._claim_aloud)(seat)

    def _close(self, seat: int) -> None:
        """Where talk ends with the day, this may be its last chance to be heard."""
        self._claim_aloud(seat)
        if self._state.phase is Phase.DAY and not self._state.rules.talk_while_voting:
            self._say(seat, self._talk.last_word(seat, self._stances.suspect(self._minds[seat])))

    def _skip(self, seat: int) -> None:
        phase = self._state.phase
        self._close(seat)
        if self._state.is_voting:
            self._timers.cancel("vote", seat)  # its turn would come after the day's end
            self._vote(seat)
        is_over = self._state.phase is not phase or self._state.winner
        if is_over or seat not in self._state.alive:
            return
        if seat not in self._timers.waiting("skip"):  # as after a claim
            self._game.attempt(Skip(seat))

    def _must_wait(self, seat: int, target: int) -> bool:
        """The people may be asleep."""
        state = self._state
        return (
            slow_days.is_slow_day(state)
            and not self._people_are_done()
            and self._timers.seconds_left > slow_days.last_moments(state)
            and slow_days.would_cut_short(state, seat, target)
        )

    def _decide(self, seat: int) -> None:
        if seat in self._state.undecided:
            self._vote(seat)

    def _is_put_off(self, seat: int) -> bool:
        """As after a claim, which others may want to counter."""
        return any(seat in self._timers.waiting(task) for task in ("vote", "skip"))

    def _vote(self, seat: int) -> None:
        self._claim_aloud(seat)
        if self._state.phase in (Phase.DAY, Phase.FINAL_VOTE):  # they claim now or never
            for threatened in filter(self._record.in_danger, self._speakers()):
                self._claim_aloud(threatened)
        state, mind = self._state, self._minds[seat]
        if self._is_put_off(seat) or not state.has_ballot(seat):
            return
        is_secret, move = state.rules.ballots == "secret", self._stances.ballot(mind)
        cast = mind.view if is_secret else state
        if isinstance(move, Vote):
            stands = cast.votes.get(seat) == move.target
            if not stands and self._must_wait(seat, move.target):
                return
            remark = partial(self._talk.on_vote, seat, move.target)
        else:
            stands = cast.verdicts.get(seat) == move.guilty
            remark = partial(self._talk.on_verdict, seat, move.guilty)
        if state.may_speak(seat) and not is_secret:
            self._say(seat, remark())
        if not stands:
            self._game.attempt(move)
        self._use_power(seat)
