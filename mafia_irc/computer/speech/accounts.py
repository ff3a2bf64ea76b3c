"""A computer player's account of itself: its role and night, and why it did as it did.

The reasons are drawn from the public record, so a liar gives the same as anyone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

from mafia_irc.computer.hearing.topics import Argument, Deed
from mafia_irc.computer.reasoning.record import Choice, PublicRecord
from mafia_irc.computer.speech.facts import claim_of, vote_of
from mafia_irc.computer.speech.reasons import (
    despite_the_claim,
    has_changed_sides,
    impressions,
    is_a_witness,
    reasons,
    report,
    rivals_of,
    was_provoked,
)
from mafia_irc.computer.speech.remarks import AGAINST, CHOICES, GROUNDS, Point, Remark, Speech
from mafia_irc.computer.speech.talk import CONVINCING, KNOWN, Conversation
from mafia_irc.computer.speech.views import Views
from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import When
from mafia_irc.game.terms import Role

NIGHTS_TOLD = 4

_OF_ITS_NIGHT = {*CHOICES, Point.REPORT, Point.I_SAW}
# The answer to "why?" after each of these.
_BECAUSE = {
    **dict.fromkeys((Point.NOT_TELLING, Point.NIGHT_SECRET), Point.LISTENING),
    **dict.fromkeys((Point.SEEMS_FINE, Point.DISAGREE, Point.WONT_VOTE), Point.NO_CASE),
    **dict.fromkeys((Point.BANTER, Point.LAUGH, Point.CAREFUL), Point.BANTER),
    **dict.fromkeys((Point.NO_READ, Point.TORN, Point.BACK_THEN), Point.THATS_ALL),
    **dict.fromkeys((Point.HEAR_MORE, Point.ON_THE_FENCE), Point.TOO_SOON),
}
_DOUBTS = (Point.WARY, Point.NEXT_WORST, Point.DOUBT)
# A ground of the moment, as it is told afterwards.
_IN_HINDSIGHT = {
    **dict.fromkeys((Point.AFTER_ME, Point.AGAINST_ME, Point.RETORT), Point.CAME_AFTER_ME),
    **dict.fromkeys((Point.AGREE, Point.NOT_ALONE, Point.PERSUADED, Point.BACKS), Point.WENT_ALONG),
    **dict.fromkeys((Point.HUNCH, Point.ELIMINATION, Point.SECOND_LOOK), Point.ONLY_A_GUESS),
    **dict.fromkeys((Point.RIVALS, Point.NAMED, Point.SEEN), Point.TOOK_THEIR_WORD),
    Point.WRONG_ONE: Point.DOUBTED_THE_CLAIM,
    Point.CLAIM_STANDS: Point.GAVE_A_CHANCE,
}


class Accounts:
    def __init__(
        self,
        record: PublicRecord,
        talk: Conversation,
        views: Views,
        night: Callable[[int], tuple[int, ...]],
    ) -> None:
        """`night` gives whom a seat says that it chose last night."""
        self._record = record
        self._talk = talk
        self._views = views
        self._night = night
        self._asked_for_role: Counter[int] = Counter()
        self._last: dict[int, Remark] = {}  # the gist of each seat's last line
        self._agreed: set[tuple[int, int]] = set()  # each seat, and whom it joined others against
        self._named: dict[int, int] = {}  # each seat's last suspect
        self._grounds: dict[tuple[int, int], Remark] = {}  # that a seat first gave against one

    def note(self, seat: int, speech: Speech) -> None:
        self._last[seat] = speech[0]
        for stand, after in zip(speech, (*speech[1:], None), strict=True):
            if stand.point in AGAINST and stand.who is not None:
                if self._named.get(seat) != stand.who:
                    self._named[seat] = stand.who
                    self._grounds.pop((seat, stand.who), None)
                if stand.point is Point.AGREE:
                    self._agreed.add((seat, stand.who))
                ground = after if after and after.point in GROUNDS else stand
                if ground.point in GROUNDS or ground.point in _IN_HINDSIGHT:
                    self._grounds.setdefault((seat, stand.who), replace(ground, who=stand.who))

    def has_given_grounds(self, seat: int, suspect: int) -> bool:
        return (seat, suspect) in self._grounds

    def has_only_greeted(self, seat: int) -> bool:
        last = self._last.get(seat)
        is_greeting = last is not None and last.point in (Point.GREET, Point.HELLO)
        return is_greeting and seat not in self._named

    # Its role and its night

    def role(self, seat: int, guess: str | None) -> Remark:
        """Pressed, it says citizen. One with a power must, or the citizens would give it away."""
        record = self._record
        self._asked_for_role[seat] += 1
        is_pressed = self._asked_for_role[seat] > 1 and record.places(Role.CITIZEN)
        if is_pressed and not record.apparent_role(seat):
            record.note_claim(e.Claimed(seat, Role.CITIZEN))
        if role := record.apparent_role(seat):
            return Remark(Point.I_AM, role=role)
        return Remark(Point.NOT_MAFIA if guess == Role.MAFIA else Point.NOT_TELLING)

    def last_night(self, seat: int) -> Speech:
        record = self._record
        role, history = record.apparent_role(seat), record.histories.get(seat)
        if not record.nights:
            return (Remark(Point.NO_NIGHT_YET),)
        if role is None:
            return (Remark(Point.NIGHT_SECRET),)
        if all(ability.when is When.DAY for ability in ROLES[role].abilities):
            return (Remark(Point.SLEPT, role=role),)
        if history and history.reports:
            latest = history.reports[::-1][:NIGHTS_TOLD]
            told = (report(record, seat, on, found) for on, found in latest)
            is_short = role == Role.POLICE and len(history.reports) < record.nights
            return (*told, *[Remark(Point.A_NIGHT_LOST)] * is_short)
        match self._night(seat):
            case ():
                return (Remark(Point.HELD_BACK),)
            case (first, second, *_) if seat in (first, second):
                return (Remark(Point.CHOSE_ME_AND, second if first == seat else first),)
            case (first, second, *_):
                return (Remark(Point.CHOSE_TWO, first, second),)
            case (chosen,) if chosen == seat:
                return (Remark(Point.CHOSE_MYSELF, seat),)
        choice = Remark(Point.GUARDED if self._guards(seat) else Point.CHOSE, self._night(seat)[0])
        if is_a_witness(record, seat):
            return (choice, Remark(Point.SAW_NOTHING))
        return (choice, *[Remark(Point.NO_RESULT)] * (role == Role.POLICE))

    def why_chosen(self, seat: int, asked_of: int | None = None) -> Speech:
        """At night. It may be asked of an earlier choice, or of someone whom it passed over."""
        record, night = self._record, self.last_night(seat)
        history = record.histories.get(seat)
        reported = [who for who, _found in history.reports] if history else []
        choices = reported or [r.who for r in night if r.point in CHOICES and r.who is not None]
        if not choices:
            return night
        who = next((one for one in choices if one == asked_of), choices[-1])
        if who == seat:
            point = Point.FEARED_FOR_MYSELF
        elif self._guards(seat):
            point = Point.CHOSE_A_TARGET
        elif (who, seat) in record.accusations and not record.are_at_odds(seat, who):
            point = Point.CAME_AFTER_ME
        elif any(ballot.votes.get(seat) == who for ballot in record.ballots):
            point = Point.CHOSE_A_SUSPECT
        else:
            point = Point.CHOSE_AN_UNKNOWN
        is_untold = not reported and asked_of is None and self._last.get(seat) != night[0]
        return (
            *night[:is_untold],
            Remark(point, who),
            *[Remark(Point.ONE_A_NIGHT)] * (asked_of not in (None, who)),
        )

    def why_claimed(self, seat: int) -> Remark:
        """When it did, or why it has not."""
        history = self._record.histories.get(seat)
        if history is None or history.role == Role.CITIZEN:
            return Remark(Point.LISTENING)
        rivals = [self._record.histories.get(s) for s in rivals_of(self._record, seat)]
        if history.counters and rivals:
            is_late = history.pressed or any(told and told.day < history.day for told in rivals)
            return Remark(Point.CLAIMED_LATE if is_late else Point.CLAIMED_TO_COUNTER)
        if history.reports and (history.named or not history.pressed):
            return Remark(Point.CLAIMED_TO_REPORT)
        if history.pressed and any(on == seat for _by, on in self._record.accusations):
            return Remark(Point.CLAIMED_UNDER_FIRE)
        return Remark(Point.NO_TIME_TO_HIDE if history.pressed else Point.TIMED_IT)

    def proof(self, seat: int) -> Speech:
        record, role = self._record, self._record.apparent_role(seat)
        if role is None or role == Role.CITIZEN:
            return (Remark(Point.CANNOT_PROVE),)
        rivals = rivals_of(record, seat) if seat in record.histories else []
        if rivals and record.is_contested(role):
            grounds = (r for r in reasons(record, seat, rivals[0]) if r.point not in KNOWN)
            case = next(grounds, Remark(Point.TOOK_MY_ROLE, rivals[0], seat, role))
            return Remark(Point.CANNOT_PROVE), case
        night = self.last_night(seat)[:1] if record.nights else ()
        return (
            Remark(Point.CANNOT_PROVE),
            *night,
            *[Remark(Point.UNCONTESTED, role=role)] * (not rivals),
        )

    def story(self, seat: int) -> Remark:
        """Its claim is said not to add up."""
        record, history = self._record, self._record.histories[seat]
        is_vague = record.state.rules.police_learns == "role" and any(
            found == Role.CITIZEN and record.apparent_role(who) not in (None, Role.CITIZEN)
            for who, found in history.reports
        )
        if is_vague and history.role == Role.POLICE:
            return Remark(Point.KEPT_IT_VAGUE)
        for who, _found in history.reports[-1:]:
            if who in record.victims.get(record.state.day - 1, ()):
                return Remark(Point.DIED_AFTER, who)
        if record.claimants(history.role)[1:] and not record.is_contested(history.role):
            return Remark(Point.ROOM_FOR_TWO, role=history.role)
        return Remark(Point.STAND_BY_IT)

    def _guards(self, seat: int) -> bool:
        role = self._record.apparent_role(seat)
        return role is not None and any(one.effect.protects for one in ROLES[role].abilities)

    # Its suspicions and votes

    def why(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        record, last = self._record, self._last.get(seat)
        if who in (None, seat) and last:
            if last.point in _OF_ITS_NIGHT:
                return self.why_chosen(seat)
            if last.point in _BECAUSE:
                return (Remark(_BECAUSE[last.point]),)
            if last.point is Point.REAL_ONE and last.who in record.state.alive:
                who = last.who
            elif last.point in _DOUBTS and last.who is not None and last.who != suspect:
                return tuple(islice(reasons(record, seat, last.who), 2)) or (Remark(Point.HUNCH),)
            else:
                who = last.other if last.point is Point.I_VOTED else None
        if who is None or who in (seat, suspect):
            is_clear = who == suspect or (last is not None and last.who == suspect)
            return self.case(person, seat, suspect, is_clear)
        if seat in record.histories and who in record.histories[seat].cleared:
            return self.why_chosen(seat, who)
        view = self._views.opinion(who, seat, suspect) if who in record.state.alive else ()
        if view and view[0].point is Point.REAL_ONE:
            return view
        if (seat, who) in record.accusations:
            return self.back_then(seat, who)
        in_favour = view if view and view[0].point is Point.SEEMS_FINE else ()
        return (Remark(Point.NOT_THEM, who), *(in_favour or self._talk.news(seat, suspect)))

    def case(self, person: int, seat: int, suspect: int, is_clear: bool = True) -> Speech:
        """Its grounds, and whom they are against unless that `is_clear`."""
        record = self._record
        stand = self._talk.news(seat, suspect) or (Remark(Point.STILL, suspect),) * (not is_clear)
        despite = despite_the_claim(record, suspect)
        grounds = chain(despite, reasons(record, seat, suspect), impressions(record, seat, suspect))
        stale = (*stand, Remark(Point.NOT_ALONE, suspect, person))
        more = [ground for ground in dict.fromkeys(grounds) if ground not in stale][:2]
        if stand[1:] or any(ground.point is not Point.NOT_ALONE for ground in more):
            return (*stand, *more)
        spoken = {*record.chatter.suspects, *record.chatter.speakers}
        is_quiet = suspect not in {*spoken, *self._last} and 2 * len(spoken) > len(
            record.state.alive
        )
        return (*stand, Remark(Point.HUNCH), *[Remark(Point.LYING_LOW, suspect)] * is_quiet, *more)

    def back_then(self, seat: int, who: int) -> Speech:
        told, days = self._record.histories.get(who), self._record.ballots
        voted_on = [
            ballot.day for ballot in days if ballot.accused and ballot.votes.get(seat) == who
        ]
        if told and told.role != Role.CITIZEN and any(told.day <= day for day in voted_on):
            doubt, ground = Remark(Point.DOUBTED_THE_CLAIM, role=told.role), self._ground(seat, who)
            return (doubt, *[ground] * (ground.point is not doubt.point))
        return (Remark(Point.BACK_THEN, who), self._ground(seat, who))

    def _ground(self, seat: int, who: int) -> Remark:
        """That it had for accusing them, or for its vote."""
        record = self._record
        if ground := self._grounds.get((seat, who)):
            return replace(ground, point=_IN_HINDSIGHT.get(ground.point, ground.point))
        for ballot in reversed(record.ballots):
            voters = [voter for voter in ballot.votes if ballot.votes[voter] == who]
            if seat in voters[1:]:
                return Remark(Point.WENT_ALONG, other=voters[0])
        is_a_reply = (who, seat) in record.accusations
        return Remark(Point.CAME_AFTER_ME if is_a_reply else Point.ONLY_A_GUESS, who)

    def why_voted(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        record, vote = self._record, vote_of(self._record, seat, seat)
        for ballot in reversed(record.ballots[-2:]):
            guilty, is_its_pick = ballot.verdicts.get(seat), (seat, who) in record.accusations
            if (
                who in (None, *ballot.accused)
                and guilty is not None
                and not (guilty and is_its_pick)
            ):
                point = Point.OR_NOBODY if guilty else Point.NOT_SURE_ENOUGH
                return (Remark(point, ballot.accused[0]),)
        has_voted = who in (ballot.votes.get(seat) for ballot in record.ballots)
        is_open = who in (None, suspect) and record.state.votes.get(seat) == suspect
        if is_open or (who == suspect and not has_voted):
            return self.case(person, seat, suspect)
        if who is not None and (has_voted or (seat, who) in record.accusations):
            return self.back_then(seat, who)
        if vote.other is None:
            return (vote,)
        why = self.back_then(seat, vote.other)
        return (*[vote] * (who is not None or why[0].who is None), *why)

    def why_switched(
        self, person: int, seat: int, suspect: int, named: Sequence[int], *, is_past: bool
    ) -> Speech:
        """It owns up to its last move, by word or vote, that best fits those who are `named`."""
        record = self._record
        if has_changed_sides(record, seat, suspect):
            return self.case(person, seat, suspect, suspect in named)
        for ballot in record.ballots[-1:]:
            votes = [b.votes[seat] for b in record.ballots if seat in b.votes]
            guilty, is_its_pick = ballot.verdicts.get(seat), votes[-1:] == [*ballot.accused]
            is_meant = {*named} <= {*ballot.accused, *votes[-1:]}
            if guilty is not None and guilty != is_its_pick and is_meant:
                point = Point.OR_NOBODY if guilty else Point.NOT_SURE_ENOUGH
                return (Remark(point, ballot.accused[0]),)

        def fit(move: tuple[Choice, Choice]) -> tuple[int, bool]:
            before, after = move
            is_then = is_past and after.day < record.state.day
            return 2 * (after.who in named) + (before.who in named), is_then

        moves = [move for move in pairwise(record.picks.get(seat, ())) if self._is_free(*move)]
        best = max(reversed(moves), key=fit, default=None)
        if best and (fit(best)[0] or not named):
            before, after = (one.who for one in best)
            return (Remark(Point.I_MOVED, after, before), *self._cause(seat, before, after))
        if past := [who for who in named if who != suspect and (seat, who) in record.accusations]:
            return self.back_then(seat, past[0])
        admission = [Remark(Point.LOOKS_ODD)] * bool(moves)
        return (*admission, *self.case(person, seat, suspect, suspect in named))

    def _is_free(self, before: Choice, after: Choice) -> bool:
        """To move on from the dead is no change of mind."""
        ballots = (ballot for ballot in self._record.ballots if ballot.day == after.day)
        return before.who in next((one.alive for one in ballots), self._record.state.alive)

    def _cause(self, seat: int, before: int, after: int) -> Speech:
        record, ground = self._record, self._ground(seat, after)
        if ground.point in (Point.WENT_ALONG, Point.ONLY_A_GUESS, Point.CAME_AFTER_ME):
            role = record.apparent_role(before)
            if role not in (None, Role.CITIZEN) and not record.are_at_odds(seat, before):
                return (Remark(Point.GAVE_A_CHANCE, other=before),)
        return (ground,)

    def why_not(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        """Why it is not after someone else as well, or instead."""
        if who is not None and who not in (seat, suspect) and who in self._record.state.alive:
            view = self._views.opinion(who, seat, suspect)
            if view[0].point in (Point.REAL_ONE, Point.SEEMS_FINE):
                return view
            return (Remark(Point.OTHER_FIRST, who, suspect), *self.case(person, seat, suspect)[:2])
        return (Remark(Point.ONE_AT_A_TIME), *self.case(person, seat, suspect, who == suspect)[:2])

    def weak(self, person: int, seat: int, suspect: int) -> Speech:
        record = self._record
        if any(reasons(record, seat, suspect)) or despite_the_claim(record, suspect):
            return self.case(person, seat, suspect)
        faint = (r for r in impressions(record, seat, suspect) if r != self._ground(seat, suspect))
        return (Remark(Point.THIN), *(self._talk.news(seat, suspect) or islice(faint, 1)))

    def following(self, person: int, seat: int, suspect: int) -> Speech:
        grounds = [r for r in self.case(person, seat, suspect) if r.point is not Point.NOT_ALONE]
        ground = self._ground(seat, suspect)
        if ground.point is Point.WENT_ALONG and grounds[0].point is Point.HUNCH:
            return (ground,)
        has_agreed = (seat, suspect) in self._agreed
        return (*[Remark(Point.OWN_MIND)] * (not has_agreed), *grounds)

    def grudge(self, person: int, seat: int, suspect: int) -> Speech:
        if was_provoked(self._record, seat, suspect) or (suspect, seat) in self._record.accusations:
            return (Remark(Point.GRUDGE), *self._talk.news(seat, suspect))
        return (Remark(Point.NOT_PERSONAL), *self.case(person, seat, suspect)[:2])

    def how_sure(self, person: int, seat: int, suspect: int, who: int | None) -> Speech:
        if who not in (None, seat, suspect):
            return self.why(person, seat, suspect, who)
        record = self._record
        is_likely = record.odds.suspicion()[suspect] > CONVINCING
        is_sure = any(reasons(record, seat, suspect)) and (
            is_likely or seat in record.accusers(suspect)
        )
        grounds = self._talk.news(seat, suspect) or islice(reasons(record, seat, suspect), 1)
        return (Remark(Point.SURE if is_sure else Point.NOT_SURE), *grounds)

    def excuse(self, argument: Argument, seat: int, suspect: int) -> Speech:
        """Why it did what it is charged with."""
        record, (deed, who, other, _role) = self._record, argument
        if who == seat and deed is Deed.VOTED_FIRST:
            other = vote_of(record, seat, seat).other
        if who == seat and other is not None:
            if deed is Deed.DEFENDED:
                return (Remark(Point.NO_CASE),)
            if deed is Deed.ACCUSED and other == suspect:
                return tuple(islice(reasons(record, seat, other), 1)) or (Remark(Point.HUNCH),)
            if deed is not Deed.CLEARED:
                return self.back_then(seat, other)
        if deed is Deed.KEPT_QUIET:
            return self._talk.answer(seat, suspect)
        return (claim_of(record, seat, seat),) * (seat in record.histories)
