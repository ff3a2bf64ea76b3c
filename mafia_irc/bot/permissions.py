"""Who may say what to whom, go where, and be called what."""

from mafia_irc.bot.settings import (
    DEAD_CHANNEL,
    MODERATOR_IN_KOREAN,
    MODERATOR_NICK,
)
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.kicks import kept_out
from mafia_irc.bot.tables.match import Match
from mafia_irc.bot.tables.registry import Registry
from mafia_irc.computer.names import MARK, passes_for_a_computer
from mafia_irc.game.moves import Reason
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.ircd.accounts.safeguards import passes_for
from mafia_irc.ircd.interface import Person, Ruling
from mafia_irc.people.names import fold_channel
from mafia_irc.words.catalogue import Text, _
from mafia_irc.words.refusals import Code, Denied, explain, not_in_team, why_no_plot


def judge(hall: Hall, person: Person, target: str) -> Ruling:
    """Raises `Denied` rather than return DENY."""
    name = fold_channel(target)
    own = hall.table_of.get(person)
    table = hall.tables.get(name)
    if table and table.match:
        _in_the_room(table.match, person)
        return Ruling.ALLOW
    if table and table is own:
        return Ruling.DEFER
    if name in TEAM_CHANNELS:
        _in_team(own.match if own else None, person, name)
        return Ruling.ALLOW
    if name == DEAD_CHANNEL:
        _among_the_dead(own.match if own else None, person)
        return Ruling.ALLOW
    _elsewhere(hall, person, target)
    return Ruling.DEFER


def judge_entry(hall: Hall, person: Person, channel: str) -> Ruling:
    """Raises `Denied` rather than return DENY."""
    name, table = fold_channel(channel), hall.table_named(channel)
    place = hall.services.registry.living(person.nick)
    if name in (*TEAM_CHANNELS, DEAD_CHANNEL):
        raise Denied(Code.NOT_MEMBER, _("Nobody can join {channel} by asking.", channel=name))
    if place and hall.table_at(place) is not table:
        text = _("You are alive in the game in {room}. Type !leave first.", room=place.room)
        raise Denied(Code.IN_GAME, text)
    if table and table.match and table.match.seat_of(person) is not None:
        # A player is kept from their own game only by their own removal.
        if seconds := hall.bars.seconds_for_name(person.nick, name):
            raise kept_out(seconds)
        return Ruling.ALLOW
    if denial := hall.why_not(person, name):
        raise denial
    return Ruling.DEFER


def objection_to_name(registry: Registry, person: Person, nick: str) -> Text | None:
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


def _in_team(match: Match | None, person: Person, channel: str) -> None:
    if not match or person not in match.audience.teams[channel].members:
        raise not_in_team(channel)
    if denial := why_no_plot(match.state, match.audience.people[person], channel):
        raise denial


def _in_the_room(match: Match, person: Person) -> None:
    if person not in match.audience.people:
        raise Denied(Code.NOT_MEMBER, _("A game is running there, and you are not in the room."))
    seat = match.audience.people[person]
    if seat is None:
        how = (
            _("Talk in #dead.")
            if person in match.audience.dead.members
            else _("Type !watch to talk in #dead, or !rejoin KEY if you were playing.")
        )
        raise Denied(Reason.MUTED, _("You are a spectator."), how)
    if seat not in match.state.alive:
        raise Denied(Reason.MUTED, _("You are dead."), _("Talk in #dead."))
    if not match.state.may_speak(seat):
        raise explain(Reason.MUTED, match.views.of(seat), seat)


def _among_the_dead(match: Match | None, person: Person) -> None:
    if match and person in match.audience.dead.members:
        return
    if match and match.audience.people[person] is None:
        how = _("Type !watch to talk in #dead, or !rejoin KEY if you were playing.")
        raise Denied(Code.NOT_MEMBER, _("You are a spectator."), how)
    raise Denied(Code.NOT_MEMBER, _("#dead is for the dead and the spectators of a running game."))


def _elsewhere(hall: Hall, person: Person, target: str) -> None:
    registry = hall.services.registry
    if registry.living(person.nick):
        raise Denied(Reason.MUTED, _("While you are alive in a game, talk in its room."))
    if not target.startswith("#") and (place := registry.living(target)):
        text = _("{nick} is alive in a game, and cannot be sent messages.", nick=place.nick)
        raise Denied(Reason.MUTED, text)
