"""Whom "he" or "she" stands for, in a line that does not say."""

import re
from collections.abc import Sequence

from mafia_irc.computer.hearing.heard import Context
from mafia_irc.computer.hearing.learned.line import THEM
from mafia_irc.computer.hearing.learned.reading import AGAINST, FOR, Reading
from mafia_irc.computer.hearing.marks import seats_in
from mafia_irc.computer.names import MEN, WOMEN, given_name

A_CLEAR_STAND = 0.5  # a chance

_RULES_OUT = (re.compile(r"\b(?:he|him|his)\b"), WOMEN), (re.compile(r"\b(?:she|her)\b"), MEN)


def meant_by_them(reading: Reading, names: Sequence[str], context: Context) -> int | None:
    """The last to be spoken of whom it can fit. People seldom turn on their own side unnamed."""
    unfit = {context.me, *seats_in("".join(reading.called))}
    others = [given for words, given in _RULES_OUT if words.search(reading.line.text)]
    if len(others) == 1:
        unfit |= {seat for seat, name in enumerate(names) if given_name(name) in others[0]}
    lately, foe, stand = [context.them, *context.lately], context.foe, reading.stands[THEM]
    if stand[AGAINST] > A_CLEAR_STAND:
        lately = [*(seat for seat in lately if seat not in context.friends), foe, context.them]
    elif stand[FOR] > A_CLEAR_STAND:
        lately.sort(key=lambda seat: seat == foe)
    return next((seat for seat in lately if seat is not None and seat not in unfit), None)
