"""Whom a name means, and what it is safe to tell whom."""

from collections.abc import Iterator
from contextlib import contextmanager

from mafia_irc.bot.commands.player_names import find_player, stems
from mafia_irc.bot.commands.request import Request
from mafia_irc.bot.names import MODERATOR_NICK
from mafia_irc.game.moves import Reason
from mafia_irc.people.names import fold_name
from mafia_irc.people.player import Identity, Player
from mafia_irc.store.conduct.lookup import Lookup
from mafia_irc.store.errors import StorageError
from mafia_irc.store.logs import Logs
from mafia_irc.table.log import SEATS, SPECTATORS_IN_DEAD
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import MOST_QUOTED, bare, unformatted
from mafia_irc.words.refusals import INVALID_TARGET, Denied, not_saved


def name_and_rest(request: Request) -> tuple[str, str]:
    """The first word, and what follows it as it was typed."""
    word, rest, *_none = *unformatted(request.text).split(maxsplit=1), "", ""
    if not bare(word):
        raise request.misuse()
    return bare(word), rest.strip()


def someone_met(request: Request, name: str) -> Identity:
    """Someone who is here or has lately been, or one at their table, named as in a vote."""
    found = next(filter(None, (_at_hand(request, stem) for stem in stems(name))), None)
    if not found and (table := request.table_if_any):
        names = table.stage.seat_names
        try:
            seat = find_player(request.words[:1], names, range(len(names)), None)
        except Denied:
            raise _unknown(name) from None
        found = _at_hand(request, names[seat])
    return _another(request, found, name)


def anyone_known(request: Request, name: str) -> Identity:
    """By their whole name, however long they have been gone. Never a computer."""
    stored = Lookup(request.server.database)
    row = None if (near := _at_hand(request, name)) else stored.named(name)
    found = _another(request, near or (row and Identity(*row)), name)
    require_a_person(request, found)
    return found if found.cloaks else found._replace(cloaks=stored.last_cloaks(found.id))


def require_a_person(request: Request, person: Identity) -> None:
    if (
        user := request.server.user_of(person.id) or request.server.find(person.nick)
    ) and user.is_bot:
        raise Denied(Reason.BAD_TARGET, INVALID_TARGET, _("That is a computer player."))


def is_playing(request: Request) -> bool:
    """They are alive in a game, at any pace."""
    return any(seat.is_alive for seat in request.hall.registry.held_by(request.person.id))


def games_known_to(request: Request, person: Player) -> set[int]:
    """The running ones that they are at, or have had a seat in, or have read the dead of."""
    hall, games = request.hall, _games_entered(request, person.id)
    if (table := hall.table_of.get(person)) and table.match:
        games.add(table.match.game)
    return games.intersection(hall.registry.games)


def knows_their_game(request: Request, player: int) -> bool:
    """Whether that player may know secrets of a game in which the asker is alive."""
    registry = request.hall.registry
    own = {seat.game for seat in registry.held_by(request.person.id) if seat.is_alive}
    return bool(own) and not own.isdisjoint(_games_entered(request, player))


def shares_a_game(request: Request, player: int) -> bool:
    """Whether that player may know secrets of a game that the asker plays in or watches."""
    own = games_known_to(request, request.person)
    return bool(own) and not own.isdisjoint(_games_entered(request, player))


def _games_entered(request: Request, player: int) -> set[int]:
    read = Logs(request.server.database).running_games_of(player, SEATS | SPECTATORS_IN_DEAD)
    return {*read, *(seat.game for seat in request.hall.registry.seats_of(player))}


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise not_saved() from None


def _at_hand(request: Request, name: str) -> Identity | None:
    server = request.server
    if user := server.find(name):
        cloaks = {user.cloak, *(server.address_limits.cloak(d.address) for d in user.devices)}
        return Identity(user.id, user.nick, tuple(sorted(cloaks)))
    former = server.former_names.get(fold_name(name))
    if (seat := request.hall.registry.latest_named(name)) and seat.holder:
        is_same = former and former.id == seat.holder
        return former if is_same else Identity(seat.holder, seat.name, seat.addresses[-1:])
    if account := server.accounts.find(name):
        return former if former and former.id == account.id else Identity(account.id, account.nick)
    return former


def _another(request: Request, found: Identity | None, name: str) -> Identity:
    if found is None:
        raise _unknown(name)
    if (found.id and found.id == request.person.id) or found.nick == MODERATOR_NICK:
        text = _("That is for someone else, not for yourself or the moderator.")
        raise Denied(Reason.BAD_TARGET, INVALID_TARGET, text)
    return found


def _unknown(name: str) -> Denied:
    text = _("Nobody called {nick} is known here.", nick=name[:MOST_QUOTED])
    return Denied(Reason.NO_SUCH_PLAYER, text)
