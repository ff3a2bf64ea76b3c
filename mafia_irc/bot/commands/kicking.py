"""Removing someone from a room: at once, or when enough people ask."""

from contextlib import suppress
from functools import partial

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.kicks import KEPT_OUT_SECONDS, Bar, Party
from mafia_irc.bot.tables.registry import Place, identity_of
from mafia_irc.bot.tables.room_reports import WATCHERS_NAMED, seat_names, standing, watchers
from mafia_irc.bot.tables.table import Table
from mafia_irc.game.moves import Kick, Reason
from mafia_irc.ircd.interface import Person
from mafia_irc.people.names import fold_name
from mafia_irc.words import absences
from mafia_irc.words.catalogue import _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import INVALID_TARGET, Code, Denied, not_host
from mafia_irc.words.vocabulary import duration


def _kickable(request: Request) -> list[str]:
    table = request.table_if_any
    if not table:
        return []
    try:
        _require_a_voice(request, table)
        has_a_voice = True
    except Denied:
        has_a_voice = False
        if not (request.person.is_operator or _runs_the_room(table, request.person)):
            return []
    hall, person, found = request.hall, request.person, []
    signer, runs = _party(hall, table, person.nick), _runs_the_room(table, person)
    for seat, nick in enumerate((*seat_names(table), *watchers(table))):
        is_dealt = table.match and seat < len(table.match.places)
        target = seat if is_dealt else _party(hall, table, nick)
        try:
            if _has_the_power(request, table, target, nick, runs) or (
                has_a_voice and not table.petitions.has_signed(signer, target)
            ):
                found.append(nick)
        except Denied:
            continue
    return found


@command(
    "kick",
    "강퇴",
    "추방",
    usage=_("!kick NAME"),
    summary=_("remove someone from the room for ten minutes, or ask for that"),
    picks=_kickable,
    harmful=True,
)
def kick(request: Request) -> None:
    table, target = _find(request)
    hall, person = request.hall, request.person
    if _is_at_once(request, table, target):
        _remove(hall, table, target, by=person)
        if person not in table.people:
            request.answer(_("Done."))
        return
    signer = _party(hall, table, person.nick)
    table.petitions.sign(signer, target, partial(_carry, hall, table, target))
    count, needed = table.petitions.tally(target, table.voters)
    who = {"nick": person.nick, "target": _name(table, target), "count": count, "needed": needed}
    text = _(
        "{nick} asks to remove {target} ({count} of {needed}). To agree: !kick {target}", **who
    )
    table.announce(news(text, "kick", **who))
    table.petitions.carry_one(table.voters)


def _liftable(request: Request) -> list[tuple[str, Bar]]:
    """An operator's kick is for an operator to undo."""
    bars, person, table = request.hall.bars, request.person, request.table_if_any
    if table and (person.is_operator or table.may_host(person)):
        here = bars.at(table.room.name)
        return [(table.room.name, b) for b in here if person.is_operator or not b.by_operator]
    return []


@command(
    "unkick",
    "강퇴취소",
    "강퇴해제",
    usage=_("!unkick NAME"),
    summary=_("let someone who was removed come back"),
    picks=lambda request: [bar.nick for _room, bar in _liftable(request)][-WATCHERS_NAMED:],
)
def unkick(request: Request) -> None:
    bars, person = request.hall.bars, request.person
    if not person.is_operator and not request.table.may_host(person):
        raise not_host()
    if not request.words:
        raise request.misuse()
    name = fold_name(bare(request.words[0]))
    within_reach = bars.everywhere() if person.is_operator else _liftable(request)
    lifted = [(room, bar) for room, bar in within_reach if fold_name(bar.nick) == name]
    if not lifted:
        if not person.is_operator and bars.seconds_for_name(name, request.table.room.name):
            raise Denied(Code.NOT_OPERATOR, _("Only a server operator can do that."))
        raise Denied(Reason.NO_SUCH_PLAYER, _("Nobody of that name is being kept out."))
    for room, bar in lifted:
        bars.lift(room, bar)
    request.answer(_("{nick} can come back.", nick=lifted[0][1].nick))


def _find(request: Request) -> tuple[Table, Party]:
    """A whole name first; an operator can name someone at any table."""
    hall = request.hall
    if not request.words:
        raise request.misuse()
    name = bare(request.words[0])
    named, living = hall.services.network.find(name), hall.services.registry.living(name)
    theirs = hall.table_at(living) if living else named and hall.table_of.get(named)
    if theirs and (request.person.is_operator or theirs is request.table_if_any):
        return theirs, _party(hall, theirs, name)
    table = request.table
    names = [*seat_names(table), *watchers(table)]
    found = find_player(request.words, names, range(len(names)), None, table.lately_left)
    return table, _party(hall, table, names[found])


def _party(hall: Hall, table: Table, nick: str) -> Party:
    seat = table.match.seat_named(nick) if table.match else None
    party = hall.services.network.find(nick) if seat is None else seat
    assert party is not None
    return party


def _name(table: Table, party: Party) -> str:
    return seat_names(table)[party] if isinstance(party, int) else party.nick


def _runs_the_room(table: Table, person: Person) -> bool:
    return not table.is_lobby and table.may_host(person)


def _is_at_once(request: Request, table: Table, target: Party) -> bool:
    """False if they can only ask. Raises `Denied` if they cannot even do that."""
    person = request.person
    if _has_the_power(request, table, target, _name(table, target), _runs_the_room(table, person)):
        return True
    _require_a_voice(request, table)
    if table.petitions.has_signed(_party(request.hall, table, person.nick), target):
        raise Denied(Reason.ALREADY_ASKED, _("You have asked already. It is up to the others."))
    return False


def _has_the_power(request: Request, table: Table, target: Party, nick: str, runs: bool) -> bool:
    """`runs` is whether they run the room. Raises `Denied` for one whom nobody could remove."""
    person, match = request.person, table.match
    if match and isinstance(target, int):
        place = match.places[target]
        is_person, is_alive = not (place.is_computer or place.is_forfeit), place.alive
        if is_person and not is_alive and request.hall.bars.seconds_for_name(nick, place.room):
            raise Denied(Code.NO_CHANGE, _("That changes nothing."))
    else:
        is_person, is_alive = target in table.people, False
    if not is_person or nick == person.nick:
        text = _("That is for removing another person, not yourself or a computer.")
        raise Denied(Reason.BAD_TARGET, INVALID_TARGET, text)
    return person.is_operator or (runs and not is_alive and nick != table.host_name)


def _require_a_voice(request: Request, table: Table) -> None:
    if table.match:
        request.require(Who.LIVING)
        permissions.judge(request.hall, request.person, table.room.name)
    elif not table.seating.seat_of(request.person):
        text = _("Only someone who is seated can ask for that.")
        raise Denied(Code.NO_SEAT, text, standing(table, request.person))


def _carry(hall: Hall, table: Table, target: Party) -> None:
    with suppress(Denied):  # it could not be stored, and the room has been told so
        _remove(hall, table, target, by=None)


def _remove(hall: Hall, table: Table, target: Party, by: Person | None) -> None:
    """Raises `Denied`, and then nothing has changed."""
    services, match, nick = hall.services, table.match, _name(table, target)
    place = match.places[target] if match and isinstance(target, int) else None
    person = services.network.find(nick) if isinstance(target, int) else target
    bar = _bar(table, nick, place, person, by, services.clock.seconds())
    was_alive = place is not None and place.alive
    table.petitions.withdraw(target)
    if match and place and was_alive:
        match.play(Kick(place.seat))
    hall.bars.add(table.room.name, bar)
    text = sentences(
        _("{by} has removed {nick} from the room.", by=by.nick, nick=nick)
        if by
        else _("The table has removed {nick} from the room.", nick=nick),
        _("They are kept out for {time}.", time=duration(KEPT_OUT_SECONDS)),
    )
    table.announce(news(text, "kicked", nick=nick, by=by and by.nick, seconds=KEPT_OUT_SECONDS))
    if person and was_alive:
        services.network.disconnect(person, absences.REMOVED.render(person.language))
    elif person in table.people:
        assert person
        services.network.remove(person, table.room, kicker=services.voice.speaker)
        hall.remove(person)
        elsewhere = _("You were removed from the room. !play finds you another table.")
        services.voice.whisper(person, None, News(elsewhere))
    else:
        table.update()


def _bar(
    table: Table,
    nick: str,
    place: Place | None,
    person: Person | None,
    by: Person | None,
    now: float,
) -> Bar:
    """Their address is bound too, unless that would shut out someone else of the room."""
    origin: str | None
    if person:
        identity, origin = identity_of(person), person.origin
    else:
        assert place
        identity, origin = place.holder, place.origin
    others = {other.origin for other in table.people if other is not person}
    if table.match:
        others |= {
            other.origin for other in table.match.places if other is not place and other.origin
        }
    by_operator = by is not None and by.is_operator
    return Bar(
        nick, identity, None if origin in others else origin, by_operator, now + KEPT_OUT_SECONDS
    )
