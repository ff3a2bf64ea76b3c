"""What computer players say, in four voices: blunt, gentle, analytic and playful.

Each point lists one wording for each voice, in that order, and may then go round again. In Korean
the blunt voice alone speaks 반말.
"""

from mafia_irc.computer.speech.remarks import Lines
from mafia_irc.computer.speech.repertoire import answers, debate, direct, facts, plots, small_talk

VOICES = 4
BLUNT = 0

LINES: Lines = {**debate.LINES, **answers.LINES, **facts.LINES, **small_talk.LINES, **plots.LINES}
DIRECT = direct.LINES
POINT_OF = {wording: p for table in (LINES, DIRECT) for p in table for wording in table[p]}
