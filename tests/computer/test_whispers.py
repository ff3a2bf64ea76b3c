"""A whisper is answered in kind, and what it says leaves no mark on the room."""

from dataclasses import replace

import pytest

from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.rules import NOTES_PER_PHASE
from mafia_irc.game.terms import Phase
from tests.computer.table import Table

ADA, BO, CY, DOT = range(4)
RULES = replace(CLASSIC, whispers=True, day=600)


def whispered(*lines, roles="CCCCDPMM"):
    table = Table(roles, [ADA], RULES)
    for line in lines:
        table.play(m.Whisper(ADA, BO, line))
        table.wait(5)
    return table


@pytest.mark.parametrize(
    ("line", "words"), [("how many mafia are there", "2"), ("마피아 몇 명이야", "명")]
)
def test_it_answers_in_the_language_of_the_question(line, words):
    table = whispered(line)
    (answer,) = table.made(m.Whisper)
    assert (answer.seat, answer.target) == (BO, ADA)
    assert words in answer.text
    assert answer.text.isascii() == line.isascii()


def test_the_room_sees_and_hears_the_same_whatever_is_whispered():
    def in_public(*lines):
        table = whispered(*lines)
        table.wait(60)
        return table.said, [(time, type(move), move.seat) for time, move in table.moves]

    idle = in_public("hi", "ok", "lol", "qwerty")
    assert in_public("i am the cop", "your role?", "your role!", "who do you suspect") == idle
    assert in_public("Cy is mafia", "vote Cy with me", "why Dot?", "dont vote me") == idle


def test_every_whisper_is_answered_though_the_words_run_out():
    table = whispered(*["qwerty"] * NOTES_PER_PHASE)
    assert (len(table.made(m.Whisper)), table.refused) == (NOTES_PER_PHASE, [])


def test_a_partner_is_told_the_truth_and_promised_a_vote():
    table = whispered("whats ur role", "vote Dot", roles="MMCCCCDP")
    assert "mafia" in table.made(m.Whisper)[0].text
    table.run_until(Phase.DEFENSE)
    assert [vote.target for vote in table.made(m.Vote) if vote.seat == BO] == [DOT]
