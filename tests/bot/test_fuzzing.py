"""Evenings of random lines. `fuzzer.py` says what must hold in them."""

from collections import Counter
from itertools import product

import pytest

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.commands import request
from mafia_irc.bot.moderator import Moderator
from mafia_irc.bot.voice import Voice
from mafia_irc.ircd.server import Server
from tests.bot.fuzzer import MOVES, Fuzzer

STEPS = 3000


@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 14), marks=pytest.mark.slow)], ids=str
)
def test_every_promise_holds_whatever_is_sent(tmp_path_factory, seeds):
    seen = Counter()
    for seed in seeds:
        evening = Fuzzer(tmp_path_factory.mktemp("evening"), seed).run(STEPS).seen
        assert min(evening[kind] for kind in ("vote", "prompt", "error", "talk")) > 0, "no game"
        seen += evening
    assert set(product(MOVES, (True, False))) <= set(seen)


def an_exception(patch):
    patch.setattr(request, "tidy", lambda text: text.encode("latin-1").decode("latin-1"))


def a_side_door(patch):
    patch.setattr(Server, "carries_text", lambda server, author, reader: True)


def silence(patch):
    def only_events(asker, what):
        if hasattr(what, "event"):
            answer(asker, what)

    answer = Asker.answer
    patch.setattr(Asker, "answer", only_events)


def a_stale_offer(patch):
    def repeat_the_first(voice, readers, capability, tags):
        signal(voice, readers, capability, first.setdefault((*readers, capability), tags))

    signal, first = Voice.signal, {}
    patch.setattr(Voice, "signal", repeat_the_first)


def a_forgotten_timer(patch):
    def depart(moderator, person):
        departed(moderator, person)
        moderator._server.clock.callLater(86_400, print)

    departed = Moderator.departed
    patch.setattr(Moderator, "departed", depart)


@pytest.mark.parametrize(
    ("plant", "steps", "complaint"),
    [
        (an_exception, STEPS, "UnicodeEncodeError"),
        (a_side_door, STEPS, "a side door"),
        (silence, STEPS, "silence"),
        (a_stale_offer, STEPS, "not foretold"),
        (a_forgotten_timer, 0, "left behind"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, monkeypatch, plant, steps, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        Fuzzer(tmp_path, 0).run(steps)
