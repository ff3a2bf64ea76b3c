"""What is taken for a new password, and what is refused."""

import re
from difflib import SequenceMatcher
from unicodedata import category

from mafia_irc import limits
from mafia_irc.people import answers
from mafia_irc.people.answers import AccountError
from mafia_irc.people.names import fold_name
from mafia_irc.people.typed_passwords import is_quoted, pieces, read_password

_EMAIL = re.compile(r"[<(]?[^\s@\"']+@[\w.-]+\.[^\W\d_]{2,}[>)]?")
_LABEL = re.compile(r"(?:password|비밀번호|비번):?", re.IGNORECASE)
_RETYPED = 0.8  # a second try at the same password, with a slip in it


def new_password(line: str, nick: str) -> str:
    """From what follows "register". Other services ask for more there, and people bring the habit.

    To take it all as the password would lock its owner out. Raises `AccountError`.
    """
    words = pieces(line)
    if len(words) > 1 and _EMAIL.fullmatch(words[-1]):
        words.pop()
    if len(words) == 1:
        return words[0]
    if fold_name(words[0]) == fold_name(nick):
        raise AccountError(answers.NAME_IN_PASSWORD)
    is_pair = len(words) == 2
    if (
        _is_twice(words)
        or any(_EMAIL.fullmatch(word) or is_quoted(word) for word in words)
        or (is_pair and (_LABEL.fullmatch(words[0]) or fold_name(words[1]) == fold_name(nick)))
    ):
        raise AccountError(answers.MORE_THAN_A_PASSWORD)
    return " ".join(words)


def check_acceptable(typed: str) -> None:
    """Raises `AccountError`."""
    password = read_password(typed)
    if len(password) < limits.SHORTEST_PASSWORD:
        raise AccountError(answers.TOO_SHORT)
    if len(password.encode()) > limits.PASSWORD_BYTES:
        raise AccountError(answers.TOO_LONG)
    if any(category(letter) == "Cc" for letter in password):
        raise AccountError(answers.UNTYPABLE)


def _is_twice(words: list[str]) -> bool:
    half = len(words) // 2
    first, second = (" ".join(part).casefold() for part in (words[:half], words[half:]))
    return SequenceMatcher(None, first, second).ratio() >= _RETYPED
