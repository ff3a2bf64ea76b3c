"""Talk with a person in a team's channel, and the plans that come of it.

A line that settles something goes to `settling`, which changes the `plan`, and any other to
`answers`. The channel has timers and wordings of its own, so that none of this leaves a mark on
what is public.
"""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from mafia_irc.computer.hearing import Context
from mafia_irc.computer.hearing.team import hear_a_partner
from mafia_irc.computer.plotting import opinions
from mafia_irc.computer.plotting.answers import Answer
from mafia_irc.computer.plotting.plan import SUGGESTIONS, Plan
from mafia_irc.computer.plotting.settling import settle
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import Speech
from mafia_irc.computer.stance import Stances
from mafia_irc.computer.timers import GameControls, TaskTimers
from mafia_irc.words.catalogue import Text

REMARKS_IN_HAND = 5


class Plotting:
    def __init__(
        self,
        game: GameControls,
        timers: TaskTimers,
        phrasebook: Phrasebook,
        record: PublicRecord,
        minds: Mapping[int, Mind],
        stances: Stances,
        act: Callable[[int], None],
    ) -> None:
        self._game = game
        self._timers = timers
        self._phrasebook = phrasebook
        self._record = record
        self._minds = minds
        self._stances = stances
        self._act = act
        self._plans: dict[str | None, Plan] = {}
        self._in_hand: dict[int, Speech] = {}

    def accomplices(self) -> list[int]:
        """The computer players who have a living person to plot with."""
        minds = self._minds
        return [seat for seat in minds if any(s not in minds for s in minds[seat].partners)]

    def keep_plans(self) -> None:
        for plan in self._plans.values():
            if plan.minds:
                plan.keep()

    def open_night(self) -> None:
        """Whoever of each team has found out most suggests a target, or recalls the agreed one."""
        by_knowledge = sorted(self.accomplices(), key=lambda s: (len(self._minds[s].findings), -s))
        for seat in {self._plan(seat): seat for seat in by_knowledge}.values():
            self._timers.soon("propose", seat, self._open)

    def overhear(self, person: int, text: str) -> None:
        team = [seat for seat in self.accomplices() if person in self._minds[seat].partners]
        if not team:
            return
        plan, state = self._plan(team[0]), self._record.state
        plan.keep()
        asker, last = plan.take_last() or (None, None)
        seat = asker if asker is not None and asker in team else team[0]
        dead = {death.seat for death in state.deaths}
        said = hear_a_partner(
            text, state.names, Context(person, seat, plan.them, dead=dead, in_a_team=True)
        )
        seat = next((one for one in said.named if one in team), seat)
        # It is agreed at once, so that a word in the night's last second still counts.
        plan.them = next((one for one in said.named if one in plan.foes), plan.them)
        mind, seconds = self._minds[seat], self._game.seconds_left
        if not (speech := settle(plan, mind, person, said, last)):
            speech = Answer(plan, mind, person, said, seconds, last).speech()
        elif said.rest:
            speech += Answer(plan, mind, person, said.rest, seconds, None).aside()
        self._follow(plan)
        named = [remark.point for remark in speech if remark.who in plan.foes]
        if named and (plan.target is not None or not set(named).isdisjoint(SUGGESTIONS)):
            self._timers.cancel("propose", *team)
        if seat not in self._timers.waiting("plot"):
            self._in_hand[seat] = ()
            self._timers.soon("plot", seat, partial(self._answer, person))
        self._in_hand[seat] = tuple(dict.fromkeys((*self._in_hand[seat], *speech)))[
            -REMARKS_IN_HAND:
        ]

    def recall(self, seat: int, text: Text) -> None:
        """Its own line, just now or from before a restart."""
        plan = self._plan(seat)
        plan.keep()
        plan.note(seat, self._phrasebook.recall(text, self._record.state, None))
        self._follow(plan)

    def _plan(self, seat: int) -> Plan:
        channel = self._minds[seat].view.channel_of(seat)
        if channel not in self._plans:
            self._plans[channel] = Plan(channel, self._record, self._minds, self._stances)
        return self._plans[channel]

    def _follow(self, plan: Plan) -> None:
        """Bring any choice already made into line with the plan."""
        plan.keep()
        for mind in plan.minds if plan.is_night and not self._timers.held else ():
            if any(actor == mind.seat for actor, _power in mind.view.choices):
                self._act(mind.seat)

    # Tasks

    def _open(self, seat: int) -> None:
        plan, mind = self._plan(seat), self._minds[seat]
        if not mind.view.attack_votes.keys() - self._minds.keys():
            self._say(seat, (*opinions.failure(plan), *opinions.propose(plan, mind)))
        for one in plan.minds:
            untold = set(plan.foes) - {plan.target}
            news = (found for found in opinions.findings(one)[-1:] if found.who in untold)
            self._say(one.seat, (*news, *opinions.own_move(plan, one)))

    def _answer(self, person: int, seat: int) -> None:
        self._say(seat, self._in_hand.pop(seat), person)

    def _say(self, seat: int, speech: Speech, to: int | None = None) -> None:
        state = self._record.state
        text = self._phrasebook.word(seat, speech, state, to)
        kept = {one.point for one in self._phrasebook.recall(text, state, to)} if text else set()
        if to is not None and not kept.issuperset(one.point for one in speech):
            # A partner would rather hear a sentence twice than go without an answer.
            text = Phrasebook(Random(0)).word(seat, speech, state, to)
        if text:
            self._game.plot(seat, text)
            self.recall(seat, text)
