"""Arbitrary lines drawn from both command tables, so that a new command is covered at once."""

from mafia_irc.bot.commands.dispatch import COMMANDS as GAME_COMMANDS
from mafia_irc.ircd.commands import COMMANDS as IRC_COMMANDS
from mafia_irc.ircd.commands.registration import CAPABILITIES

CHANNELS = ("#lobby", "#mafia", "#dead", "#mafia", "#MAFIA", "#side", "#nowhere")
EVERY_CAPABILITY = " ".join(CAPABILITIES)
ALL_COMMANDS = (*IRC_COMMANDS.values(), *GAME_COMMANDS)


def name_of(command):
    return getattr(command, "name", None) or command.names[0]


def line_for(command, rng, nicks, text):
    """`text` stands wherever the sender may choose words. Names are never made from it."""
    if command in GAME_COMMANDS:
        return _game_line(command, rng, nicks, text)
    words = []
    for parameter in command.syntax:
        if parameter.startswith("[") and rng.random() < 0.2:
            break
        words.append(_argument(parameter.strip("[]"), rng, nicks, text))
    tags = f"@+note={text} " if command.name == "TAGMSG" or rng.random() < 0.2 else ""
    return f"{tags}{command.name} {' '.join(words)}"


def _argument(kind, rng, nicks, text):
    """A kind of parameter that is new fails here until it is given some values."""
    nick, channel = rng.choice((*nicks, "Moderator")), rng.choice(CHANNELS)
    options = {
        "nick": [nick],
        "nicks": [nick, f"{nick},{rng.choice(nicks)}"],
        "channel": [channel],
        "channels": [channel, f"{channel},{rng.choice(CHANNELS)}"],
        "target": [nick, channel, channel],
        "targets": [nick, channel, f"{nick},{channel}"],
        "mask": [nick, channel, "*", "#*"],
        "conditions": [">0", "<9", "T<99", "*a*"],
        "modes": ["+b", "b", "+k", "-k", "+l", "+m", "+o", "+v", "+i", "-t", "+s"],
        "address": [nick, "192.0.2.1"],
        "subcommand": ["LS", "LIST", "REQ", "END"],
        "capabilities": list(CAPABILITIES),
        "word": [text, nick],
        "keys": [text],
        "password": [text],
        "text": [text, f":\x01ACTION {text}\x01", f":\x01{text}\x01"],
    }
    return rng.choice(options[kind])


def _game_line(command, rng, nicks, text):
    nick, role = rng.choice(nicks), rng.choice(("police", "mafia", "doctor", text))
    arguments = [nick, nick, str(rng.randint(0, 9)), "", text, role, f"{role} {nick} {role}"]
    arguments += ["ko", "1", "#lobby", "act"]
    where = rng.choice((*CHANNELS[:3], "#lobby", "Moderator", nick))
    lead = rng.choice("!!/") if where == "Moderator" else "!"
    return f"PRIVMSG {where} :{lead}{rng.choice(command.names)} {rng.choice(arguments)}"
