"""Which games are rated, and on which ladder."""

from itertools import cycle

import pytest

from tests.bot.harness import FIVE, Club

PASSWORD = "open sesame"


def members(club, addresses=("127.0.0.1",), room="#lobby"):
    places = zip(FIVE, cycle(addresses))
    players = [club.guest(nick, room, address=address) for nick, address in places]
    for player in players:
        player.do(f"!register {PASSWORD}")
        club.advance(3600)
    return players


def town_wins(club, players):
    club.begin(players, FIVE.values())
    players[0].do("!leave")
    assert players[1].last("end")["winner"] == "town"


def top(player):
    (event,) = player.do("!top", "Moderator").events("top")
    return [row["nick"] for row in event["rows"]], event["you"] and event["you"]["rank"]


@pytest.mark.parametrize(("addresses", "is_rated"), [(2, False), (3, True)])
def test_the_servers_ladder_needs_three_addresses(club, addresses, is_rated):
    players = members(club, [f"192.0.2.{n + 1}" for n in range(addresses)])
    town_wins(club, players)
    rows, rank = top(players[0])
    assert (sorted(rows), rank) == (([*FIVE], 5) if is_rated else ([], None))


def test_ones_place_in_the_list_is_ones_rank_though_others_share_it(club):
    players = members(club)
    town_wins(club, players)
    for player, rank in zip(players, (5, 1, 1, 1, 1), strict=True):
        text = player.do("!top").prose
        assert f"{rank}. {player.nick}:" in text
        assert f"You are number {rank}," in text


def test_a_private_room_has_a_ladder_of_its_own(club):
    ann, *_ = players = members(club)
    room = ann.do("!new").events("room")[-1]["room"]
    for player in players:
        player.room = room
        player.send(f"JOIN {room}")
    town_wins(club, players)
    assert (sorted(top(ann)[0]), top(club.guest("zed"))) == ([*FIVE], ([], None))
    assert ann.do("!stats").events("stats")[0]["rating"] < 1500
    ann.send("JOIN #lobby")
    assert ann.do("!stats", "#lobby").events("stats")[0]["rating"] is None


def test_giving_a_losing_seat_to_a_guest_does_not_escape_the_loss(club):
    ann, bo, *_ = players = members(club)
    club.begin(players, FIVE.values())
    club.rejoin(ann).do("!leave")
    (stats,) = bo.do("!stats ann").events("stats")
    assert (stats["games"], stats["wins"], stats["rating"] < 1500) == (1, 0, True)


def test_a_game_whose_players_are_all_away_is_an_unrated_draw(tmp_path):
    club = Club(tmp_path, rules="party")
    players = members(club)
    club.begin(players, [])
    for player in players:
        player.drop()
        club.advance(1)
    club.advance(club.settings.rejoin_grace)
    assert (club.journal.events(1)[-1].winner, top(club.guest("zed"))) == ("draw", ([], None))
