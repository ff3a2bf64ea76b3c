"""A computer player's answer to a whisper shows the room nothing of what was whispered."""

from mafia_irc.game.rule_sets import CHAOS
from tests.bot.harness import Club


def seen_by_another(folder, lines):
    folder.mkdir()
    club = Club(folder, rule_set=CHAOS)
    ann, bo = club.guests("ann", "bo")
    ann.do("!fill 7")
    club.begin([ann, bo], [])
    for line in lines:
        assert ann.do(f"!whisper 3 {line}").errors == []
        for _ in range(15):
            club.advance(1)
    assert len(ann.everything.events("whispered")) == 2 * len(lines)
    return bo.everything


def test_the_room_sees_the_same_whatever_is_whispered(tmp_path):
    idle = seen_by_another(tmp_path / "idle", ["hi", "ok", "qwerty", "lol"])
    telling = ["i am the cop", "your role?", "what are you?", "who do you suspect"]
    assert seen_by_another(tmp_path / "telling", telling) == idle
