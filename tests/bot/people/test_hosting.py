"""What a host can do to a table between games, and private rooms."""

import pytest

from mafia_irc.ircd.commands import COMMANDS
from mafia_irc.table import hall
from tests.bot.harness import FIVE, Club
from tests.ircd.resuming import RESUMES, dial

DAY = 86_400


def opened(club, nick="ann", **options):
    """Someone in a private room of their own."""
    owner = club.guest(nick, capabilities=f"message-tags {RESUMES}", **options)
    owner.room = owner.do("!new").events("room")[-1]["room"]
    return owner


def resumed(club, person):
    key = person.last("session")["key"]
    person.use(dial(club.irc, f"RESUME {key}", capabilities=f"message-tags {RESUMES}"))


def seats(person):
    return {seat["nick"]: seat["ready"] for seat in person.last("room")["seats"]}


def host(person):
    return person.last("room")["host"]


def rules(person):
    return person.do("!rules").events("rules")[0]


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("!set day 90", "day", 90),
        ("!SET Day = 2 min", "day", 120),
        ("！설정 밤 ４５초", "night", 45),
        ("!set final vote 20s", "final_vote", 20),
        ("!set reveal_on_death yes", "reveal_on_death", True),
        ("!set decision verdict", "decision", "verdict"),
        ("!set absent computer", "absent", "computer"),
        ("!set seats 12", "seats", 12),
        ("!deck godfather, mafia 2, jester", "deck", {"godfather": 1, "mafia": 2, "jester": 1}),
        ("!deck 2 mafia 1 doctor", "deck", {"mafia": 2, "doctor": 1}),
        ("!덱 마피아 2명, 군인", "deck", {"mafia": 2, "soldier": 1}),
    ],
)
def test_a_change_is_announced_and_makes_the_others_unready(club, typed, key, value):
    ann, bo = club.guests("ann", "bo")
    ann.do("!ready")
    bo.do("!ready")
    ann.do(typed)
    assert bo.last("rules")[key] == value
    assert seats(bo) == {"ann": True, "bo": False}


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("!set dya 90", "day"),
        ("!set day soon", "soon"),
        ("!set day -1", "day"),
        ("!set seats 17", "16"),
        ("!deck mafia, docter", "doctor"),
        ("!deck mafia, mason", "mason"),
        ("!deck killer 2", "killer"),
        ("!deck doctor, police", "mafia"),
        ("!deck mafia 2, doctor 7", "9"),
        ("!deck mafia 1.5", "1.5"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(club, typed, named):
    ann = club.guest("ann")
    before, heard = rules(ann), ann.do(typed)
    assert heard.errors == ["bad_argument"]
    assert named in heard.prose
    assert rules(ann) == before


@pytest.mark.parametrize("typed", ["!set day 90", "!deck mafia", "!host bo", "!fill 5"])
def test_only_the_host_changes_the_table_and_only_between_games(club, typed):
    _ann, bo = club.guests("ann", "bo", room="#den")
    assert bo.do(typed).errors == ["not_host"]
    ann, *_others = club.start(**{f"{nick}2": role for nick, role in FIVE.items()})
    assert ann.do(typed).errors == ["in_game"]


def test_a_deck_is_dealt_with_citizens_for_the_rest_and_a_bare_fill_suits_it(club):
    ann = club.guest("ann")
    ann.do("!set seats 16")
    ann.do("!deck mafia 3, doctor, police 2, soldier, jester, medium")
    ann.do("!fill")
    assert len(seats(ann)) == 9
    ann.do("!fill 16")
    ann.do("!ready")
    assert ann.last("deck")["roles"] == {
        "citizen": 7,
        "mafia": 3,
        "doctor": 1,
        "police": 2,
        "soldier": 1,
        "jester": 1,
        "medium": 1,
    }


def test_a_rule_set_starts_afresh_and_standard_returns_to_the_rows(club):
    ann = club.guest("ann")
    usual = rules(ann)
    ann.do("!deck mafia, jester")
    ann.do("!deck standard")
    assert rules(ann) == usual
    ann.do("!set day 90")
    ann.do("!rules classic")
    assert rules(ann) == usual


@pytest.mark.parametrize(("room", "day"), [("#lobby", 180), ("#den", 90)])
@pytest.mark.parametrize("parting", ["!host bo", "!watch"])
def test_in_a_lobby_changes_lapse_with_their_authors_hosting(club, room, day, parting):
    ann, bo = club.guests("ann", "bo", room=room)
    ann.do("!set day 90")
    ann.do(parting)
    assert (host(bo), rules(bo)["day"]) == ("bo", day)


def test_a_host_who_is_away_stays_the_host_and_the_next_stands_in(club):
    ann = club.guest("ann", capabilities=f"message-tags {RESUMES}")
    bo, cy = club.guests("bo", "cy")
    ann.do("!set day 90")
    ann.drop()
    assert (host(bo), bo.last("room")["seats"][0]["away"]) == ("ann", True)
    assert (bo.do("!fill 5").errors, cy.do("!fill 6").errors) == ([], ["not_host"])
    resumed(club, ann)
    assert (bo.do("!fill 6").errors, rules(ann)["day"]) == (["not_host"], 90)


def test_the_host_adds_a_minute_to_the_day_twice_at_most(club):
    ann, bo, *_others = club.start(**FIVE)
    assert bo.do("!extend").errors == ["not_host"]
    assert ann.do("!extend").events("extended")[0]["seconds"] == 240
    assert ann.do("!extend").events("extended")[0]["seconds"] == 300
    assert ann.do("!extend").errors
    club.advance(299)
    assert bo.status["phase"] == "day"
    club.advance(1.1)
    assert bo.status["phase"] == "vote"


def test_a_private_rooms_name_shows_in_no_reply_to_anyone_outside_it(club):
    ann = opened(club)
    assert ann.last("room")["private"]
    outsider, operator = club.guest("out"), club.guest("oper")
    club.irc.server.find("oper").modes = "o"
    ann.do("!fill 5")
    ann.do("!ready")

    def pry():
        for asker in (outsider, operator):
            for name in COMMANDS.keys() - {"QUIT", "KILL", "BAN", "NICK"}:
                asker.send(*(f"{name} {about}" for about in ("", "*", "#*", "#p-*", "ann")))
            asker.send("PRIVMSG ann :hi", "JOIN #lobby")
            for typed in ("!rooms", "!games", "!games ann", "!stats ann", "!replay 1", "!top"):
                asker.do(typed)
                club.advance(1)
            assert ann.room[3:] not in asker.everything.text

    pry()
    assert outsider.do(f"!rejoin {'0' * 11}").errors == ["bad_key"]
    club.until("end", ann.room)
    pry()
    assert outsider.do("!replay 1").errors == ["no_such_game"]
    assert ann.do("!replay 1").errors == []


def test_the_owner_hosts_whenever_they_are_there_and_only_they_can_start(club):
    ann = opened(club)
    bo, *others = club.guests("bo", "cy", "di", "ed", "flo", "gus", room=ann.room)
    ann.send("JOIN #lobby")
    assert host(bo) == "bo"
    ann.send(f"JOIN {ann.room}")
    ann.do("!watch")
    assert host(bo) == "ann"
    for player in (bo, *others[:4]):
        player.do("!ready")
    assert bo.do("!start").errors == ["not_host"]
    ann.do("!start")
    assert bo.status["phase"] == "day"


def test_a_room_is_owned_by_session_and_never_by_name(club):
    ann = opened(club)
    bo = club.guest("bo", ann.room)
    ann.send("QUIT")
    namesake = club.guest("ann", ann.room)
    assert (host(bo), namesake.do("!set day 90").errors) == ("bo", ["not_host"])


def test_handing_a_private_room_over_is_for_good(club):
    ann = opened(club)
    bo = club.guest("bo", ann.room)
    ann.do("!host bo")
    bo.send("JOIN #lobby", f"JOIN {bo.room}")
    assert host(ann) == "bo"


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_its_rules_and_owner_last_30_days_through_emptiness_and_restarts(tmp_path, days, is_kept):
    club = Club(tmp_path)
    ann = opened(club)
    ann.do("!rules party")
    ann.do("!set seats 10")
    ann.drop()
    club.advance(600)
    later = Club(tmp_path, seed=1, at=days * DAY)
    bo = later.guest("bo", ann.room)
    resumed(later, ann)
    assert (host(bo), rules(bo)["seats"]) == (("ann", 10) if is_kept else ("bo", 8))
    assert bo.last("room")["private"]


def test_an_address_has_only_so_many_private_rooms(club, monkeypatch):
    monkeypatch.setattr(hall, "ROOMS_PER_ADDRESS", 2)
    opened(club, "ann", address="192.0.2.1")
    opened(club, "bo", address="192.0.2.1")
    assert club.guest("cy", address="192.0.2.1").do("!new").errors == ["too_many_rooms"]
    assert club.guest("di", address="192.0.2.2").do("!new").errors == []


def test_playing_alone_never_waits_for_a_stranger(club):
    club.guests("idle", "idler")
    heard = club.guest("ann").do("!solo 7")
    assert heard.events("phase")[0]["phase"] == "day"
    assert sum(heard.events("deck")[0]["roles"].values()) == 7


def test_an_operator_sets_a_lobbys_topic_and_removes_people_from_it(club):
    ann, bo, _oper = club.guests("ann", "bo", "oper")
    assert ann.ask("TOPIC #lobby :mine", "KICK #lobby bo").codes == ["482", "482"]
    club.irc.server.find("oper").modes = "o"
    _oper.send("TOPIC #lobby :Be kind", "KICK #lobby ann")
    assert bo.everything.params("TOPIC") == [["#lobby", "Be kind"]]
    assert list(seats(bo)) == ["bo", "oper"]
