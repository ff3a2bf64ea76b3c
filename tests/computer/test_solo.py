"""Playing alone, and sitting down as a program."""

from random import Random

import pytest

from mafia_irc.computer.names import MARK, free_name, given_name
from mafia_irc.computer.speech.remarks import Point
from mafia_irc.computer.speech.repertoire import LINES
from mafia_irc.game.decks import cards_with
from mafia_irc.game.keys import lay
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.limits import NICK_CHARACTERS
from mafia_irc.words.catalogue import LANGUAGES
from tests.bot.harness import FIVE, Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def solo(club, words):
    ann = club.guest("ann")
    assert ann.do(f"!solo {words}").errors == []
    ann.room = ann.last("room")["room"]
    return ann, club.match(ann.room).state


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("", (7, "classic", None, "normal")),
        ("10 party spy hard", (10, "party", "spy", "hard")),
        ("HARD, Spy,party １０", (10, "party", "spy", "hard")),
        ("ten players as a cop on easy", (10, "classic", "police", "easy")),
        ("8명 의사로 어려움", (8, "classic", "doctor", "hard")),
        ("trial", (7, "trial", None, "normal")),
        ("spy", (7, "party", "spy", "normal")),
        ("intrigue serial killer", (11, "intrigue", "killer", "normal")),
    ],
)
def test_solo_takes_seats_rules_a_role_and_a_level_in_any_order(club, words, game):
    ann, state = solo(club, words)
    role = game[2] and ann.last("role")["role"]
    assert (len(state.names), state.rules.name, role, state.level) == game
    assert "have changed" not in ann.everything.prose


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("4", "from 5 to 16"),
        ("7.5", "from 5 to 16"),
        ("17 party", "from 5 to 16"),
        ("classic spy", "Try !solo 7 party spy"),
        ("5 classic police", "Try !solo 7 classic police"),
        ("easy hard", '"easy" or "hard"'),
        ("brutal", "brutal is not a number of seats"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why_and_moves_nobody(club, words, why):
    heard = club.guest("ann").do(f"!solo {words}")
    assert heard.errors == ["bad_argument"]
    assert why in heard.prose
    assert list(club.hall.tables) == ["#lobby"]


def test_the_level_and_the_role_outlast_a_restart_and_the_game(tmp_path):
    club = Club(tmp_path)
    ann, _state = solo(club, "16 party medium easy")
    club.database.close()
    club = Club(tmp_path)
    ann = club.rejoin(ann)
    assert club.match(ann.room).state.level == "easy"
    ann.do("!abort")
    assert ann.do("!ready").events("role")[0]["role"] == "medium"
    assert club.match(ann.room).state.level == "easy"


def test_the_role_is_dealt_by_chance_once_anyone_else_is_in_the_room(club):
    ann, _state = solo(club, "16 party medium")
    ann.do("!abort")
    bo, roles = club.guest("bo", ann.room), []
    for _game in range(3):
        bo.do("!ready")
        roles += [card["role"] for card in ann.do("!ready").events("role")]
        ann.do("!abort"), bo.do("!abort")
    assert len(roles) == 3
    assert set(roles) != {"medium"}


def test_a_wished_role_leaves_the_rest_of_the_draw_to_chance():
    rules = lay(CLASSIC, {"deck": {"mafia": 1, "any investigative": 1, "any protective": 1}})
    deals = [cards_with(rules, 6, "tracker", Random(seed)) for seed in range(60)]
    assert {cards[0] for cards in deals} == {"tracker"}
    assert {cards.index("mafia") for cards in deals} == {1, 2, 3, 4, 5}
    assert {"doctor", "bodyguard"} <= {card for cards in deals for card in cards}
    assert not any("police" in cards for cards in deals)


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_carry_no_numbers_on_a_busy_server(language):
    rng, taken = Random(0), set()
    for _table in range(150):
        table = []
        for _seat in range(15):
            table.append(free_name(rng, table, taken.__contains__, language))
            taken.add(table[-1])
        assert len({given_name(nick)[0] for nick in table}) == 15
    assert len(taken) == 150 * 15
    assert all(nick.removesuffix(MARK).isalpha() for nick in taken)
    assert max(len(nick.removesuffix(MARK)) for nick in taken) <= NICK_CHARACTERS


@pytest.mark.parametrize("is_program", [False, True])
def test_a_bot_at_the_deal_is_shown_as_a_program_and_its_game_is_not_rated(club, is_program):
    players = [club.guest(nick, address=f"192.0.2.{n}") for n, nick in enumerate(FIVE, 1)]
    ann, bo = players[:2]
    bo.do("!register correct horse battery", "Moderator")
    ann.send("MODE ann +B" if is_program else "MODE ann +i")
    club.begin(players, FIVE.values())
    assert ("programs are playing: ann." in bo.everything.prose) == is_program
    ann.send("MODE ann -B")
    bo.send("MODE bo +B")
    assert ("1 ann (program)" in bo.do("!players").prose) == is_program
    assert bo.do("!status").events("recap")[0]["programs"] == ["ann"] * is_program
    seats = club.guest("late").last("room")["seats"]
    assert [seat["program"] for seat in seats] == [is_program, False, False, False, False]
    club.execute(ann, players[1:])
    club.until("end")
    (stats,) = bo.do("!stats").events("stats")
    assert (stats["rating"] is None, stats["computers"]["games"]) == (is_program, is_program)


def test_a_winner_and_a_loser_say_a_word_once_the_game_is_over(club):
    ann, _state = solo(club, "7 citizen")
    club.until("end", ann.room)
    last = [line.rpartition(" :")[2] for line in ann.everything if "[bot]!" in line]
    words = [[line for line in last if line in LINES[p]] for p in (Point.WE_WON, Point.WE_LOST)]
    assert [len(said) for said in words] == [1, 1]
