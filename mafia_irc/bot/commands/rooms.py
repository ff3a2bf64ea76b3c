"""Finding a seat, and getting a game started."""

from mafia_irc.bot import returns
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.limits import PRIVATE_ROOM_LASTS, ROOMS_LISTED_AS_MINE
from mafia_irc.people import seat_keys
from mafia_irc.people.names import fold_channel
from mafia_irc.store.history import History
from mafia_irc.table.hall import Hall
from mafia_irc.table.room import private_name
from mafia_irc.words import seating, slow
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied, not_host, raise_any


def _is_ready(request: Request) -> bool:
    seat = request.table.seating.seat_of(request.person)
    return bool(seat and seat.is_ready)


def _has_a_seat(request: Request) -> bool:
    return request.table.seating.seat_of(request.person) is not None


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
        raise request.lobby.why_no_seat(person) or Denied(
            Code.NO_SEAT, table.stage.standing(person)
        )
    if seat.is_ready:
        raise Denied(Code.NO_CHANGE, _("You are ready."), request.lobby.progress())
    raise_any(request.hall.registry.why_no_game(person))
    seat.is_ready = True
    table.stage.update(_("{nick} is ready.", nick=person.nick))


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
    request.table.stage.update(_("{nick} is not ready.", nick=request.person.nick))


def _why_not_start(request: Request) -> Denied | None:
    table, person = request.table, request.person
    if table.room.is_private and not table.may_host(person):
        return not_host()
    is_looking_on = table.room.is_private and not table.seating.seat_of(person)
    if not (_is_ready(request) or is_looking_on):
        return Denied(Code.NOT_READY, _("You have not said !ready."))
    if table.seating.ready < table.stage.rules.fewest:
        text = _("It takes {count} who are ready.", count=table.stage.rules.fewest)
        return Denied(Code.TOO_FEW, text, request.lobby.progress())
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
    raise_any(_why_not_start(request))
    request.lobby.start_without_the_unready()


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
    table.stage.update()
    if not table.seating.seat_of(person):
        raise_any(table.lobby.why_no_seat(person) if table.lobby else None)
        request.answer(_("You are in line for a seat."))
        if table.lobby:
            table.lobby.tell_hosts_of(person)


@command("watch", "관전", usage=_("!watch"), summary=_("be a spectator"), who=Who.FREE_AT_A_TABLE)
def watch(request: Request) -> None:
    table, person = request.table, request.person
    if table.match:
        table.match.audience.watch(person)
        request.answer(_("You can read the room, and talk in #dead."))
        return
    seated = table.seating.seat_of(person)
    table.seating.stand_up(person)
    request.answer(table.stage.standing(person))
    table.stage.update(_("{nick} gives up a seat.", nick=person.nick) if seated else None)


@command(
    "play", "플레이", usage=_("!play"), summary=_("move to a lobby with a free seat"), who=Who.FREE
)
def play(request: Request) -> None:
    hall = request.hall
    if not hall.settings.lobby:
        text = _("This server has no lobbies.")
        raise Denied(Code.NO_ROOM, text, _("/join #anything opens a room."))
    table = hall.fullest_lobby(request.person)
    if table is request.table_if_any:
        join.run(request)
    else:
        hall.move(request.asker, table)


@command(
    *("mine", "내방"),
    usage=_("!mine"),
    summary=_("the rooms that you own or have lately played in, and your running games"),
    cost=1,
)
def mine(request: Request) -> None:
    hall, player = request.hall, request.person.id
    request.answer(seating.own_rooms(own_rooms(hall, player)))
    if games := hall.slow_games(player):
        request.answer(slow.own_games(games))


def own_rooms(hall: Hall, player: int) -> list[seating.OwnRoom]:
    """Those with a game of theirs first."""
    seats = [seat for seat in hall.registry.seats_of(player) if not seat.is_forfeit]
    games = {seat.room: seat.game for seat in seats}
    owned, waiting = hall.rooms.owned_by(player), hall.registry.waits_in(player)
    played = History(hall.journal.database).rooms_of(player, PRIVATE_ROOM_LASTS)
    lasting = (
        room for room in played if not private_name(room) or hall.rooms.find(fold_channel(room))
    )
    names = [*(hall.tables[room].room.name for room in games), *waiting, *owned, *lasting]
    return [
        seating.OwnRoom(name, folded in owned, games.get(folded))
        for folded, name in {fold_channel(name): name for name in names}.items()
    ][:ROOMS_LISTED_AS_MINE]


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
    returns.by_seat_key(
        request.hall, request.asker, seat_keys.as_issued(bare("".join(request.words)))
    )
