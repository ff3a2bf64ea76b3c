"""Removing people, and computers that take or mind their seats."""

from dataclasses import replace

import pytest

from mafia_irc.game.rule_sets import CLASSIC
from tests.bot.harness import FIVE, SEVEN, Club
from tests.bot.slow.forum import Forum
from tests.bot.view.page import Page, labels
from tests.ircd.harness import unwritable


def is_in(person, room):
    return room in person.channels


def test_the_host_of_a_room_removes_someone_at_once_for_ten_minutes(club):
    ann, bo = club.guests("ann", "bo", room="#den")
    assert ann.do("!kick BO").events("kicked") == [{"nick": "bo", "by": "ann", "seconds": 600}]
    club.advance(599)
    assert bo.ask("JOIN #den").errors == ["kicked"]
    club.advance(1)
    bo.send("JOIN #den")
    assert is_in(bo, "#den")


@pytest.mark.parametrize("going", ["QUIT", "PART #den", "NICK bob"])
@pytest.mark.parametrize("typed", ["!kick tom", "!강퇴 Tom님", "!kick off @tom", "!host tom"])
def test_a_name_that_has_just_left_is_not_taken_for_a_longer_one(club, going, typed):
    ann, tom, tomas = club.guests("ann", "tom", "tomas", room="#den")
    tom.send(going)
    ann.read()
    heard = ann.do(typed)
    assert heard.errors == ["no_such_player"]
    assert "tom has left." in heard.prose
    assert is_in(tomas, "#den")


def test_first_letters_name_someone_only_if_they_fit_nobody_who_has_just_left(club):
    ann, tommy, tomas = club.guests("ann", "tommy", "tomas", room="#den")
    tommy.send("QUIT")
    assert ann.do("!kick tom").errors == ["ambiguous_player"]
    ann.do("!kick toma")
    assert not is_in(tomas, "#den")


def test_the_host_can_lift_it(club):
    ann, bo, cy = club.guests("ann", "bo", "cy", room="#den")
    ann.do("!kick bo")
    assert cy.do("!unkick bo").errors == ["not_host"]
    ann.do("!unkick bo")
    bo.send("JOIN #den")
    assert is_in(bo, "#den")


@pytest.mark.parametrize("is_shared", [False, True])
def test_it_binds_the_person_their_name_and_an_address_that_is_theirs_alone(club, is_shared):
    ann = club.guest("ann", "#den", address="192.0.2.2" if is_shared else "192.0.2.1")
    troll = club.guest("troll", "#den", address="192.0.2.2")
    ann.do("!kick troll")
    assert troll.ask("NICK angel", "JOIN #den").errors == ["kicked"]
    assert not is_in(club.guest("Troll", "#den", address="192.0.2.3"), "#den")
    assert is_in(club.guest("new", "#den", address="192.0.2.2"), "#den") == is_shared


def test_in_a_lobby_it_takes_two_thirds_of_the_others(club):
    ann, bo, cy, _di, ed = club.guests(*FIVE)
    asked = {"nick": "ann", "target": "ed", "count": 1, "needed": 3}
    assert ann.do("!kick ed").events("kick") == [asked]
    assert ann.do("!kick ed").errors == ["already_asked"]
    bo.do("!kick ed")
    assert is_in(ed, "#lobby")
    cy.do("!kick ed")
    assert not is_in(ed, "#lobby")
    ed.do("!play", "Moderator")
    assert ed.channels == {"#lobby2"}


def test_one_person_is_never_enough(club):
    ann, bo = club.guests("ann", "bo")
    assert ann.do("!kick bo").events("kick")[0]["needed"] == 2
    assert is_in(bo, "#lobby")


def test_in_a_game_only_the_living_who_may_speak_can_ask(club):
    ann, _bo, _cy, _di, ed, *_others = club.start("#den", **SEVEN)
    ed.do("!leave")
    assert ed.do("!kick bo").errors == ["not_alive"]
    assert ann.do("!kick bo").types == ["kick"], "the host cannot remove the living alone"
    club.until("night", "#den")
    assert ann.do("!kick cy").errors == ["muted"]
    assert ann.do("!kick ed").events("kicked")


@pytest.mark.parametrize(("language", "word"), [("en", "remove"), ("ko", "강퇴")])
def test_a_request_at_night_is_refused_in_words_about_removing(club, language, word):
    ann, *_others = club.start(**SEVEN)
    ann.do(f"!lang {language}")
    club.until("night")
    ann.read()
    assert word in ann.do("!kick cy").prose


@pytest.mark.parametrize("going", ["!leave", "!sub out"])
def test_a_request_goes_with_its_last_signer(club, going):
    _ann, bo, cy, *_others = club.start(**SEVEN)
    for signer in bo, cy:
        signer.do("!kick ed")
    bo.do(going)
    assert [seat.name for seat in club.match().petitions] == ["ed"]
    cy.do(going)
    assert not club.match().petitions


def test_a_request_between_games_goes_with_its_last_signer(club):
    ann, *_others = club.guests("ann", "bo", "cy")
    page = Page(club, "di")
    ann.do("!kick bo")
    assert "Remove bo · 1 of 2" in labels(page["moves"])
    ann.send("QUIT")
    assert not [label for label in labels(page["moves"]) if "Remove" in label]


def test_a_substitute_does_not_inherit_a_request(club):
    _ann, bo, cy, *_others = club.start(**SEVEN)
    for signer in bo, cy:
        signer.do("!kick ed")
    bo.do("!sub out")
    zed = club.guest("zed")
    zed.do("!sub")
    assert [asked["count"] for asked in zed.do("!kick ed").events("kick")] == [2]


def test_a_computer_takes_a_kicked_players_seat_for_good(tmp_path):
    club = Club(tmp_path, rule_set=replace(CLASSIC, day=900))
    ann, bo, cy, di, _ed = club.start(**FIVE)
    ann.do("!register sesame", "Moderator")
    for player in (bo, cy, di):
        player.do("!kick ann")
    assert bo.last("substitute") == {"nick": "ann", "computer": True, "kicked": True, "was": None}
    assert ann.client.is_gone
    assert "removed" in ann.everything.params("ERROR")[0][0]
    assert "ann" in bo.status["alive"]
    club.advance(601)
    for server in (club, Club(tmp_path, seed=1, at=601)):
        back = server.guest("back")
        assert back.do(f"!rejoin {ann.key}").errors == ["kicked"]
        back.do("!login ann sesame")
        assert not back.everything.events("role")
        assert back.everything.params("NICK") != [["ann"]]
    club.until("end")
    assert club.guest("ask").do("!stats ann").events("stats")[0]["games"] == 0


def test_an_operator_removes_anyone_anywhere_at_once(club):
    _ann, bo, *_others = club.start("#den", **FIVE)
    oper = club.guest("oper")
    assert oper.do("!kick cy").errors == ["no_such_player"]
    club.irc.server.find("oper").modes = "o"
    oper.do("!kick cy")
    assert bo.last("substitute") == {"nick": "cy", "computer": True, "kicked": True, "was": None}


def test_where_the_rules_say_so_a_computer_minds_an_absent_players_seat(tmp_path):
    club = Club(tmp_path, rule_set=replace(CLASSIC, absent="computer"), rejoin_grace=20)
    _ann, bo, cy, *_others = club.start(**FIVE)
    cy.drop()
    club.advance(20.1)
    assert bo.last("substitute") == {"nick": "cy", "computer": True, "kicked": False, "was": None}
    club.until("vote")
    club.advance(club.match().seconds_left - 0.1)
    assert "cy" in bo.status["alive"]
    cy = club.rejoin(cy)
    assert bo.last("substitute") == {"nick": "cy", "computer": False, "kicked": False, "was": None}
    assert cy.status["you"]["role"] == "citizen"


@pytest.mark.parametrize("is_private", [False, True])
def test_ircs_kick_keeps_someone_out_where_there_is_no_channel_operator(club, is_private):
    ann, bo = club.guests("ann", "bo")
    if is_private:
        ann.room = ann.do("!new").events("room")[-1]["room"]
        bo.send(f"JOIN {ann.room}")
    else:
        club.irc.server.find("ann").modes = "o"
    with unwritable(club.database):
        assert ann.ask(f"KICK {ann.room} bo").errors == ["storage"]
    assert is_in(bo, ann.room)
    heard = ann.ask(f"KICK {ann.room} bo :Be kind")
    assert heard.params("KICK") == [[ann.room, "bo", "Be kind"]]
    assert heard.events("kicked") == [{"nick": "bo", "by": "ann", "seconds": 600}]
    assert bo.ask(f"JOIN {ann.room}").errors == ["kicked"]
    ann.do("!unkick bo")
    bo.send(f"JOIN {ann.room}")
    assert is_in(bo, ann.room)


def test_a_channel_operators_kick_frees_a_kept_seat_and_is_no_ban(tmp_path):
    forum = Forum(tmp_path)
    ann, bo, _cy = forum.gather("ann", "bo", "cy")
    ann.send(f"KICK {ann.room} bo")
    assert forum.club.hall.tables[ann.room].stage.seat_names == ["ann", "cy"]
    bo.send(f"JOIN {ann.room}")
    assert is_in(bo, ann.room)
