"""AUTHENTICATE, for SASL PLAIN, and the REGISTER of `draft/account-registration`."""

from base64 import b64decode

from mafia_irc import limits
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import accounts
from mafia_irc.ircd.commands.registry import Sender, command
from mafia_irc.ircd.replies import Rejection, Reply
from mafia_irc.ircd.wire.message import Message
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.people.names import fold_name
from mafia_irc.translatable import N_

MECHANISM = "PLAIN"

_SUCCEEDED = Reply("903", "", N_("The SASL login has succeeded."))
_NOT_PLAIN = Reply("904", "", N_("The only SASL mechanism here is PLAIN."))
_MALFORMED = Reply(
    "904", "", N_("SASL PLAIN takes base64 of a NUL, a name, a NUL and a password, in UTF-8.")
)
_FOR_ANOTHER = Reply("904", "", N_("One account cannot log in as another."))
_TOO_LONG = Reply(
    "904", "", N_("A SASL message is at most {pieces} pieces of {limit} characters each.")
)
_PIECE_TOO_LONG = Reply("905", "", _TOO_LONG.english)
_ABORTED = Reply("906", "", N_("The SASL login was called off."))

_FAILURES = {
    answers.TOO_SHORT.english: "WEAK_PASSWORD",
    answers.TOO_LONG.english: "UNACCEPTABLE_PASSWORD",
    answers.UNTYPABLE.english: "UNACCEPTABLE_PASSWORD",
    answers.NAME_TAKEN.english: "ACCOUNT_EXISTS",
    answers.ALREADY_LOGGED_IN.english: "ALREADY_AUTHENTICATED",
}


@command("AUTHENTICATE word", Sender.ANYONE)
def authenticate(client: Client, message: Message) -> None:
    application, piece = client.application, message.params[0]
    earlier, application.sasl = application.sasl, None
    if piece == "*":
        raise Rejection(_ABORTED)
    if earlier is None:
        _begin(client, piece)
        return
    payload = earlier if piece == "+" else earlier + piece
    if len(piece) > limits.SASL_PIECE or len(payload) > limits.SASL_PIECE * limits.SASL_PIECES:
        why = _PIECE_TOO_LONG if len(piece) > limits.SASL_PIECE else _TOO_LONG
        raise Rejection(why, pieces=limits.SASL_PIECES, limit=limits.SASL_PIECE)
    if len(piece) == limits.SASL_PIECE:
        application.sasl = payload
    else:
        client.wait_for(_log_in(client, *_credentials(payload)))


def call_off_sasl(client: Client) -> None:
    """If an exchange is half done."""
    if client.application.sasl is not None:
        client.application.sasl = None
        client.reply(_ABORTED)


def _begin(client: Client, mechanism: str) -> None:
    if mechanism.upper() != MECHANISM:
        client.numeric("908", MECHANISM, "are available SASL mechanisms")
        raise Rejection(_NOT_PLAIN)
    try:
        accounts.check_logged_out(client)
    except AccountError as error:
        client.numeric("907", client.word(error.answer))
    else:
        client.application.sasl = ""
        client.write(b"AUTHENTICATE +\r\n")


def _credentials(payload: str) -> tuple[str, str]:
    try:
        acting_as, name, password = b64decode(payload, validate=True).decode().split("\0")
    except ValueError:
        raise Rejection(_MALFORMED) from None
    if not (name and password):
        raise Rejection(_MALFORMED)
    if acting_as and fold_name(acting_as) != fold_name(name):
        raise Rejection(_FOR_ANOTHER)
    return name.strip(), password


async def _log_in(client: Client, name: str, password: str) -> None:
    try:
        account = await accounts.prove(client, name, password)
        answer = accounts.enter(client, account) if client.is_registered else None
        accounts.say_logged_in(client, account)
        client.reply(_SUCCEEDED)
        if answer:
            client.inform(answer)
        else:
            client.application.account = account
    except AccountError as error:
        client.numeric("904", client.word(error.answer))


@command("REGISTER word word password", Sender.ANYONE)
def register(client: Client, message: Message) -> None:
    """The second parameter is for an email address, and is not kept."""
    nick = client.user.nick or "*"
    name = nick if message.params[0] == "*" else message.params[0]
    if not client.is_registered:
        text = client.translate(N_("Finish connecting first."))
        client.send("FAIL", "REGISTER", "COMPLETE_CONNECTION_REQUIRED", nick, text)
    elif fold_name(name) != fold_name(nick):
        text = client.translate(N_("You can register only the name that you have."))
        client.send("FAIL", "REGISTER", "ACCOUNT_NAME_MUST_BE_NICK", name, text)
    else:
        client.wait_for(_register(client, " ".join(message.params[2:])))


async def _register(client: Client, password: str) -> None:
    nick = client.user.nick
    try:
        answer = await accounts.register(client, password)
    except AccountError as error:
        code = _FAILURES.get(error.answer.english, "TEMPORARILY_UNAVAILABLE")
        client.send("FAIL", "REGISTER", code, nick, client.word(error.answer))
    else:
        client.send("REGISTER", "SUCCESS", nick, client.word(answer))
        client.inform(answer)
