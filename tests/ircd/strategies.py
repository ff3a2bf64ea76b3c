"""Lines drawn from the command table, so that a new command is covered without being named."""

from hypothesis import strategies as st

from mafia_irc.ircd.commands import COMMANDS

_NICKS = ["ann", "BOB", "cy", "Moderator", "nobody", "철수"]
_CHANNELS = ["#a", "#b", "#hidden", "#HIDDEN"]
_VALUES = {
    "nick": _NICKS,
    "nicks": [*_NICKS, "bob,cy"],
    "channel": _CHANNELS,
    "channels": [*_CHANNELS, "#a,#hidden", "0", "#*"],
    "target": _NICKS + _CHANNELS,
    "targets": [*_NICKS, *_CHANNELS, "#hidden,bob"],
    "mask": [*_NICKS, *_CHANNELS, "*", "#*", "b*"],
    "keys": ["key", "key,key"],
    "modes": ["b", "+b", "-b", "+o", "-o", "+v", "+k", "+l", "+is", "-nt", "+mB"],
    "conditions": [">0", "<3", "C<5", "T<5", "!#a"],
    "subcommand": ["LS", "REQ", "END", "LIST"],
    "capabilities": ["echo-message", "-message-tags", "away-notify"],
    "address": ["192.0.2.0/24", "bob", "nowhere"],
    "password": ["pw"],
    "word": [*_NICKS, "key", "1"],
    "text": ["hello", "!ready", "\x01ACTION waves\x01", "철" * 160],
}
_ODD = ["", "*", ",", "#", "\x1b[2J", "x" * 200]


@st.composite
def lines(draw):
    command = COMMANDS[draw(st.sampled_from(sorted(COMMANDS)))]
    count = draw(st.integers(command.required, len(command.syntax)))
    params = [
        draw(st.sampled_from(_VALUES[kind.strip("[]")] * 12 + _ODD))
        for kind in command.syntax[:count]
    ]
    return " ".join([command.name, *params[:-1], *(f":{last}" for last in params[-1:])])


def scripts():
    return st.lists(lines(), min_size=15, max_size=30)
