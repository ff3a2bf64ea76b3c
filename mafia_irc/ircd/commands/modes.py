"""MODE, for channels and for people."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mafia_irc import limits
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.model import Channel, Note
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.wire.message import Message, room_for_text
from mafia_irc.people.names import Mask, fold_name

_FLAGS = "imnst"
_STATUS = {"o": "@", "v": "+"}
_LIMIT_DIGITS = 6


class Change(NamedTuple):
    sign: str
    mode: str
    value: str = ""


@command("MODE target [modes] [word]")
def mode(client: Client, message: Message) -> None:
    target, modes = message.params[0], message.optional(1)
    if not target.startswith("#"):
        _user_mode(client, target, modes)
    elif modes:
        _change_channel(client, lookup.channel_named(client, target), modes, message.params[2:])
    else:
        _send_modes(client, lookup.channel_named(client, target))


def _signed(modes: str) -> Iterator[tuple[str, str]]:
    sign = "+"
    for letter in modes:
        if letter in "+-":
            sign = letter
        else:
            yield sign, letter


def _switched(letters: str, sign: str, letter: str) -> str:
    return "".join(sorted({*letters, letter})) if sign == "+" else letters.replace(letter, "")


# People


def _user_mode(client: Client, nick: str, modes: str) -> None:
    user = client.user
    if lookup.user_named(client, nick) is not user:
        raise Rejection(replies.NOT_YOUR_MODES)
    if not modes:
        client.numeric("221", "+" + user.modes)
        return
    wanted = user.modes
    for sign, letter in _signed(modes):
        if letter in "iB" or sign + letter == "-o":
            wanted = _switched(wanted, sign, letter)
    client.server.set_modes(user, wanted)
    if set(modes) - set("+-ioB"):
        raise Rejection(replies.UNKNOWN_USER_MODE)


# Channels


def _reads_settings(client: Client, channel: Channel) -> bool:
    return client.user in channel.members and not client.server.moderator.is_sequestered(
        client.user
    )


def modes_seen_by(client: Client, channel: Channel) -> list[str]:
    changes = [Change("+", flag) for flag in channel.flags]
    if channel.key:
        changes.append(Change("+", "k", channel.key if _reads_settings(client, channel) else "*"))
    if channel.limit:
        changes.append(Change("+", "l", str(channel.limit)))
    return _written(changes)


def _send_modes(client: Client, channel: Channel) -> None:
    client.numeric("324", channel.name, *modes_seen_by(client, channel))
    client.numeric("329", channel.name, str(channel.created))


def _send_bans(client: Client, channel: Channel) -> None:
    if _reads_settings(client, channel):
        for ban in channel.bans:
            client.numeric("367", channel.name, ban.text, ban.setter, str(ban.time))
    client.numeric("368", channel.name, "End of channel ban list")


def _change_channel(client: Client, channel: Channel, modes: str, values: Sequence[str]) -> None:
    asked = _read_changes(modes, values)
    changes = [change for change in asked if change.mode != "b" or change.value]
    if len(changes) < len(asked):
        _send_bans(client, channel)
    if not changes:
        return
    user = client.user
    is_empowered = user.is_operator and client.server.moderator.empowers(user, channel)
    lookup.check_may_manage(
        client, channel, needs_operator=not (is_empowered and user in channel.members)
    )
    if any(client.server.moderator.holds_back(user, change.value) for change in changes):
        raise Rejection(replies.CHANGE_DENIED, channel=channel.name)
    made, settings = [], (channel.flags, channel.key, channel.limit, channel.locked)
    bans, members = dict(channel.bans), dict(channel.members)
    for change in changes:
        with client.answering_rejections():
            if done := _apply(client, channel, change):
                made.append(done)
    if any(change.sign + change.mode in ("+k", "+i") for change in made):
        channel.locked = client.server.wall_clock()
    if made and not client.server.moderator.keeps(client.user, channel):
        channel.flags, channel.key, channel.limit, channel.locked = settings
        channel.bans, channel.members = bans, members
        raise Rejection(replies.CHANGE_DENIED, channel=channel.name)
    _announce(client, channel, made)


def _read_changes(modes: str, values: Sequence[str]) -> list[Change]:
    """Of a mode with no value, only the last change counts."""
    unused = list(values)
    with_value: list[Change] = []
    without: dict[str, Change] = {}
    for sign, letter in _signed(modes):
        if letter not in _FLAGS + "bklov":
            raise Rejection(replies.UNKNOWN_MODE, mode=letter)
        if letter in _FLAGS or sign + letter == "-l" or not unused:
            without[letter] = Change(sign, letter)
        else:
            with_value.append(Change(sign, letter, unused.pop(0)))
    return [*without.values(), *with_value[: limits.MODE_PARAMETERS]]


def _apply(client: Client, channel: Channel, change: Change) -> Change | None:
    """The change as the members are to be told it, or None if it changes nothing."""
    sign, letter, value = change
    if letter == "s" and channel.is_always_secret:
        return None
    if letter in _FLAGS:
        before, channel.flags = channel.flags, _switched(channel.flags, sign, letter)
        return change if channel.flags != before else None
    if letter in _STATUS:
        return _set_status(client, channel, change)
    if letter == "b":
        return _set_ban(client, channel, change)
    if letter == "k" and sign == "-":
        had_key, channel.key = bool(channel.key), ""
        return Change(sign, letter, "*") if had_key else None
    if letter == "k":
        if not _is_word(value, limits.KEY_BYTES) or "," in value:
            raise _bad_value(channel, change._replace(value="*"))
        channel.key = value
        return change
    if sign == "-":
        had_limit, channel.limit = bool(channel.limit), 0
        return change if had_limit else None
    if not (value.isdecimal() and len(value) <= _LIMIT_DIGITS and int(value)):
        raise _bad_value(channel, change)
    channel.limit = int(value)
    return Change(sign, letter, str(channel.limit))


def _set_status(client: Client, channel: Channel, change: Change) -> Change | None:
    if not change.value:
        raise Rejection(replies.NEED_MORE, command="MODE")
    member = lookup.member_named(client, channel, change.value)
    before = channel.members[member]
    marks = _switched(before, change.sign, _STATUS[change.mode])
    channel.members[member] = "".join(mark for mark in _STATUS.values() if mark in marks)
    return change._replace(value=member.nick) if channel.members[member] != before else None


def _set_ban(client: Client, channel: Channel, change: Change) -> Change | None:
    mask = _whole_mask(change.value)
    if not _is_word(mask, limits.MASK_BYTES):
        raise _bad_value(channel, change)
    folded = fold_name(mask)
    ban = next((ban for ban in channel.bans if fold_name(ban.text) == folded), None)
    if change.sign == "-" and ban is not None:
        del channel.bans[ban]
        return change._replace(value=ban.text)
    if change.sign == "+" and ban is None:
        if len(channel.bans) >= limits.BANS_PER_CHANNEL:
            limit = limits.BANS_PER_CHANNEL
            raise Rejection(replies.BAN_LIST_FULL, channel=channel.name, mode="b", limit=limit)
        channel.bans[Note(mask, client.user.nick, int(client.server.wall_clock()))] = Mask(mask)
        return change._replace(value=mask)
    return None


def _whole_mask(mask: str) -> str:
    """`bob` means `bob!*@*`, and `*@host` means `*!*@host`."""
    if "!" not in mask:
        mask = f"*!{mask}" if "@" in mask else f"{mask}!*"
    return mask if "@" in mask else f"{mask}@*"


def _is_word(value: str, size: int) -> bool:
    fits = 0 < len(value.encode()) <= size
    return fits and value.isprintable() and " " not in value and not value.startswith(":")


def _bad_value(channel: Channel, change: Change) -> Rejection:
    return Rejection(
        replies.BAD_MODE_PARAMETER, channel=channel.name, mode=change.mode, value=change.value
    )


def _announce(client: Client, channel: Channel, changes: list[Change]) -> None:
    server, user = client.server, client.user
    params = [channel.name, *_written(changes)]
    if len(changes) > 1 and room_for_text(user.prefix, "MODE", *params) < 0:
        for change in changes:
            _announce(client, channel, [change])
    elif changes:
        veiled = [c._replace(value="*") if c.mode in "bk" else c for c in changes]
        server.announce(user, channel.members, "MODE", params, [channel.name, *_written(veiled)])


def _written(changes: list[Change]) -> list[str]:
    """The mode string and its values."""
    letters, sign = "", ""
    for change in changes:
        letters += change.mode if change.sign == sign else change.sign + change.mode
        sign = change.sign
    return [letters or "+", *(change.value for change in changes if change.value)]
