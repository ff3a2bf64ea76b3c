import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from mafia_irc.game.folding import Views, fold
from mafia_irc.game.moves import CallOff
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.store.conduct.bans import Bans
from mafia_irc.store.errors import StorageError
from tests.bot.harness import FIVE, SEVEN, Club
from tests.game.harness import random_move, random_rules
from tests.ircd.harness import unwritable
from tests.roles.harness import random_deck


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))]
)
def test_a_game_cut_off_after_any_event_is_restored_the_same(tmp_path, monkeypatch, seed):
    rng = Random(seed)
    club = Club(
        tmp_path, rule_set=random_deck(rng, 7) if seed % 2 else random_rules(rng), seed=seed
    )
    players = club.guests(*SEVEN)
    add, known = Views.add, []

    def add_and_note(views, event):
        add(views, event)
        known.append([views.truth, *(views.of(seat) for seat in range(7))])

    with monkeypatch.context() as patch:
        patch.setattr(Views, "add", add_and_note)
        club.begin(players, [])
        match, statuses = club.match(), {}
        while not match.state.winner:
            if len(known) not in statuses:
                statuses[len(known)] = [player.status for player in players]
            match.attempt(random_move(rng, 7) if len(known) < 60 else CallOff())
    stored = club.journal.events(match.game)
    assert [fold(stored[: cut + 1]) for cut in range(len(stored))] == [row[0] for row in known]

    for cut in range(len(stored) - 1, min(statuses) - 1, -1):
        with club.database.transaction() as sql:
            sql.execute("DELETE FROM events WHERE number >= ?", (cut,))
            sql.execute("UPDATE games SET winner = NULL")
        after = club.restarted()
        views = after.match().views
        assert [views.truth, *map(views.of, range(7))] == known[cut - 1]
        for player, status in zip(players, statuses.get(cut, ()), strict=False):
            told = after.rejoin(player).last("status")
            assert told == status | {"paused": told["paused"]}
        after.database.close()


def test_a_restored_game_waits_and_then_gives_the_phase_its_full_time(club):
    players = club.start(**FIVE)
    club.until("vote")
    club.advance(12)
    players[2].do("!vote ann")
    club = club.restarted(rule_set=replace(CLASSIC, vote=5))
    back = [club.rejoin(player) for player in players[:4]]
    club.advance(100)
    assert back[0].do("!vote cy").errors == ["paused"]
    assert back[0].last("pause") == {
        "paused": True,
        "reason": "restart",
        "nick": None,
        "seconds": 30,
        "wait": 180,
    }
    club.rejoin(players[4])
    status = back[0].status
    assert (status["paused"], status["seconds"], status["votes"]) == (False, 30, {"cy": "ann"})
    assert back[0].last("recap")["votes"] == {"cy": "ann"}
    assert back[0].channels == {"#lobby", "#mafia"}


def test_a_day_that_was_extended_starts_again_with_its_extra_time(club):
    players = club.start(**FIVE)
    extended = players[0].do("!extend") and players[0].status["seconds"]
    club = club.restarted()
    ann, *_ = [club.rejoin(player) for player in players]
    assert ann.status["seconds"] == extended > CLASSIC.day


def test_whoever_is_still_missing_after_the_grace_leaves(club):
    players = club.start(**SEVEN)
    club = club.restarted()
    back = [club.rejoin(player) for player in players[:5]]
    club.advance(180)
    assert (back[0].status["alive"], back[0].status["paused"]) == ([*FIVE], False)


def test_a_restored_game_that_nobody_returns_to_is_a_draw_and_leaves_nothing(club):
    ann = club.guest("ann", "#den")
    ann.do("!fill")
    ann.do("!ready")
    club = club.restarted(hosted="#other")
    assert club.guest("ann").everything.params("433")
    club.advance(180)
    assert club.journal.events(1)[-1].winner == "draw"
    assert (club.irc.server.channels, [u.nick for u in club.irc.server.users]) == (
        {},
        ["Moderator"],
    )


def test_a_clean_stop_is_not_taken_for_players_leaving(club):
    players = club.start(**FIVE)
    page = club.guest("page", capabilities="mafia-irc/resume")
    page.read()
    club.moderator.stop()
    club.irc.server.shut_down()
    club.advance(1000)
    assert "!rejoin" in players[0].read().prose
    assert page.read().prose == "The server is stopping. The game is saved."
    assert club.restarted().rejoin(players[0]).status["alive"] == [*FIVE]


def test_an_unwritable_database_pauses_the_game_until_it_works(club):
    ann, bo, *_ = club.start(**FIVE)
    club.until("vote")
    bo.do("!vote ann")
    with unwritable(club.database):
        assert ann.do("!vote bo").errors == ["storage"]
        club.advance(500)
        assert [pause["reason"] for pause in bo.read().events("pause")] == ["storage"]
        assert ann.do("!vote bo").errors == ["paused"]
    club.advance(2)
    assert (bo.status["paused"], bo.status["votes"]) == (False, {"bo": "ann"})
    assert ann.do("!vote bo").types == ["vote"]


def test_a_night_choice_that_cannot_be_stored_tells_the_room_nothing(club):
    ann, bo, cy, *_ = club.start(**FIVE)
    club.until("night")
    cy.read()
    with unwritable(club.database):
        assert bo.do("!heal cy").errors == ["storage"]
        assert cy.read() == []
        club.advance(30)
        assert cy.read().types == ["pause"]
    club.advance(2)
    assert bo.read().types[-3:] == ["phase", "prompt", "recap"]
    assert bo.do("!heal cy").types == ann.do("!kill cy").types == ["acted"]


def test_a_game_that_cannot_be_stored_does_not_start(club):
    with unwritable(club.database):
        players = club.start(**FIVE)
    assert "cannot save" in players[0].everything.prose
    assert "role" not in players[0].everything.types
    club.begin(players, FIVE.values())
    assert players[0].last("phase")["day"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET fields = '{' WHERE game = 1 AND number = 2",
        "UPDATE events SET type = 'Sneezed' WHERE game = 1 AND number = 2",
        "DELETE FROM events WHERE game = 1 AND number = 2",
        "DELETE FROM events WHERE game = 1 AND number > 2",
        "DELETE FROM events WHERE game = 1",
        "UPDATE events SET fields = replace(fields, '[]', '[1,7]') WHERE game = 1 AND number = 0",
    ],
)
def test_one_unreadable_game_does_not_stop_the_rest(club, damage):
    club.start(**FIVE)
    there, *_ = club.start("#den", **{nick + "2": role for nick, role in FIVE.items()})
    with club.database.transaction() as sql:
        sql.execute(damage)
    club = club.restarted()
    assert list(club.irc.server.channels) == ["#den"]
    assert club.guest("bo").everything.params("001")
    assert club.rejoin(there).status["you"]["role"] == "mafia"


def test_a_database_of_format_1_opens_whole(tmp_path):
    shutil.copy(
        Path(__file__).parents[1] / "store" / "format-1.sqlite3", tmp_path / "mafia.sqlite3"
    )
    club = Club(tmp_path)
    flo = club.guest("guest")
    (status,) = flo.do("!rejoin 06C7CKHB6YS").events("status")
    assert (status["room"], status["phase"], status["you"]["findings"]) == (
        "#lobby",
        "night",
        {"gus": "mafia"},
    )
    assert "철수 has won 1 of 2" in flo.do("!stats 철수").prose
    kinds = {type(event).__name__ for game in (1, 2, 3) for event in club.journal.events(game)}
    assert len(kinds) == 18
    assert Bans(club.database).all() == {"192.0.2.0/24": "spam"}
    assert "ann attacked" in flo.do("!replay 1").prose


def test_someone_who_came_back_and_dropped_again_gets_a_whole_grace(club):
    players = club.start(**FIVE)
    club = club.restarted()
    ann, _bo, cy, _di = (club.rejoin(player) for player in players[:4])
    club.advance(175)
    cy.drop()
    club.advance(180)
    assert ann.status["alive"] == ["ann", "bo", "cy", "di"]


def test_an_unreadable_event_is_not_quoted(club):
    club.start(**FIVE)
    with club.database.transaction() as sql:
        sql.execute("UPDATE events SET fields = fields || CAST(x'ff' AS TEXT) WHERE number = 1")
    with pytest.raises(StorageError, match=r"unreadable: an event is not in the stored format$"):
        club.journal.events(1)


def test_a_players_language_stays_with_their_seat(club):
    players = ann, bo, cy, *_ = club.guests(*FIVE)
    ann.do("!lang ko")
    club.begin(players, FIVE.values())
    bo.do("!lang ko")
    club = club.restarted()
    heard = [club.rejoin(player).do("!role").prose for player in (ann, bo, cy)]
    assert ["당신은" in prose for prose in heard] == [True, True, False]
