"""Giving up a seat in a running game, and taking one that is open."""

from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.game.moves import Open, Reason, Return
from mafia_irc.words import absences
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied

OUT = "out"
_WORDS_FOR_OUT = (OUT, "아웃", "나가기", "빠지기")


def _picks(request: Request) -> list[str]:
    match, view = request.match, request.view
    if (seat := match.seat_of(request.person)) is not None:
        may_return = view.can_be_taken_back(seat) and request.person in request.table.people
        own = request.names([seat]) if may_return else []
        return [*own, OUT] if seat in view.alive else []
    if view.open_seats and not match.holders.why_no_substitute(request.person):
        return request.names(view.open_seats)
    return []


@command(
    *("sub", "대타"),
    usage=_("!sub [NAME|out]"),
    summary=_("take an open seat; or with out, give up yours for good to a substitute"),
    who=Who.AT_A_GAME,
    picks=_picks,
    irrevocable=True,
)
def sub(request: Request) -> None:
    is_seated = request.match.seat_of(request.person) is not None
    word = bare(" ".join(request.words))
    is_open = word in map(bare, request.names(request.view.open_seats))
    if word in _WORDS_FOR_OUT and (is_seated or not is_open):
        request.require(Who.LIVING_EVEN_AWAY)
        request.play(Open((request.seat,), "out"))
    elif is_seated and request.view.can_be_taken_back(request.seat):
        request.require(Who.LIVING)
        request.play(Return(request.seat))
    elif is_seated and request.seat in request.view.alive:
        raise Denied(Code.NO_CHANGE, _("You have a seat already."), _("!sub out gives it up."))
    else:
        seat = _seat_meant(request)
        request.server.sessions.remember(request.person)
        request.asker.is_new_seat = True
        request.match.substitute(seat, request.asker)


def _seat_meant(request: Request) -> int:
    """With no name, the first that is open."""
    view = request.view
    if not view.open_seats:
        raise Denied(Code.NO_SEAT, _("No seat is open in this game."))
    if not request.words:
        return view.open_seats[0]
    seat = find_player(request.words, view.names, view.open_seats, None)
    if seat not in view.open_seats:
        raise Denied(Reason.BAD_TARGET, _("That seat is not open."), absences.open_seats(view))
    return seat
