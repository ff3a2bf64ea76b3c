"""Telling the operators about someone, with the talk that shows it."""

from datetime import UTC, datetime
from math import ceil

from mafia_irc.bot.commands.order.naming import (
    games_known_to,
    knows_their_game,
    name_and_rest,
    require_a_person,
    saving,
    someone_met,
)
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.delivery import quoted
from mafia_irc.ircd.display import closed_up
from mafia_irc.ircd.wire.message import cut
from mafia_irc.limits import LINE_BYTES, REPORT_LASTS, REPORT_LINES, REPORTS_LISTED, TEXT_BYTES
from mafia_irc.store.conduct.reports import Report, Said
from mafia_irc.store.logs import Selection
from mafia_irc.words.catalogue import Text, _, lines
from mafia_irc.words.news import news
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import DAY, duration


@command(
    *("report", "신고"),
    usage=_("!report NAME REASON"),
    summary=_("tell the server's operators about someone, with the last talk that you heard"),
    cost=2,
)
def report(request: Request) -> None:
    server, person = request.server, request.person
    name, reason = name_and_rest(request)
    other = someone_met(request, name)
    require_a_person(request, other)
    if not (reason := cut(closed_up(reason).strip(), TEXT_BYTES)):
        raise request.misuse()
    if wait := server.address_limits.report_delay(person.id, person.address):
        text = _("You have sent too many reports. Try again in {time}.", time=duration(ceil(wait)))
        raise Denied(Code.TOO_MANY_REPORTS, text)
    if server.reports.is_full:
        text = _("The server holds as many reports as it can. Try again another day.")
        raise Denied(Code.LIST_FULL, text)
    heard, games = _evidence(request, other.id)
    parties = person.id, person.nick, other.id, other.nick, " ".join(other.cloaks)
    made = Report(server.wall_clock(), *parties, reason, games, heard)
    with saving():
        server.reports.add(made)
    server.address_limits.reported(person.id, person.address)
    text = _(
        "Your report on {nick} is kept for {days} days, with the last talk that you heard. "
        "The operators can read it once any game that it touches is over.",
        nick=other.nick,
        days=REPORT_LASTS // DAY,
    )
    request.answer(news(text, "reported", nick=other.nick))


def _evidence(request: Request, other: int) -> tuple[list[Said], set[int]]:
    """The talk, and the games that it or the reason could tell of.

    The moderator's own words are left out, since they hold keys. So is a slow game in another
    room, unless both play in it, or all their reports would wait for weeks.
    """
    hall, person = request.hall, request.person
    own, theirs = hall.registry.seats_of(person.id), hall.registry.seats_of(other)
    games = games_known_to(request, person) | {seat.game for seat in theirs}
    shared = {seat.game for seat in own} & {seat.game for seat in theirs}
    apart = {s.game for s in (*own, *theirs) if s.is_slow and s.room != person.room} - shared
    heard = [Said(*said) for said in person.heard]
    if (reading := hall.last_reading(person)) and reading.log.game not in apart:
        sent = Selection(only_own_words=True, sent_to=person.id if person.ignored else None)
        entries, _more = reading.log.read(reading.spans, sent, REPORT_LINES)
        heard += (
            Said(e.time, e.player, e.speaker, e.channel, e.news.text.render("en")) for e in entries
        )
        games.update([reading.log.game] if entries else [])
    latest = sorted(heard, key=lambda said: said.time)[-REPORT_LINES:]
    return [said._replace(text=cut(said.text, LINE_BYTES)) for said in latest], games - apart


@command(
    *("reports", "신고목록"),
    usage=_("!reports [N]"),
    summary=_("list the reports, or show one"),
    who=Who.OPERATOR,
    cost=2,
)
def reports(request: Request) -> None:
    if request.hall.registry.living(request.person.id):  # anyone could write to them this way
        raise _in_game()
    if not request.words:
        _list(request)
    elif (number := bare(request.words[0]).removeprefix("#")).isdecimal():
        _show(request, int(number))
    else:
        raise request.misuse()


def _in_game() -> Denied:
    return Denied(Code.IN_GAME, _("You are alive in a game. Finish it, or type !leave."))


def _list(request: Request) -> None:
    latest = [
        made._replace(reason="…") if knows_their_game(request, made.reporter) else made
        for made in request.server.reports.latest(REPORTS_LISTED)
    ]
    count = request.server.reports.count()
    lead = _("Reports: {count}. Type !reports N to read one, or any earlier one.", count=count)
    text = lines(lead, *map(_heading, latest)) if latest else _("There are no reports.")
    request.answer(news(text, "reports", count=count, rows=list(map(_fields, latest))))


def _show(request: Request, number: int) -> None:
    found = request.server.reports.get(number)
    if found is None:
        raise Denied(Code.BAD_ARGUMENT, _("There is no such report. !reports lists them."))
    if knows_their_game(request, found.reporter):  # a slow one, which the report did not wait for
        raise _in_game()
    rows = (row for said in found.lines for row in quoted(said.text, said.nick, said.place))
    heard = [{"nick": s.nick, "target": s.place, "text": s.text} for s in found.lines]
    request.answer(news(lines(_heading(found), *rows), "report", **_fields(found), lines=heard))


def _heading(made: Report) -> Text:
    return _(
        "{number}. {date}: {by} reported {nick}: {reason}",
        date=datetime.fromtimestamp(made.made, UTC).strftime("%Y-%m-%d %H:%M UTC"),
        **_fields(made),
    )


def _fields(made: Report) -> dict[str, object]:
    return {
        "number": made.number,
        "time": int(made.made),
        "by": made.reporter_nick,
        "nick": made.nick,
        "reason": made.reason,
    }
