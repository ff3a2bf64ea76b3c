"""What is made of a line in a team's channel."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mafia_irc.computer.hearing import Context, Heard, hear
from mafia_irc.computer.hearing.loose import tidied
from mafia_irc.computer.hearing.marks import any_of, mark_names, seats_in
from mafia_irc.computer.hearing.topics import Topic

_NEGATION = any_of(r"\b(?:not|no|never)\b|n'?t\b", "아[니냐님닌]|말고|않")
_YES = re.compile(
    r"(?:y[ea]+[hps]?|yup|mhm+|uh huh|ok|okay|sure|alright|exactly"
    r"|ㅇ[ㅇㅋ]|[응어웅네넵]|그래|그러자|맞아|좋아)\b(?!.*(?:\bbut\b|근데|지만))"
)
_JUST_THEM = re.compile(r"^\S+ (?:him|her|걔로?)\W*$")
_LEAVING = re.compile(r"(?:\b(?:stays|lives)|남겨|냅[두둬]|놔[두둬]|살려|두자|빼[자고])\w{0,3}\W*$")
_MISGIVING = any_of(
    r"\b(?:no (?:point|use|need)|pointless|waste|bad idea|risky)\b|\bbut\b.*\b(?:him|her)\b",
    "별로|의미 ?없|아깝|(?:근데|지만).*걔",
)


def hear_a_partner(text: str, names: Sequence[str], context: Context) -> Heard:
    """Who will act on it, so a yes must not be missed, nor a doubt taken for an order."""
    line, heard = tidied(mark_names(text, names)), hear(text, names, context)
    named = seats_in(line)
    if len(named) == 1 and heard.accused == (*named,) and _MISGIVING.search(line):
        return replace(heard, topic=Topic.MENTION, subject=named[0], accused=(), times=())
    if _NEGATION.search(line) or heard.asks:
        return heard
    is_unread = heard.topic in (None, Topic.MUSING, Topic.MENTION)
    is_unread &= not (heard.when or heard.trusted)
    if named and is_unread and _LEAVING.search(line):
        return Heard(trusted=(named[0],))
    is_a_yes = not named and _YES.match(line) and (is_unread or _JUST_THEM.match(line))
    return Heard(topic=Topic.OKAY) if is_a_yes else heard
