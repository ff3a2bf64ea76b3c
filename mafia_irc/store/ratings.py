"""Ratings that do not depend on the side one is dealt. The method is in docs/accounts.md."""

from collections.abc import Sequence
from math import hypot, log
from statistics import fmean
from typing import NamedTuple

import apsw
from openskill.models import BradleyTerryFull

# Luck is large beside skill in one game, so a first game moves a rating by about 20.
_MODEL = BradleyTerryFull(mu=1500, sigma=100, beta=150, tau=5)

_EVERY_DEAL = ""
# How many games' worth of trust go to a guess, before the games themselves outweigh it.
_TRUST_IN_EVEN_CHANCES = 2
_TRUST_IN_OTHER_DEALS = 6


class Result(NamedTuple):
    account: int | None
    side: str  # those who win and lose together
    won: bool


class _Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def rate(sql: apsw.Connection, ladder: str, deal: str, results: Sequence[Result], now: int) -> None:
    """`deal` is the same for games in which each side has the same chances."""
    skills = [(result, _skill(sql, ladder, result.account)) for result in results]
    for side in sorted({result.side for result in results}):
        ours = [(result, skill) for result, skill in skills if result.side == side]
        theirs = [skill.mu for result, skill in skills if result.side != side] or [_MODEL.mu]
        lead = fmean(skill.mu for _, skill in ours) - fmean(theirs)
        chance = _chance(sql, ladder, deal, side)
        for result, skill in ours:
            if result.account is not None:
                _store(sql, ladder, result, _after(skill, lead, chance, result.won), now)
        share = fmean(result.won for result, _ in ours)
        sql.executemany(
            "INSERT INTO side_wins VALUES (?, ?, ?, 1, ?)"
            " ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins",
            [(ladder, deal, side, share), (ladder, _EVERY_DEAL, side, share)],
        )


def _skill(sql: apsw.Connection, ladder: str, account: int | None) -> _Skill:
    query = "SELECT mu, sigma FROM ratings WHERE account = ? AND ladder = ?"
    return _Skill(*sql.execute(query, (account, ladder)).get or ())


def _chance(sql: apsw.Connection, ladder: str, deal: str, side: str) -> float:
    """How often that side wins this deal; while it is little played, how often it wins any."""
    chance = 0.5
    for among, trust in ((_EVERY_DEAL, _TRUST_IN_EVEN_CHANCES), (deal, _TRUST_IN_OTHER_DEALS)):
        query = "SELECT games, wins FROM side_wins WHERE ladder = ? AND deal = ? AND side = ?"
        games, wins = sql.execute(query, (ladder, among, side)).get or (0, 0)
        chance = (wins + trust * chance) / (games + trust)
    return chance


def _after(skill: _Skill, lead: float, chance: float, won: bool) -> _Skill:
    """A duel with one rival, placed so that with no `lead` the model expects `chance`."""
    sigma = hypot(skill.sigma, _MODEL.tau)
    scale = hypot(sigma, sigma, _MODEL.beta, _MODEL.beta)
    rival = skill.mu - lead - scale * log(chance / (1 - chance))
    duel = [[_MODEL.rating(mu, skill.sigma)] for mu in (skill.mu, rival)]
    (rated,), _ = _MODEL.rate(duel, ranks=[0, 1] if won else [1, 0])
    return _Skill(rated.mu, rated.sigma)


def _store(sql: apsw.Connection, ladder: str, result: Result, skill: _Skill, now: int) -> None:
    sql.execute(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, 1, ?, ?) ON CONFLICT DO UPDATE"
        " SET mu = excluded.mu, sigma = excluded.sigma, rated = excluded.rated,"
        " games = games + 1, wins = wins + excluded.wins",
        (ladder, result.account, *skill, result.won, now),
    )
    # Running totals, so that the games of any period take one look-up to count.
    sql.execute(
        "INSERT INTO rated_games"
        " SELECT ladder, account, rated, games - 1, wins - ? FROM ratings"
        " WHERE account = ? AND ladder = ?",
        (result.won, result.account, ladder),
    )
