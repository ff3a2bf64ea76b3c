"""Opening a room of one's own, and running its table."""

from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.computer.levels import LEVELS
from mafia_irc.game.moves import Extend, Reason
from mafia_irc.game.rules import KEYS, Rules
from mafia_irc.game.terms import Phase
from mafia_irc.people.player import Player
from mafia_irc.table.room import RoomRules
from mafia_irc.table.table import Table
from mafia_irc.words import reports
from mafia_irc.words.catalogue import _, lines, listing, sentences
from mafia_irc.words.news import news
from mafia_irc.words.reading.numbers import read_number
from mafia_irc.words.reading.rules import set_deck, set_key
from mafia_irc.words.reading.solo import read_solo
from mafia_irc.words.reading.text import bare, tidy
from mafia_irc.words.refusals import INVALID_TARGET, Code, Denied, not_host, raise_any

LINES_PER_ROOM = 4
LINES_PER_COMPUTER = 0.25

_CHECK = ("check", "확인")


@command(
    "new",
    "새방",
    "방만들기",
    usage=_("!new"),
    summary=_("open a private room, and move there"),
    who=Who.FREE,
)
def new(request: Request) -> None:
    request.person.charge(LINES_PER_ROOM)
    _move(request, request.hall.new_private_room(request.person))


@command(
    "solo",
    "혼자",
    "혼자하기",
    usage=_("!solo [SEATS] [RULES] [ROLE] [LEVEL]"),
    summary=_("play at once against computers, in a room of your own"),
    who=Who.FREE,
)
def solo(request: Request) -> None:
    person, hall = request.person, request.hall
    settings, levels = hall.settings, {word: level.name for word, level in LEVELS.items()}
    seats, name, role, level = read_solo(request.words, settings.rule_sets, settings.rules, levels)
    raise_any(hall.registry.why_no_game(person))
    if settings.rule_sets[name].is_slow:
        raise_any(hall.registry.why_no_slow_seat(person))
    person.charge(LINES_PER_ROOM + seats * LINES_PER_COMPUTER)
    more = {"seats": seats} if seats > settings.rule_sets[name].seats else {}
    rules = RoomRules(None if name == settings.rules else name, more)
    table = hall.new_passing_room(person, rules=rules, role=role, level=level)
    _move(request, table)
    table.seating.seats[0].is_ready = True
    request.lobby.fill(seats, person)


def _move(request: Request, table: Table) -> None:
    request.asker.place = channels_of(table.room).room
    request.hall.move(request.asker, table)


def _seats_asked_for(request: Request, rules: Rules) -> int:
    seats = read_number(request.words[0]) if request.words else rules.fewest
    if not isinstance(seats, int) or not 0 <= seats <= rules.seats:
        text = _("Give a number of seats from {least} to {most}.", least=0, most=rules.seats)
        raise Denied(Code.BAD_ARGUMENT, text)
    return seats


@command(
    "fill",
    "채우기",
    usage=_("!fill [SEATS]"),
    summary=_("seat computer players until that many play; 0 removes them"),
    who=Who.HOST,
    offered=lambda request: bool(request.table.seating.people),
)
def fill(request: Request) -> None:
    table, person = request.table, request.person
    seats, seating = _seats_asked_for(request, table.stage.rules), table.seating
    if not seating.people:
        raise Denied(Code.NO_SEAT, table.stage.standing(person))
    # Silent strangers must not keep a lobby from its game. Elsewhere the host can remove them.
    idlers = seating.idlers if table.room.is_lobby else []
    is_blocked = seats >= table.stage.rules.fewest > max(seats, len(seating.people)) - len(idlers)
    if not is_blocked and max(seats, len(seating.people)) == len(seating.seats):
        raise Denied(Code.NO_CHANGE, _("That changes nothing."), table.stage.who_sits())
    person.charge(abs(seats - len(seating.seats)) * LINES_PER_COMPUTER)
    request.lobby.fill(seats, person, unseat=idlers if is_blocked else ())


@command(
    "rules",
    "규칙",
    usage=_("!rules [NAME]"),
    summary=_("show the rules; the host can choose another set"),
)
def rules(request: Request) -> None:
    settings, table = request.hall.settings, request.table_if_any
    choices = _("Rule sets: {names}.", names=listing(settings.rule_sets))
    if request.words:
        request.require(Who.HOST)
        name = {tidy(name): name for name in settings.rule_sets}.get(bare(" ".join(request.words)))
        if name is None:
            raise Denied(Code.BAD_ARGUMENT, _("There is no such rule set."), choices)
        if settings.rule_sets[name] != request.table.stage.rules:
            request.lobby.set_rules(RoomRules(name), request.person)
            return
    current = _rules_here(request)
    text = lines(reports.rules_in_words(current), choices)
    request.answer(
        table.stage.rules_event(text)
        if table
        else reports.rules_event(text, current, settings.rule_sets)
    )


def _rules_here(request: Request) -> Rules:
    settings, table = request.hall.settings, request.table_if_any
    return table.stage.rules if table else settings.rule_sets[settings.rules]


@command(
    "set",
    "설정",
    usage=_("!set KEY VALUE"),
    summary=_("change a rule for this room, as in !set day 90 or !set seats 12"),
    who=Who.HOST,
)
def set_(request: Request) -> None:
    if not request.words:
        keys = _("The keys: {keys}.", keys=listing(KEYS))
        raise Denied(Code.BAD_ARGUMENT, request.misuse().news.text, keys)
    _amend(request, set_key(request.table.stage.rules, request.text))


@command(
    "deck",
    "구성",
    "직업구성",
    "덱",
    usage=_("!deck [ROLES]"),
    summary=_("show the deck; the host can set it, as in !deck mafia 2, doctor or !deck standard"),
)
def deck(request: Request) -> None:
    current, table = _rules_here(request), request.table_if_any
    if not request.words:
        request.answer(reports.deck_in_words(current, len(table.stage.seat_names) if table else 0))
    elif bare(request.words[0]) in _CHECK:
        tried = set_deck(current, " ".join(request.words[1:]))
        text = sentences(_("That can be dealt."), reports.deck_in_words(tried))
        request.answer(news(text, "dealable", fewest=tried.fewest))
    else:
        request.require(Who.HOST)
        _amend(request, set_deck(current, request.text))


def _amend(request: Request, rules: Rules) -> None:
    if rules == request.table.stage.rules:
        raise Denied(Code.NO_CHANGE, _("That changes nothing."))
    chosen = request.table.room.chosen_rules.amended_to(rules, request.hall.settings)
    request.lobby.set_rules(chosen, request.person)


def _heirs(request: Request) -> list[Player]:
    """A stand-in has no hosting to hand over."""
    table, person = request.table, request.person
    is_host = person.nick == table.stage.host_name
    return [other for other in table.seating.people if is_host and other is not person]


@command(
    "host",
    "방장",
    "방장넘기기",
    usage=_("!host NAME"),
    summary=_("make another seated person the host"),
    who=Who.HOST,
    picks=lambda request: [heir.nick for heir in _heirs(request)],
)
def host(request: Request) -> None:
    table, person, seats = request.table, request.person, request.table.seating.seats
    if person.nick != table.stage.host_name:
        raise not_host()
    if not request.words:
        raise request.misuse()
    named: Player | None = request.server.find(bare(request.words[0]))
    if named not in table.people:
        people = [number for number, seat in enumerate(seats) if not seat.is_computer]
        found = find_player(
            request.words, table.stage.seat_names, people, None, table.room.lately_left
        )
        named = table.seating.holder_of(seats[found])
    if named is person:
        raise Denied(Code.NO_CHANGE, _("{nick} is the host.", nick=person.nick))
    if named is None or named not in table.seating.people:
        raise Denied(Reason.BAD_TARGET, INVALID_TARGET, _("Only a seated person can be the host."))
    request.lobby.hand_over(person, named)


@command(
    "extend",
    "연장",
    "시간연장",
    usage=_("!extend"),
    summary=_("add a minute to the day, or a quarter if it is slow; for the host, twice a day"),
    who=Who.LIVING,
    when={Phase.DAY},
    offered=lambda r: r.table.may_host(r.person) and r.could(Extend(r.seat)),
)
def extend(request: Request) -> None:
    if not request.table.may_host(request.person):
        raise not_host()
    request.play(Extend(request.seat))
