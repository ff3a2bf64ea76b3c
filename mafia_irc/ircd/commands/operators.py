"""Looking after the server: OPER, KILL, KLINE and UNKLINE."""

from collections.abc import Sequence
from ipaddress import ip_network

from mafia_irc import limits
from mafia_irc.faults import log
from mafia_irc.ircd import replies
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import lookup
from mafia_irc.ircd.commands.registry import Sender, command
from mafia_irc.ircd.model import Closing, Device, User
from mafia_irc.ircd.replies import BANNED, Rejection, Reply
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.wire.message import Message, cut
from mafia_irc.limits.addresses import address_of, origin_of
from mafia_irc.limits.settings import Subnet
from mafia_irc.translatable import N_

_KILLED = N_("A server operator has disconnected you.")
_NOT_AN_ADDRESS = Reply("400", "command", N_("{target} is not a name, an address or a network."))
_OWN_ADDRESS = Reply("400", "command", N_("That would ban your own address."))
_NOT_BANNED = Reply("400", "command", N_("{network} is not banned. KLINE lists the bans."))
_LIST_FULL = Reply("400", "command", replies.BAN_LIST_FULL.english)


@command("OPER word password")
def oper(client: Client, message: Message) -> None:
    client.wait_for(become_operator(client, *message.params[:2]))


async def become_operator(client: Client, name: str, password: str) -> None:
    server, user, address_limits = client.server, client.user, client.server.address_limits
    if not (address_limits.may_guess(client.address) and address_limits.hashes.allows(name)):
        raise Rejection(replies.TRY_AGAIN, command="OPER")
    hashed = server.settings.operators.get(name)
    if hashed is not None:
        address_limits.hashes.spend(name)  # from however many addresses
    if hashed is None or not await server.accounts.matches(client, password, hashed):
        address_limits.guessed_wrong(client.address)
        raise Rejection(replies.WRONG_PASSWORD)
    if client.is_closed or hashed not in server.settings.operators.values():
        raise Rejection(replies.WRONG_PASSWORD)  # it has changed while the password was hashed
    log.info("{nick} is now the operator {name}", nick=user.nick, name=name)
    server.users.operators[user], user.operator_device = hashed, client
    client.reply(replies.NOW_OPERATOR)
    server.set_modes(user, user.modes if "o" in user.modes else user.modes + "o")


@command("KILL nick [text]", Sender.OPERATOR)
def kill(client: Client, message: Message) -> None:
    target = _person_named(client, message.params[0])
    log.info("{nick} disconnected {target}", nick=client.user.nick, target=target.nick)
    client.tell(N_("{nick} has been disconnected."), nick=target.nick)
    reason = message.optional(1)
    expel(client.server, client.user, target, target.devices, _KILLED, reason, Closing.KILLED)


def _person_named(client: Client, nick: str) -> User:
    user = lookup.user_named(client, nick)
    if user.is_bot:
        raise Rejection(replies.PROTECTED, nick=user.nick)
    return user


def expel(
    server: Server,
    operator: User,
    target: User,
    devices: Sequence[Device],
    english: str,
    reason: str,
    cause: Closing,
) -> None:
    farewell = server.render(target.language, english)
    if reason and target in server.users and server.carries_text(operator, target):
        farewell += f" ({cut(reason, limits.TEXT_BYTES)})"
    for device in devices:
        device.hang_up(farewell, cause)
    server.drop(target, cause.capitalize())


@command("KLINE [address] [text]", Sender.OPERATOR)
def kline(client: Client, message: Message) -> None:
    server, address_limits = client.server, client.server.address_limits
    if not message.optional(0):
        _list_bans(client)
        return
    network = _network(client, message)
    if address_of(client.address) in network:
        raise Rejection(_OWN_ADDRESS, command="KLINE")
    if network not in address_limits.bans and len(address_limits.bans) >= limits.ADDRESS_BANS:
        raise Rejection(_LIST_FULL, command="KLINE", limit=limits.ADDRESS_BANS)
    reason = cut(" ".join(message.params[1:]), limits.TEXT_BYTES)
    if server.moderator.is_sequestered(client.user):
        reason = ""  # other operators could read it in the list
    try:
        address_limits.ban(network, reason)
    except OSError as error:
        raise Rejection(replies.NOT_SAVED, command="KLINE", error=error) from error
    log.info("{nick} banned {network}", nick=client.user.nick, network=network)
    client.tell(N_("{network} is banned."), network=network)
    away = (user for user in server.users if user.is_away and address_of(user.address) in network)
    for user in dict.fromkeys([*(connection.user for connection in server.connections), *away]):
        devices = [device for device in user.devices if address_of(device.address) in network]
        for device in devices:
            device.wait_for_disk()
        if devices or address_of(user.address) in network:
            expel(server, client.user, user, devices, BANNED, reason, Closing.BANNED)


@command("UNKLINE address", Sender.OPERATOR)
def unkline(client: Client, message: Message) -> None:
    network = _network(client, message)
    if network not in client.server.address_limits.bans:
        raise Rejection(_NOT_BANNED, command="UNKLINE", network=network)
    try:
        client.server.address_limits.unban(network)
    except OSError as error:
        raise Rejection(replies.NOT_SAVED, command="UNKLINE", error=error) from error
    log.info("{nick} lifted the ban on {network}", nick=client.user.nick, network=network)
    client.tell(N_("{network} is no longer banned."), network=network)


def _network(client: Client, message: Message) -> Subnet:
    target = message.params[0]
    if client.server.find(target) is not None:
        target = _person_named(client, target).address
    try:
        return ip_network(target if "/" in target else origin_of(target), strict=False)
    except ValueError as error:
        raise Rejection(_NOT_AN_ADDRESS, command=message.command, target=target) from error


def _list_bans(client: Client) -> None:
    bans = client.server.address_limits.bans
    with_reasons = not client.server.moderator.is_sequestered(client.user)
    client.tell(N_("Banned addresses: {count}"), count=len(bans))
    for network, reason in bans.items():
        client.notice(f"{network} {reason}" if reason and with_reasons else str(network))
