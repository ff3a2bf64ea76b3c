"""Finding a seat, and getting a game started."""

from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.tables import keys, returns
from mafia_irc.bot.tables.room_reports import progress, standing
from mafia_irc.game.moves import CallOff
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied, not_host


def _is_ready(request: Request) -> bool:
    seat = request.table.seating.seat_of(request.person)
    return bool(seat and seat.ready)


def _has_a_seat(request: Request) -> bool:
    table, person = request.table, request.person
    dealt = table.match and table.match.seat_of(person) is not None
    return bool(dealt or table.seating.seat_of(person))


@command(
    "ready",
    "준비",
    usage=_("!ready"),
    summary=_("say that you want to play"),
    who=Who.BETWEEN_GAMES,
    offered=lambda r: not _is_ready(r) and (_has_a_seat(r) or r.table.has_free_seat),
)
def ready(request: Request) -> None:
    table, person = request.table, request.person
    if not table.seating.seat_of(person) and table.has_free_seat:
        join.run(request)
    seat = table.seating.seat_of(person)
    if not seat:
        raise Denied(Code.NO_SEAT, standing(table, person))
    if seat.ready:
        raise Denied(Code.NO_CHANGE, _("You are ready."), progress(table))
    if denial := request.hall.services.registry.why_no_game(person):
        raise denial
    table.seating.make_ready(person)
    table.update(_("{nick} is ready.", nick=person.nick))


@command(
    "unready",
    "준비취소",
    usage=_("!unready"),
    summary=_("take back !ready"),
    who=Who.BETWEEN_GAMES,
    offered=_is_ready,
)
def unready(request: Request) -> None:
    if not _is_ready(request):
        raise Denied(Code.NO_CHANGE, _("You have not said !ready."))
    request.table.seating.unready([request.person])
    request.table.update(_("{nick} is not ready.", nick=request.person.nick))


def _why_not_start(request: Request) -> Denied | None:
    table, person = request.table, request.person
    if table.is_private and not table.may_host(person):
        return not_host()
    is_looking_on = table.is_private and not table.seating.seat_of(person)
    if not (_is_ready(request) or is_looking_on):
        return Denied(Code.NOT_READY, _("You have not said !ready."))
    if table.seating.ready < table.rules.fewest:
        text = _("It takes {count} who are ready.", count=table.rules.fewest)
        return Denied(Code.TOO_FEW, text, progress(table))
    return None


@command(
    "start",
    "시작",
    usage=_("!start"),
    summary=_("start without those who are not ready"),
    who=Who.BETWEEN_GAMES,
    offered=lambda request: not _why_not_start(request),
)
def start(request: Request) -> None:
    if refusal := _why_not_start(request):
        raise refusal
    request.table.start_without_the_unready()


@command(
    "join",
    "참가",
    usage=_("!join"),
    summary=_("ask for a seat here"),
    who=Who.FREE_AT_A_TABLE,
    offered=lambda request: not _has_a_seat(request),
)
def join(request: Request) -> None:
    table, person = request.table, request.person
    if _has_a_seat(request):
        raise Denied(Code.NO_CHANGE, _("You have a seat already."))
    table.seating.queue(person)
    table.update()
    if not table.seating.seat_of(person):
        request.answer(_("You are in line for a seat."))


@command("watch", "관전", usage=_("!watch"), summary=_("be a spectator"), who=Who.FREE_AT_A_TABLE)
def watch(request: Request) -> None:
    table, person = request.table, request.person
    if table.match:
        table.match.audience.let_watch(person)
        request.answer(_("You can read the room, and talk in #dead."))
        return
    seated = table.seating.seat_of(person)
    table.seating.drop(person)
    request.answer(standing(table, person))
    table.update(_("{nick} gives up a seat.", nick=person.nick) if seated else None)


@command(
    "play", "플레이", usage=_("!play"), summary=_("move to a lobby with a free seat"), who=Who.FREE
)
def play(request: Request) -> None:
    hall = request.hall
    if not hall.services.settings.lobby:
        text = _("This server has no lobbies.")
        raise Denied(Code.NO_ROOM, text, _("/join #anything opens a room."))
    table = hall.fullest_lobby(request.person)
    if table is request.table_if_any:
        join.run(request)
    else:
        hall.move(request.asker, table)


@command(
    "rejoin",
    "복귀",
    "재접속",
    usage=_("!rejoin KEY"),
    summary=_("take your seat back, with its key"),
    secret=True,
    admits=True,
)
def rejoin(request: Request) -> None:
    if not request.words:
        raise request.misuse()
    returns.by_key(request.hall, request.asker, keys.as_issued(bare("".join(request.words))))


@command(
    "endgame",
    "강제종료",
    usage=_("!endgame #ROOM"),
    summary=_("end a stuck game as a draw"),
    who=Who.OPERATOR,
)
def endgame(request: Request) -> None:
    if not request.text:
        raise request.misuse()
    table = request.hall.table_named(request.text)
    if not table or not table.match:
        raise Denied(Code.NO_SUCH_GAME, _("No game is running there. !rooms shows where one is."))
    table.match.play(CallOff())
    request.answer(_("Done."))
