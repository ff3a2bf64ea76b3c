"""What the server says of itself: the welcome, MOTD, LUSERS, VERSION and TIME."""

from mafia_irc import __version__, limits
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands.registry import command
from mafia_irc.ircd.model import timestamp
from mafia_irc.ircd.wire.message import Message
from mafia_irc.translatable import N_

_SOFTWARE = f"mafia-irc-{__version__}"
_TARGETS = {
    **dict.fromkeys(["JOIN", "PART"], limits.CHANNELS_PER_PERSON),
    **dict.fromkeys(["KICK", "LIST", "NAMES", "NOTICE", "PRIVMSG", "TAGMSG"], limits.TARGETS),
    "WHOIS": 1,
}
_SUPPORT = (
    f"AWAYLEN={limits.TEXT_BYTES}",
    "BOT=B",
    "CASEMAPPING=ascii",
    f"CHANLIMIT=#:{limits.CHANNELS_PER_PERSON}",
    "CHANMODES=b,k,l,imnst",
    f"CHANNELLEN={limits.CHANNEL_BYTES}",
    "CHANTYPES=#",
    "ELIST=CMNTU",
    f"KEYLEN={limits.KEY_BYTES}",
    f"KICKLEN={limits.TEXT_BYTES}",
    f"MAXLIST=b:{limits.BANS_PER_CHANNEL}",
    f"MODES={limits.MODE_PARAMETERS}",
    "NETWORK=Mafia",
    f"NICKLEN={limits.NICK_CHARACTERS}",
    "PREFIX=(ov)@+",
    "TARGMAX=" + ",".join(f"{name}:{most}" for name, most in sorted(_TARGETS.items())),
    f"TOPICLEN={limits.TEXT_BYTES}",
    f"USERLEN={limits.USER_NAME_CHARACTERS}",
    "UTF8MAPPING=rfc8265",
    "UTF8ONLY",
)
_TOKENS_PER_LINE = 13
_NO_REAL_NAME = N_(
    "Your real name is not shown: it is not UTF-8, or it looks as if it holds a password or a key."
)


def send_welcome(client: Client) -> None:
    server = client.server
    welcome = client.translate(N_("Welcome, {nick}."), nick=client.user.nick)
    if client.user.is_plain:
        client.notice(welcome)
        return
    client.numeric("001", welcome)
    client.numeric("002", f"Your host is {server.settings.name}, running version {_SOFTWARE}")
    client.numeric("003", f"This server was created {timestamp(server.started)}")
    client.numeric("004", server.settings.name, _SOFTWARE, "Bio", "biklmnostv", "bklov")
    _send_support(client)
    lusers(client, Message("LUSERS"))
    motd(client, Message("MOTD"))
    if client.application.is_real_name_left_out:
        client.tell(_NO_REAL_NAME)


def _send_support(client: Client) -> None:
    for start in range(0, len(_SUPPORT), _TOKENS_PER_LINE):
        tokens = _SUPPORT[start : start + _TOKENS_PER_LINE]
        client.numeric("005", *tokens, "are supported by this server")


@command("MOTD")
def motd(client: Client, message: Message) -> None:
    if not client.server.is_moderated:
        client.numeric("422", "There is no message of the day")
        return
    # irssi stays in its status window when it is put in a channel, so this is all that it shows.
    text = N_("Go to your channel's window (Alt+2 in irssi) and type !help.")
    client.numeric("375", f"- {client.server.settings.name} Message of the day -")
    client.numeric("372", f"- {client.translate(text)}")
    client.numeric("376", "End of /MOTD command")


@command("LUSERS")
def lusers(client: Client, message: Message) -> None:
    users = client.server.users
    count, most, invisible = len(users), users.most, len(users.invisible)
    client.numeric(
        "251", f"There are {count - invisible} users and {invisible} invisible on 1 servers"
    )
    client.numeric("252", str(len(users.operators)), "operator(s) online")
    client.numeric("254", str(len(client.server.channels)), "channels formed")
    client.numeric("255", f"I have {count} clients and 0 servers")
    client.numeric("265", str(count), str(most), f"Current local users {count}, max {most}")
    client.numeric("266", str(count), str(most), f"Current global users {count}, max {most}")


@command("VERSION")
def version(client: Client, message: Message) -> None:
    client.numeric("351", _SOFTWARE, client.server.settings.name, "")
    _send_support(client)


@command("TIME")
def time(client: Client, message: Message) -> None:
    now = client.server.wall_clock()
    client.numeric("391", client.server.settings.name, str(int(now)), timestamp(now))
