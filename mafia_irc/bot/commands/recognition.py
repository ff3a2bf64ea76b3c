"""Telling commands, and slips that would give a secret away, from talk."""

import re
from collections.abc import Mapping, Sequence

from mafia_irc.bot.commands.request import Command
from mafia_irc.bot.names import MODERATOR_IN_KOREAN, MODERATOR_NICK
from mafia_irc.calls.webhooks import holds_a_webhook
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.typed import Form, Order
from mafia_irc.people import seat_keys
from mafia_irc.people.slips import gives_away_login
from mafia_irc.table.registry import Registry
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare, nearest, tidy, unformatted
from mafia_irc.words.refusals import Code, Denied

_TYPO = 0.8

_EXACT = re.compile(r"[!！](?=[^\W\d_])")
_MSG = r"(?:[/／]?(?:msg|query)\s+)?@?"
_ADDRESS = re.compile(
    rf"{_MSG}(?:{MODERATOR_NICK}\b|{MODERATOR_IN_KOREAN}\s?님?)[\s:,：，>]*", re.IGNORECASE
)
# Too many marks or a space after one; a slash; other bots' marks; the 1 under a missed Shift.
_MARK = re.compile(r"[!！¡][!！1\s]*|[/／]+\s*|[.~\\](?=\w\w)|1[!1]*(?=[A-Za-z]{3})")
_LEAD = re.compile(f"{_ADDRESS.pattern}|{_MARK.pattern}", re.IGNORECASE)
_GLUED = re.compile(r"([^\W\d_]++)[:=,]?(.+)")
_STRAY = re.compile(r"^\S{1,2}!(?=\w)")  # a key that was brushed before the mark
_KEY_LIKE = re.compile(r"\S{6,}")
_KEY_SIZED = re.compile(rf"[0-9a-z][0-9a-z-]{{{seat_keys.LENGTH - 1},}}")

Commands = Mapping[str, Command]


def recognise(
    text: str, commands: Commands, origins: Sequence[str] = (), *, is_private: bool
) -> Order | None:
    """Whatever is said to the moderator alone is a command, if only an unknown one."""
    text = unformatted(text).strip()
    if not (is_private or _LEAD.match(text)):
        return None
    address = _ADDRESS.match(text)
    line = text[address.end() :] if address else text
    if _EXACT.match(line):
        return _order(Form.EXACT, "!", line[1:], commands, origins)
    mark = _MARK.match(line)
    words = line[mark.end() :] if mark else line
    if not is_private:
        order = _order(Form.NEAR, text.removesuffix(words), words, commands, origins)
        return order if _is_near_miss(order, commands) else None
    if not mark:
        return _order(Form.BARE, "", words, commands, origins)
    return _order(
        Form.SLASH if mark[0][0] in "/／" else Form.NEAR, mark[0], words, commands, origins
    )


def _order(form: Form, mark: str, words: str, commands: Commands, origins: Sequence[str]) -> Order:
    word, arguments, *_none = *words.split(maxsplit=1), "", ""
    name = bare(tidy(word))
    if name not in commands and form is Form.EXACT and (glued := _GLUED.fullmatch(word)):
        command = commands.get(tidy(glued[1]))
        if command and command.arity and not command.secret:
            name, arguments = tidy(glued[1]), f"{glued[2]} {arguments}".strip()
    command = commands.get(name)
    if command and not (command.secret or holds_a_webhook(arguments, origins)):
        return Order(form, name, arguments, mark + words, command.admits)
    # What follows an unknown word may be a password too, with or without a space.
    secret = (known for known in commands if commands[known].secret and name.startswith(known))
    shown = max(secret, key=len, default=word)
    echo = mark + shown + (" …" if len(words) > len(shown) else "")
    return Order(form, name, arguments, echo, bool(command and command.admits))


def _is_near_miss(order: Order, commands: Commands) -> bool:
    """A known word or a typo of one, followed by what could belong to it: not "!!! no way"."""
    names = [order.name] if order.name in commands else nearest(order.name, commands, _TYPO)
    return any(commands[name].could_take(order.arguments) for name in names)


def refuse_secrets(text: str, commands: Commands, registry: Registry, server: Server) -> None:
    """Raise `Denied` for talk that holds a key or a webhook, or is a login without its `!`."""
    text = tidy(unformatted(text)).strip()
    is_spaced_out = len(text) - text.count(" ") == seat_keys.LENGTH
    runs = _KEY_SIZED.findall(text.replace(" ", "") if is_spaced_out else text)
    if runs and _has_a_seat_key(runs, registry):
        why = _("That was not sent: it holds a seat key, and anyone could take the seat.")
        raise Denied(Code.SECRET, why, _("To use it, type !rejoin KEY."))
    refuse_webhook(text, server)
    text = _STRAY.sub("", text)
    word, _space, rest = text.partition(" ")
    command = commands.get(word.lstrip("!/"))
    if command and command.secret:
        text = f"{command.names[0]} {rest}"  # it may have been called by its Korean name
    if command is commands["notify"] and "://" in rest:  # even of a service that is not allowed
        raise _holds_a_webhook()
    is_mistyped_key = command is commands["rejoin"] and _KEY_LIKE.fullmatch(rest)
    if is_mistyped_key or gives_away_login(text, server.sessions.is_secret):
        why = _("That was not sent: it looks as if it holds a password or a key.")
        raise Denied(Code.SECRET, why, _("A command starts with !, and nobody else reads it."))


def refuse_webhook(text: str, server: Server) -> None:
    if holds_a_webhook(text, server.settings.notify_origins):
        raise _holds_a_webhook()


def _holds_a_webhook() -> Denied:
    why = _("That was not sent: it holds a webhook's address, and anyone could post there.")
    return Denied(Code.SECRET, why, _("To use it, type !notify URL."))


def _has_a_seat_key(runs: list[str], registry: Registry) -> bool:
    """At either end of a word, since the space between it and a short one may be missing."""
    if not registry.has_keys:
        return False
    short = (run for run in map(seat_keys.as_issued, runs) if len(run) <= 2 * seat_keys.LENGTH)
    ends = {end for run in short for end in (run[: seat_keys.LENGTH], run[-seat_keys.LENGTH :])}
    return any(registry.opened_by(seat_keys.key_hash(end)) for end in ends)
