"""What a room keeps for those who are not in it, and what lapses when they go."""

from collections.abc import Sequence
from random import Random

from mafia_irc.people.player import Player
from mafia_irc.table.lobby import computers
from mafia_irc.table.room import Room, RoomRules


def restore_seats(room: Room, rng: Random) -> None:
    """The room has been empty, or the server has restarted."""
    seating = room.seating
    if not (seating.expected and room.keeps_seats):
        return
    while seating.expected:
        seat = seating.expected.pop(next(iter(seating.expected)))
        if absentee := room.absentee(seat):
            seating.seats.append(seat)
            if not seating.find(seat.holder):
                seating.keep_seat_for(absentee)
    if seating.people:
        computers.bring_back(room, room.state.computers, rng)


def store_seats(room: Room) -> None:
    seating, before = room.seating, room.state.kept
    for person in seating.present:
        if seat := seating.seat_of(person):
            seat.addresses = person.addresses
    room.note()
    if room.state.kept != before:
        room.outlet.wait_for_disk(seating.present)


def without_accounts(room: Room) -> list[Player]:
    """The absent for whom a seat can be kept no longer."""
    seats = {absentee: room.seating.seat_of(absentee) for absentee in room.seating.absent}
    return [absentee for absentee, seat in seats.items() if not (seat and room.absentee(seat))]


def has_stand_ins_changes(room: Room) -> bool:
    return bool(room.state.stand_in_rules or room.state.owners_setup)


def undo_stand_ins(room: Room) -> Sequence[str] | None:
    """The owner is back. Returns the owner's computers, if they are to be seated again."""
    if setup := room.state.owners_setup:
        room.outlet.restore_topic(setup[1])
        room.seating.dismiss_computers()
    room.note(stand_in_rules=None, owners_setup=None)
    return setup[0] if setup else None


def let_lapse(lobby: Room, hosts: Sequence[Player]) -> None:
    """A lobby's webhook and rules last only while whoever set them is there, or expected."""
    seating, hook, rules = lobby.seating, lobby.state.webhook, lobby.state.rules
    if hook and not (seating.find(hook.giver) or hook.giver in seating.expected):
        lobby.note(webhook=None)
    if rules.changes:
        seats = [*filter(None, map(seating.seat_of, hosts)), *seating.expected.values()]
        keys = {key for seat in seats for key in seat.authored}
        if not keys >= rules.changes.keys():
            changes = {key: value for key, value in rules.changes.items() if key in keys}
            lobby.note(rules=RoomRules(rules.set, changes))
