"""Lines as nobody should send them."""

from mafia_irc.bot.commands.dispatch import BY_NAME
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import KEYS
from tests.bot.chatter import ALL_COMMANDS, CHANNELS, line_for

NICKS = ("ann", "bo", "cy", "Leave", "me", "철수", "가" * 20, "[x]\\", "ed", "flo", "gus", "hal")
RULE_SETS = ("classic", "trial", "party", "intrigue", "chaos", "parlour")
ODDITIES = (
    *" \t:,@#!！/／*?=;\\{}%+-.'\"\0\r\b\x7f\x15\x17\x01\x02\x03\x1b\u200b\u202e\ufeff\u3164\u0301",
    *("²", "٣", "①", "½", "ß", "İ", "ﷺ", "😀", "\U0010ffff", "ㅋ", "\u1100", "님", "번", "\x1b[A"),
    *("0", "-1", "1e999", "nan", "inf", "1.5", "1_0", str(2**63), "9" * 400, "x2", "true", "null"),
    *("{nick}", "%s", "' OR 1=1", "\x01ACTION ", "[bot]", "Moderator:", "NickServ", "roles.9"),
    *("no one", "for", "me", "standard", "check", "a" * 300, "철" * 160, "! " * 200, "for " * 450),
)
WORDS = (*ODDITIES, *NICKS, *CHANNELS, *ROLES, *KEYS, *RULE_SETS, *BY_NAME, *"123456789")
SLASHES = ("nick", "join", "part", "msg", "me", "who", "list", "", *NICKS, *"123")
TAGS = ("mafia-irc/turn", "mafia-irc/id", "mafia-irc/event", "+typing", "+a/b", "time", "")
STRAY_BYTES = (b"\xff", b"\xff\xf7", b"\xff\xfd\x06", b"\xbe\xc8", b"\xed\xa0\x80", b"x" * 5000)


def mangled_line(rng, is_netcat):
    words = " ".join(rng.choices(WORDS, k=rng.choice((0, 1, 1, 2, 3, 6))))
    lead = rng.choice(("!", "!", "!", "/", "! ", "", "Moderator: "))
    typed = f"{lead}{rng.choice([*BY_NAME])} {words}"
    typed = rng.choice((typed, typed, typed, f"/{rng.choice(SLASHES)} {words}", words))
    if is_netcat:
        return _mangled(rng, typed)
    line = rng.choice(
        (
            line_for(rng.choice(ALL_COMMANDS), rng, NICKS, rng.choice(WORDS)),
            f"PRIVMSG {rng.choice(('#lobby', 'Moderator', '#mafia'))} :{typed}",
            f"TYPED {rng.choice(('*', *CHANNELS))} :{typed}",
        )
    )
    if rng.random() < 0.1:
        line = f"@{rng.choice(TAGS)}={rng.choice(WORDS)} {line}"
    return _mangled(rng, line)


def _mangled(rng, text):
    for _ in range(rng.choice((0, 0, 1, 1, 2, 5))):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(("", *ODDITIES)) + text[at + rng.choice((0, 0, 1, 9)) :]
    data = text.encode()
    if rng.random() < 0.03:
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice(STRAY_BYTES) + data[at:]
    return data + rng.choice((b"\r\n", b"\n"))
