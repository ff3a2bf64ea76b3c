"""What a team has agreed, and keeping to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import structs

from mafia_irc.computer.hearing.team.phrases import If, Want
from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.remarks import Point, Remark, Speech
from mafia_irc.computer.stance import Stances
from mafia_irc.game.effects.guess import DECOY
from mafia_irc.game.spec import Ability, Pick
from mafia_irc.game.terms import ATTACK, Phase

SUGGESTIONS = (Point.PROPOSE, Point.RECRUIT)  # which stand until a person says otherwise
OFFERS = (Point.DO_YOU_MEAN, Point.INSTEAD)
_IN_PASSING = (Point.WILL_USE, Point.WILL_CLEAN)  # so a question before them stays open


@dataclass(slots=True)
class Night:
    agreed: int | None = None
    suggested: list[int] = field(default_factory=list)  # in that order
    offered: int | None = None  # in a question, to which nobody has said no
    among: Sequence[int] = ()  # whom a person last gave it to choose from
    warned_of: set[int | None] = field(default_factory=set)
    spared: set[int] = field(default_factory=set)
    powers: dict[int, int] = field(default_factory=dict)  # whom each is to use its own on
    has_begun: bool = False


class Proviso(NamedTuple):
    """What `seat` is to do if `who` is accused, or is alive on `day`, or if a foe claims `role`."""

    kind: If
    want: Want
    seat: int
    who: int | None
    role: str | None
    day: int


class Plan:
    """It changes only by the channel's lines, so reading them again rebuilds it."""

    def __init__(
        self, channel: str | None, record: PublicRecord, minds: Mapping[int, Mind], stances: Stances
    ) -> None:
        self.record = record
        self._channel = channel
        self._minds = minds
        self._stances = stances
        self.nights: defaultdict[int, Night] = defaultdict(Night)
        self.provisos: list[Proviso] = []
        self.them: int | None = None  # the foe who was last spoken of
        self._last: tuple[int, int, Remark] | None = None  # with its day and speaker

    # How things stand

    @property
    def minds(self) -> list[Mind]:
        return [m for m in self._minds.values() if m.view.channel_of(m.seat) == self._channel]

    @property
    def team(self) -> list[int]:
        return [self.minds[0].seat, *self.minds[0].partners]

    @property
    def foes(self) -> list[int]:
        return sorted(set(self.record.state.alive).difference(self.team))

    @property
    def is_night(self) -> bool:
        return self.record.state.phase is Phase.NIGHT

    @property
    def tonight(self) -> Night:
        return self.nights[self.record.state.day]

    @property
    def target(self) -> int | None:
        """As in `victim`: a choice that counts, then a person's word, then its own last offer."""
        view, night, foes = self.minds[0].view, self.tonight, self.foes
        chosen = [
            on for by, on in view.attack_votes.items() if self.is_final or by not in self._minds
        ]
        suggested = set(night.suggested[-1:]) - night.spared
        hinted = {night.offered} - night.spared
        ranked = (*chosen, night.agreed, *hinted, *suggested)
        return next((seat for seat in ranked if seat in foes), None)

    @property
    def vote(self) -> int | None:
        return self._stances.planned(self.minds[0])

    @property
    def is_final(self) -> bool:
        return self.minds[0].view.choice_is_final(self.minds[0].seat, ATTACK)

    @property
    def power(self) -> Ability | None:
        """By which the team can attack or recruit tonight."""
        return next(filter(None, map(self.team_power, self.team)), None)

    def team_power(self, seat: int) -> Ability | None:
        return next((one for one in self._usable(seat) if _is_the_teams(one)), None)

    def own_power(self, seat: int) -> Ability | None:
        own = (one for one in self._usable(seat) if not _is_the_teams(one))
        return next((one for one in own if one.count and one is not DECOY), None)

    def _usable(self, seat: int) -> list[Ability]:
        return structs.replace(self.minds[0].view, phase=Phase.NIGHT).usable(seat)

    @property
    def survivors(self) -> list[int]:
        """Of last night's attack."""
        return [seat for seat in self.foes if any(mind.withstood[seat] for mind in self.minds)]

    def seems(self, who: int | None) -> str | None:
        """Their role, as it was found or else claimed."""
        if who is None:
            return None
        found = (mind.findings[who] for mind in self.minds if who in mind.findings)
        return next(found, self.record.apparent_role(who))

    def claimants(self, role: str | None) -> list[int]:
        return [seat for seat in self.foes if role and self.record.apparent_role(seat) == role]

    # The talk

    def note(self, seat: int, speech: Speech) -> None:
        """What a computer has in fact said, since only that can be agreed to."""
        for remark in speech:
            if remark.point in SUGGESTIONS and remark.who is not None:
                self.tonight.suggested.append(remark.who)
                self.tonight.offered = None
            elif remark.point in OFFERS and self.is_night:
                self.tonight.offered = remark.who
            elif remark.point is Point.MAY_BE_GUARDED:
                self.tonight.warned_of.add(remark.who)
            elif remark.point is Point.WILL_USE and remark.who is not None:
                self.tonight.powers.setdefault(seat, remark.who)
            if remark.who in self.foes and speech[-1].point not in _IN_PASSING:
                self.them = remark.who
        if speech and speech[-1].point not in _IN_PASSING:
            self._last = self.record.state.day, seat, speech[-1]

    def take_last(self) -> tuple[int, Remark] | None:
        """Who said what today that a person's line may answer. Their next line does not."""
        last, self._last = self._last, None
        return last[1:] if last and last[0] == self.record.state.day else None

    # Changes

    def aim_at(self, who: int) -> None:
        self.tonight.agreed = who
        self.tonight.spared.discard(who)

    def spare(self, who: int) -> None:
        self.tonight.spared.add(who)
        if self.tonight.agreed == who:
            self.tonight.agreed = None

    def vote_for(self, who: int | None) -> None:
        self.provisos = [
            p for p in self.provisos if p.want is not Want.VOTE or self._met(p) is None
        ]
        for mind in self.minds:
            self._stances.plan(mind, who)

    def follow(self, person: int | None) -> None:
        """Or with nobody, vote as if they were strangers."""
        for mind in self.minds:
            mind.keeps_apart = person is None
            self._stances.follow(mind, person)

    # Keeping to it

    def keep(self) -> None:
        """Tell each mind what it has agreed to, as things now stand."""
        night = self.tonight
        for proviso in self.provisos:
            who = self._met(proviso)
            if who is None or proviso.seat not in self._minds:
                continue
            if proviso.want is Want.CLAIM and not self.is_night:
                self._minds[proviso.seat].agreed_role = proviso.role
            elif proviso.want is Want.VOTE and not self.is_night:
                for mind in self.minds:
                    self._stances.plan(mind, who)
            elif proviso.want is Want.TONIGHT and self.is_night and not night.has_begun:
                self.aim_at(who)
        night.has_begun = self.is_night
        for mind in self.minds if self.is_night else ():
            mind.partner_wants, mind.partner_spares = self.target, night.spared
            power = self.own_power(mind.seat)
            follows = power and power.effect.pick is Pick.VICTIM
            mind.agreed_choice = self.target if follows else night.powers.get(mind.seat)

    def _met(self, proviso: Proviso) -> int | None:
        """By whom, if its condition is met today."""
        record, who, today = self.record, proviso.who, self.record.state.day
        if proviso.kind is If.CLAIMS:
            fresh = (s for s, told in record.histories.items() if told.day == today >= proviso.day)
            return next((seat for seat in fresh if seat in self.claimants(proviso.role)), None)
        if who is None or who not in record.state.alive or today < proviso.day:
            return None
        if proviso.kind is If.SURVIVES:
            return who if today == proviso.day else None
        is_named = any(teller in record.state.alive for teller in record.accusers(who))
        return who if is_named or record.in_danger(who) else None


def _is_the_teams(ability: Ability) -> bool:
    return ability.id == ATTACK or bool(ability.effect.gives_role)
