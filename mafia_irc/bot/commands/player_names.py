"""Which player someone means: by number, name or its first letters, among everyday words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from mafia_irc.computer.names import MARK
from mafia_irc.game.moves import Reason
from mafia_irc.people.names import fold_name
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import INVALID_TARGET, Code, Denied

_WORDS_READ = 8

_MARK_IN_KOREAN = re.compile(r"\[봇\]?$")  # as the page shows it
_ONESELF = re.compile(r"me|myself|self|i|(?:나|저|내|제|자신|자기|자기자신|본인|셀프)")
_NOBODY = re.compile(
    r"(?:no[ -]?one|no ?body|none|nothing|neither|abstain|pass|skip"
    r"|아무도|없음|없어요?|없다|없습니다|기권\w*"
    r"|무효|패스|스킵|안 ?함|안 ?해요?|안 ?할래요?)(?: |$)"
)
# These come before a name, and are no part of it.
_LEAD = re.compile(
    r"for|on|against|out|off|to|up|lynch|kill|player|seat|number|no|nr|#|please|pls"
    r"|플레이어|그냥|난|나는|저는|전"
)
# These mean something, but no player in particular.
_VAGUE = re.compile(
    r"yes|not|don'?t|you|he|she|him|her|them|it|this|that|the|my|who|all|now|random|maybe"
    r"|(?:any|some|every)(?:one|body)?"
    r"|너|쟤|걔|얘|그|누구|아무나|모두|다|안|예|네|아니요?|찬성|반대"
)
_ARTICLE = re.compile(r"an?|in|at|is|be|so")  # alone, each is the start of a name
_ALTERNATIVE = re.compile(r"or|and|/|아니면|또는|혹은|이나|말고|빼고")
_ENDING = re.compile(
    r"(?:번째?|\s?님|씨|이)?(?:한테|에게|으로|이요|[을를이가은는로야아요])?(?:요|입니다)?|['’]s"
)


class Nobody(Denied):
    """They named nobody, on purpose: a command that can do without a player catches this."""


def exact_player(word: str, names: Sequence[str]) -> int | None:
    """By seat number or whole name, with or without a computer's mark."""
    if (number := word.removeprefix("#")).isdecimal():
        return int(number) - 1 if 1 <= int(number) <= len(names) else None
    seats, name = _seats_by_name(tuple(names)), _MARK_IN_KOREAN.sub(MARK, fold_name(word))
    return seats.get(name, seats.get(name + MARK))


@lru_cache(maxsize=4096)
def _seats_by_name(names: tuple[str, ...]) -> dict[str, int]:
    return {fold_name(name): seat for seat, name in reversed([*enumerate(names)])}


def find_player(
    words: Sequence[str],
    names: Sequence[str],
    alive: Sequence[int],
    own_seat: int | None,
    gone: Sequence[str] = (),
) -> int:
    """Whom these tidied words begin by naming, among the dead too. Raises `Denied`.

    A whole name comes first, then what an everyday word means, and only then a name's beginning.
    What could mean a name that is lately `gone` is never taken for the beginning of another.
    """
    word, *rest = [bare(word) for word in words[:_WORDS_READ] if bare(word)] or [""]
    whole = _whole_name(word, names)
    means_nobody = _NOBODY.match(" ".join([word, *rest]))
    if whole is not None and means_nobody and " " in means_nobody[0].strip():
        raise _ask(Denied, Code.AMBIGUOUS_PLAYER, names, alive)  # "no one", with No seated
    if rest and _ALTERNATIVE.fullmatch(rest[0]):
        raise _ask(Denied, Code.AMBIGUOUS_PLAYER, names, alive)
    if whole is not None:
        return whole
    if means_nobody:
        raise _ask(Nobody, Reason.NO_SUCH_PLAYER, names, alive)
    if rest and _LEAD.fullmatch(word) and (word != "no" or rest[0].isdecimal()):
        return find_player(rest, names, alive, own_seat, gone)
    if is_oneself(word) and own_seat is not None and not (word == "i" and rest):
        return own_seat
    is_everyday = _LEAD.fullmatch(word) or _VAGUE.fullmatch(word) or is_oneself(word)
    seats = [] if is_everyday or (rest and _ARTICLE.fullmatch(word)) else _beginning(word, names)
    here = set(map(fold_name, names))
    gone = [name for name in gone if fold_name(name) not in here]
    if not word.removeprefix("#")[:1].isdecimal() and (left := _whole_name(word, gone)) is not None:
        raise Denied(Reason.NO_SUCH_PLAYER, _("{nick} has left.", nick=gone[left]))
    if len(seats) == 1 and not _beginning(word, gone):
        return seats[0]
    code = Code.AMBIGUOUS_PLAYER if seats else Reason.NO_SUCH_PLAYER
    raise _ask(Denied, code, names, seats or alive)


def is_oneself(word: str) -> bool:
    return any(map(_ONESELF.fullmatch, stems(word)))


def stems(word: str) -> Iterator[str]:
    """The word, and then the word without each ending that it could have, shortest first."""
    return (word[:end] for end in range(len(word), 0, -1) if _ENDING.fullmatch(word, end))


def _whole_name(word: str, names: Sequence[str]) -> int | None:
    seats = (exact_player(stem, names) for stem in stems(word))
    return next((seat for seat in seats if seat is not None), None)


def _beginning(word: str, names: Sequence[str]) -> list[int]:
    for start in map(fold_name, stems(word)):
        if seats := [seat for seat, name in enumerate(names) if fold_name(name).startswith(start)]:
            return seats
    return []


def _ask(
    kind: type[Denied], code: Code | Reason, names: Sequence[str], seats: Sequence[int]
) -> Denied:
    choices = ", ".join(f"{seat + 1} {names[seat]}" for seat in seats)
    return kind(code, INVALID_TARGET, _("Choose one of: {targets}.", targets=choices))
