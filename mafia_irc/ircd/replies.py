"""Numeric replies that are sentences. Plain mode shows the sentence alone."""

from typing import NamedTuple

from mafia_irc.limits.addresses import Objection
from mafia_irc.translatable import N_


class Reply(NamedTuple):
    code: str
    fields: str
    """The values that are also parameters of the numeric, by name and in order."""
    english: str


class Rejection(Exception):
    """Raised by a command to stop and answer with `reply`."""

    def __init__(self, reply: Reply, **values: object) -> None:
        self.reply = reply
        self.values = values


BANNED = N_("Your address is banned from this server.")
NOT_ADMITTED = {
    Objection.BANNED: BANNED,
    Objection.SERVER_FULL: N_("The server is full. Try again later."),
    Objection.TOO_MANY_FROM_ADDRESS: N_("There are too many connections from your address."),
}
TOPIC_IS = N_("The topic of {channel}: {topic}")
END_OF_NAMES = "End of /NAMES list"

TRY_AGAIN = Reply("263", "command", N_("Too many wrong guesses. Wait a minute and try again."))
BACK = Reply("305", "", N_("You are no longer marked as away."))
NOW_AWAY = Reply("306", "", N_("You are marked as away."))
NO_TOPIC = Reply("331", "channel", N_("{channel} has no topic."))
NOW_OPERATOR = Reply("381", "", N_("You are now a server operator."))
FAULT = Reply("400", "command", N_("Something went wrong on the server. It has been logged."))
CONTROL_CHARACTER = Reply("400", "command", N_("A line cannot hold a NUL or a line break."))
NO_SUCH_NICK = Reply("401", "nick", N_("Nobody here is called {nick}."))
NO_SUCH_SERVER = Reply("402", "server", N_("There is no server called {server}."))
NO_SUCH_CHANNEL = Reply("403", "channel", N_("There is no channel called {channel}."))
CANNOT_SEND = Reply("404", "target", N_("You cannot send to {target}."))
TOO_MANY_CHANNELS = Reply("405", "channel", N_("You can be in at most {limit} channels."))
TOO_MANY_TARGETS = Reply("407", "target", N_("Name at most {limit} at a time."))
NO_ORIGIN = Reply("409", "", N_("PING needs a token."))
UNKNOWN_CAP_COMMAND = Reply("410", "command", N_("Unknown command."))
NO_RECIPIENT = Reply("411", "", N_("Say whom the message is for."))
NO_TEXT = Reply("412", "", N_("There is no text to send."))
TOO_MANY_MATCHES = Reply("416", "command", N_("Only the first {limit} are shown."))
LINE_TOO_LONG = Reply("417", "", N_("That line was too long, so it was not sent."))
UNKNOWN_COMMAND = Reply("421", "command", N_("Unknown command."))
NO_NICK = Reply("431", "", N_("No name was given."))
BAD_NICK = Reply(
    "432",
    "nick",
    N_("A name is 1 to {limit} letters or digits, with no spaces, and starts with a letter."),
)
NICK_IN_USE = Reply("433", "nick", N_("The name {nick} is taken."))
THEY_ARE_NOT_THERE = Reply("441", "nick channel", N_("{nick} is not in {channel}."))
YOU_ARE_NOT_THERE = Reply("442", "channel", N_("You are not in {channel}."))
ALREADY_THERE = Reply("443", "nick channel", N_("{nick} is already in {channel}."))
NOT_REGISTERED = Reply("451", "", N_("Register with NICK and USER first."))
NEED_MORE = Reply("461", "command", N_("{command} needs more parameters."))
ALREADY_REGISTERED = Reply("462", "", N_("You have already registered."))
WRONG_PASSWORD = Reply("464", "", N_("That is not the password."))
CHANNEL_FULL = Reply("471", "channel", N_("{channel} is full."))
UNKNOWN_MODE = Reply("472", "mode", N_("There is no such mode."))
INVITE_ONLY = Reply("473", "channel", N_("You need an invitation to join {channel}."))
BANNED_FROM_CHANNEL = Reply("474", "channel", N_("You are banned from {channel}."))
WRONG_KEY = Reply("475", "channel", N_("You need the right key: /join {channel} KEY"))
BAD_CHANNEL = Reply(
    "476",
    "channel",
    N_("A channel's name starts with #, has no spaces or commas, and fits in {limit} bytes."),
)
BAN_LIST_FULL = Reply("478", "channel mode", N_("The list is full: it holds {limit} bans."))
NOT_OPERATOR = Reply("481", "", N_("Only a server operator can do that."))
NOT_CHANNEL_OPERATOR = Reply("482", "channel", N_("Only an operator of {channel} can do that."))
SEQUESTERED = Reply("482", "channel", N_("That cannot be done by or to someone who is in a game."))
PROTECTED = Reply("484", "nick", N_("{nick} is part of the server and cannot be removed."))
UNKNOWN_USER_MODE = Reply("501", "", N_("There is no such mode."))
NOT_YOUR_MODES = Reply("502", "", N_("You can only see or change your own modes."))
BAD_MODE_PARAMETER = Reply("696", "channel mode value", N_("That mode cannot have that value."))
NOT_SAVED = Reply("400", "command", N_("Nothing has changed, as it could not be saved: {error}"))

# For IRC clients only, after the moderator has refused and said why.
NICK_DENIED = Reply("447", "", N_("You cannot change your name now."))
JOIN_DENIED = Reply("473", "channel", N_("You cannot join {channel} now."))
CHANGE_DENIED = Reply("482", "channel", N_("You cannot change {channel} now."))
ALREADY_EXPLAINED = frozenset({NICK_DENIED, JOIN_DENIED, CHANGE_DENIED})
