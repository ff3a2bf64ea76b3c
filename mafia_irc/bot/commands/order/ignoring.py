"""Not hearing someone. They are never told."""

from mafia_irc.bot.commands.order.naming import name_and_rest, saving, someone_met
from mafia_irc.bot.commands.request import Request, command
from mafia_irc.limits import IGNORED_PER_PERSON
from mafia_irc.people.names import fold_name
from mafia_irc.words.catalogue import Text, _, listing
from mafia_irc.words.news import news
from mafia_irc.words.refusals import Code, Denied


@command(
    *("ignore", "무시", "차단"),
    usage=_("!ignore [NAME]"),
    summary=_("stop hearing someone's talk, or list whom you ignore"),
    cost=1,
)
def ignore(request: Request) -> None:
    person, ignores = request.person, request.server.ignores
    nicks = ignores.nicks(person.id)
    if not request.words:
        text = _("You ignore {names}.", names=listing(nicks)) if nicks else _("You ignore nobody.")
        _answer(request, text)
        return
    other = someone_met(request, name_and_rest(request)[0])
    if len(nicks) >= IGNORED_PER_PERSON and other.nick not in nicks:
        text = _("You ignore {count} people, which is the most.", count=IGNORED_PER_PERSON)
        raise Denied(Code.LIST_FULL, text)
    with saving():
        ignores.add(person.id, fold_name(other.nick), other.nick, other.id)
    request.server.sessions.remember(person)
    _answer(request, _("You no longer hear {nick}. Their votes still show.", nick=other.nick))


@command(
    *("unignore", "무시해제", "차단해제"),
    usage=_("!unignore NAME"),
    summary=_("hear someone again"),
    offered=lambda request: bool(request.person.ignored),
    cost=1,
)
def unignore(request: Request) -> None:
    person, ignores = request.person, request.server.ignores
    name, player = name_and_rest(request)[0], None
    nick = next((n for n in ignores.nicks(person.id) if fold_name(n) == fold_name(name)), None)
    if nick is None:
        player, nick, _cloaks = someone_met(request, name)
    if not person.ignores(player, nick):
        raise Denied(Code.NO_CHANGE, _("You do not ignore {nick}.", nick=nick))
    with saving():
        ignores.remove(person.id, fold_name(nick), player)
    _answer(request, _("You hear {nick} again.", nick=nick))


def _answer(request: Request, text: Text) -> None:
    person, ignores = request.person, request.server.ignores
    person.ignored = ignores.of(person.id)
    request.answer(news(text, "ignoring", nicks=ignores.nicks(person.id)))
