"""Answering the very reason that a person gave, in place of a mere "I see your point".

Whether it grants one follows from its `suspect` and from what is public, as in `talk`.
"""

from mafia_irc.computer.hearing import Heard
from mafia_irc.computer.hearing.themes import CHARGES, CHAT, DEFENSES, Theme
from mafia_irc.computer.hearing.topics import QUESTIONS, SMALL_TALK, Topic
from mafia_irc.computer.reasoning.record import PublicRecord
from mafia_irc.computer.speech.facts import claim_of
from mafia_irc.computer.speech.reasons import rivals_of, vouchers
from mafia_irc.computer.speech.remarks import AGAINST, FOR, Point, Remark, Speech
from mafia_irc.computer.speech.views import DOUBTED, Views
from mafia_irc.game.terms import Role

REMARKS_AFTER = 2  # besides any stand

# These would fit any reason, and so say nothing beside one that fits this.
_VAGUE = {Point.SEE_THE_POINT, Point.HOW_IT_LOOKS, Point.DENY, Point.NOD, Point.UNMOVED}
_VAGUE |= {Point.COULD_BE_COVER, Point.COUNTS_FOR_YOU, Point.TRUE_BUT, Point.THAT_IS_SO}
_VAGUE |= {Point.MY_WAY, Point.YOUR_WORD, Point.WHAT_CHARGE, Point.ASK_WHY, Point.NO_READ}
_VAGUE |= {Point.AGREE_TO_DIFFER, Point.LOOKS_ODD, Point.GOOD_CATCH, Point.HUNCH, Point.FOLLOWS}
_VAGUE |= {Point.NOT_FROM_MY_SIDE, Point.IF_YOU_ARE_HONEST, Point.NO_CASE, Point.WORTH_A_THOUGHT}
_FINAL = {Point.NOT_SO, Point.GONE, Point.VOTES_SECRET, Point.KEPT_IT_VAGUE, Point.DIED_AFTER}
_FINAL |= {Point.ROOM_FOR_TWO}
_OF_A_CLAIM = {Theme.LATE_CLAIM, Theme.CONVENIENT, Theme.ALIVE, Theme.UNRIVALLED, Theme.FIRST}
_OF_A_CLAIM |= {Theme.SAVED}
# A call to explain is a charge. These themes of one are answered by the account that follows.
_CALLS_TO_EXPLAIN = {Topic.SPEAK_UP, Topic.WHY_VOTED, Topic.WHY_SWITCHED}
_ACCOUNTED_FOR = {Theme.QUIET, Theme.EAGER, Theme.FLIPPED, Theme.HOUNDED}
_GREETINGS = {Topic.HELLO, Topic.HOW_ARE_YOU, Topic.NEWCOMER, Topic.BACK}
_OF_A_VOTE = {Theme.BUSSED, Theme.HELPED, Theme.FOOLED, Theme.HOUNDED}


class Rebuttals:
    def __init__(self, record: PublicRecord, views: Views) -> None:
        self._record = record
        self._views = views

    def to_the_point(
        self, person: int, heard: Heard, seat: int, suspect: int, speech: Speech
    ) -> Speech:
        """The `speech` that it would have made, with its answer to the line's theme."""
        theme, record = heard.theme, self._record
        if theme is None or not speech or speech[0].point in _FINAL:
            return speech
        if theme in CHAT and heard.topic in SMALL_TALK:
            greeting = speech * (heard.topic in _GREETINGS)
            return (*greeting, Remark(Point.GRANT, theme=theme))
        if theme is Theme.COME_OUT and speech[0].point in (Point.ROLE_UNCLAIMED, Point.NO_CLAIMS):
            is_time = record.nights and record.is_last_chance
            return (*speech[:1], Remark(Point.GRANT if is_time else Point.REBUT, theme=theme))
        who = self._concerned(person, heard, theme)
        if who is None or not self._could_hold(theme, who):
            return speech
        if not (lead := self._lead(theme, who, seat, suspect)):
            return speech
        rest = [remark for remark in speech if remark.point not in _VAGUE]
        if lead[0].point is Point.REBUT:
            rest = [r for r in rest if r.point not in (Point.NOT_ENOUGH, Point.DISAGREE)]
        kept = (r for n, r in enumerate(rest) if n < REMARKS_AFTER or r.point in AGAINST | FOR)
        return (*lead, *kept)

    def _concerned(self, person: int, heard: Heard, theme: Theme) -> int | None:
        """Whom the reason is for or against."""
        record = self._record
        topic, meant = heard.topic, []
        if theme in CHARGES and topic in _CALLS_TO_EXPLAIN:
            meant = [*heard.addressed] * (theme not in _ACCOUNTED_FOR)
        elif theme in CHARGES and (topic not in QUESTIONS or topic is Topic.OPINION):
            meant = [*heard.accused, *heard.addressed * (topic is Topic.CAUGHT)]
            if topic is Topic.REASON and person in record.chatter.suspects:
                meant.append(record.chatter.suspects[person])
        elif theme in DEFENSES and heard.subject == person:  # as in "why me? We voted alike"
            meant = [person]
        elif theme in DEFENSES and (topic not in QUESTIONS or topic is Topic.OPINION):
            is_own = topic in (Topic.PLEA, Topic.OWN_RECORD) and not heard.trusted
            meant = [person] if is_own else [*heard.trusted]
        return next((seat for seat in meant if seat in record.state.alive), None)

    def _could_hold(self, theme: Theme, who: int) -> bool:
        """Or it has more likely misheard than they misremembered."""
        record = self._record
        if theme in _OF_A_CLAIM and record.apparent_role(who) in (None, Role.CITIZEN):
            return False
        match theme:
            case Theme.ALIVE:
                return who in record.histories and record.histories[who].day < record.state.day
            case Theme.MOTIVE:
                return bool(record.victims)
            case Theme.SAVED:
                return record.nights > len(record.victims)
            case Theme.CLEARED:
                return bool(vouchers(record, who))
        return theme not in _OF_A_VOTE or bool(record.ballots)

    def _was_first(self, seat: int) -> bool:
        told = self._record.histories.get(seat)
        return told is not None and not (told.counters or told.pressed)

    def _lead(self, theme: Theme, who: int, seat: int, suspect: int) -> Speech:
        record = self._record
        if who == seat:
            if theme is Theme.LATE_CLAIM and self._was_first(seat):
                return ()
            return (Remark(Point.EXCUSE, theme=theme),) * (theme in CHARGES)
        told = record.histories.get(who)
        rivals = rivals_of(record, who) if told and record.is_contested(told.role) else []
        if told and rivals and theme is Theme.UNRIVALLED:
            return Remark(Point.NOT_SO), claim_of(record, seat, rivals[0])
        if told and rivals and told.counters and theme is Theme.FIRST and seat not in rivals:
            return Remark(Point.NOT_SO), Remark(Point.CLAIMED_FIRST, rivals[0])
        is_against = who == suspect or record.are_at_odds(seat, who)
        if theme in DEFENSES:
            return (Remark(Point.REBUT if is_against else Point.GRANT, theme=theme),)
        is_open = not rivals and self._views.standing(who) > DOUBTED
        return (Remark(Point.GRANT if is_against or is_open else Point.REBUT, theme=theme),)
