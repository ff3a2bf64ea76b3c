"""What one address can make a table, or the server, put up with."""

from mafia_irc import limits
from mafia_irc.limits import PASSAGE_SECONDS, PASSAGES
from mafia_irc.table.registry import GAMES_PER_ADDRESS, SECONDS_PER_START, STARTS_AT_ONCE
from tests.bot.harness import FIVE, SEVEN, Club
from tests.ircd.resuming import Device

VISITOR = "192.0.2.1"


def test_one_address_leaves_at_most_40_games_running(tmp_path):
    club, answers = Club(tmp_path, rejoin_grace=3600), []
    for number in range(GAMES_PER_ADDRESS + 1):
        visitor = club.guest(f"v{number}", f"#r{number}", address=VISITOR)
        visitor.send(*(f"PRIVMSG #r{number} :{text}" for text in ("!fill", "!ready", "!pause")))
        club.advance(4)
        answers.append(visitor.everything.errors[:1])
        visitor.drop()
    assert answers == [[]] * 40 + [["too_many_games"]]
    assert len(club.journal.running()) == 40
    assert club.guest("ann", address="192.0.2.2").do("!solo").events("role")


def test_a_loop_of_aborted_games_stores_only_so_many(club):
    visitors = [club.guest(f"v{n}", f"#r{n}", address=VISITOR) for n in range(20)]
    began = club.clock.seconds()
    for _round in range(10):
        club.advance(2)
        answers = [[v.do(text) for text in ("!fill", "!ready", "!abort")][1] for v in visitors]
    stored = sum(len(visitor.everything.events("role")) for visitor in visitors)
    assert 0 <= stored - STARTS_AT_ONCE <= (club.clock.seconds() - began) / SECONDS_PER_START
    assert answers[-1].errors == visitors[0].do("!solo").errors == ["too_many_games"]
    assert "has begun too many games. Try again in " in answers[-1].prose
    assert club.guest("ann", address="192.0.2.2").do("!solo").events("role")
    club.advance(SECONDS_PER_START)
    assert visitors[0].do("!solo").events("role")


def test_the_living_see_at_most_20_lines_of_coming_and_going_from_an_address(club):
    ann, *_others = club.start(**FIVE)
    visitors = [club.guest(f"v{number}", "#den", address=VISITOR) for number in range(8)]
    club.advance(30)
    ann.read()
    for _visit in range(4):
        for visitor in visitors:
            visitor.send("JOIN #lobby", "PART #lobby")
    visitors[0].send("JOIN #lobby")
    club.advance(PASSAGE_SECONDS - 0.1)
    assert len(ann.read()) == PASSAGES == 20
    club.advance(PASSAGE_SECONDS)
    seen = {line.hostmask.nickname: line.command for line in ann.everything.parsed if line.source}
    assert [v.nick for v in visitors if seen.get(v.nick) == "JOIN"] == ["v0"]


def test_changing_ones_vote_for_ever_stores_only_so_much(club):
    ann, *_others = club.start(**SEVEN)
    club.until("vote")
    ann.do("!vote bo")
    stored = len(club.journal.events(1))
    assert ann.do("!vote bo").events("vote")
    assert len(club.journal.events(1)) == stored
    refusals = {error for turn in range(200) for error in ann.do(f"!vote {turn % 2 + 3}").errors}
    assert (len(club.journal.events(1)), refusals) == (stored + 20, {"too_many_changes"})


def test_silent_strangers_cannot_keep_a_lobby_from_its_game(club):
    for number in range(7):
        club.plain(f"mute{number}")
    club.advance(club.settings.idle_seat + 1)
    ann = club.guest("ann")
    ann.do("!fill")
    ann.do("!ready")
    ann.do("!start")
    assert ann.status["phase"] == "day"


def test_after_the_machine_has_slept_a_game_goes_on_as_after_a_restart(club):
    ann, bo, *_others = club.start(**FIVE)
    bo.drop()
    club.clock.advance(3600)
    club.irc.settle()
    assert not ann.everything.events("death")
    back = club.rejoin(bo)
    assert (back.status["phase"], back.status["seconds"]) == ("day", 180)


def fill_up(club, room):
    there = len(club.irc.server.channels[room].members) - 1  # not the moderator
    seats = range(club.settings.capacity - there)
    return [club.guest(f"idler{n}", room, address=f"192.0.2.{n + 10}") for n in seats]


def test_a_full_room_turns_a_newcomer_away_until_someone_leaves(tmp_path):
    club = Club(tmp_path, capacity=16)
    club.guest("ann", "#den")
    idler, *_others = fill_up(club, "#den")
    bo = club.guest("bo", address=VISITOR)
    refusal = bo.ask("JOIN #den")
    assert (refusal.errors, bo.channels) == (["room_full"], {"#lobby"})
    assert "it holds 16 people" in refusal.prose
    idler.send("PART #den")
    bo.ask("JOIN #den")
    assert bo.channels == {"#den"}


def test_a_full_room_still_takes_back_a_player(tmp_path):
    club = Club(tmp_path, capacity=16)
    ann, bo, *_others = club.start("#den", **FIVE)
    ann.send("PART #den")
    bo.drop()
    fill_up(club, "#den")
    assert club.guest("late", address=VISITOR).ask("JOIN #den").errors == ["room_full"]
    assert ann.ask("JOIN #den").events("status")
    assert club.rejoin(bo).status["you"]["nick"] == "bo"


def test_a_full_private_room_still_takes_its_owner(tmp_path):
    club = Club(tmp_path, capacity=16)
    ann = club.guest("ann", address=VISITOR)
    ann.do("!new")
    [room] = ann.channels
    club.guest("bo", room)
    ann.send(f"PART {room}")
    fill_up(club, room)
    assert club.guest("late", address=VISITOR).ask(f"JOIN {room}").errors == ["room_full"]
    ann.ask(f"JOIN {room}")
    assert ann.channels == {room}


def test_a_crowd_that_is_lost_together_leaves_in_turn(club):
    irc = club.irc
    crowd = [Device(irc, f"idler{n}") for n in range(limits.CROWD_PER_LINE + 20)]
    for device in crowd:
        device.ask("JOIN #crowd")
    members = irc.server.channels["#crowd"].members
    for device in crowd:
        device.client.drop()
    full = len(members)
    irc.advance(club.settings.rejoin_grace + 0.001)
    assert len(members) == full - 1
    irc.advance(5)
    assert "#crowd" not in irc.server.channels
