from random import Random

import pytest

from tests.bot.chatter import ALL_COMMANDS, line_for
from tests.bot.harness import Club

NICKS = ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "철수", "영희")
TOWARD_A_GAME = ("!ready", "!ready", "!ready", "!start", "!fill", "!play", "!skip", "!vote 1")


@pytest.mark.parametrize("seed", range(4))
def test_after_any_evening_nothing_is_left_of_those_who_have_gone(tmp_path, seed):
    rng, club = Random(seed), Club(tmp_path, rules=("classic", "trial")[seed % 2])
    guests = club.guests(*NICKS)
    keys = ["NONE"]
    for step in range(2500):
        guest = guests[which := rng.randrange(len(guests))]
        keys += [role["key"] for role in guest.read().events("role")]
        if guest.client.is_gone:
            guests[which] = club.guest(f"guest{step}")
            guests[which].do(f"!rejoin {rng.choice(keys[-8:])}")
        elif (chance := rng.random()) < 0.01:
            guest.drop()
        elif chance < 0.4:
            guest.send(f"PRIVMSG Moderator :{rng.choice(TOWARD_A_GAME)}")
        else:
            guest.send(line_for(rng.choice(ALL_COMMANDS), rng, NICKS, "word"))
        club.advance(rng.choice((0, 0, 0, 5)))
    assert len(keys) > 5, "no games were played"

    for guest in guests:
        guest.drop()
    club.advance(3600)
    server, hall = club.irc.server, club.moderator._hall
    assert [(user.nick, user.channels) for user in server.users] == [("Moderator", {})]
    assert (server.channels, hall.tables, hall.table_of) == ({}, {}, {})
    assert (club.clock.getDelayedCalls(), club.journal.running()) == ([], {})
