"""Talking to computer players on a real server."""

import pytest

from mafia_irc.computer.names import MARK, given_name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "question", "answer"),
    [
        ("en", "{}, how many mafia are left?", r"\b2\b"),
        ("ko", "{}님 마피아 몇 명 남았어요?", "2명"),
    ],
)
def test_a_computer_answers_a_question_in_the_askers_language(host, language, question, answer):
    ann = host().connect("ann")
    ann.command(f"!lang {language}")
    ann.command("!solo 7")
    room = [event for event in ann.events if event["type"] == "room"][-1]
    ann.event("phase", phase="day")
    nick = next(seat["nick"] for seat in room["seats"] if seat["nick"].endswith(MARK))
    ann.send(f"PRIVMSG {room['room']} :{question.format(given_name(nick))}")
    assert f":{nick}!" in ann.expect(rf"\[bot\]!\S+ PRIVMSG {room['room']} :.*{answer}")
