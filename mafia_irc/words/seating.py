"""Words for a table between games."""

from collections.abc import Sequence
from typing import NamedTuple

from mafia_irc.game.keys import as_keys
from mafia_irc.game.rules import KEYS, MAX_SEATS, Rules
from mafia_irc.words.catalogue import Text, _, join, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import aside, duration

ELSEWHERE = _("!play finds you a table with a free seat.")


class OwnRoom(NamedTuple):
    room: str
    owner: bool
    game: int | None


def own_rooms(rooms: Sequence[OwnRoom]) -> News:
    listed = listing(
        aside(
            room, _("yours") if is_owner else None, game and _("you are in game {game}", game=game)
        )
        for room, is_owner, game in rooms
    )
    text = sentences(_("Your rooms: {rooms}.", rooms=listed), _("/join #ROOM takes you to one."))
    none = _("You have no rooms yet. !new opens one.")
    return news(text if rooms else none, "mine", rows=[room._asdict() for room in rooms])


def roll_call(seats: Sequence[tuple[str, bool, bool, bool, bool]], host: str | None) -> Text:
    if not seats:
        return _("Nobody is seated.")
    players = listing(
        aside(
            f"{number} {nick}",
            _("host") if nick == host else None,
            _("program") if is_program else None,
            _("computer") if is_computer else _("ready") if is_ready else None,
            _("away") if is_away else None,
        )
        for number, (nick, is_ready, is_computer, is_away, is_program) in enumerate(seats, 1)
    )
    stands = host and all(seat[0] != host for seat in seats)
    return sentences(
        _("Players: {players}.", players=players),
        _("{nick} is the host.", nick=host) if stands else None,
    )


def progress(ready: int, seats: int, fewest: int, *, by_host: bool) -> Text:
    text = _("{ready} of {seated} ready.", ready=ready, seated=seats)
    if seats < fewest:
        return sentences(text, _("A game needs {count} more.", count=fewest - seats))
    if fewest <= ready < seats and by_host:
        return sentences(text, _("The host's !start begins without the rest."))
    if fewest <= ready < seats:
        return sentences(text, _("!start begins without the rest."))
    return text


def spectator(*, is_waiting: bool) -> Text:
    in_line = sentences(_("The table is full."), _("You are in line for a seat."))
    seat_here = in_line if is_waiting else _("!join asks for a seat.")
    return sentences(_("You are a spectator."), seat_here, ELSEWHERE)


def seated(*, is_ready: bool, needs_more: bool) -> Text:
    return sentences(
        _("You are ready.") if is_ready else _("Type !ready when you want to play."),
        _("Too few friends? !fill seats computer players.") if needs_more else None,
    )


def someone_waits(nick: str, seats: int) -> Text:
    more = _("Type !set seats {count} to add one.", count=seats + 1)
    return sentences(
        _("{nick} is waiting for a seat.", nick=nick), more if seats < MAX_SEATS else None
    )


def rules_changed(before: Rules, after: Rules, author: str | None) -> Text:
    """What has changed, and who changed it."""
    old, new = as_keys(before), as_keys(after)
    if before.name == after.name:
        changes = [_change(name, before, after) for name in KEYS if old.get(name) != new.get(name)]
    else:
        changes = [_("{old} to {new}", old=before.name, new=after.name)]
    if author:
        return _("{nick} has changed the rules: {changes}.", nick=author, changes=listing(changes))
    return _("The rules have changed: {changes}.", changes=listing(changes))


def _change(name: str, before: Rules, after: Rules) -> Text:
    key = KEYS[name]
    if key.kind in ("deck", "rows"):
        return _(key.label)  # the rules that follow give it
    old, new = (_value(name, rules) for rules in (before, after))
    return join(" ", [_(key.label), _("{old} to {new}", old=old, new=new)])


def _value(name: str, rules: Rules) -> object:
    key = KEYS[name]
    value = rules.seats if name == "seats" else key.of(rules)  # which may be left to the rows
    if key.kind == "seconds":
        return duration(value)
    return next((_(choice.label) for choice in key.choices if choice.value == value), value)
