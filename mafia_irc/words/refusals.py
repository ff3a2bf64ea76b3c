"""Saying no: a stable code for programs, and for people what to do instead."""

from collections.abc import Sequence
from enum import StrEnum, auto

from mafia_irc.game.moves import Act, Move, Reason, Unvote, Whisper
from mafia_irc.game.rules import (
    CHANGES_PER_GAME,
    CHANGES_PER_PHASE,
    CLAIMS_PER_PLAYER,
    EXTENSIONS_PER_DAY,
    NOTE_BYTES,
    NOTES_PER_GAME,
    NOTES_PER_PHASE,
)
from mafia_irc.game.state import State
from mafia_irc.game.terms import BALLOTS, Phase
from mafia_irc.words import absences, powers, prompts
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import PHASE, numbered


class Code(StrEnum):
    """With the engine's `Reason`, every error code. Clients rely on the values."""

    UNKNOWN_COMMAND = auto()
    BAD_ARGUMENT = auto()
    AMBIGUOUS_PLAYER = auto()
    NO_CHANGE = auto()
    NO_ROOM = auto()
    NO_SEAT = auto()
    NOT_HOST = auto()
    NOT_READY = auto()
    TOO_FEW = auto()
    NOT_OPERATOR = auto()
    NOT_MEMBER = auto()
    NEEDS_ACCOUNT = auto()
    INSIDER = auto()
    IN_GAME = auto()
    GAME_RUNNING = auto()
    AWAY = auto()
    KICKED = auto()
    ROOM_FULL = auto()
    TOO_MANY_GAMES = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_REPORTS = auto()
    LIST_FULL = auto()
    BUSY = auto()
    BAD_KEY = auto()
    TOO_MANY_GUESSES = auto()
    NO_SUCH_GAME = auto()
    NO_WEBHOOK = auto()
    TOO_SOON = auto()
    SECRET = auto()
    STORAGE = auto()
    INTERNAL = auto()


class Denied(Exception):
    """Raised wherever a command or a message is refused; the asker is told `news`."""

    def __init__(self, code: Code | Reason, *text: Text | None) -> None:
        super().__init__(code)
        self.code, self._text = code, text

    @property
    def news(self) -> News:
        return news(sentences(*self._text), "error", code=self.code)


def raise_any(denial: Denied | None) -> None:
    """A frame that kept what it raised would be garbage that only a collection could free."""
    if denial:
        try:
            raise denial
        finally:
            del denial


INVALID_TARGET = _("That is not a valid choice.")


def no_game() -> Denied:
    return Denied(Reason.NO_GAME, _("No game is running here. Type !ready to play."))


def away_from(room: str) -> Denied:
    return Denied(Code.AWAY, _("Type /join {room} to take your seat back.", room=room))


def not_saved() -> Denied:
    text = _("Nothing has changed: the server cannot save it right now. Try again shortly.")
    return Denied(Code.STORAGE, text)


def muted() -> Denied:
    return Denied(Reason.MUTED, _("A server operator has muted you. You can still play."))


def not_dead() -> Denied:
    return Denied(Code.NOT_MEMBER, _("#dead is for the dead and the spectators of a running game."))


def not_host() -> Denied:
    return Denied(Code.NOT_HOST, _("Only the host can do that. !players shows who."))


def why_no_plot(view: State, seat: int | None, channel: str | None = None) -> Denied | None:
    """Why they may not speak in that team's channel, or by default in their own."""
    own = None if seat is None else view.channel_of(seat)
    if seat is None or own is None or channel not in (None, own):
        return not_in_team(channel)
    if view.may_plot(seat):
        return None
    return Denied(Reason.MUTED, _("{channel} is open only at night.", channel=own))


def not_in_team(channel: str | None) -> Denied:
    if channel is None:
        return Denied(
            Code.NOT_MEMBER, _("Only the living mafia and cult have a channel to plot in.")
        )
    return Denied(Code.NOT_MEMBER, _("Only its living members can use {channel}.", channel=channel))


def explain(reason: Reason, view: State, seat: int | None, move: Move | None = None) -> Denied:
    """Words for the engine's refusal, from the asker's own view."""
    return Denied(reason, *_why(reason, view, seat, move))


def _why(reason: Reason, view: State, seat: int | None, move: Move | None) -> list[Text | None]:
    match reason:
        case Reason.NOT_ALIVE if seat is not None and view.can_be_taken_back(seat):
            return [absences.MINDED, absences.WAY_BACK]
        case Reason.NOT_ALIVE:
            standing = _("You are a spectator.") if seat is None else _("You are dead.")
            return [standing, _("Only the living can do that.")]
        case Reason.WRONG_PHASE:
            now = _("Not during the {phase}.", phase=PHASE[view.phase])
            return [now, prompts.next_step(view, seat)]
        case Reason.MUTED if view.phase is Phase.NIGHT:
            return [_("It is time to sleep: nobody can speak here until dawn.")]
        case Reason.MUTED if seat is not None and view.is_silenced(seat):
            return [_("You are silenced today."), powers.leave_to_defend(view)]
        case Reason.MUTED if view.phase in BALLOTS:
            return [_("Nobody can talk while the vote is open."), prompts.instruction(view)]
        case Reason.MUTED | Reason.NOT_ACCUSED:
            return [prompts.instruction(view)]
        case Reason.NO_SUCH_PLAYER | Reason.DEAD_TARGET | Reason.BAD_TARGET:
            choices = numbered(view, _choosable(view, move))
            return [INVALID_TARGET, _("Choose one of: {targets}.", targets=choices)]
        case Reason.NO_CHANGE if isinstance(move, Unvote):
            return [_("You have no vote to take back.")]
        case Reason.NO_ACTION if seat is not None:
            return [
                powers.why_idle(view, seat),
                _("Wait for dawn.") if view.phase is Phase.NIGHT else None,
            ]
    return [_PLAIN_REASONS[reason]]


def _choosable(view: State, move: Move | None) -> Sequence[int]:
    """Whom that move could have named."""
    match move:
        case Act(seat, _targets, power):
            return view.targets(seat, power or view.usable(seat)[0].id)
        case Whisper(seat):
            return [other for other in view.alive if other != seat]
    return view.alive


_PLAIN_REASONS = {
    Reason.NO_GAME: _("The game is over."),
    Reason.PAUSED: _("The game is paused. Type !resume to go on."),
    Reason.NOT_PAUSED: _("The game is not paused."),
    Reason.NO_PAUSE_LEFT: _("This game has used all its pauses."),
    Reason.NO_CHANGE: _("That is so already."),
    Reason.NO_BALLOT: _("You have no ballot today."),
    Reason.RULE_OFF: _("That is not in this game's rules. !rules shows them."),
    Reason.BAD_TEXT: _("Give some text, of up to {most} bytes.", most=NOTE_BYTES),
    Reason.TOO_MANY_NOTES: _(
        "You can whisper or write your will {phase} times in a phase, and {game} in a game.",
        phase=NOTES_PER_PHASE,
        game=NOTES_PER_GAME,
    ),
    Reason.NO_EXTENSION_LEFT: _(
        "A day can be made longer {count} times.", count=EXTENSIONS_PER_DAY
    ),
    Reason.TOO_MANY_CHANGES: _(
        "Your last choice stands. You can change your mind {phase} times in a phase, and {game} "
        "in a game.",
        phase=CHANGES_PER_PHASE,
        game=CHANGES_PER_GAME,
    ),
    Reason.ALREADY_ACTED: _("Tonight's choice has been made, and cannot be changed."),
    Reason.ALREADY_ASKED: _("You have asked already. It is up to the others."),
    Reason.TOO_MANY_CLAIMS: _(
        "You have made all your {count} claims. Say it in your own words.", count=CLAIMS_PER_PLAYER
    ),
}
