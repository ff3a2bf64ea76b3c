"""The short way for the commonest line: untagged talk in one of the sender's own channels.

It asks the moderator all that `messages` asks, and spares only the parsing and the choices that
such a line has no need of. A test holds the two ways to the same output.
"""

import re

from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.hooks import Ruling
from mafia_irc.ircd.model import Line
from mafia_irc.ircd.replies import Rejection
from mafia_irc.ircd.typed import Kind, Typed
from mafia_irc.ircd.wire.message import NO_TAGS

_TALK = re.compile(r"PRIVMSG (#[^ ]+) :(?!!)([^\0\x01\r\n]+)").fullmatch


def relayed(client: Client, line: str) -> bool:
    """False if it must go the long way, and then nothing has been done."""
    talk, server, user = _TALK(line), client.server, client.user
    if talk is None or not server.is_moderated:
        return False
    (target, text), moderator = talk.groups(), server.moderator
    channel = user.channels.get(target)
    if channel is None or moderator.recognise(target, text):
        return False
    typed = Typed(Kind.CHAT, None, text)
    ruling = moderator.may_say(user, target, typed)
    if ruling is Ruling.DENY:
        return True
    if ruling is Ruling.DEFER and not channel.lets_speak(user):
        raise Rejection(replies.CANNOT_SEND, target=channel.name)
    if not moderator.relays(user, channel, typed, NO_TAGS):
        said = Line(server.wall_clock(), user, "PRIVMSG", (channel.name, text))
        said.say_to(channel.members, None if "echo-message" in client.capabilities else client)
    return True
