"""A person outlives their connection."""

import tracemalloc
from dataclasses import replace

import pytest

from mafia_irc import limits
from mafia_irc.limits.settings import Limits
from tests.ircd.harness import Irc, unwritable
from tests.ircd.moderator import Scripted
from tests.ircd.resuming import Device, dial, events, numbers

FAR = "192.0.2.1"
GRACE, DAY = 180, 86_400
BAD_KEY = ["RESUME", "BAD_KEY"]


@pytest.fixture
def ann(irc, moderator):
    return Device(irc, "ann", "ROOM #a")


@pytest.fixture
def bob(irc, ann):
    client = irc.client("bob", "#a")
    client.read()
    return client


def chat(lines):
    said = (line for line in lines.parsed if line.command == "PRIVMSG")
    return [line.params[1] for line in said if line.hostmask.nickname != "Moderator"]


def note_room(irc, nick, room):
    """As a moderator would."""
    person = irc.server.find(nick)
    person.room = room
    irc.server.sessions.note(person)


def stored_keys(irc):
    return irc.database.value("SELECT count(*) FROM session_keys")


def failures(lines):
    return [params[:2] for params in lines.params("FAIL")]


def say(client, *texts):
    client.send(*(f"PRIVMSG #a :{text}" for text in texts))


# Away and back


def test_nobody_else_sees_them_go_or_come(irc, moderator, ann, bob):
    person = irc.server.find("ann")
    ann.drop()
    irc.advance(GRACE - 1)
    assert person.is_away
    assert irc.connect().ask("NICK ann").codes == ["433"]
    back = ann.resume()
    irc.advance(GRACE)
    assert (back.params("001")[0][0], back.params("JOIN")) == ("ann", [["#a"]])
    assert (bob.read(), irc.server.find("ann"), person.is_away) == ([], person, False)
    assert moderator.told[-2:] == [("went_away", "ann"), ("came_back", "ann", True)]


def test_a_connection_that_they_still_have_is_closed(moderator, ann):
    old, key = ann.client, ann.key
    ann.resume()
    assert old.read().parsed[-1].tags == {"mafia-irc/closed": "replaced"}
    assert (old.is_gone, ann.key, moderator.told[-1]) == (True, key, ("came_back", "ann", False))


@pytest.mark.parametrize("how", ["silence", "overflow", "flood"])
def test_every_kind_of_loss_is_waited_for(irc, moderator, how):
    ann = Device(irc, "ann", address=FAR)
    if how == "silence":
        ann.client.answers_pings = False
        irc.advance(limits.PING_AFTER + limits.PONG_WITHIN + limits.SWEEP_EVERY)
    elif how == "overflow":
        ann.client.producer.pauseProducing()
        moderator.send([irc.server.find("ann")], "x" * limits.SEND_QUEUE)
        irc.settle()
    else:
        ann.client.send(*["PING x"] * 200)
    assert (ann.client.is_gone, moderator.told[-1]) == (True, ("went_away", "ann"))


def test_quit_ends_the_person_and_the_key(ann, bob):
    ann.ask("QUIT")
    assert bob.read().codes == ["QUIT"]
    assert failures(ann.resume()) == [BAD_KEY]


def test_an_operator_is_one_no_longer(irc, ann):
    irc.server.find("ann").modes = "io"
    ann.resume()
    assert ann.ask("MODE ann").params("221") == [["ann", "+i"]]


def test_the_capability_can_be_enabled_late(irc, moderator):
    cy = irc.client("cy")
    assert events(cy.ask("CAP REQ mafia-irc/resume"), "session")
    cy.drop()
    assert irc.server.find("cy").is_away


def test_it_works_with_no_moderator(irc):
    ann, bob = Device(irc, "ann", "ROOM #a"), irc.client("bob", "#a")
    ann.drop()
    say(bob, "hi")
    assert "PRIVMSG #a :hi" in ann.resume().text


# Keys


def test_a_wrong_key_leaves_them_free_to_register_and_costs_nobody_else(irc, ann):
    ann.address = FAR
    for _ in range(3 * limits.WRONG_GUESSES):
        stranger = dial(irc, f"RESUME {'0' * 32}", address=FAR)
        assert failures(stranger.read()) == [BAD_KEY]
    assert "001" in stranger.ask("NICK cy", "USER c 0 * :c").codes
    assert "001" in ann.resume().codes


@pytest.mark.parametrize("number", ["x", "-1", "1.5", "9" * 400, "١"])
def test_a_number_that_is_none_is_refused(irc, ann, number):
    assert failures(dial(irc, f"RESUME {ann.key} {number}").read()) == [["RESUME", "BAD_NUMBER"]]


def test_resuming_waits_for_the_end_of_negotiation(irc, ann):
    client = irc.connect()
    assert client.ask("CAP LS 302", f"RESUME {ann.key}").codes == ["CAP"]
    assert events(client.ask("CAP REQ mafia-irc/resume", "CAP END"), "session")


def test_for_a_day_after_the_grace_the_key_brings_them_to_their_room(irc, moderator, ann, bob):
    person = irc.server.find("ann")
    note_room(irc, "ann", "#a")
    ann.ask("NICK anna")
    ann.drop()
    irc.advance(GRACE)
    assert (bob.read().codes, moderator.told[-1]) == (["NICK", "QUIT"], ("departed", "anna"))
    bob.drop()
    irc.advance(DAY - 1)
    last, back = ann.last, ann.resume()
    assert (numbers(back), len(events(back, "gap"))) == ([last + 1, last + 2], 1)
    assert moderator.told[-1] == ("returned", "anna", "#a")
    assert irc.server.find("anna").id == person.id
    ann.drop()
    irc.advance(GRACE + DAY + 1)
    assert failures(ann.resume()) == [BAD_KEY]


def test_a_name_that_has_been_taken_gets_a_number(irc, ann):
    ann.drop()
    irc.advance(GRACE)
    irc.client("ANN")
    assert ann.resume().params("001")[0][0] == "ann2"


def test_bans_hold(irc, moderator, bob):
    cy = Device(irc, "cy", "ROOM #a", address=FAR)
    cy.drop()
    irc.server.find("bob").modes = "o"
    assert bob.ask("KLINE cy").params("QUIT") == [["Banned"]]
    assert cy.resume().codes == ["ERROR"]


def test_a_new_password_voids_the_keys_of_those_not_connected(irc, ann):
    cy = Device(irc, "cy")
    cy.drop()
    irc.server.reconfigure(replace(irc.server.settings, password="new"))
    assert failures(cy.resume()) == [BAD_KEY]
    assert "001" in ann.resume().codes


# Kept lines


def test_lines_written_to_a_dead_connection_come_once_and_in_order(irc, ann, bob):
    ann.ask("PRIVMSG #a :seen")
    say(ann.client, "own")
    bob.send("@+x=y PRIVMSG #a :written")
    ann.drop()
    say(bob, "kept")
    irc.advance(60)
    back = ann.resume()
    assert (chat(back), numbers(back)) == (["own", "written", "kept"], [3, 4, 5, 6])
    assert "@mafia-irc/n=4;+x=y;time=1970-01-01T00:00:00.000Z :bob" in back.text
    assert not events(back, "gap")
    assert chat(ann.resume()) == []


def test_another_device_gets_the_last_500_after_a_gap(ann, bob):
    say(bob, *range(10))
    assert (len(chat(back := ann.resume(counts=False))), events(back, "gap")) == (10, [])
    say(bob, *range(600))
    back = ann.resume(counts=False)
    first = numbers(back)[0]
    assert chat(back) == [str(n) for n in range(100, 600)]
    assert numbers(back) == list(range(first, first + 502))
    assert f'@mafia-irc/n={first};mafia-irc/event={{"type":"gap"}}' in back.text


def test_a_number_from_the_future_is_a_gap(ann, bob):
    say(bob, "hi")
    ann.last = 999
    back = ann.resume()
    assert (len(events(back, "gap")), chat(back)) == (1, ["hi"])


@pytest.mark.parametrize("limit", ["KEPT_BYTES", "KEPT_BYTES_PER_ADDRESS"])
def test_kept_lines_are_limited_at_the_cost_of_whoever_holds_most(irc, bob, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 45_000)  # no line takes less than 500 bytes
    greedy, modest = (Device(irc, nick, address=FAR) for nick in ("greedy", "modest"))
    bob.send(*["PRIVMSG greedy :x"] * 200, *["PRIVMSG modest :x"] * 20)
    irc.advance(limits.SWEEP_EVERY)
    back = greedy.resume()
    assert (len(chat(back)) <= 45, len(events(back, "gap"))) == (True, 1)
    assert len(chat(modest.resume())) == 20


def test_what_is_kept_for_one_does_not_depend_on_what_a_neighbour_was_told(monkeypatch):
    def kept_beside(secrets):
        irc = Irc()
        eye, _ = (Device(irc, nick, address=FAR) for nick in ("eye", "mafia"))
        irc.client("bob").send(*["PRIVMSG eye :x"] * 60, *["PRIVMSG mafia :x"] * secrets)
        irc.advance(limits.SWEEP_EVERY)
        return numbers(eye.resume())

    monkeypatch.setattr(limits, "KEPT_BYTES_PER_ADDRESS", 60_000)
    assert kept_beside(0) == kept_beside(200) != list(range(2, 63))


@pytest.mark.parametrize(
    "line",
    [
        "PRIVMSG ann :{n}",
        f"PRIVMSG ann :{{n}}😀{'x' * 400}",
        f"@{';'.join(f'+t{n}' for n in range(600))} PRIVMSG ann :{{n}}",
        f"@+t=😀{'x' * 4000} PRIVMSG ann :{{n}}",
    ],
    ids=["short", "wide", "many tags", "a wide tag"],
)
def test_a_kept_line_counts_as_about_the_memory_that_it_takes(irc, ann, bob, line):
    ann.drop()
    tracemalloc.start()
    for number in range(50):
        bob.send(line.format(n=number))
    taken, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < 1.2 * irc.server.find("ann").backlog.size


# A line is done once


def test_a_repeated_id_is_ignored_on_any_connection(ann, bob):
    assert events(ann.welcome, "session")[0]["received"] == 0
    ann.ask("@mafia-irc/id=1 PRIVMSG #a :one", "@mafia-irc/id=1 PRIVMSG #a :one")
    assert {session["received"] for session in events(ann.resume(counts=False), "session")} == {1}
    ann.ask("@mafia-irc/id=1 PRIVMSG #a :one", "@mafia-irc/id=2 PRIVMSG #a :two")
    assert chat(bob.read()) == ["one", "two"]


def test_a_line_that_was_still_waiting_has_not_been_received(irc, moderator):
    ann = Device(irc, "ann", address=FAR)
    irc.advance(10)
    ann.client.send(*(f"@mafia-irc/id={n} PRIVMSG ann :x" for n in range(1, 31)))
    ann.drop()
    irc.advance(10)
    assert events(ann.resume(), "session")[-1]["received"] == limits.BURST_LINES


# Across a restart


@pytest.fixture
def start(tmp_path):
    def start(**settings):
        irc = Irc(path=tmp_path / "db", **settings)
        return irc, Scripted(irc.server)

    return start


def test_a_key_survives_a_crash_and_is_stored_only_as_a_hash(start, tmp_path):
    irc, _ = start()
    ann = Device(irc, "ann", "LANGUAGE ko")
    note_room(irc, "ann", "#a")
    ann.ask("PRIVMSG ann :never stored")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not any(s in stored for s in (ann.key.encode(), bytes.fromhex(ann.key), b"never"))
    irc, moderator = start()
    key, back = ann.key, ann.resume(irc=irc)
    assert (numbers(back), len(events(back, "gap"))) == ([4, 5], 1)
    assert events(back, "session") == [{"type": "session", "key": key, "received": None}]
    assert (moderator.told, irc.server.find("ann").language) == ([("returned", "ann", "#a")], "ko")


def test_a_password_changed_while_stopped_voids_keys(start):
    ann = Device(start(password="old")[0], "ann", "PASS old")
    assert "001" in ann.resume(irc=start(password="old")[0]).codes
    assert failures(ann.resume(irc=start(password="new")[0])) == [BAD_KEY]


def test_restarts_do_not_prolong_a_key_and_lapsed_ones_are_deleted(start):
    ann = Device(start()[0], "ann")
    start()
    irc, _ = start()
    irc.advance(DAY + 1)
    assert failures(ann.resume(irc=irc)) == [BAD_KEY]
    irc.advance(limits.SWEEP_EVERY)
    assert stored_keys(start()[0]) == 0


@pytest.mark.parametrize("limit", ["SESSIONS", "SESSIONS_PER_ADDRESS"])
def test_beyond_the_limits_a_key_lasts_only_for_the_grace(start, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    irc, _ = start()
    ann, cy = (Device(irc, nick, address=FAR) for nick in ("ann", "cy"))
    assert "001" in cy.resume().codes
    ann.drop(), cy.drop()
    irc.advance(GRACE)
    assert (failures(ann.resume()), failures(cy.resume())) == ([], [BAD_KEY])
    assert stored_keys(start()[0]) == 1


def test_a_key_works_though_it_cannot_be_saved(irc):
    with unwritable(irc.database):
        ann = Device(irc, "ann")
        assert "001" in ann.resume().codes


def test_no_more_are_away_than_could_be_connected():
    irc = Irc(limits=Limits(connections=3, connections_per_address=2))
    for number, address in enumerate([FAR, FAR, FAR, "192.0.2.2", "192.0.2.3"]):
        Device(irc, f"p{number}", address=address).drop()
    assert [user.nick for user in irc.server.users] == ["p0", "p1", "p3"]
