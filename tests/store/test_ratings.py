from random import Random
from statistics import fmean

import pytest

from mafia_irc.store import ratings
from mafia_irc.store.accounts import Account, Accounts
from mafia_irc.store.conduct.traces import Traces
from mafia_irc.store.database import Database
from mafia_irc.store.history import History
from mafia_irc.store.ratings import Result, rate

DAY = 86_400
LOPSIDED = ["town"] * 6 + ["mafia"] * 2
MIXED = ["town"] * 4 + ["mafia", "killer", "jester", "survivor"]


def lopsided(rng):
    return {"town" if rng.random() < 0.8 else "mafia"}


def mixed(rng):
    winners = set(rng.choices(["town", "mafia", "killer"], [60, 28, 12]))
    return winners | {side for side, p in (("jester", 0.15), ("survivor", 0.4)) if rng.random() < p}


class League:
    def __init__(self, folder, players):
        self.now = 0
        self.database = Database(folder / "mafia.sqlite3", clock=lambda: self.now)
        self.history, self.store = History(self.database), Accounts(self.database)
        self.ids = list(range(1, players + 1))
        for n, player in enumerate(self.ids):
            self.store.add(Account(player, f"p{n}", "", None), f"p{n}", f"p{n}", "")

    def play(self, seats, winners):
        """`seats` are pairs of an account and its side."""
        results = [Result(account, side, side in winners) for account, side in seats]
        with self.database.transaction() as sql:
            rate(sql, "", " ".join(sorted(side for _, side in seats)), results, self.now)

    def rating(self, account):
        return self.history.career(self.history.own(account, "", ""), "").rating


def drifts(tmp_path):
    """Between equals with the worst luck: each is dealt one seat of one deal, about 30 times."""
    league, rng = League(tmp_path, 2 * 8 * 12), Random(1)
    ids = iter(league.ids)
    deals = [
        (outcome, [(side, [next(ids) for _ in range(12)]) for side in sides])
        for outcome, sides in ((lopsided, LOPSIDED), (mixed, MIXED))
    ]
    for _ in range(360):
        for outcome, seats in deals:
            league.play([(rng.choice(pool), side) for side, pool in seats], outcome(rng))
    return {
        (outcome.__name__, side): fmean(
            league.rating(account) - 1500 for of, pool in seats if of == side for account in pool
        )
        for outcome, seats in deals
        for side, _ in seats
    }


def test_between_equals_no_side_is_worth_points(tmp_path):
    found = drifts(tmp_path)
    assert found == dict.fromkeys(found, pytest.approx(0, abs=30))


def test_it_would_be_if_every_side_were_taken_to_have_even_chances(tmp_path, monkeypatch):
    monkeypatch.setattr(ratings, "_chance", lambda *_: 0.5)
    found = drifts(tmp_path)
    assert (
        max(found["lopsided", "mafia"], found["mixed", "killer"], found["mixed", "jester"]) < -100
    )


def test_the_better_player_rises_whatever_they_are_dealt(tmp_path):
    league, rng = League(tmp_path, 10), Random(2)
    strong, weak = league.ids[:2]
    for _ in range(300):
        seats = dict(zip(rng.sample(league.ids, 8), LOPSIDED, strict=True))
        pull = {"town": 0.2, "mafia": -0.2, None: 0}
        town = 0.6 + pull[seats.get(strong)] - pull[seats.get(weak)]
        league.play(list(seats.items()), {"town" if rng.random() < town else "mafia"})
    assert league.history.top("", DAY)[0].nick == "p0"
    assert league.rating(strong) > league.rating(weak) + 100


def test_the_top_counts_the_games_of_its_period(tmp_path):
    league = League(tmp_path, 3)
    ann, bo, cy = league.ids
    for winner in ("town", "town", "mafia"):
        league.play([(ann, "town"), (bo, "town"), (None, "mafia")], {winner})
    league.now = 10 * DAY
    for winner in ("mafia", "town", "town"):
        league.play([(ann, "town"), (None, "mafia")], {winner})

    def top(days):
        return {row.nick: (row.games, row.wins) for row in league.history.top("", days * DAY)}

    assert (top(9), top(10)) == ({"p0": (3, 2)}, {"p0": (6, 4), "p1": (3, 2)})
    assert league.rating(cy) is None
    Traces(league.database, ann, "p0").erase()
    assert top(10) == {"p1": (3, 2)}
