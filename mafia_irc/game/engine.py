"""Deal a game, and judge its moves."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from mafia_irc.game import decks, flow, resolution
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game import rules as limits
from mafia_irc.game.flow import Turn
from mafia_irc.game.moves import Reason, Refusal
from mafia_irc.game.roles import in_order
from mafia_irc.game.rules import Rules
from mafia_irc.game.spec import Aim, When
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, BALLOTS, Cause, Phase, Winner

# Control characters, and those that turn the rest of a line round.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Unchanged(Refusal):
    """A vote or choice that stands already. `events` can be told again, but need no storing."""

    def __init__(self, *events: e.Event) -> None:
        super().__init__(Reason.NO_CHANGE)
        self.events = events


def deal(
    names: Sequence[str], rules: Rules, rng: Random, computers: Sequence[int] = ()
) -> list[e.Event]:
    cards = decks.draw(rules, len(names), rng)
    rng.shuffle(cards)
    return begin(names, cards, rules, computers, rng)


def begin(
    names: Sequence[str],
    cards: Sequence[str],
    rules: Rules,
    computers: Sequence[int] = (),
    rng: Random | None = None,
) -> list[e.Event]:
    """The opening events of a game with these cards, such as "doctor" or "2-shot vigilante"."""
    dealt = [decks.split_limit(card) for card in cards]
    table = State(roles={seat: role for seat, (_limit, role) in enumerate(dealt)})
    deck = in_order(Counter(table.roles.values())) if rules.deck_shown else {}
    drawable = {*deck, *decks.drawable(rules.recipes(len(names)), by_chance=rules.deck_shown)}
    turn = Turn(State(), rng or Random(0))
    turn.emit(e.Began(tuple(names), tuple(computers), rules, deck, tuple(sorted(drawable))))
    for seat, (limit, role) in enumerate(dealt):
        turn.emit(e.Dealt(seat, role, {s: table.roles[s] for s in table.partners(seat)}, limit))
    flow.take_up_roles(turn, range(len(names)))
    first = e.PhaseBegan(Phase.DAY, 1) if rules.opening == "day" else e.PhaseBegan(Phase.NIGHT, 0)
    return [*turn.events, first]


def decide(state: State, move: m.Move, rng: Random) -> list[e.Event]:
    """The events that `move` causes. Raises `Refusal` if it is not allowed."""
    _require(state.winner is None, Reason.NO_GAME)
    turn = Turn(state, rng)
    match move:
        case _ if isinstance(move, m.Play):  # first, as nearly all are
            _play(turn, move)
        case m.TimeUp():
            _require(not state.paused, Reason.PAUSED)
            flow.close_phase(turn)
        case m.Leave(seats):
            _require(set(seats) <= set(state.alive), Reason.NOT_ALIVE)
            _leave(turn, seats)
        case m.Absent(seats):
            _require(bool(seats) and set(seats) <= set(state.living_people), Reason.NOT_ALIVE)
            _go_on_without(turn, seats)
        case m.Restart(missing):
            turn.emit(e.PhaseRestarted())
            _go_on_without(turn, [seat for seat in missing if seat in state.living_people])
        case m.Kick(seat):
            _require(seat in state.alive, Reason.NOT_ALIVE)
            _require(seat in state.living_people or seat in state.minded, Reason.NO_CHANGE)
            turn.emit(e.Substituted(seat, computer=True, kicked=True))
            _leave(turn, ())
        case m.Return(seat):
            _require(seat in state.minded, Reason.NO_CHANGE)
            turn.emit(e.Substituted(seat, computer=False))
        case m.Open(seats, why):
            _require(set(seats) <= set(state.alive), Reason.NOT_ALIVE)
            _require(set(seats) <= state.minded.union(state.living_people), Reason.NO_CHANGE)
            for seat in seats:
                opened = why if _may_be_minded(state, seat) else "out"
                turn.emit(e.Substituted(seat, computer=True, opened=opened))
            _leave(turn, ())
        case m.Substitute(seat, player, name):
            _require(seat in state.open_seats, Reason.BAD_TARGET)
            turn.emit(e.Substituted(seat, False, player=player, name=name, was=state.names[seat]))
        case m.CallOff():
            flow.end(turn, Winner.DRAW, "aborted")
        case m.Abort(seat):
            _abort(turn, seat)
        case m.Pause(seat):
            _require(seat in state.alive, Reason.NOT_ALIVE)
            _require(not state.paused, Reason.PAUSED)
            _require(state.pause_used < limits.PAUSE_SECONDS, Reason.NO_PAUSE_LEFT)
            _require(state.pauses < limits.PAUSES_PER_GAME, Reason.NO_PAUSE_LEFT)
            turn.emit(e.Paused(seat))
        case m.Resume(who, after):
            _require(who is None or who in state.alive, Reason.NOT_ALIVE)
            _require(state.paused, Reason.NOT_PAUSED)
            turn.emit(e.Resumed(who, after))
            flow.settle(turn)
    return turn.events


def is_time_for(state: State, kind: type[m.Play], seat: int) -> bool:
    """Is this a phase for such a move?"""
    phase = state.phase
    match kind:
        case m.Vote:
            return state.is_voting and phase is not Phase.VERDICT
        case m.Judge:
            return phase is Phase.VERDICT
        case m.Abstain | m.Unvote:
            return state.is_voting
        case m.Act:
            return phase is Phase.NIGHT or any(a.when is When.DAY for a in state.abilities(seat))
        case m.Pass:
            return phase is Phase.NIGHT
        case m.Whisper:
            return phase is not Phase.NIGHT
        case m.Extend:
            return phase is Phase.DAY
    return kind is not m.Skip or phase not in BALLOTS


def _require(condition: bool, otherwise: Reason) -> None:
    if not condition:
        raise Refusal(otherwise)


def _require_player(state: State, target: int, *, living: bool = True) -> None:
    _require(0 <= target < len(state.names), Reason.NO_SUCH_PLAYER)
    _require(target in state.alive or not living, Reason.DEAD_TARGET)


def _play(turn: Turn, move: m.Play) -> None:
    state = turn.state
    _require(move.seat in state.alive, Reason.NOT_ALIVE)
    _require(not state.paused or isinstance(move, m.Note), Reason.PAUSED)
    _require(is_time_for(state, type(move), move.seat), Reason.WRONG_PHASE)
    secret = state.rules.ballots == "secret"
    match move:
        case m.Vote(seat, target):
            _require_player(state, target)
            _ballot(turn, e.Voted(seat, target, secret))
        case m.Judge(seat, guilty):
            _ballot(turn, e.Judged(seat, guilty, secret))
        case m.Abstain(seat):
            kind = e.Judged if state.phase is Phase.VERDICT else e.Voted
            _ballot(turn, kind(seat, None, secret))
        case m.Unvote(seat):
            _require(seat in state.voted, Reason.NO_CHANGE)
            _allow_a_change(state, seat)
            turn.emit(e.Unvoted(seat))
        case m.Act(seat, targets, power):
            _act(turn, seat, targets, power)
        case m.Pass(seat, power):
            _pass(turn, seat, power)
        case m.Extend(seat):
            _require(state.extensions < limits.EXTENSIONS_PER_DAY, Reason.NO_EXTENSION_LEFT)
            turn.emit(e.Extended(seat))
        case m.Skip(seat):
            _skip(turn, seat)
        case m.Claim():
            _claim(turn, move)
        case m.Whisper(seat, target, text):
            _require(state.rules.whispers, Reason.RULE_OFF)
            _require(state.may_speak(seat), Reason.MUTED)
            _require_player(state, target)
            _require(target != seat, Reason.BAD_TARGET)
            text = _note(state, seat, text)
            turn.emit(e.WhisperSeen(seat, target), e.Whispered(seat, target, text))
        case m.Will(seat, text):
            _require(state.rules.wills, Reason.RULE_OFF)
            turn.emit(e.WillWritten(seat, _note(state, seat, text)))
    if not (turn.state.winner or state.paused):
        flow.settle(turn)


def _allow_a_change(state: State, seat: int) -> None:
    """Each seat has its own count, so that reaching it shows nothing of anyone else."""
    made, earlier = state.changes.count(seat), state.earlier_changes.count(seat)
    _require(made < limits.CHANGES_PER_PHASE, Reason.TOO_MANY_CHANGES)
    _require(made + earlier < limits.CHANGES_PER_GAME, Reason.TOO_MANY_CHANGES)


def _note(state: State, seat: int, text: str) -> str:
    """A whisper's or a will's text, as one plain line."""
    made, earlier = state.notes.count(seat), state.earlier_notes.count(seat)
    _require(made < limits.NOTES_PER_PHASE, Reason.TOO_MANY_NOTES)
    _require(made + earlier < limits.NOTES_PER_GAME, Reason.TOO_MANY_NOTES)
    plain = _NOT_TEXT.sub("", " ".join(text.split())).strip().encode(errors="replace")
    _require(0 < len(plain) <= limits.NOTE_BYTES, Reason.BAD_TEXT)
    return plain.decode()


def _ballot(turn: Turn, cast: e.Voted | e.Judged) -> None:
    state, voter = turn.state, cast.voter
    _require(state.has_ballot(voter), Reason.NO_BALLOT)
    if isinstance(cast, e.Voted):
        same = (voter, cast.target) in state.votes.items()
    else:
        same = (voter, cast.guilty) in state.verdicts.items()
    if same:
        raise Unchanged(cast)
    if voter in state.votes or voter in state.verdicts:
        _allow_a_change(state, voter)
    turn.emit(cast)
    if cast.secret:
        turn.emit(e.VotedInSecret(voter))


def _skip(turn: Turn, seat: int) -> None:
    state = turn.state
    _require(seat in state.skippers, Reason.NOT_ACCUSED)
    _require(seat not in state.skips, Reason.ALREADY_ASKED)
    if state.phase is Phase.NIGHT:
        turn.emit(e.SkippedNight(seat))
    else:
        turn.emit(e.Requested("skip", seat, len(state.skips) + 1, len(state.skippers)))


def _claim(turn: Turn, claim: m.Claim) -> None:
    state, seat = turn.state, claim.seat
    _require(state.may_speak(seat), Reason.MUTED)
    for named in () if claim.target is None else (claim.target, *claim.seen):
        _require_player(state, named, living=False)
    made = sum(earlier.seat == seat for earlier in state.claims)
    _require(made < limits.CLAIMS_PER_PLAYER, Reason.TOO_MANY_CLAIMS)
    turn.emit(e.Claimed(seat, claim.role, claim.target, claim.result, tuple(sorted({*claim.seen}))))


def _act(turn: Turn, seat: int, targets: tuple[int, ...], power: str | None) -> None:
    state = turn.state
    ability = next((held for held in state.usable(seat) if power in (None, held.id)), None)
    if ability is None:
        raise Refusal(Reason.NO_ACTION)
    power = ability.id
    _require(not state.choice_is_final(seat, power), Reason.ALREADY_ACTED)
    for target in targets:
        _require_player(state, target, living=ability.aim is not Aim.DEAD)
    _require(len(set(targets)) == len(targets) == ability.count, Reason.BAD_TARGET)
    _require(set(targets) <= set(state.targets(seat, power)), Reason.BAD_TARGET)
    if targets == state.choice(seat, power):
        raise Unchanged(e.Acted(seat, power, targets, state.onlookers(seat, power)))
    if ability.when is not When.DAY:
        _choose(turn, seat, power, targets)
    if ability.when is When.DAY or state.answers_at_once(seat, power):
        moment = resolution.resolve(state, turn.rng, [resolution.action(seat, power, targets)])
        flow.tell_actors(turn, moment)
        if ability.when is When.DAY:
            flow.carry_out(turn, moment)


def _pass(turn: Turn, seat: int, only: str | None) -> None:
    state = turn.state
    powers = [held.id for held in state.usable(seat) if only in (None, held.id)]
    _require(bool(powers), Reason.NO_ACTION)
    powers = [power for power in powers if not state.choice_is_final(seat, power)]
    _require(bool(powers), Reason.ALREADY_ACTED)
    own = [power for power in powers if power != ATTACK]
    powers = [power for power in powers if power not in own[1:]]  # one pass does for all of those
    for power in powers:
        if not state.has_passed(seat, power):
            _choose(turn, seat, power, None)
    if not turn.events:
        raise Unchanged(
            *(e.Acted(seat, power, None, state.onlookers(seat, power)) for power in powers)
        )


def _choose(turn: Turn, seat: int, power: str, targets: tuple[int, ...] | None) -> None:
    state = turn.state
    if any(by == seat and (made == ATTACK) == (power == ATTACK) for by, made in state.choices):
        _allow_a_change(state, seat)
    turn.emit(e.Acted(seat, power, targets, state.onlookers(seat, power)))


def _abort(turn: Turn, seat: int) -> None:
    state = turn.state
    _require(seat in state.living_people, Reason.NOT_ALIVE)
    count, needed = len(state.aborts | {seat}), state.aborts_needed
    # A game of format 1 may hold a majority that was never carried; asking again carries it.
    _require(seat not in state.aborts or count >= needed, Reason.ALREADY_ASKED)
    turn.emit(e.Requested("abort", seat, count, needed))
    if count >= needed:
        flow.end(turn, Winner.DRAW, "aborted")


def _go_on_without(turn: Turn, seats: Sequence[int]) -> None:
    state = turn.state
    if seats and set(seats) >= set(state.living_people):  # nobody is left to play for
        for seat in seats if state.rules.absent == "leave" else ():
            flow.bury(turn, seat, Cause.LEFT)
        flow.end(turn, Winner.DRAW, "deserted")
        return
    for seat in seats:
        if state.rules.absent == "computer" and _may_be_minded(state, seat):
            turn.emit(e.Substituted(seat, computer=True))
    _leave(turn, [seat for seat in seats if seat not in turn.state.computers])


def _may_be_minded(state: State, seat: int) -> bool:
    """Once more, until its player comes back."""
    times = sum(change.seat == seat and change.computer for change in state.substitutions)
    return times < limits.STAND_INS_PER_PLAYER


def _leave(turn: Turn, seats: Sequence[int]) -> None:
    gone = dict.fromkeys(seats, Cause.LEFT)
    flow.carry_out(turn, resolution.resolve(turn.state, turn.rng, deaths=gone))
    if turn.state.winner:
        return
    if turn.state.paused and not turn.state.living_people:  # nobody is left who could resume
        turn.emit(e.Resumed(None, after=0))
    if not turn.state.paused:
        flow.settle(turn)
