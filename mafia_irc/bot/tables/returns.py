"""Giving a seat or a room back to someone whom the server had lost: by key, session or account."""

from contextlib import suppress

from twisted.logger import Logger

from mafia_irc.bot.tables import keys
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.kicks import kept_out
from mafia_irc.bot.tables.registry import Place, identity_of, is_recognised
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.voice import Asker
from mafia_irc.ircd.interface import Closing, Person
from mafia_irc.limits import LINES_PER_EXCESS_GUESS
from mafia_irc.store.database import StorageError
from mafia_irc.store.journal import Identity, Player
from mafia_irc.words import absences
from mafia_irc.words.catalogue import LANGUAGES, _
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied

log = Logger()


def by_key(hall: Hall, asker: Asker, key: str) -> None:
    """Raises `Denied`. A right key works however many wrong ones have come from that address."""
    services, person, key_hash = hall.services, asker.person, keys.key_hash(key)
    if place := services.registry.opened_by(key_hash):
        _check(hall, person, place)
        _recall_language(services, place, person)
        _take_seat(hall, asker, place, key)
    elif outcome := _outcome(services, services.journal.spent_key(key_hash)):
        asker.answer(outcome)
    elif services.network.may_guess(person):
        services.network.guessed_wrong(person)
        text = _("That key fits no seat. It is mistyped, or its game ended over a day ago.")
        raise Denied(Code.BAD_KEY, text)
    else:
        person.charge(LINES_PER_EXCESS_GUESS)
        text = _("That key fits no seat, and too many wrong keys have come from your address.")
        raise Denied(Code.TOO_MANY_GUESSES, text)


def by_identity(hall: Hall, asker: Asker, room: str) -> bool:
    """`room` is where they were, if that is known. False if they are left in none."""
    services, person = hall.services, asker.person
    place, told = _last_seat(services, person)
    if place and (place.alive or not room or hall.table_named(room) is hall.table_at(place)):
        try:
            _check(hall, person, place)
        except Denied:
            told = [absences.seat_in_play(place.game, place.views.of(None), place.seat)]
        else:
            _take_seat(hall, asker, place)
            return True
    if room and (denial := hall.why_not(person, room)):
        told.append(denial.news)
    elif room:
        table = hall.lay_table(room)
        services.network.add(person, table.room)
        asker.place = table.room
        hall.move(asker, table, told)
        if table.seating.seat_of(person):  # the others have had their status
            table.report(asker)
        return True
    for what in told:
        asker.answer(what)
    return person in hall.table_of


def note_holder(hall: Hall, person: Person) -> None:
    """Their account or their language has changed."""
    for place in hall.services.registry.places(person.nick):
        _note(hall, place, person)
    if table := hall.table_of.get(person):
        table.recognise(person)


def _last_seat(services: Services, person: Person) -> tuple[Place | None, list[News]]:
    """Their seat in a running game, or else how their last game ended."""
    try:
        player = services.journal.last_seat(identity_of(person))
        if player and (place := services.registry.place(player.game, player.seat)):
            return place, []
        return None, [*filter(None, [_outcome(services, player)])]
    except StorageError as error:
        log.error("A seat could not be looked up: {error}", error=str(error))
        named = services.registry.places(person.nick)
        return next((p for p in reversed(named) if is_recognised(person, p.holder)), None), []


def _outcome(services: Services, player: Player | None) -> News | None:
    if not player or not (ending := services.journal.recent_ending(player.game)):
        return None
    return absences.seat_at_the_end(
        player.game, *ending, left=player.has_left, kicked=player.was_kicked
    )


def _check(hall: Hall, person: Person, place: Place) -> None:
    registry = hall.services.registry
    if registry.living(person.nick) not in (place, None):
        raise Denied(Code.IN_GAME, _("You are alive in a game. Finish it, or type !leave."))
    if registry.living(place.nick) not in (place, None):
        raise Denied(Code.BAD_KEY, _("That name is in a later game now. Use that game's key."))
    if place.is_forfeit:
        raise Denied(Code.KICKED, absences.REMOVED)
    if seconds := hall.bars.seconds_for_name(place.nick, place.room):
        raise kept_out(seconds)


def _take_seat(hall: Hall, asker: Asker, place: Place, key: str | None = None) -> None:
    network, person, table = hall.services.network, asker.person, hall.table_at(place)
    match = table.match
    assert match
    if key:
        match.audience.learn_key(place.seat, key)
    _note(hall, place, person)
    if match.audience.players.get(place.seat) is person:
        match.report(asker)
        return
    holder = network.find(place.nick)
    for leaver in filter(None, (person, holder)):
        # Or the first one's going could start a game with the other in it.
        if own := hall.table_of.get(leaver):
            own.seating.unready([leaver])
    if holder and holder is not person:
        hall.remove(holder, nick_passes_on=hall.table_of.get(holder) is table)
        goodbye = _("You have rejoined from another connection.")
        network.disconnect(holder, goodbye.render(holder.language), Closing.REPLACED)
    if hall.table_of.get(person) is table:
        hall.unseat(person)  # to part the channel would close their window
    else:
        hall.remove(person)
    network.rename(person, place.nick)
    if place.alive:
        for channel in list(person.channels.values()):
            if channel is not table.room:
                network.remove(person, channel)
    hall.move(asker, table, [absences.seat_in_play(place.game, place.views.of(None), place.seat)])


def _note(hall: Hall, place: Place, person: Person) -> None:
    """Whoever has the seat can come back to it. The first account to hold it keeps its result."""
    services = hall.services
    hall.table_at(place).follow_seat(place.holder.session, person)
    place.holder = Identity(person.session, place.holder.account or person.account)
    place.origin = person.origin
    with suppress(StorageError):  # they still have the seat key
        services.journal.note_identity(place.game, place.seat, place.holder)
        services.journal.note_languages(place.game, {place.seat: person.language})


def _recall_language(services: Services, place: Place, person: Person) -> None:
    """Unless they have already chosen one other than the newcomers' default."""
    if person.language == services.voice.speaker.language:
        with suppress(StorageError):
            language = services.journal.language(place.game, place.seat)
            if language is not None and language in LANGUAGES:
                person.language = language
