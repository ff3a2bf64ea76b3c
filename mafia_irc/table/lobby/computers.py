"""Naming computer players, and seating again those that a room had."""

from collections.abc import Collection, Sequence
from random import Random

from mafia_irc.computer.names import free_name
from mafia_irc.table.room import Room


def new_name(room: Room, at_table: Collection[str], language: str, rng: Random) -> str:
    def is_taken(nick: str) -> bool:
        return nick in at_table or room.outlet.is_taken(nick)

    return free_name(rng, at_table, is_taken, language)


def bring_back(room: Room, nicks: Sequence[str], rng: Random) -> None:
    seating = room.seating
    for nick in nicks[: room.rules.seats - len(seating.seats)]:
        if room.outlet.is_taken(nick):
            at_table = [seating.holder_of(seat).nick for seat in seating.seats]
            nick = new_name(room, at_table, seating.people[0].language, rng)
        seating.add_computer(nick)
