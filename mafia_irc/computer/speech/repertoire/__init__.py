"""What computer players say, in four voices: blunt, gentle, analytic and playful.

Each point lists one wording for each voice, in that order, and may then go round again. In Korean
the blunt voice speaks 반말, the analytic one 합니다체, and the other two 해요체.
"""

from mafia_irc.computer.speech.remarks import Lines
from mafia_irc.computer.speech.repertoire import (
    accounts,
    afterwards,
    answers,
    charges,
    debate,
    defenses,
    direct,
    facts,
    plots,
    small_talk,
)

VOICES = 4
BLUNT = 0
SPEECH_LEVELS = ("반말", "해요체", "합니다체", "해요체")  # by voice

_PARTS = (debate, answers, accounts, facts, small_talk, plots, afterwards)
LINES: Lines = {point: wordings for part in _PARTS for point, wordings in part.LINES.items()}
DIRECT = direct.LINES
THEMED = {**charges.LINES, **defenses.LINES, **small_talk.THEMED}
TABLES = (LINES, DIRECT, *THEMED.values())
POINT_OF = {wording: p for table in TABLES for p in table for wording in table[p]}
