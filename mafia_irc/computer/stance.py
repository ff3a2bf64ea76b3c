"""What each computer player has said or agreed to, and how firmly it keeps to that."""

from collections import Counter
from collections.abc import Mapping
from math import inf

from mafia_irc.computer.reasoning.mind import Mind
from mafia_irc.computer.reasoning.record import NEEDED
from mafia_irc.computer.reasoning.voting import ballot, cases, prime_suspect
from mafia_irc.computer.speech.remarks import CHOICES, Point, Speech
from mafia_irc.game.flow import leaders
from mafia_irc.game.moves import Judge, Vote
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Aim, Manner, When
from mafia_irc.game.terms import Phase, Role

# How many times stronger another case must be, for it to drop the suspect that it has named.
TO_JOIN_A_CROWD = 6.0
AFTER_A_CLAIM = 3.0
AFTER_A_MINOR_CLAIM = 12.0  # with no finding, and to a role that the town can do without
TO_BREAK_A_PROMISE = 12.0
# These are divided by the level's heed, as is the first where a person is in the crowd.
TO_TAKE_A_PERSONS_WORD = 4.0
TO_LET_A_PERSON_OFF = 8.0  # who has spoken up


class Stances:
    def __init__(self) -> None:
        self._leaders: dict[tuple[int, int], int | None] = {}  # by the day of the vote, and seat
        self._promises: set[tuple[int, int, int]] = set()  # each a day, a seat and its target
        self._nights: dict[tuple[int, int], tuple[int, ...]] = {}

    def suspect(self, mind: Mind, urged: int | None = None) -> int:
        """Whom it is against now, if a person has just `urged` someone on it."""
        if (planned := self.planned(mind)) is not None:
            return planned
        best, said = prime_suspect(mind), mind.record.chatter.suspects.get(mind.seat)
        if urged is None and said in (None, best):
            return best
        case = cases(mind)
        held = said if said in case and said is not None else best
        promise = mind.record.state.day, mind.seat
        is_promised = (*promise, held) in self._promises
        if urged is not None and (
            _may_save_itself(mind, urged)
            or (not is_promised and self._gives_in(mind, case, held, urged))
        ):
            if said in case and said != urged:
                self._promises.add((*promise, urged))
            return urged
        margin = TO_BREAK_A_PROMISE if is_promised else _margin(mind, held, best)
        return best if case[best] > margin * case[held] else held

    def _gives_in(self, mind: Mind, case: Mapping[int, float], held: int, urged: int) -> bool:
        """Any more readily, and to ask for votes would be a sure way to win."""
        public, best = mind.record.state, max(case, key=case.__getitem__)
        if urged not in case or (urged != best and urged in mind.partners):
            return False
        won_over = sum(day == public.day for day, _seat, _target in self._promises)
        is_open = held in public.computers and won_over < mind.level.won_over
        return (urged == held or is_open) and case[urged] >= mind.level.gives_in * case[best]

    def ballot(self, mind: Mind) -> Vote | Judge:
        move, public = ballot(mind), mind.record.state
        if isinstance(move, Judge):
            return Judge(mind.seat, True) if self.planned(mind) in public.accused else move
        if move.target is None or not public.may_speak(mind.seat):
            return move
        return Vote(mind.seat, self.suspect(mind))

    def night(self, mind: Mind) -> tuple[int, ...]:
        """Whom it says that it chose last night, in the role that it has claimed."""
        night = _night_told(mind), mind.seat
        if night not in self._nights:
            self._nights[night] = _night_story(mind)
        return self._nights[night]

    def recall(self, mind: Mind, speech: Speech, urged: int | None) -> None:
        """From a line before a restart, when a person had last `urged` someone."""
        for remark in speech:
            if remark.point is Point.RECONSIDER and remark.who is not None and remark.who == urged:
                self._promises.add((mind.record.state.day, mind.seat, remark.who))
            elif remark.point in (*CHOICES, Point.HELD_BACK):
                first = mind.seat if remark.point is Point.CHOSE_MYSELF else remark.who
                second = mind.seat if remark.point is Point.CHOSE_ME_AND else remark.other
                chosen = tuple(seat for seat in (first, second) if seat is not None)
                self._nights[_night_told(mind), mind.seat] = chosen

    def follow(self, mind: Mind, person: int | None) -> None:
        """It has agreed to vote next as a person of its team does."""
        self._leaders[_next_vote(mind), mind.seat] = person

    def plan(self, mind: Mind, target: int | None) -> None:
        """It has agreed with a person of its team whom to vote for next."""
        mind.agreed_votes[_next_vote(mind)] = target

    def planned(self, mind: Mind) -> int | None:
        """A plan stands until the person that it was made with votes another way."""
        public, target = mind.record.state, mind.agreed_votes.get(_next_vote(mind))
        people = set(mind.partners) - set(public.computers)
        is_off = any(public.votes.get(person) not in (None, target) for person in people)
        if target in mind.others and (target in people or mind.keeps_apart or not is_off):
            return target
        leader = self._leaders.get((_next_vote(mind), mind.seat))
        if leader is None or leader not in people or public.phase is Phase.NIGHT:
            return None
        target = {**mind.record.chatter.suspects, **public.votes}.get(leader)
        return target if target in mind.others else None


def _may_save_itself(mind: Mind, urged: int) -> bool:
    """It is about to be executed, and one more vote on the `urged` could change that."""
    public = mind.record.state
    votes = Counter(on for by, on in public.votes.items() if on is not None and by != mind.seat)
    is_leading = public.phase is Phase.FINAL_VOTE and mind.seat in leaders(votes)
    is_willing = urged in mind.others and urged not in mind.partners
    is_willing &= mind.tactics.manner is not Manner.PROVOKING
    return is_leading and is_willing and votes[urged] + 1 >= votes[mind.seat]


def _margin(mind: Mind, held: int, other: int) -> float:
    """It changes its mind only for a cause that all can see, or the change would show its side."""
    record, public, chatter = mind.record, mind.record.state, mind.record.chatter
    backers = [s for s, on in {**chatter.suspects, **public.votes}.items() if on == other]
    if (mind.seat, held) in chatter.outdated:
        return 1
    if any(chatter.suspects.get(person) == other for person in chatter.speakers):
        return TO_TAKE_A_PERSONS_WORD / mind.level.heed
    if held in chatter.suspects and held not in public.computers and not record.accusers(held):
        return TO_LET_A_PERSON_OFF / mind.level.heed
    if _is_in_a_claim(mind, held) or _is_in_a_claim(mind, other):
        told = record.histories.get(held)
        is_needed = told and ROLES[told.role].tactics.worth >= NEEDED
        is_weighty = is_needed or record.is_last_chance or record.accusers(other)
        return AFTER_A_CLAIM if is_weighty else AFTER_A_MINOR_CLAIM
    if len(backers) < 2:
        return inf
    return TO_JOIN_A_CROWD / (1 if set(backers) <= set(public.computers) else mind.level.heed)


def _is_in_a_claim(mind: Mind, seat: int) -> bool:
    claims = mind.record.histories.items()
    return any(
        told.role != Role.CITIZEN and seat in (by, *dict(told.reports)) for by, told in claims
    )


def _next_vote(mind: Mind) -> int:
    return mind.record.state.day + (mind.record.state.phase is Phase.NIGHT)


def _night_told(mind: Mind) -> int:
    """The last on which the role that it claims could act."""
    abilities = ROLES[mind.record.apparent_role(mind.seat) or mind.role].abilities
    is_once = any(ability.when is When.FIRST_NIGHT for ability in abilities)
    return min(mind.record.nights, 1) if is_once else mind.record.nights


def _night_story(mind: Mind) -> tuple[int, ...]:
    record = mind.record
    role = record.apparent_role(mind.seat) or mind.role
    abilities = ROLES[role].abilities
    if role == mind.role and _night_told(mind) < record.nights:
        return tuple(mind.rng.sample(sorted(mind.named), len(mind.named)))
    if role == mind.role:
        choices = (mind.view.last_choices.get((mind.seat, ability.id)) for ability in abilities)
        return next((tuple(choice) for choice in choices if choice), ())
    ability = abilities[0]
    if not ability.count or ability.uses or ability.kills or ability.aim is Aim.DEAD:
        return ()
    may_be_itself = ability.aim is Aim.PATIENT and record.state.rules.doctor_self
    suspicion, pool = record.odds.suspicion(), record.state.alive if may_be_itself else mind.others
    fit = [1.01 - suspicion[s] if ability.effect.protects else 0.01 + suspicion[s] for s in pool]
    if ability.count == 2 and len(pool) > 1:
        return tuple(mind.rng.sample(pool, 2))
    return (mind.rng.choices(pool, fit)[0],)
