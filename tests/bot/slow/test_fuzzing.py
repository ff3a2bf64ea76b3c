"""Weeks of random coming and going in slow rooms. The harness fails on any fault that is logged."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from mafia_irc.limits import SLOW_SEATS
from tests.bot.chatter import EVERY_CAPABILITY
from tests.bot.slow.forum import HOUR, PASSWORD, ROOM, SLOW, Forum

NICKS = ("ann", "bo", "cy", "di", "ed", "flo", "gus")
ROOMS = (ROOM, ROOM, ROOM, "#lobby", "#den")
LINES = (
    *("!ready", "!ready", "!ready", "!ready", "!rules slow", "!rules slow", "!fill", "!start"),
    *("!unready", "!watch", "!join", "!kick {}", "!host {}", "!rules classic", "!set seats 5"),
    *("!sub", "!sub", "!sub", "!sub out", "!vote {}", "!vote {}", "!act {}", "!skip", "!leave"),
    *("!pause", "!extend", "!status", "!mine", "!log", "!play", "!logout", "hello", "!m hello"),
    *(f"!login {{}} {PASSWORD}", f"!register {PASSWORD}", f"!unregister {PASSWORD}"),
    *(f"!password {PASSWORD} {PASSWORD}", "!solo slow", "!ping", "!report {} rude"),
)


def live(folder, seed, steps):
    rng, seen = Random(seed), Counter()
    forum = Forum(folder, replace(SLOW, idle=8 * HOUR, day=20 * HOUR, night=5 * HOUR), seed=seed)
    people = forum.gather(*NICKS, capabilities=EVERY_CAPABILITY)
    keys = ["NONE"]
    for step in range(steps):
        at, chance = rng.randrange(len(people)), rng.random()
        person, nick = people[at], rng.choice(NICKS)
        if person.client.is_gone and chance < 0.8 and forum.club.irc.server.accounts.find(nick):
            people[at] = forum.log_in(nick, rng.choice(ROOMS), capabilities=EVERY_CAPABILITY)
        elif person.client.is_gone:
            people[at] = forum.club.guest(f"guest{step}", rng.choice(ROOMS), EVERY_CAPABILITY)
        elif chance < 0.73:
            person.send(f"TYPED * :{rng.choice(LINES).format(nick)}")
        elif chance < 0.75:
            person.send(f"TYPED * :!rejoin {rng.choice(keys[-9:])}")
        elif chance < 0.87:
            person.send(rng.choice((*(f"JOIN {room}" for room in ROOMS), f"PART {ROOM}")))
        elif chance < 0.93:
            person.drop() if rng.random() < 0.5 else person.send("QUIT")
        elif chance < 0.995:
            forum.wait(rng.choice((0.1, 1, 6)))
        else:
            forum.restart(rng.choice((0, 30)), crashes=rng.random() < 0.5)
            for person in people:
                person.client.is_gone = True
        heard = people[at].read()
        assert "internal" not in heard.errors
        keys += (card["key"] for card in heard.events("role") if card["key"])
        seen.update(kind for kind in ("substitute", "prod", "slow") if heard.events(kind))
        for table in forum.club.hall.tables.values():
            holders = [seat.holder for seat in table.seating.seats if seat.holder]
            assert len(holders) == len(set(holders))
            assert all(len(forum.club.hall.registry.slow_seats(h)) <= SLOW_SEATS for h in holders)
    return seen


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.slow)], ids=str
)
def test_nothing_goes_wrong(tmp_path_factory, seeds):
    for seed in seeds:
        assert live(tmp_path_factory.mktemp("weeks"), seed, 500)["slow"]
