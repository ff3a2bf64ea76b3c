"""An operator's bans and mutes."""

import re
from contextlib import suppress
from ipaddress import ip_network

from mafia_irc.bot.commands.order.naming import anyone_known, is_playing, name_and_rest, saving
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.faults import log
from mafia_irc.game.moves import Kick, Reason
from mafia_irc.ircd.commands.operators import expel
from mafia_irc.ircd.display import closed_up
from mafia_irc.ircd.model import Closing
from mafia_irc.ircd.replies import BANNED
from mafia_irc.ircd.wire.message import cut
from mafia_irc.limits import BANS_LISTED, LONGEST_SANCTION, MUTE_LASTS, SANCTIONS, TEXT_BYTES
from mafia_irc.limits.addresses import origin_of
from mafia_irc.people import answers
from mafia_irc.people.names import fold_name
from mafia_irc.people.player import Identity, new_id
from mafia_irc.store.conduct.sanctions import Kind, Sanction
from mafia_irc.words.catalogue import Text, _, join, lines, sentences
from mafia_irc.words.news import news
from mafia_irc.words.reading.numbers import NUMBER
from mafia_irc.words.reading.text import bare, tidy
from mafia_irc.words.reading.times import read_seconds
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import HOUR, duration

_WORDS_IN_A_TIME = 5
_FOR_GOOD = re.compile(r"forever|for ever|for good|perm|permanent(?:ly)?|영구\w*|무기한")
_NUMBER = re.compile(r"\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+ty)\b|[분초]")


@command(
    *("ban", "밴", "정지"),
    usage=_("!ban NAME [TIME] [REASON]"),
    summary=_("keep someone and their address off the server, for good unless you give a time"),
    who=Who.OPERATOR,
    harmful=True,
)
def ban(request: Request) -> None:
    server, (name, rest) = request.server, name_and_rest(request)
    person, (seconds, reason) = anyone_known(request, name), _time_and_reason(rest, None)
    own = {request.person.cloak, *request.person.addresses}
    cloaks = [cloak for cloak in person.cloaks if cloak not in own]
    if is_playing(request):
        reason = ""  # other operators could read it in the list
    sanction = _impose(request, "ban", person, cloaks, seconds, reason)
    living = [seat for seat in request.hall.registry.held_by(person.id) if seat.is_alive]
    for seat in living:
        with suppress(Denied):  # their grace then runs out
            request.hall.match_of(seat).play(Kick(seat.number))
    _throw_off(request, sanction._replace(reason="") if living else sanction)
    request.hall.free_kept_seats(person.id)
    spared = _("Their address is not, as it is yours too.") if person.cloaks else None
    text = sentences(
        _("{nick} is banned {how_long}.", nick=person.nick, how_long=_how_long(seconds)),
        _("So is their address.") if cloaks else spared,
    )
    request.answer(news(text, "banned", **_fields(sanction, server.wall_clock())))


def _throw_off(request: Request, sanction: Sanction) -> None:
    server, cloak, cloaks = request.server, request.server.address_limits.cloak, sanction.cloaks
    for user in dict.fromkeys([*server.users, *(device.user for device in server.connections)]):
        if user.id == sanction.player:
            english, reason, devices = answers.BANNED.english, sanction.reason, [*user.devices]
        elif user.cloak in cloaks.split() or len(user.devices) > 1:
            devices = [device for device in user.devices if cloak(device.address) in cloaks]
            english, reason = BANNED, ""
        else:
            continue
        for device in devices:
            device.wait_for_disk()
        expel(server, request.person, user, devices, english, reason, Closing.BANNED)


@command(
    *("mute", "채금", "음소거"),
    usage=_("!mute NAME [TIME]"),
    summary=_("stop someone talking, for an hour unless you give a time"),
    who=Who.OPERATOR,
    harmful=True,
)
def mute(request: Request) -> None:
    server, (name, rest) = request.server, name_and_rest(request)
    person, (seconds, more) = anyone_known(request, name), _time_and_reason(rest, MUTE_LASTS)
    if more and more == rest:
        raise request.misuse()
    others = {user.cloak for user in server.users if user.id != person.id}
    _impose(request, "mute", person, [c for c in person.cloaks if c not in others], seconds)
    how_long = _how_long(seconds)
    if user := server.user_of(person.id):
        server.review_mute(user)
        user.wait_for_disk()
        text = _(
            "A server operator has muted you {how_long}. You can still play.", how_long=how_long
        )
        place = user.channels.get(user.room)
        request.asker.voice.whisper(user, place, news(text, "muted", seconds=seconds))
    request.answer(_("{nick} is muted {how_long}.", nick=person.nick, how_long=how_long))


@command(
    *("unban", "밴해제", "정지해제"),
    usage=_("!unban NAME"),
    summary=_("lift a ban on a name or an address"),
    who=Who.OPERATOR,
)
def unban(request: Request) -> None:
    name, address_limits = name_and_rest(request)[0], request.server.address_limits
    with suppress(ValueError):
        typed = request.words[0]
        network = ip_network(typed if "/" in typed else origin_of(typed), strict=False)
        if network in address_limits.bans:
            with saving():
                address_limits.unban(network)
            log.info("{nick} lifted the ban on {name}", nick=request.person.nick, name=network)
            request.answer(_("{network} is no longer banned.", network=network))
            return
    request.answer(_("{nick} can come back.", nick=_lift(request, "ban", name)))


@command(
    *("unmute", "채금해제", "음소거해제"),
    usage=_("!unmute NAME"),
    summary=_("let someone talk again"),
    who=Who.OPERATOR,
)
def unmute(request: Request) -> None:
    nick = _lift(request, "mute", name_and_rest(request)[0])
    for user in [user for user in request.server.users if user.is_muted]:
        user.wait_for_disk()
        request.server.review_mute(user)
    request.answer(_("{nick} can talk again.", nick=nick))


@command(
    *("bans", "밴목록", "정지목록"),
    usage=_("!bans [NAME]"),
    summary=_("list the bans and mutes, or those whose names begin so"),
    who=Who.OPERATOR,
    cost=2,
)
def bans(request: Request) -> None:
    server, start = request.server, fold_name(bare("".join(request.words)))
    networks = server.address_limits.bans.items()
    every = [
        *reversed(server.sanctions.in_force()),
        *(Sanction("ban", 0, str(network), "", None, reason) for network, reason in networks),
    ]
    if is_playing(request):  # another operator may know their game
        every = [sanction._replace(reason="") for sanction in every]
    found = [sanction for sanction in every if fold_name(bare(sanction.nick)).startswith(start)]
    shown, now = found[:BANS_LISTED], server.wall_clock()
    more = len(found) - len(shown)
    text = lines(
        _("Bans and mutes: {count}.", count=len(found)),
        *(_row(sanction, now) for sanction in shown),
        _("For the other {count}, type !bans and the start of a name.", count=more)
        if more
        else None,
    )
    request.answer(news(text, "bans", count=len(found), rows=[_fields(s, now) for s in shown]))


def _impose(
    request: Request,
    kind: Kind,
    person: Identity,
    cloaks: list[str],
    seconds: float | None,
    reason: str = "",
) -> Sanction:
    server = request.server
    if len(server.sanctions.in_force()) >= SANCTIONS:
        text = _("There are {count} bans and mutes, which is the most.", count=SANCTIONS)
        raise Denied(Code.LIST_FULL, text)
    until = None if seconds is None else server.wall_clock() + seconds
    sanction = Sanction(kind, person.id or new_id(), person.nick, " ".join(cloaks), until, reason)
    with saving():
        server.sanctions.add(sanction)
    log.info("{nick} put a {kind} on {name}", nick=request.person.nick, kind=kind, name=person.nick)
    return sanction


def _lift(request: Request, kind: Kind, name: str) -> str:
    """Gives the name as it was listed. Someone who is here may be under another's mute."""
    sanctions, user = request.server.sanctions, request.server.find(name)
    found = [
        sanction
        for sanction in sanctions.in_force()
        if sanction.kind == kind
        and (
            fold_name(bare(sanction.nick)) == fold_name(name)
            or (user and sanction is sanctions.mute_of(user))
        )
    ]
    if not found:
        raise Denied(Reason.NO_SUCH_PLAYER, _("That name is not on the list. !bans shows it."))
    with saving():
        for sanction in found:
            sanctions.lift(sanction)
    log.info("{nick} lifted the {kind} on {name}", nick=request.person.nick, kind=kind, name=name)
    return found[0].nick


def _time_and_reason(text: str, usual: float | None) -> tuple[float | None, str]:
    """None is for good. "second warning" and "off topic" are reasons, and not times."""
    words = closed_up(text).split()
    for count in range(min(len(words), _WORDS_IN_A_TIME), 0, -1):
        typed, reason = tidy(" ".join(words[:count])), cut(" ".join(words[count:]), TEXT_BYTES)
        if _FOR_GOOD.fullmatch(bare(typed)):
            return None, reason
        if reason and re.fullmatch(NUMBER, tidy(words[count - 1])):  # as in "2 days 3 warnings"
            continue
        seconds = read_seconds(bare(typed))
        has_no_count = typed.isascii() and not typed.startswith(("a ", "an ", "half", "for "))
        if seconds is not None and (
            _NUMBER.search(typed) or (seconds >= HOUR / 2 and not has_no_count)
        ):
            if 0 < seconds <= LONGEST_SANCTION:
                return seconds, reason
            break
    else:
        if not re.match(r"-?\d", text):
            return usual, cut(" ".join(words), TEXT_BYTES)
    how = _('Give a time such as "30m", "12h" or "7 days", up to ten years, or "forever".')
    raise Denied(Code.BAD_ARGUMENT, how)


def _how_long(seconds: float | None) -> Text:
    return _("for good") if seconds is None else _("for {time}", time=duration(seconds))


def _row(sanction: Sanction, now: float) -> Text:
    values = {"nick": sanction.nick, "how_long": _how_long(sanction.until and sanction.until - now)}
    is_ban = sanction.kind == "ban"
    text = (
        _("{nick} is banned {how_long}.", **values)
        if is_ban
        else _("{nick} is muted {how_long}.", **values)
    )
    return join(" ", [text, f"({sanction.reason})" if sanction.reason else None])


def _fields(sanction: Sanction, now: float) -> dict[str, object]:
    seconds = sanction.until and round(sanction.until - now)
    return {
        "kind": sanction.kind,
        "nick": sanction.nick,
        "seconds": seconds,
        "reason": sanction.reason,
    }
