"""An operator's commands for the server as a whole."""

from mafia_irc import __version__
from mafia_irc.bot.commands.order.naming import anyone_known, games_known_to, name_and_rest
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.voice import as_news
from mafia_irc.faults import log
from mafia_irc.game.moves import CallOff, Reason
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import forgetting
from mafia_irc.ircd.display import closed_up
from mafia_irc.ircd.model import User
from mafia_irc.people.answers import AccountError
from mafia_irc.words.catalogue import _, lines, listing
from mafia_irc.words.news import news
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import duration

GAMES_LISTED = 10


@command(
    *("server", "서버"),
    usage=_("!server"),
    summary=_("how the server is doing"),
    who=Who.OPERATOR,
    cost=1,
)
def server(request: Request) -> None:
    """Counts of connections, bytes or memory would move with a game's secrets."""
    host, health = request.server, request.server.health
    games = sorted(request.hall.registry.games)
    uptime = int(host.wall_clock() - host.started)
    facts = {
        "version": __version__,
        "uptime": uptime,
        "people": host.people,
        "rooms": len(request.hall.tables),
        "games": len(games),
        "reports": host.reports.count(),
        "lag": round(health.lag * 1000),
    }
    oldest = ", ".join(map(str, games[:GAMES_LISTED]))
    text = lines(
        _("mafia-irc {version}, up for {time}.", version=__version__, time=duration(uptime)),
        _("People: {people}. Rooms: {rooms}. Games: {games}. Reports: {reports}.", **facts),
        _("The oldest running games: {numbers}.", numbers=oldest) if games else None,
        _("Lag: {lag} ms.", **facts),
        _("It is too busy, and is turning new games away.") if health.is_overloaded else None,
        _("Storage works.") if health.is_storage_up else _("Storage is failing: see the log."),
        _("The disk is nearly full.") if health.is_disk_nearly_full else None,
    )
    states = {"storage": health.is_storage_up, "disk_nearly_full": health.is_disk_nearly_full}
    request.answer(news(text, "server", **facts, **states, oldest=games[:GAMES_LISTED]))


@command(
    *("endgame", "강제종료"),
    usage=_("!endgame #ROOM|NUMBER"),
    summary=_("end a stuck game as a draw"),
    who=Who.OPERATOR,
)
def endgame(request: Request) -> None:
    if not request.words:
        raise request.misuse()
    table, number = request.hall.table_named(request.text), bare(request.words[-1])
    match = table and table.match
    if number.isdecimal():
        matches = (table.match for table in request.hall.tables.values() if table.match)
        match = next((match for match in matches if match.game == int(number)), None)
    if not match:
        text = _("No such game is running. !rooms and !server show some that are.")
        raise Denied(Code.NO_SUCH_GAME, text)
    match.play(CallOff())
    log.info("{nick} ended game {game}", nick=request.person.nick, game=match.game)
    request.answer(_("Done."))


@command(
    *("announce", "공지"),
    usage=_("!announce TEXT"),
    summary=_("tell everyone on the server"),
    who=Who.OPERATOR,
    irrevocable=True,
)
def announce(request: Request) -> None:
    if not (words := closed_up(request.text).strip()):
        raise request.misuse()
    hall, voice, known = request.hall, request.asker.voice, _games_known(request)
    what = news(_("From the server's operator: {text}", text=words), "announce", text=words)
    groups: dict[tuple[str, str], list[User]] = {}
    for user in request.server.users:
        seats = (seat for seat in hall.registry.held_by(user.id) if seat.is_alive)
        if user is request.person or not (user.is_bot or any(s.game in known for s in seats)):
            table = hall.table_of.get(user)
            groups.setdefault((user.language, table.room.name if table else user.nick), []).append(
                user
            )
    for (language, target), readers in groups.items():
        shown = voice.lines(what, language, target)
        for reader in readers:
            reader.show_all(shown)
    request.asker.answered = True
    if known:
        games = listing(_("game {number}", number=number) for number in sorted(known))
        text = _(
            "That was not sent to the living in any game that you have played in or watched "
            "({games}).",
            games=games,
        )
        raise Denied(Reason.MUTED, text)


def _games_known(request: Request) -> set[int]:
    """Those whose secrets they may know, under this name or under another at their address."""
    person, server = request.person, request.server
    selves = [user for user in server.users if not set(user.addresses).isdisjoint(person.addresses)]
    return {game for user in {person, *selves} for game in games_known_to(request, user)}


@command(
    *("forget", "삭제"),
    usage=_("!forget NAME"),
    summary=_("erase someone's name, talk and addresses"),
    who=Who.OPERATOR,
    irrevocable=True,
)
def forget(request: Request) -> None:
    name, rest = name_and_rest(request)
    if rest:
        raise request.misuse()
    asker, client, person = request.asker, request.person.device, anyone_known(request, name)
    assert isinstance(client, Client)

    async def erase() -> None:
        try:
            await forgetting.forget(request.server, person)
        except AccountError as error:
            asker.answer(as_news(error.answer))
        else:
            log.info("{nick} erased someone", nick=request.person.nick)
            text = _("{nick} is erased. Backups still hold what they held.", nick=person.nick)
            asker.answer(news(text, "forgotten", nick=person.nick))

    asker.answered = True  # it will be
    client.wait_for(erase())
