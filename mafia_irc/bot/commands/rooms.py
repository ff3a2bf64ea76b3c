"""Finding a seat, and getting a game started."""

from mafia_irc.bot.commands.parsing import bare, tidy, whole_number
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.tables import keys
from mafia_irc.bot.tables.room_reports import progress, standing, who_sits
from mafia_irc.bot.text import reports
from mafia_irc.bot.text.catalogue import _, lines, listing
from mafia_irc.bot.text.refusals import Code, Denied
from mafia_irc.game.moves import CallOff
from mafia_irc.game.rules import MIN_SEATS
from mafia_irc.ircd.names import fold_channel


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
    seat.ready = True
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
    seat = request.table.seating.seat_of(request.person)
    if not seat or not seat.ready:
        raise Denied(Code.NO_CHANGE, _("You have not said !ready."))
    seat.ready = False
    request.table.update(_("{nick} is not ready.", nick=request.person.nick))


@command(
    "start",
    "시작",
    usage=_("!start"),
    summary=_("start without those who are not ready"),
    who=Who.BETWEEN_GAMES,
    offered=lambda request: _is_ready(request) and request.table.seating.ready >= MIN_SEATS,
)
def start(request: Request) -> None:
    table = request.table
    seat = table.seating.seat_of(request.person)
    if not seat or not seat.ready:
        raise Denied(Code.NOT_READY, _("You have not said !ready."))
    if table.seating.ready < MIN_SEATS:
        text = _("It takes {count} who are ready.", count=MIN_SEATS)
        raise Denied(Code.TOO_FEW, text, progress(table))
    table.start_without_the_unready()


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
    table.seating.waiting[person] = None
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
    table = hall.fullest_lobby()
    if table is request.table_if_any:
        join.run(request)
    else:
        hall.move(request.asker, table)


@command(
    "rules",
    "규칙",
    usage=_("!rules [NAME]"),
    summary=_("show the rules; the host can choose another set"),
)
def rules(request: Request) -> None:
    settings, table = request.hall.services.settings, request.table_if_any
    choices = _("Rule sets: {names}.", names=listing(settings.rule_sets))
    if request.words:
        request.require(Who.HOST)
        name = {tidy(name): name for name in settings.rule_sets}.get(bare(" ".join(request.words)))
        if name is None:
            raise Denied(Code.BAD_ARGUMENT, _("There is no such rule set."), choices)
        if name != request.table.rules.name:
            request.table.choose_rules(name)
            return
    current = table.rules if table else settings.rule_sets[settings.rules]
    request.answer(reports.rules_event(lines(reports.rules_in_words(current), choices), current))


@command(
    "fill",
    "채우기",
    usage=_("!fill [SEATS]"),
    summary=_("seat computer players until that many play; 0 removes them"),
    who=Who.HOST,
)
def fill(request: Request) -> None:
    table = request.table
    seats = whole_number(bare(request.words[0])) if request.words else MIN_SEATS
    if seats is None or seats > table.rules.seats:
        text = _("Give a number of seats from 0 to {most}.", most=table.rules.seats)
        raise Denied(Code.BAD_ARGUMENT, text)
    seated = len(table.seating.seats)
    if max(seats, len(table.seating.people)) == seated:
        raise Denied(Code.NO_CHANGE, _("That changes nothing."), who_sits(table))
    table.fill(seats)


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
    services, person = request.hall.services, request.person
    if not request.words:
        raise request.misuse()
    if not services.network.may_guess(person):
        text = _("Too many wrong keys have come from your address. Wait a while.")
        raise Denied(Code.TOO_MANY_GUESSES, text)
    key = keys.as_issued(bare("".join(request.words)))
    place = services.registry.opened_by(keys.key_hash(key))
    if not place:
        services.network.guessed_wrong(person)
        raise Denied(Code.BAD_KEY, _("That key fits no seat. It is mistyped, or its game is over."))
    if services.registry.living(person.nick) != place:
        request.require(Who.FREE)
    if services.registry.living(place.nick) not in (place, None):
        raise Denied(Code.BAD_KEY, _("That name is in a later game now. Use that game's key."))
    request.hall.rejoin(request.asker, place, key)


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
    table = request.hall.tables.get(fold_channel(request.text))
    if not table or not table.match:
        raise Denied(Code.NO_SUCH_GAME, _("No game is running there. !rooms shows where one is."))
    table.match.play(CallOff())
    request.answer(_("Done."))
