"""Removing someone from a room: at once, or when enough people ask."""

from contextlib import suppress
from functools import partial

from mafia_irc.bot import permissions
from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.commands.player_names import find_player
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.game.moves import Kick, Reason
from mafia_irc.ircd.model import User
from mafia_irc.limits import REMOVAL_LASTS
from mafia_irc.people.names import fold_name
from mafia_irc.store.rooms import Removal
from mafia_irc.table.hall import Hall
from mafia_irc.table.removals import Party, name_of
from mafia_irc.table.seating import Seat
from mafia_irc.table.stage import WATCHERS_NAMED
from mafia_irc.table.table import Table
from mafia_irc.words import absences
from mafia_irc.words.catalogue import _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import INVALID_TARGET, Code, Denied, not_host, raise_any
from mafia_irc.words.vocabulary import duration


def _kickable(request: Request) -> list[str]:
    table, person = request.table_if_any, request.person
    if not table:
        return []
    runs, has_a_voice = _runs_the_room(table, person), False
    with suppress(Denied):
        _require_a_voice(request, table)
        has_a_voice = True
    if not (has_a_voice or runs or person.is_operator):
        return []
    signer, found = table.stage.party_of(person), []
    for nick, target in table.stage.parties.items():
        if nick != person.nick and not _why_immune(request, target):
            may_ask = has_a_voice and not table.stage.petitions.has_signed(signer, target)
            if may_ask or _has_the_power(request, table, target, runs):
                found.append(nick)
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
    person, stage = request.person, table.stage
    raise_any(_why_immune(request, target))
    if _has_the_power(request, table, target, _runs_the_room(table, person)):
        _remove(request, table, target, by=person)
        if person not in table.people:
            request.answer(_("Done."))
        return
    _require_a_voice(request, table)
    if stage.petitions.has_signed(stage.party_of(person), target):
        raise Denied(Reason.ALREADY_ASKED, _("You have asked already. It is up to the others."))
    stage.petitions.sign(stage.party_of(person), target, partial(_carry, request, table, target))
    count, needed = stage.petitions.tally(target, stage.voters)
    who = {"nick": person.nick, "target": name_of(target), "count": count, "needed": needed}
    text = _(
        "{nick} asks to remove {target} ({count} of {needed}). To agree: !kick {target}", **who
    )
    stage.announce(news(text, "kick", **who))
    stage.petitions.carry_one(stage.voters)


def _liftable(request: Request) -> list[Removal]:
    """An operator's kick is for an operator to undo."""
    person, table = request.person, request.table_if_any
    here = request.hall.removals.at(table.room.folded) if table else []
    if here and table and (person.is_operator or table.may_host(person)):
        return [removal for removal in here if person.is_operator or not removal.by_operator]
    return []


@command(
    "unkick",
    "강퇴취소",
    "강퇴해제",
    usage=_("!unkick NAME"),
    summary=_("let someone who was removed come back"),
    picks=lambda request: [removal.nick for removal in _liftable(request)][-WATCHERS_NAMED:],
)
def unkick(request: Request) -> None:
    removals, person = request.hall.removals, request.person
    if not person.is_operator and not request.table.may_host(person):
        raise not_host()
    if not request.words:
        raise request.misuse()
    name = fold_name(bare(request.words[0]))
    within_reach = removals.everywhere() if person.is_operator else _liftable(request)
    lifted = [removal for removal in within_reach if fold_name(removal.nick) == name]
    if not lifted:
        if not person.is_operator and removals.keep_from_seat(name, request.table.room.folded):
            raise Denied(Code.NOT_OPERATOR, _("Only a server operator can do that."))
        raise Denied(Reason.NO_SUCH_PLAYER, _("Nobody of that name is being kept out."))
    for removal in lifted:
        removals.lift(removal)
    request.answer(_("{nick} can come back.", nick=lifted[0].nick))


def _find(request: Request) -> tuple[Table, Party]:
    """A whole name first; an operator can name someone at any table."""
    hall = request.hall
    if not request.words:
        raise request.misuse()
    name = bare(request.words[0])
    named, living = request.server.find(name), hall.registry.living_named(name)
    if named and living and living.is_forfeit:  # they gave it up, and have stayed to watch
        living = None
    theirs = hall.tables[living.room] if living else named and hall.table_of.get(named)
    if theirs and (request.person.is_operator or theirs is request.table_if_any):
        return theirs, living or theirs.stage.party_of(named or request.person)
    table = request.table
    names, parties = [*table.stage.parties], [*table.stage.parties.values()]
    return table, parties[
        find_player(request.words, names, range(len(names)), None, table.room.lately_left)
    ]


def _runs_the_room(table: Table, person: User) -> bool:
    return not table.room.is_lobby and table.may_host(person)


def _why_immune(request: Request, target: Party) -> Denied | None:
    """For one whom nobody in their place could remove."""
    nick = name_of(target)
    if isinstance(target, Seat):
        is_person = not (target.is_computer or target.is_forfeit)
        is_dead = is_person and not target.is_alive
        if is_dead and request.hall.removals.keep_from_seat(nick, target.room):
            return Denied(Code.NO_CHANGE, _("That changes nothing."))
    else:
        is_person = not target.is_bot
    if is_person and nick != request.person.nick:
        return None
    text = _("That is for removing another person, not yourself or a computer.")
    return Denied(Reason.BAD_TARGET, INVALID_TARGET, text)


def _has_the_power(request: Request, table: Table, target: Party, runs: bool) -> bool:
    """`runs` is whether they run the room."""
    if request.person.is_operator:
        return True
    is_alive = isinstance(target, Seat) and target.is_alive
    return runs and not is_alive and name_of(target) != table.stage.host_name


def _require_a_voice(request: Request, table: Table) -> None:
    if table.match:
        request.require(Who.LIVING)
        try:
            permissions.judge(request.hall, request.person, table.room.name)
        except Denied as denial:
            text = _("You can ask to remove someone only while you can speak in the room.")
            raise Denied(denial.code, text, denial.news.text) from None
    elif not table.seating.seat_of(request.person):
        text = _("Only someone who is seated can ask for that.")
        raise Denied(Code.NO_SEAT, text, table.stage.standing(request.person))


def _carry(request: Request, table: Table, target: Party) -> None:
    try:
        _remove(request, table, target, by=None)
    except Denied as denial:  # it could not be stored
        table.stage.announce(News(denial.news.text))


def _remove(request: Request, table: Table, target: Party, by: User | None) -> None:
    """Raises `Denied`, and then nothing has changed."""
    hall, server = request.hall, request.server
    user = server.user_of(target.holder if isinstance(target, Seat) else target.id)
    was_alive = isinstance(target, Seat) and target.is_alive
    keep_out(hall, table, target, user, by)
    if user and was_alive and not table.stage.rules.is_slow:
        server.disconnect(user, absences.REMOVED.render(user.language))
    elif user and user in table.people:
        server.remove(user, channels_of(table.room).room, kicker=request.asker.voice.speaker)
        hall.remove(user)
        elsewhere = _("You were removed from the room. !play finds you another table.")
        request.asker.voice.whisper(user, None, News(elsewhere))
    else:
        table.stage.update()


def keep_out(hall: Hall, table: Table, target: Party, user: User | None, by: User | None) -> None:
    """All of a removal but putting `user` out of the channel. Raises `Denied`."""
    seat, nick = target if isinstance(target, Seat) else None, name_of(target)
    player = target.holder if isinstance(target, Seat) else target.id
    cloak = _own_cloak(table, user, seat)
    removal = hall.removals.add(table.room.folded, player, nick, cloak, bool(by and by.is_operator))
    table.stage.petitions.withdraw(target)
    if table.match and seat and seat.is_alive:
        try:
            table.match.play(Kick(seat.number))
        except Denied:
            hall.removals.lift(removal)
            raise
    text = sentences(
        _("{by} has removed {nick} from the room.", by=by.nick, nick=nick)
        if by
        else _("The table has removed {nick} from the room.", nick=nick),
        _("They are kept out for {time}.", time=duration(REMOVAL_LASTS)),
    )
    table.room.outlet.wait_for_disk([*table.people, *filter(None, [user])])
    table.stage.announce(news(text, "kicked", nick=nick, by=by and by.nick, seconds=REMOVAL_LASTS))
    free_kept_seat(table, target)


def free_kept_seat(table: Table, target: Party) -> None:
    """A slow room would keep it for them, and deal them in."""
    if table.lobby and table.room.keeps_seats and not isinstance(target, Seat):
        table.seating.stand_up(target)
        table.stage.update(table.stage.who_sits())


def _own_cloak(table: Table, user: User | None, seat: Seat | None) -> str | None:
    """Their address is kept out too, unless that would shut out someone else of the room."""
    cloak = user.cloak if user else next(reversed(seat.addresses), None) if seat else None
    others = {other.cloak for other in table.people if other is not user}
    if table.match:
        others.update(
            at for other in table.match.seats if other is not seat for at in other.addresses
        )
    return None if cloak in others else cloak
