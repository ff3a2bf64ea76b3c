"""Questions about here and now."""

from collections.abc import Mapping
from heapq import nlargest

from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.commands.request import AT_ANY_TIME, Request, Who, command, unknown_command
from mafia_irc.game.decks import drawable
from mafia_irc.game.roles import in_order
from mafia_irc.table.table import Table
from mafia_irc.words import cards, prompts, reports
from mafia_irc.words.catalogue import (
    LANGUAGES,
    Text,
    _,
    find_language,
    join,
    lines,
    listing,
    sentences,
)
from mafia_irc.words.news import News
from mafia_irc.words.reading.roles import read_role
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE, aside

ROOMS_LISTED = 10


@command(
    "help",
    "도움말",
    "도움",
    usage=_("!help [COMMAND]"),
    summary=_("what you can type now, or how a command works"),
)
def help_(request: Request) -> None:
    if request.words:
        request.answer(_explain_command(request))
        return
    usable = request.usable()
    now = [command.usage for command in usable if command.who not in AT_ANY_TIME]
    always = [command.usage for command in usable if command.who in AT_ANY_TIME]
    table = request.table_if_any
    if table and table.match:
        lead = prompts.next_step(request.view, table.match.seat_of(request.person))
    else:
        lead = _(
            "A few of you are secretly mafia, and kill by night. By day, everyone votes on whom "
            "to execute. The town wins when no mafia are left."
        )
    request.answer(
        lines(
            lead,
            _("Now: {commands}", commands=listing(now)),
            _("Any time: {commands}", commands=listing(always)),
        )
    )


def _explain_command(request: Request) -> Text:
    name = bare(request.words[0].removeprefix("/"))
    if name not in request.commands:
        raise unknown_command(name, request.commands, "!help ")
    found = request.commands[name]
    return aside(join(": ", [found.usage, found.summary]), *(f"!{name}" for name in found.names))


@command("status", "상태", usage=_("!status"), summary=_("where things stand, and what you know"))
def status(request: Request) -> None:
    table = request.table_if_any
    if table:
        table.stage.report(request.asker)
    else:
        text = _("You are not in a room. Type !play, or /join #anything.")
        request.answer(reports.status_between_games(None, text))


@command("players", "참가자", usage=_("!players"), summary=_("who sits where"), who=Who.AT_A_TABLE)
def players(request: Request) -> None:
    request.answer(request.table.stage.who_sits())


@command("rooms", "방목록", "방", usage=_("!rooms"), summary=_("the busiest rooms"))
def rooms(request: Request) -> None:
    own = request.table_if_any
    tables = (table for table in request.hall.tables.values() if not table.room.is_private)
    listed = [
        table for table in tables if table is own or not channels_of(table.room).room.is_secret
    ]
    busiest = nlargest(ROOMS_LISTED, listed, key=lambda table: len(table.people))
    more = len(listed) - len(busiest)
    request.answer(
        sentences(
            _("Rooms: {rooms}.", rooms=listing(map(_room_entry, busiest))) if busiest else None,
            _("{count} more are in /list.", count=more) if more else None,
            _("/join #anything opens a room."),
        )
    )


def _room_entry(table: Table) -> Text:
    seats = _(
        "{taken} of {seats} seats", taken=len(table.seating.seats), seats=table.stage.rules.seats
    )
    return aside(table.room.name, table.stage.rules.name, _("playing") if table.match else seats)


@command("lang", "언어", usage=_("!lang CODE"), summary=_("choose your language"))
def lang(request: Request) -> None:
    code = find_language(bare(" ".join(request.words)))
    if code is None:
        choices = listing(aside(f"!lang {code}", _("English").render(code)) for code in LANGUAGES)
        raise Denied(Code.BAD_ARGUMENT, _("Choose one of: {targets}.", targets=choices))
    request.person.language = code
    request.server.sessions.note(request.person)
    request.answer(_("I will speak English to you."))


@command("votes", "투표현황", usage=_("!votes"), summary=_("the votes so far"), who=Who.AT_A_GAME)
def votes(request: Request) -> None:
    request.answer(reports.votes(request.view))


@command("time", "시간", usage=_("!time"), summary=_("how long is left"), who=Who.AT_A_GAME)
def time(request: Request) -> None:
    match = request.match
    request.answer(reports.time_left(request.view, match.seconds_left, match.paused))


@command(
    "role", "역할", "직업", usage=_("!role"), summary=_("your role and seat key"), who=Who.PLAYER
)
def role(request: Request) -> None:
    key = request.match.holders.key_of(request.match.seats[request.seat])
    request.answer(cards.with_key(News(cards.role_card(request.view, request.seat)), key))


@command(
    *("roles", "역할목록", "직업목록"),
    usage=_("!roles [ROLE]"),
    summary=_("what this deck's roles do, or any one role"),
)
def roles(request: Request) -> None:
    if request.words:
        request.answer(cards.explanation(read_role(request.words)))
        return
    deck: Mapping[str, int] = {}
    heading, table = None, request.table_if_any
    if table and table.match:
        deck = request.view.deck
        if not deck:
            request.answer(cards.could_be(cards.deck_text(request.view), request.view.drawable))
            return
    elif table:
        players = table.stage.rules.nearest_size(len(table.seating.seats))
        recipes = table.stage.rules.recipes(players)
        if not cards.is_plain(recipes):
            lead = reports.deck_in_words(table.stage.rules, players)
            request.answer(cards.could_be(lead, drawable(recipes)))
            return
        deck = in_order(recipes[0])
        heading = _("The roles in a game of {count}:", count=players)
    others = listing(name for role, name in ROLE.items() if role not in deck)
    more = _("Type !roles ROLE for more on any role. Not in this deck: {roles}.", roles=others)
    if not deck:
        more = _("Type !roles ROLE for any of: {roles}.", roles=others)
    request.answer(lines(heading, *(cards.summary(*held) for held in deck.items()), more))
