"""Records, ratings and lists of past games, in words and as events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mafia_irc.game.events import Began, Ended
from mafia_irc.game.state import State
from mafia_irc.game.terms import Winner
from mafia_irc.store.history import Career, Standing
from mafia_irc.store.records import Record, total
from mafia_irc.words.catalogue import Text, _, join, lines, listing, sentences
from mafia_irc.words.narration import winners_text
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import ROLE, cast_list, names_of, outcome


class PastGame(NamedTuple):
    game: int
    ended: int
    seat: int | None  # of whoever the list is about, if they played
    began: Began
    end: Ended


def stats(career: Career) -> News:
    roles = {role: career.roles[role] for role in ROLE if role in career.roles}
    return news(
        sentences(*_career(career, roles)),
        "stats",
        nick=career.nick,
        **total(roles.values())._asdict(),
        rating=career.rating,
        registered=career.is_registered,
        roles={role: record._asdict() for role, record in roles.items()},
        computers=career.with_computers._asdict(),
        called_off=career.called_off,
    )


def _career(career: Career, roles: Mapping[str, Record]) -> Iterator[Text]:
    nick, computers = career.nick, career.with_computers
    if roles:
        by_role = listing(
            _("{wins} of {games} as {role}", role=ROLE[role], **record._asdict())
            for role, record in roles.items()
        )
        in_all = total(roles.values())._asdict()
        yield _(
            "{nick} has won {wins} of {games}: {by_role}.", nick=nick, by_role=by_role, **in_all
        )
    elif computers.games or career.called_off:
        yield _("{nick} has finished no game with people alone.", nick=nick)
    else:
        yield _("Nobody has finished a game under that name.")
    if career.rating is not None:
        yield _("Rating: {rating}.", rating=career.rating)
    if computers.games:
        yield _("Counted apart, with computers: won {wins} of {games}.", **computers._asdict())
    if career.called_off:
        yield _("Games called off: {count}.", count=career.called_off)


def placed(rows: Sequence[Mapping[str, Any]]) -> list[tuple[int, Mapping[str, Any]]]:
    """The best come first, and equals share a place."""
    return [(1 + sum(other["rating"] > row["rating"] for other in rows), row) for row in rows]


def top(days: int, standings: Sequence[Standing], own: tuple[int, Standing] | None) -> News:
    rows = [standing._asdict() for standing in standings]
    you = own and {"rank": own[0], **own[1]._asdict()}
    text = lines(
        _("The best ratings, with games in the last {days} days:", days=days),
        *(
            _("{place}. {nick}: {rating}, won {wins} of {games}", place=place, **row)
            for place, row in placed(rows)
        ),
        you and _("You are number {rank}, with a rating of {rating}.", **you),
    )
    if not rows:
        text = sentences(
            _("Nobody has played a rated game in the last {days} days.", days=days),
            _("For a rating, type !register PASSWORD, and play with no computer players."),
        )
    return news(text, "top", days=days, rows=rows, you=you)


def games(nick: str | None, past: Sequence[PastGame], now: int) -> News:
    """`nick` is None for anyone's games."""
    heading = _("The latest games of {nick}:", nick=nick) if nick else _("The latest games:")
    text = lines(heading, *(_past_game(game, now) for game in past))
    if not past:
        text = _("There are no finished games to list.")
    return news(text, "games", nick=nick, rows=list(map(_past_game_fields, past)))


def _past_game(past: PastGame, now: int) -> Text:
    seat, end = past.seat, past.end
    facts = listing(
        [
            _ago(now - past.ended),
            past.began.rules.name,
            _("{count} players", count=len(past.began.names)),
        ]
    )
    part = None
    if seat is not None and end.winner == Winner.DRAW and seat not in end.winners:
        part = _("Played as {role}.", role=ROLE[end.roles[seat]])
    elif seat is not None and seat in end.winners:
        part = _("Won as {role}.", role=ROLE[end.roles[seat]])
    elif seat is not None:
        part = _("Lost as {role}.", role=ROLE[end.roles[seat]])
    lead = _("!replay {game}", game=past.game)
    return sentences(lead, join("", ["(", facts, ")"]), outcome(end), part)


def _ago(seconds: int) -> Text:
    minutes = max(1, seconds // 60)
    if minutes < 60:
        return _("{count} min ago", count=minutes)
    if minutes < 48 * 60:
        return _("{count} h ago", count=minutes // 60)
    return _("{count} days ago", count=minutes // (24 * 60))


def _past_game_fields(past: PastGame) -> dict[str, object]:
    seat, end = past.seat, past.end
    return {
        "game": past.game,
        "ended": past.ended,
        "rules": past.began.rules.name,
        "players": len(past.began.names),
        "winner": end.winner,
        "role": None if seat is None else end.roles[seat],
        "won": None if seat is None else seat in end.winners,
    }


def replay(game: int, final: State) -> News:
    """What comes before the story."""
    assert final.end
    roles = {name: final.roles[seat] for seat, name in enumerate(final.names)}
    text = sentences(
        _("Game {game}, with {rules} rules.", game=game, rules=final.rules.name),
        cast_list(final.names, final.end),
        winners_text(final),
    )
    return news(
        text,
        "replay",
        game=game,
        rules=final.rules.name,
        winner=final.winner,
        winners=names_of(final, final.winners),
        roles=roles,
        dealt=dict(zip(final.names, final.end.dealt, strict=True)),
        reason=final.end.reason,
    )
