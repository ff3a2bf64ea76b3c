"""Sending a room's news to its group's chat, and calling the group to a game."""

from math import ceil
from unicodedata import normalize

from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.calls.origins import Url, read_url
from mafia_irc.calls.webhooks import Chat, chat_at
from mafia_irc.ircd.wire.message import cut
from mafia_irc.limits import SECONDS_PER_PING, TEXT_BYTES
from mafia_irc.table.room import Webhook
from mafia_irc.words.catalogue import Text, _, lines, sentences
from mafia_irc.words.news import news
from mafia_irc.words.reading.rules import read_switch
from mafia_irc.words.reading.text import bare, unformatted
from mafia_irc.words.refusals import Code, Denied, muted, not_host, raise_any
from mafia_irc.words.vocabulary import duration

_NONE_SET = _("This room's news goes to no chat.")
_HOW_TO_SET = _("The host can type !notify and the address of a Discord or Slack webhook.")


def _why_not_notify(request: Request) -> Denied | None:
    """Someone who only stands in for the owner never replaces what the owner saved."""
    table, person = request.table, request.person
    if table.room.state.owner not in (None, person.id):
        return Denied(Code.NOT_HOST, _("Only the room's owner can do that."))
    return None if table.may_host(person) else not_host()


@command(
    "notify",
    "알림",
    usage=_("!notify URL"),
    summary=_("send the room's public news to a Discord or Slack webhook, until !notify off"),
    who=Who.AT_A_TABLE,
    secret=True,
)
def notify(request: Request) -> None:
    table, person = request.table, request.person
    room, calls = table.room, channels_of(table.room).calls
    typed = bare(normalize("NFKC", unformatted(request.text)).strip())
    if not typed:
        chat = chat_at(read_url(room.state.webhook.url)) if room.state.webhook else None
        text = _goes_to(chat) if chat else sentences(_NONE_SET, _HOW_TO_SET)
        request.answer(news(text, "notify", chat=chat and chat.lower(), nick=None))
        return
    raise_any(_why_not_notify(request))
    if read_switch(typed) is False:
        if not room.state.webhook:
            raise Denied(Code.NO_CHANGE, _NONE_SET)
        room.change(webhook=None)
        calls.forget_posts(room)
        table.stage.announce(news(_NONE_SET, "notify", chat=None, nick=person.nick))
        return
    url, chat = _webhook(request, typed)
    if wait := not person.is_exempt and calls.new_webhooks.delay(person.origin):
        raise _too_soon(_("Your address has set too many webhooks."), wait)
    room.change(webhook=Webhook(url.text, person.language, person.id))
    calls.new_webhooks.spend(person.origin)
    calls.post(room, _("This room's news will come here."), with_link=True)
    text = sentences(_goes_to(chat), _("Between games, !ping calls the group."))
    table.stage.announce(news(text, "notify", chat=chat.lower(), nick=person.nick))


def _webhook(request: Request, typed: str) -> tuple[Url, Chat]:
    """No refusal quotes it."""
    try:
        url = read_url(typed)
    except ValueError:
        raise request.misuse() from None
    if not channels_of(request.table.room).calls.sender.allows(url):
        text = _("This server sends nothing to that site: it is not in server.notify_origins.")
        raise Denied(Code.BAD_ARGUMENT, text)
    if not (chat := chat_at(url)):
        text = _("That is no webhook. Make one in the chat's settings, and copy its address.")
        raise Denied(Code.BAD_ARGUMENT, text)
    return url, chat


def _goes_to(chat: Chat) -> Text:
    return _("This room's public news goes to a chat on {service}.", service=chat)


@command(
    "ping",
    "호출",
    usage=_("!ping [TEXT]"),
    summary=_("call the group's chat to a game, once in {time}", time=duration(SECONDS_PER_PING)),
    who=Who.BETWEEN_GAMES,
    offered=lambda request: request.table.room.state.webhook is not None,
)
def ping(request: Request) -> None:
    table, nick = request.table, request.person.nick
    room, calls = table.room, channels_of(table.room).calls
    if not (hook := room.state.webhook):
        raise Denied(Code.NO_WEBHOOK, _NONE_SET, _HOW_TO_SET)
    if request.person.is_muted:
        raise muted()
    note = cut(unformatted(request.text), TEXT_BYTES)
    if wait := calls.pings.delay(hook.url):
        raise _too_soon(_("The group has just been called."), wait)
    calls.pings.spend(hook.url)
    seats = {"count": len(table.seating.seats), "seats": table.stage.rules.seats}
    text = _("{nick} calls you to a game. {count} of {seats} seats are taken.", nick=nick, **seats)
    calls.post(room, lines(text, f"{nick}: {note}" if note else None), with_link=True)
    table.stage.announce(news(_("{nick} has called the group.", nick=nick), "ping", nick=nick))


def _too_soon(why: Text, wait: float) -> Denied:
    return Denied(Code.TOO_SOON, why, _("Try again in {time}.", time=duration(ceil(wait))))
