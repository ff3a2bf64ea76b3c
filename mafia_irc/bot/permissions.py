"""Who may say what to whom, go where, and be called what."""

from mafia_irc.bot.names import MODERATOR_IN_KOREAN, MODERATOR_NICK
from mafia_irc.computer.names import MARK, passes_for_a_computer
from mafia_irc.game.moves import Reason
from mafia_irc.ircd.hooks import Ruling
from mafia_irc.people.names import fold_channel
from mafia_irc.people.player import Player
from mafia_irc.people.safeguards import passes_for
from mafia_irc.table.hall import Hall
from mafia_irc.table.log import DEAD_CHANNEL, HIDDEN_CHANNELS
from mafia_irc.table.registry import Registry
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.refusals import Code, Denied, muted, not_dead, not_in_team, raise_any


def judge(hall: Hall, person: Player, target: str) -> Ruling:
    """Raises `Denied` rather than return DENY."""
    if person.is_muted:
        raise muted()
    name, own = fold_channel(target), hall.table_of.get(person)
    if name in HIDDEN_CHANNELS:
        if not (own and own.match):
            raise not_dead() if name == DEAD_CHANNEL else not_in_team(name)
        raise_any(own.match.audience.why_silent(person, name))
    elif (table := hall.tables.get(name)) and table.match:
        raise_any(table.match.audience.why_silent(person, table.room.name))
    else:
        if not table or table is not own:
            _elsewhere(hall.registry, person, target)
        return Ruling.DEFER
    return Ruling.ALLOW


def keep_apart(hall: Hall, person: Player, nick: str, found: Player | None) -> None:
    """Refuses a private message within a slow game, and alike whether its reader is online."""
    readers = [found.id] if found else []
    readers += (seat.holder for seat in hall.registry.named(nick) if seat.holder)
    if any(hall.keeps_apart(person.id, reader) for reader in readers):
        text = _("You and {nick} are at one game, so you cannot talk in private.", nick=nick)
        raise Denied(Reason.MUTED, text)


def judge_entry(hall: Hall, person: Player, channel: str) -> Ruling:
    """Raises `Denied` rather than return DENY."""
    name, table = fold_channel(channel), hall.table_named(channel)
    if name in HIDDEN_CHANNELS:
        raise Denied(Code.NOT_MEMBER, _("Nobody can join {channel} by asking.", channel=name))
    if (living := hall.registry.living(person.id)) and living.room != name:
        room = hall.tables[living.room].room.name
        raise Denied(
            Code.IN_GAME, _("You are alive in the game in {room}. Type !leave first.", room=room)
        )
    seat = table.seating.seat_of(person) if table else None
    raise_any(hall.removals.keep_from_seat(seat.name, name) if seat else hall.why_not(person, name))
    return Ruling.ALLOW if seat else Ruling.DEFER


def objection_to_name(registry: Registry, person: Player, nick: str) -> Text | None:
    if passes_for_a_computer(nick):
        return _("Only computer players have {mark} in their names.", mark=MARK)
    if passes_for(nick, MODERATOR_NICK) or passes_for(nick, MODERATOR_IN_KOREAN):
        return _("That name could be taken for {name}.", name=MODERATOR_NICK)
    if registry.is_kept_from(person, nick):
        return _(
            "That name is kept for a player in a running game. If it is yours, type "
            "!rejoin KEY, under another name if need be."
        )
    return None


def _elsewhere(registry: Registry, person: Player, target: str) -> None:
    if registry.living(person.id):
        raise Denied(Reason.MUTED, _("While you are alive in a game, talk in its room."))
    if not target.startswith("#") and (seat := registry.living_named(target)):
        text = _("{nick} is alive in a game, and cannot be sent messages.", nick=seat.name)
        raise Denied(Reason.MUTED, text)
