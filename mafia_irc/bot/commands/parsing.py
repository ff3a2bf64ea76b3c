"""Commands, players and roles as people really type them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from mafia_irc.bot.settings import MARK
from mafia_irc.bot.text.catalogue import LANGUAGES, Text, _, listing
from mafia_irc.bot.text.refusals import INVALID_TARGET, Code, Denied
from mafia_irc.bot.text.vocabulary import ROLE
from mafia_irc.game.moves import Reason
from mafia_irc.game.rules import Role
from mafia_irc.ircd.names import fold_name

# Colours, the other IRC formatting codes, and invisible characters that come with pasted text.
_UNSEEN = (
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f\u200b-\u200f\u2060\ufeff]"
)
_COMMAND = re.compile(rf"(?:\s|{_UNSEEN})*+[!！](?:{_UNSEEN})*+[^\W\d_]")
_FORMATTING = re.compile(_UNSEEN)
_PUNCTUATION = "@,.:;!?'\"<>"

_ROLE_WORDS = {
    **{ROLE[role].render(language).casefold(): role for role in Role for language in LANGUAGES},
    "cop": Role.POLICE,
    "doc": Role.DOCTOR,
    "town": Role.CITIZEN,
}


def looks_like_a_command(text: str) -> bool:
    return _COMMAND.match(text) is not None


def split_command(text: str) -> tuple[str, str]:
    """The first word, tidied, with its `!` or `/`; and the rest as it was typed."""
    word, rest, *_none = *_FORMATTING.sub("", text).split(maxsplit=1), "", ""
    return tidy(word), rest.strip()


def tidy(text: str) -> str:
    return normalize("NFKC", text).casefold()


def bare(word: str) -> str:
    return word.strip(_PUNCTUATION)


def nearest(word: str, known: Iterable[str], cutoff: float, most: int = 1) -> list[str]:
    """Hangul is compared letter by letter, not syllable by syllable."""
    spelled = {normalize("NFD", tidy(option)): option for option in known}
    found = get_close_matches(normalize("NFD", word), spelled, most, cutoff)
    return [spelled[match] for match in found]


def did_you_mean(lead: str, options: Iterable[str]) -> Text:
    return _("Did you mean {options}?", options=listing(lead + option for option in options))


def unknown_command(word: str, known: Iterable[str], lead: str) -> Denied:
    closest = nearest(word, known, cutoff=0.01) or ["help"]
    return Denied(Code.UNKNOWN_COMMAND, _("There is no such command."), did_you_mean(lead, closest))


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() else None


def exact_player(word: str, names: Sequence[str]) -> int | None:
    """By seat number or whole name, with or without a computer's mark."""
    number = whole_number(word)
    if number is not None:
        return number - 1 if 1 <= number <= len(names) else None
    folded = [fold_name(name) for name in names]
    return next(
        (folded.index(n) for n in (fold_name(word), fold_name(word) + MARK) if n in folded), None
    )


def find_player(word: str, names: Sequence[str], alive: Sequence[int]) -> int:
    """By seat number, whole name or unique prefix, among the dead too. Raises `Denied`."""
    word = bare(word)
    if (seat := exact_player(word, names)) is not None:
        return seat
    start = fold_name(word)
    seats = [seat for seat, name in enumerate(names) if start and fold_name(name).startswith(start)]
    if len(seats) == 1:
        return seats[0]
    code = Code.AMBIGUOUS_PLAYER if seats else Reason.NO_SUCH_PLAYER
    choices = ", ".join(f"{seat + 1} {names[seat]}" for seat in seats or alive)
    raise Denied(code, INVALID_TARGET, _("Choose one of: {targets}.", targets=choices))


def find_role(word: str) -> Role:
    if role := _ROLE_WORDS.get(bare(word)):
        return role
    text = _("A claim takes role words only: {roles}.", roles=listing(ROLE.values()))
    raise Denied(Code.BAD_ARGUMENT, text)
