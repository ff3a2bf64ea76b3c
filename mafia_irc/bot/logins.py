"""What becomes of a guest's seats and room when they log in to an account."""

from contextlib import suppress

from mafia_irc.ircd.model import User
from mafia_irc.ircd.server import Server
from mafia_irc.table.hall import Hall
from mafia_irc.table.seating import Seat
from mafia_irc.words.refusals import Denied


def seats_in_use(hall: Hall, user: User) -> list[Seat]:
    """A dead player who has gone on to another room is done with theirs."""
    held = hall.registry.held_by(user.id)
    return [seat for seat in held if seat.is_alive or seat.room == user.room]


def is_allowed(hall: Hall, guest: User, account: int) -> bool:
    """A player stays who they are, but one who came by a seat key may give its account."""
    return all(seat.dealt_to == account for seat in seats_in_use(hall, guest))


def hand_over(hall: Hall, server: Server, guest: User, account: int) -> bool:
    """Give the account what the guest has. May it take their place in the room too?"""
    hall.pass_on_rooms(guest.id, account)
    for seat in seats_in_use(hall, guest):
        with suppress(Denied):
            hall.match_of(seat).holders.give(seat, account)
    is_kept_out = any(removal.player == account for removal in hall.removals.at(guest.room))
    seats = hall.registry.seats_of(account)
    if any(seat.is_slow and seat.room == guest.room for seat in seats):
        server.sessions.forget_room(account, instead=guest.room)
        if (here := server.user_of(account)) and here not in hall.table_of:
            here.room = guest.room
        return False
    return not is_kept_out and all(seat.is_slow for seat in seats)
