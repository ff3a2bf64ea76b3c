from dataclasses import replace

import pytest

from mafia_irc.game.decks import draw
from mafia_irc.game.moves import TimeUp, Vote
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.game.terms import Role
from tests.bot.harness import FIVE, Club


def crowd(club, count, room="#lobby"):
    return club.guests(*(f"p{n}" for n in range(count)), room=room)


def seated(guest):
    return [seat["nick"] for seat in guest.last("room")["seats"]]


def test_a_newcomer_is_seated_in_the_lobby_and_hosts_it(club):
    ann = club.guest("ann")
    assert ann.read().events("room") == [
        {
            "room": "#lobby",
            "private": False,
            "host": "ann",
            "rules": "classic",
            "fewest": 5,
            "seats": [
                {"nick": "ann", "ready": False, "computer": False, "away": False, "program": False}
            ],
            "spectators": 0,
            "watching": [],
        }
    ]
    assert "Alt+2" in ann.everything.params("372")[0][1]
    assert ann.ask("NAMES #lobby").params("353")[0][-1] == "Moderator ann"
    bo = club.guest("bo")
    ann.drop()
    assert bo.last("room")["host"] == "bo"


def test_the_ninth_watches_and_the_seventeenth_opens_the_next_lobby(club):
    people = crowd(club, 17)
    assert "You are a spectator." in people[8].everything.prose
    assert people[8].last("status")["phase"] == "lobby"
    assert [people[n].last("room")["room"] for n in (15, 16)] == ["#lobby", "#lobby2"]
    people[3].drop()
    assert seated(people[0])[-1] == "p8"
    assert club.guest("late").last("room")["room"] == "#lobby"


def test_play_moves_to_the_fullest_lobby_with_a_free_seat(club):
    people = crowd(club, 11)
    assert people[8].do("!play").events("room")[-1]["room"] == "#lobby2"
    club.guest("lone", "#lobby7")
    club.guest("pair", "#lobby7")
    assert people[9].do("!play").events("room")[-1]["room"] == "#lobby7"
    assert people[9].channels == {"#lobby7"}


def test_entering_a_room_leaves_the_last_and_an_empty_room_closes(club):
    ann = club.guest("ann")
    assert "You have left #lobby" in ann.ask("JOIN #den").prose
    assert ann.channels == {"#den"}
    assert list(club.irc.server.channels) == ["#den"]


def test_only_hosted_channels_are_rooms(tmp_path):
    club = Club(tmp_path, lobby="", hosted="#game*")
    ann = club.guest("ann", "#chat")
    assert ann.do("!ready").errors == ann.do("!play").errors == ["no_room"]
    assert ann.ask("JOIN #Game1").events("room")[0]["host"] == "ann"
    assert ann.channels == {"#chat", "#Game1"}


def test_whoever_gave_a_seat_up_must_ask_again(club):
    people = crowd(club, 10)
    people[0].do("!watch")
    people[1].drop()
    people[2].drop()
    assert seated(people[0]) == [f"p{n}" for n in range(3, 10)]
    people[0].do("!join")
    assert seated(people[0])[-1] == "p0"


def test_fewer_than_five_never_start(club):
    people = crowd(club, 4)
    for person in people:
        person.do("!ready")
    assert people[0].do("!start").errors == ["too_few"]
    assert club.match() is None


def test_readiness_goes_with_whoever_leaves(club):
    people = crowd(club, 5)
    for person in people[:4]:
        person.do("!ready")
    people[0].send("PART #lobby", "JOIN #lobby")
    assert "4 of 5 ready" in people[4].do("!ready").prose
    last = {"nick": "p0", "ready": False, "computer": False, "away": False, "program": False}
    assert people[0].last("room")["seats"][-1] == last
    assert people[1].do("!unready").events("room")[0]["seats"][0]["ready"] is False


def test_the_game_starts_when_the_last_unready_person_leaves(club):
    people = crowd(club, 6)
    for person in people[:5]:
        person.do("!ready")
    people[5].drop()
    assert people[0].everything.types[-4:] == ["room", "deck", "role", "phase"]


def test_start_makes_the_unready_spectators_who_sit_down_afterwards(club):
    slow, *keen = crowd(club, 6)
    for person in keen:
        person.do("!ready")
    assert slow.do("!start").errors == ["not_ready"]
    assert keen[2].do("!start").events("room")[0]["spectators"] == 1
    assert slow.channels == {"#lobby", "#dead"}
    club.until("end")
    assert seated(slow) == ["p1", "p2", "p3", "p4", "p5", "p0"]


def test_someone_silent_and_unready_gives_way_when_another_waits(club):
    people = crowd(club, 8)
    club.advance(100)
    people[0].do("!ready")
    people[1].do("still here")
    late = club.guest("late")
    club.advance(19)
    assert "late" not in seated(late)
    club.advance(1)
    assert seated(late) == ["p0", "p1", "p3", "p4", "p5", "p6", "p7", "late"]
    club.advance(1000)
    assert "p2" not in seated(late)


def test_an_idle_seat_of_zero_unseats_nobody(tmp_path):
    club = Club(tmp_path, idle_seat=0)
    people = crowd(club, 9)
    club.advance(1000)
    assert "p8" not in seated(people[0])


def test_the_host_chooses_the_rules_and_the_table_shrinks_to_them(tmp_path):
    nine = {9: dict(zip(Role, (5, 2, 1, 1), strict=True))}
    club = Club(tmp_path, rule_set=replace(CLASSIC, name="big", roles={**CLASSIC.roles, **nine}))
    people = crowd(club, 9)
    assert len(seated(people[0])) == 9
    assert people[1].do("!rules trial").errors == ["not_host"]
    assert people[0].do("!rules chess").errors == ["bad_argument"]
    (room,) = people[0].do("!rules TRIAL").events("room")
    assert (room["rules"], len(room["seats"]), room["spectators"]) == ("trial", 8, 1)
    assert people[1].do("!rules").events("rules")[0]["decision"] == "verdict"


def test_new_settings_reach_waiting_tables_but_not_running_games(club):
    ann, *_ = club.start(**FIVE)
    idle = club.guest("idle", "#den")
    club.hall.reconfigure(replace(club.settings, rules="trial"))
    assert idle.last("room")["rules"] == "trial"
    assert ann.do("!rules").events("rules")[0]["name"] == "classic"


def test_computers_fill_give_way_and_go(club):
    ann = club.guest("ann")
    (room,) = ann.do("!fill").events("room")
    assert [(seat["computer"], seat["ready"]) for seat in room["seats"][1:]] == [(True, True)] * 4
    assert ann.do("!fill 9").errors == ["bad_argument"]
    ann.do("!fill 8")
    bo = club.guest("bo")
    assert (len(seated(bo)), seated(bo)[-1]) == (8, "bo")
    ann.do("!watch")
    assert bo.last("room")["host"] == "bo"
    bo.do("!fill 0")
    assert seated(bo) == ["bo"]
    bo.do("!fill")
    bo.drop()
    assert seated(ann) == []
    assert [user.nick for user in club.irc.server.users] == ["Moderator", "ann"]


@pytest.mark.parametrize("rules", ["classic", "trial"])
def test_one_person_plays_a_whole_game_with_computers(tmp_path, rules):
    club = Club(tmp_path, rules=rules)
    ann = club.guest("ann")
    ann.do("!fill 8")
    ann.do("!ready")
    club.advance(3600)
    assert ann.last("end")["winner"] in ("town", "mafia")
    assert [seat["ready"] for seat in ann.last("room")["seats"]] == [False] + [True] * 7


def test_when_only_computers_live_the_rest_is_quick(club):
    ann = club.guest("ann")
    ann.do("!fill 7")
    club.begin([ann], draw(CLASSIC, 7, club.rng))
    for phase in ("vote", "final_vote"):
        while ann.last("phase")["phase"] != phase:
            club.match().play(TimeUp())
            club.advance(0)
        for seat in range(7):
            club.match().play(Vote(seat, 0))
        club.advance(0)
    assert ann.last("phase")["seconds"] == 3
    club.advance(120)
    assert ann.last("end")["winner"] in ("town", "mafia")


def test_an_operator_of_a_room_runs_it_between_games_only(club):
    ann, bo, *_ = players = club.guests(*FIVE, room="#den")
    pest = club.guest("pest", "#den")
    ann.send("KICK #den pest", "MODE #den +imb bo")
    assert "pest" not in seated(ann)
    assert pest.ask("JOIN #den").codes == ["473"]
    assert "KICK" not in ann.ask("KICK #den Moderator").codes
    club.begin(players, FIVE.values())
    assert ann.ask("KICK #den bo").errors == ann.ask("TOPIC #den :x").errors == ["game_running"]
    bo.send("PART #den", "JOIN #den", "PRIVMSG #den :still talking")
    assert "still talking" in ann.read().text


def test_rooms_lists_what_is_not_secret(club):
    ann = club.guest("ann")
    club.start("#den", **{nick + "2": role for nick, role in FIVE.items()})
    club.guest("shy", "#nook").send("MODE #nook +s")
    assert (
        "Rooms: #den (classic, playing), #lobby (classic, 1 of 8 seats)." in ann.do("!rooms").prose
    )


def test_an_idle_host_does_not_block_the_room(club):
    _absent, bo, cy = club.guests("ann", "bo", "cy")
    assert bo.do("!fill").errors == ["not_host"]
    club.advance(120)
    bo.do("!ready")
    assert cy.do("!fill").errors == ["not_host"]
    bo.do("!fill 7")
    assert "role" in bo.do("!start").types
