from math import log2

from mafia_irc.people import seat_keys
from tests.bot.harness import FIVE, SEVEN


def test_a_key_has_at_least_50_bits():
    assert seat_keys.LENGTH * log2(len(set(seat_keys.ALPHABET))) >= 50
    assert seat_keys.as_issued(seat_keys.ALPHABET) == seat_keys.ALPHABET
    assert seat_keys.as_issued("o-il") == "011"


def test_a_key_gives_back_the_name_the_channels_and_what_was_known(club):
    ann, _bo, cy, _di, _ed, flo, _gus = club.start(**SEVEN)
    club.until("night")
    flo.do("!check ann")
    ann.do("!kill di")
    flo.drop()
    ann.drop()
    assert cy.last("presence") == {"nick": "ann", "away": True, "seconds": 180}
    back = club.guest("someone", "#den")
    heard = back.do(f"!REJOIN {flo.key.lower()}")
    assert heard.params("NICK") == [["flo"]]
    assert heard.events("status")[0]["you"] == {
        "nick": "flo",
        "role": "police",
        "partners": [],
        "findings": {"ann": "mafia"},
        "side": "town",
        "partner_roles": {},
        "results": [{"day": 1, "target": "ann", "result": "mafia", "names": [], "blocked": False}],
        "spent": False,
        "mark": None,
        "limit": None,
        "statuses": [],
        "will": None,
    }
    assert cy.last("presence") == {"nick": "flo", "away": False, "seconds": 0}
    ann = club.rejoin(ann)
    assert ann.channels == {"#lobby", "#mafia"}
    assert ann.last("recap")["choices"] == {"ann": "di"}


def test_a_claim_that_a_finding_repeats_is_recalled_once(club):
    ann, bo, *_ = club.start(**SEVEN)
    bo.do("!claim police")
    ann.do("!claim doctor")
    bo.do("!claim police ann mafia")
    ann.drop()
    prose = club.guest("someone", "#den").do(f"!rejoin {ann.key}").prose
    assert "ann claims to be the doctor. bo claims to be the police, and that ann" in prose
    assert "bo claims to be the police. ann claims" not in prose


def test_a_name_alone_never_gives_a_seat(club):
    ann, *_ = club.start(**FIVE)
    ann.drop()
    (refusal,) = club.guest("ＡNN").everything.params("433")
    assert "!rejoin" in refusal[-1]
    zed = club.guest("zed", "#den")
    assert zed.ask("NICK ann").params("433")
    assert zed.ask("NICK a\N{GREEK CAPITAL LETTER NU}n").params("433")
    club.until("end")
    assert club.guest("ann").everything.params("001")


def test_a_connection_that_still_holds_the_seat_is_closed(club):
    ann, bo, *_ = club.start(**FIVE)
    back = club.rejoin(ann)
    assert ann.client.is_gone
    assert "rejoined" in ann.read().params("ERROR")[0][0]
    assert back.status["you"]["role"] == "mafia"
    assert bo.everything.events("presence") == []


def test_a_join_after_a_part_takes_the_seat_back(club):
    ann, *_ = club.start(**FIVE)
    ann.send("PART #lobby")
    assert ann.channels == set()
    assert ann.do("!skip", "Moderator").errors == ["away"]
    assert ann.ask("JOIN #den").errors == ["in_game"]
    assert ann.ask("JOIN #lobby").events("status")[0]["you"]["role"] == "mafia"
    assert ann.channels == {"#lobby", "#mafia"}


def test_the_grace_runs_out(club):
    _ann, bo, cy, *_ = club.start(**FIVE)
    club.advance(10)
    cy.send("QUIT")
    club.advance(179.9)
    assert "cy" in bo.status["alive"]
    club.advance(0.1)
    assert bo.last("death") == {"nick": "cy", "cause": "left", "role": None, "side": None}
    assert club.rejoin(cy).channels == {"#lobby", "#dead"}


def test_an_old_grace_timer_does_not_kill_someone_who_dropped_twice(club):
    _ann, bo, cy, *_ = club.start(**FIVE)
    connection = cy
    for _ in range(2):
        connection.drop()
        club.advance(150)
        connection = club.rejoin(cy)
        club.advance(10)
    club.advance(200)
    assert bo.everything.events("death") == []


def test_for_a_day_a_finished_games_key_tells_who_won_and_opens_nothing(club):
    ann, *_ = club.start(**FIVE)
    ann.do("!leave")
    zed = club.guest("zed", address="192.0.2.7")
    for _ in range(20):  # more than the wrong guesses that an address may make
        club.advance(1)
        heard = zed.do(f"!rejoin {ann.key}")
        assert (heard.types, heard.codes) == (["seat"], ["PRIVMSG"])
    assert heard.events("seat")[0].items() >= {"fate": "left", "winner": "town"}.items()
    assert zed.do("!rejoin AAAAAAAAAAA").errors == ["bad_key"]
    club.advance(86_400)
    assert zed.do(f"!rejoin {ann.key}").errors == ["bad_key"]


def test_the_living_cannot_take_a_second_seat(club):
    ann, bo, *_ = club.start(**FIVE)
    assert bo.do(f"!rejoin {ann.key}").errors == ["in_game"]
    assert bo.do(f"!rejoin {bo.key}").types == ["status", "recap", "deck"]


def test_a_dead_players_key_does_not_open_their_next_game(club):
    *_, ed = club.start(**FIVE)
    old_key = ed.key
    ed.do("!leave")
    ed.send("JOIN #den")
    ed.room = "#den"
    ed.do("!fill")
    ed.do("!ready")
    assert club.guest("zed").do(f"!rejoin {old_key}").errors == ["bad_key"]
    assert club.rejoin(ed).status["room"] == "#den"


def test_wrong_keys_from_one_address_are_limited_and_a_right_one_still_works(club):
    ann, *_ = club.start(**FIVE)
    guesser = club.guest("zed", address="192.0.2.7")
    codes = []
    while "too_many_guesses" not in codes and len(codes) < 100:
        club.advance(0.5)
        codes += guesser.do("!rejoin AAAAAAAAAAA").errors
    assert set(codes[:-1]) == {"bad_key"}
    assert codes[-1] == "too_many_guesses"
    guesser.do(f"!rejoin {ann.key}")
    club.advance(10)
    assert guesser.last("status")["you"]["nick"] == "ann"


def test_netcat_rejoins_from_the_name_prompt(club):
    ann, *_ = club.start(**FIVE)
    ann.drop()
    back = club.plain("ann")
    assert "!rejoin" in back.read().text
    heard = back.ask(f"!rejoin {ann.key}").text
    assert "You are mafia." in heard
    assert "spectator" not in heard
    mistyped = club.plain("!rejoin WRONG").read().text
    assert "fits no seat" in mistyped
    assert "You are in #lobby" in mistyped


def test_a_game_that_everyone_drops_out_of_is_a_draw_in_any_order(club):
    players = club.start(**FIVE)
    watcher = club.guest("zed")
    for player in players:
        player.drop()
        club.advance(10)
    club.advance(170)
    assert watcher.last("end")["winner"] == "draw"


def test_the_overdue_leave_as_soon_as_someone_is_back(club):
    _ann, bo, cy, *_ = players = club.start(**FIVE)
    cy.drop()
    club.advance(100)
    for player in players:
        player.drop()
    club.advance(100)
    assert club.rejoin(bo).status["alive"] == ["ann", "bo", "di", "ed"]


def test_someone_who_parts_is_told_the_way_back_and_when_it_is_too_late(club):
    _ann, _bo, cy, *_ = club.start(**FIVE)
    assert "/join #lobby" in cy.ask("PART #lobby").prose
    assert cy.do("!join", "Moderator").errors == ["away"]
    club.advance(180)
    assert cy.read().prose == "#lobby: 30 s left.\nYou are dead."


def test_a_rooms_operator_is_one_again_after_rejoining(club):
    ann, bo, *_ = club.start("#den", **FIVE)
    ann.drop()
    bo.drop()
    club.rejoin(bo)
    assert club.rejoin(ann).ask("NAMES #den").params("353")[0][-1].endswith(" bo @ann")


def test_rejoining_starts_no_game_with_the_asker_in_it(club):
    *_, ed = club.start(**FIVE)
    ed.do("!leave")
    ed.send("JOIN #den")
    asker, *others = club.guests(*"vwxyz", room="#den")
    for person in (asker, *others):
        person.do("!ready")
    asker.do(f"!rejoin {ed.key}")
    assert club.match("#den") is None
