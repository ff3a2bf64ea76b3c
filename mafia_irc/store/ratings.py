"""Ratings that do not depend on the side one is dealt. The method is in docs/records.md."""

import sqlite3
from collections.abc import Sequence
from math import hypot, log
from statistics import fmean
from typing import NamedTuple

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


def rate(sql: sqlite3.Connection, deal: str, results: Sequence[Result], now: int) -> None:
    """`deal` is the same for games in which each side has the same chances."""
    skills = [(result, _skill(sql, result.account)) for result in results]
    for side in sorted({result.side for result in results}):
        ours = [(result, skill) for result, skill in skills if result.side == side]
        theirs = [skill.mu for result, skill in skills if result.side != side] or [_MODEL.mu]
        lead = fmean(skill.mu for _, skill in ours) - fmean(theirs)
        chance = _chance(sql, deal, side)
        for result, skill in ours:
            if result.account is not None:
                _store(sql, result, _after(skill, lead, chance, result.won), now)
        share = fmean(result.won for result, _ in ours)
        sql.executemany(
            "INSERT INTO side_wins VALUES (?, ?, 1, ?)"
            " ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins",
            [(deal, side, share), (_EVERY_DEAL, side, share)],
        )


def _skill(sql: sqlite3.Connection, account: int | None) -> _Skill:
    row = sql.execute("SELECT mu, sigma FROM ratings WHERE account = ?", (account,)).fetchone()
    return _Skill(*row or ())


def _chance(sql: sqlite3.Connection, deal: str, side: str) -> float:
    """How often that side wins this deal; while it is little played, how often it wins any."""
    chance = 0.5
    for among, trust in ((_EVERY_DEAL, _TRUST_IN_EVEN_CHANCES), (deal, _TRUST_IN_OTHER_DEALS)):
        query = "SELECT games, wins FROM side_wins WHERE deal = ? AND side = ?"
        games, wins = sql.execute(query, (among, side)).fetchone() or (0, 0)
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


def _store(sql: sqlite3.Connection, result: Result, skill: _Skill, now: int) -> None:
    sql.execute(
        "INSERT INTO ratings VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT DO UPDATE"
        " SET mu = excluded.mu, sigma = excluded.sigma, rated = excluded.rated,"
        " games = games + 1, wins = wins + excluded.wins",
        (result.account, *skill, result.won, now),
    )
    # Running totals, so that the games of any period take one look-up to count.
    sql.execute(
        "INSERT INTO rated_games"
        " SELECT account, rated, games - 1, wins - ? FROM ratings WHERE account = ?",
        (result.won, result.account),
    )
