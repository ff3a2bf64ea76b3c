import gc
import sys

from twisted.internet.task import Clock

from mafia_irc.hosting.garbage_collector import CHECK_EVERY, GarbageCollector


def test_everything_is_searched_only_when_memory_has_doubled_beyond_what_players_need(monkeypatch):
    blocks, collections, thresholds, clock = [1000], [], [], Clock()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[-1])
    monkeypatch.setattr(
        gc, "collect", lambda generation=2: collections.append((generation, blocks[-1]))
    )
    monkeypatch.setattr(gc, "set_threshold", lambda *given: thresholds.extend(given))
    GarbageCollector(clock, connections=["one"]).take_over()
    for in_use in (1500, 2200, 2300, 4800, 4900):
        blocks.append(in_use)
        clock.advance(CHECK_EVERY)
    assert [size for generation, size in collections if generation == 2] == [2300, 4900]
    assert [size for generation, size in collections if generation == 1] == blocks[1:]
    assert (thresholds[0] < 10**5, min(thresholds[1:]) > 10**9) == (True, True)
