"""What a room keeps through a restart, and whose rules it keeps."""

from tests.bot.harness import FIVE, Guest, Heard
from tests.ircd.harness import unwritable
from tests.ircd.resuming import RESUMES, Device, dial

PASSWORD = "open sesame"


def resuming(club, nick, room):
    guest = club.guest(nick, room, capabilities=RESUMES)
    guest.session = guest.last("session")["key"]
    return guest


def resumed(club, guest):
    back = Guest(dial(club.irc, f"RESUME {guest.session}"), guest.nick, guest.room)
    back.session = guest.session
    return back


def private_room(club):
    ann = resuming(club, "ann", "#lobby")
    ann.room = ann.do("!new").events("room")[-1]["room"]
    return ann


def test_a_secret_room_with_a_key_stays_so_and_its_games_are_its_own(club):
    ann = resuming(club, "ann", "#family")
    others = club.guests("bo", "cy", "di", "ed", room="#family")
    ann.send("MODE #family +skb sesame eve!*@*", "TOPIC #family :Sundays")
    club.begin([ann, *others], FIVE.values())
    ann.do("!leave")

    club = club.restarted()
    stranger = club.guest("zed")
    assert stranger.ask("JOIN #family").codes == ["475"]
    assert club.guest("eve").ask("JOIN #family sesame").codes == ["474"]
    assert "#family" not in stranger.ask("LIST").text
    assert stranger.do("!replay 1").errors == ["no_such_game"]
    assert stranger.do("!games").events("games")[0]["rows"] == []
    ann = resumed(club, ann)
    assert ann.everything.params("332")[0][-1] == "Sundays"
    assert "@ann" in ann.ask("NAMES #family").text
    assert ann.do("!replay 1").events("replay")


def test_a_room_that_nobody_can_come_back_to_starts_afresh_without_its_games(club):
    ann, *_ = players = club.guests(*FIVE, room="#family")
    ann.send("MODE #family +k sesame")
    club.begin(players, FIVE.values())
    ann.do("!leave")
    for player in players:
        player.send("QUIT")
    stranger = club.guest("zed", "#family")
    assert (stranger.channels, stranger.do("!replay 1").errors) == ({"#family"}, ["no_such_game"])


def test_a_kick_and_the_computers_outlast_a_restart(club):
    ann = private_room(club)
    bo = resuming(club, "bo", ann.room)
    ann.do("!kick bo")
    seats = ann.do("!fill 5").events("room")[-1]["seats"]
    club = club.restarted()
    assert resumed(club, bo).ask(f"JOIN {ann.room}").errors == ["kicked"]
    assert resumed(club, ann).last("room")["seats"] == seats


def test_a_stand_ins_rules_last_until_the_owner_is_back(club):
    ann = private_room(club)
    ann.do("!deck mafia 1, jester 1, citizen 3")
    saved = ann.last("rules")
    bo = resuming(club, "bo", ann.room)
    ann.drop()
    assert bo.do("!rules trial").events("rules")[-1]["name"] == "trial"
    club = club.restarted()
    assert resumed(club, bo).last("rules")["name"] == "trial"
    assert resumed(club, ann).last("rules") == saved | {"nick": None}


def test_a_stand_ins_computers_and_topic_last_until_the_owner_is_back(club):
    ann = private_room(club)
    ann.send(f"TOPIC {ann.room} :the owner's")
    saved = {seat["nick"] for seat in ann.do("!fill 5").events("room")[-1]["seats"]}
    bo = resuming(club, "bo", ann.room)
    ann.send("JOIN #den")
    bo.do("!fill 8")
    assert bo.ask(f"TOPIC {ann.room} :the stand-in's").codes == ["TOPIC"]
    club = club.restarted()
    bo, ann = resumed(club, bo), resumed(club, ann)
    ann.send(f"JOIN {ann.room}")
    assert bo.everything.params("TOPIC") == [[ann.room, "the owner's"]]
    assert {seat["nick"] for seat in ann.last("room")["seats"]} == {*saved, "bo"}
    assert "ann (host)" in bo.everything.prose.splitlines()[-1]


def test_a_topic_that_holds_a_webhook_reaches_nobody(club):
    ann, bo = club.guests("ann", "bo", room="#den")
    assert ann.ask("TOPIC #den :news: https://discord.com/api/webhooks/1/abc").errors == ["secret"]
    assert bo.ask("TOPIC #den").codes == ["331"]
    assert "webhooks" not in bo.everything.text


def test_a_change_of_rules_says_what_and_who_and_makes_the_others_unready(club):
    ann = private_room(club)
    bo = club.guest("bo", ann.room)
    bo.do("!ready")
    ann.do("!set day 10 min")
    heard = bo.read()
    assert heard.events("rules")[-1]["nick"] == "ann"
    assert "10 min" in heard.prose
    assert [seat["ready"] for seat in bo.last("room")["seats"]] == [False, False]


def test_mine_lists_rooms_owned_and_played_in_with_their_running_games(club):
    ann = private_room(club)
    own, ann.room = ann.room, "#lobby"
    ann.send("JOIN #lobby")
    club.begin([ann, *club.guests("bo", "cy", "di", "ed")], FIVE.values())
    assert resumed(club.restarted(), ann).do("!mine").events("mine")[0]["rows"] == [
        {"room": "#lobby", "owner": False, "game": 1},
        {"room": own, "owner": True, "game": None},
    ]


def test_on_a_full_disk_a_change_is_refused_and_nothing_of_it_stays(club):
    ann = private_room(club)
    ann.do(f"!register {PASSWORD}")
    day = ann.last("rules")["day"]
    changes = "!set day 1 h", "!rules trial", "!fill", "!new", "!logout", f"!unregister {PASSWORD}"
    with unwritable(club.database):
        assert [ann.do(change).errors for change in changes] == [["storage"]] * len(changes)
        assert ann.ask(f"TOPIC {ann.room} :new").errors == ["storage"]
    for ann in (ann, resumed(club.restarted(), ann)):  # noqa: B020
        assert ann.do("!rules").events("rules")[0]["day"] == day
        assert (len(ann.last("room")["seats"]), ann.last("account")) == (1, {"name": "ann"})
        assert ann.ask(f"TOPIC {ann.room}").codes == ["331"]


def test_a_key_that_was_given_on_a_full_disk_is_stored_afterwards(club):
    with unwritable(club.database):
        ann = Device(club.irc, "ann")
    club.advance(10)
    assert Heard(ann.resume(irc=club.restarted().irc)).params("JOIN") == [["#lobby"]]
