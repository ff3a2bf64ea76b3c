"""In a slow room, being offline or elsewhere is not absence."""

import pytest

from mafia_irc.limits import SLOW_SEATS
from tests.bot.chatter import EVERY_CAPABILITY
from tests.bot.harness import FIVE, SEVEN
from tests.bot.slow.forum import PASSWORD, ROOM, quit_all


def seats(guest):
    return {seat["nick"]: seat["ready"] for seat in guest.last("room")["seats"]}


def test_a_seat_needs_an_account_and_registering_seats_a_guest(forum):
    (ann,) = forum.gather("ann")
    zed = forum.club.guest("zed", ROOM)
    assert "needs an account" in zed.read().prose
    assert zed.do("!ready").errors == zed.do("!join").errors == ["needs_account"]
    assert zed.do("!solo slow").errors == ["needs_account"]
    assert list(seats(ann)) == ["ann"]
    zed.do(f"!register {PASSWORD}")
    assert list(seats(ann)) == ["ann", "zed"]


def test_a_room_that_turns_slow_unseats_its_guests_until_it_is_live_again(forum):
    ann, bo, _zed = forum.member("ann"), forum.member("bo"), forum.club.guest("zed", ROOM)
    ann.do("!rules slow")
    bo.send("QUIT")
    assert list(seats(ann)) == ["ann", "bo"]
    ann.do("!rules classic")
    assert list(seats(ann)) == ["ann", "zed"]


def test_a_guest_who_makes_a_room_slow_can_make_it_live_again(forum):
    zed = forum.club.guest("zed")
    assert zed.do("!set pace slow").errors == ["needs_account"]
    zed.do("!rules slow")
    assert seats(zed) == {}
    zed.do("!rules classic")
    assert seats(zed) == {"zed": False}


def test_a_guest_who_makes_a_room_slow_is_its_host_again_with_an_account(forum):
    forum.member("ann").send("QUIT")
    for typed in f"!register {PASSWORD}", f"!login ann {PASSWORD}":
        room = "#" + typed[1:4]
        host = forum.club.guest("host" + room[1:], room)
        friend = forum.club.guest("friend" + room[1:], room)
        friend.do(f"!register {PASSWORD}")
        host.do("!ready")
        host.do("!rules slow")
        assert list(seats(friend)) == [friend.nick]
        host.do(typed)
        assert list(seats(friend).items())[1] == (friend.nick, False)
        assert not any(seats(friend).values())
        assert friend.do("!set wills on").errors == ["not_host"]
        assert not host.do("!set wills on").errors


def test_the_ready_stay_ready_and_the_game_begins_without_them(forum):
    ann, bo, cy, di = forum.gather("ann", "bo", "cy", "di")
    for player in ann, bo, cy, di:
        player.do("!ready")
    ann.send("QUIT")
    bo.drop()
    cy.send("JOIN #elsewhere")
    di.send("QUIT")
    forum.wait(30)
    assert ROOM not in forum.club.hall.tables
    forum.restart(5, crashes=True)

    ed = forum.member("ed")
    assert seats(ed) == {"ann": True, "bo": True, "cy": True, "di": True, "ed": False}
    forum.club.begin([ed], FIVE.values())
    assert ed.status["alive"] == list(FIVE)
    back = forum.log_in("ann")
    assert (back.last("role")["role"], back.channels) == ("mafia", {ROOM, "#mafia"})
    assert forum.club.rejoin(back).status["you"]["nick"] == "ann"


def test_a_room_keeps_its_computers_while_it_keeps_a_seat(forum):
    (ann,) = forum.gather("ann")
    ann.do("!fill")
    before = seats(ann)
    ann.send("QUIT")
    assert not any(map(forum.club.irc.server.find, before))
    assert seats(forum.log_in("ann")) == before


def test_a_kept_seat_can_be_given_up_taken_away_or_started_without(forum):
    ann, bo, cy, *others, gus, hal = forum.gather(*SEVEN, "hal")
    bo.do("!watch")
    quit_all(bo, cy, hal)
    ann.do("!kick cy")
    assert {"bo", "cy"}.isdisjoint(seats(ann))
    for player in ann, *others, gus:
        player.do("!ready")
    ann.do("!start")
    assert ann.status["alive"] == ["ann", "di", "ed", "flo", "gus"]


def test_logging_in_from_inside_the_room_brings_back_the_seat(forum):
    ann, bo = forum.gather("ann", "bo")
    bo.do("!ready")
    bo.send("QUIT")
    forum.club.guest("bo_", ROOM).do(f"!login bo {PASSWORD}")
    assert seats(ann) == {"ann": False, "bo": True}
    ann.send("JOIN #elsewhere", f"JOIN {ROOM}")
    assert seats(ann) == {"ann": False, "bo": True}

    ann.do("!fill")
    ann.do("!ready")
    ann.send("QUIT")
    back = forum.club.guest("ann_", ROOM)
    back.do(f"!login ann {PASSWORD}")
    assert back.status["you"]["nick"] == "ann"


def test_a_player_holds_five_slow_seats_begun_or_not(forum):
    (ann,) = forum.gather("ann")
    for _game in range(SLOW_SEATS - 1):
        assert ann.do("!solo slow", "Moderator").events("role")
    assert ann.do("!solo slow", "Moderator").errors == ["too_many_games"]
    forum.gather("bo", room="#sixth")
    ann.send("JOIN #sixth")
    assert ann.do("!ready", "#sixth").errors == ["too_many_games"]
    assert len(ann.do("!mine", "Moderator").events("mine")[0]["rows"]) == SLOW_SEATS

    ann.send(f"JOIN {ROOM}")
    ann.do("!watch")
    ann.send("JOIN #sixth")
    assert ann.do("!ready", "#sixth").errors == []


def test_the_living_always_appear_present(forum):
    ann, bo, *_, gus = forum.start(capabilities=EVERY_CAPABILITY)
    asks = (
        *(f"NAMES {ROOM}", "NAMES #mafia", f"WHO {ROOM}", "WHO gus", "WHO g*", "WHOIS gus"),
        *("ISON gus bo", "USERHOST gus", f"LIST {ROOM}", "PRIVMSG gus :hi"),
        *(f"PRIVMSG Moderator :{command}" for command in ("!players", "!status")),
    )
    before = ann.ask(*asks)
    assert "gus" in before.params("353")[1][-1]

    gus.send("AWAY :asleep", "QUIT :bo is the doctor")
    bo.send("JOIN #elsewhere", "NICK bobby")
    assert ann.read() == []
    unnumbered = [line.partition(" ")[2] for line in before]
    assert [line.partition(" ")[2] for line in ann.ask(*asks)] == unnumbered
    forum.wait(5)
    forum.log_in("gus")
    bo.send(f"JOIN {ROOM}")
    assert ann.read() == []


def test_the_list_of_names_comes_right_when_the_absent_die(forum):
    ann, bo, *others = forum.start(FIVE)
    bo.send("QUIT")
    for player in others:
        player.do("!vote bo")
    assert f":bo!user@seated PART :{ROOM}" in ann.read()


def test_a_live_game_can_be_played_meanwhile(forum):
    ann, *others, gus = forum.start()
    ann.do("!solo")
    assert ann.ask(f"JOIN {ROOM}").errors == ["in_game"]
    gus.do("who is left?", "#mafia")
    for player in others[:4]:
        player.do("!abstain")
    heard = ann.read()
    assert (heard.types, heard.events("call")[0]["room"]) == (["call"], ROOM)
    assert ROOM in heard.prose

    ann.do("!leave", "Moderator")
    back = ann.ask(f"JOIN {ROOM}")
    assert "[#mafia] <gus> who is left?" in back.prose
    assert back.events("status")[0]["you"]["role"] == "mafia"
    assert ann.channels == {ROOM, "#mafia"}


def test_nobody_of_the_game_can_send_the_living_a_private_word(forum):
    ann, bo, cy, *_ = forum.start()
    cy.do("!leave")
    watcher, stranger = forum.club.guest("zed", ROOM), forum.club.guest("kim")
    watcher.do("!watch")
    for person in ann, bo, cy, watcher:
        person.send("JOIN #elsewhere")
    bo.send("NICK bobby")

    for person, nick in (bo, "ann"), (ann, "bobby"), (cy, "ann"), (watcher, "ann"), (ann, "zed"):
        assert person.do("psst", nick).errors == ["muted"]
    bo.send("PART #elsewhere :psst")
    assert "psst" not in ann.everything.text
    stranger.do("hello", "ann")
    ann.do("hello to you", "kim")
    assert ["ann", "hello"] in ann.everything.params("PRIVMSG")
    assert "hello to you" in stranger.read().prose


def test_a_seat_key_stands_in_for_a_forgotten_password(forum):
    ann, *_ = forum.start()
    ann.send("QUIT")
    forum.restart(3)
    back = forum.club.rejoin(ann)
    assert back.do("!vote bo").events("vote")[0]["voter"] == "ann"


def test_whoever_comes_back_at_netcat_is_told_where_things_stand(forum):
    ann, bo, cy, *others = forum.start()
    bo.send("QUIT")
    for player in ann, *others[:3]:
        player.do("!vote cy")
    forum.wait(24)
    for number in range(40):
        ann.do(f"line {number}")
    ann.do("!vote bo")

    back = forum.club.plain(f"!login bo {PASSWORD}")
    assert f"Your slow games: {ROOM} (Day 2, 48 h left, " in back.read().text
    told = back.ask(f"/join {ROOM}").text
    for words in (
        *("10 more before these", "Day 2: 48 h left", "1 for bo (ann)", "3 cy (dead, citizen)"),
        *("The deadline is 2027-01-18 08:00 UTC", "!log"),
    ):
        assert words in told
    back.send("hello")
    assert "hello" in ann.read().prose
    assert "hello" not in [text for where, text in cy.read().params("PRIVMSG") if where == "#dead"]


def test_the_end_is_kept_for_whoever_has_played_other_games_since(forum):
    ann, bo, *_ = forum.start(FIVE)
    for _game in range(3):
        bo.do("!solo", "Moderator")
        bo.do("!leave", "Moderator")
    ann.do("good game")
    ann.do("!leave")
    forum.wait(72)
    assert f"{ROOM} (game over)" in bo.do("!mine", "Moderator").prose
    back = bo.ask(f"JOIN {ROOM}")
    assert "<ann> good game" in back.prose
    assert back.events("seat")[0]["winner"] == "town"
    assert "game over" not in bo.do("!mine", "Moderator").prose


@pytest.mark.parametrize("way", ["second device", "login", "dropped", "restart", "join"])
@pytest.mark.parametrize("pace", ["live", "slow"])
def test_whoever_comes_is_told_once_where_they_are_and_what_to_do(forum, pace, way):
    ann, _bo = forum.member("ann"), forum.member("bo")
    ann.do(f"!set pace {pace}")
    if way == "dropped":
        ann.drop()
    elif way == "join":
        ann.send("QUIT")
    elif way == "restart":
        forum.restart()
    if way == "login":
        heard = forum.club.guest("guest").do(f"!login ann {PASSWORD}")
    else:
        heard = forum.log_in("ann").everything
    there = heard.prose.rpartition("You have left #lobby")[2]
    assert (there.count(f"This is {ROOM}"), there.count("Type !ready")) == (1, 1)
