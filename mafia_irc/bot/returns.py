"""The one way back to a seat or a room, for someone who has given a key or a password."""

from contextlib import suppress

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.channels import channels_of
from mafia_irc.ircd.model import Closing, User
from mafia_irc.limits import LINES_PER_EXCESS_GUESS, SPENT_KEY_LASTS
from mafia_irc.people.seat_keys import key_hash
from mafia_irc.store.errors import StorageError
from mafia_irc.store.journal import SeatRow
from mafia_irc.table.hall import Hall
from mafia_irc.table.seating import Seat
from mafia_irc.words import absences, cards, narration, slow
from mafia_irc.words.catalogue import LANGUAGES, _
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied, raise_any

_HAS_A_SEAT = _("You have a seat in a game. Finish it, or type !leave.")


def come_back(
    hall: Hall, asker: Asker, *, was_away: bool, is_new: bool, gave_password: bool
) -> bool:
    """For a player with a new device. False if they are left in no room."""
    user = asker.person
    if is_new and asker.only and (last := hall.last_reading(user)):
        asker.delivery.rewind(asker.only, last.log)
    for dealt in list(hall.registry.seats_of(user.id)) if gave_password else ():
        holder = asker.voice.server.user_of(dealt.holder)
        if not (holder and holder.devices):
            _reclaim(hall, asker, dealt)
    table, seat = hall.table_of.get(user), _seat_to_return_to(hall, user, gave_password)
    if seat and table is not hall.tables[seat.room]:
        _take_seat(hall, asker, seat)
        return True
    told = _what_became_of_their_seat(hall, user) if is_new else []
    with suppress(StorageError):
        if is_new and (games := hall.slow_games(user.id)):
            told.append(slow.waiting_games(games))
    if table:
        hall.greet(asker, told, was_away=was_away)
        return True
    if user.room and (denial := hall.why_not(user, user.room)):
        told.append(denial.news)
    elif user.room and _enter_last_room(hall, asker, told):
        return True
    asker.catch_up([])
    for what in told:
        asker.answer(what)
    return False


def by_seat_key(hall: Hall, asker: Asker, key: str) -> None:
    """Raises `Denied`. A right key works however many wrong ones have come from that address."""
    user, limits = asker.person, asker.voice.server.address_limits
    if seat := hall.registry.opened_by(key_hash(key)):
        _check_free(hall, user, seat)
        _give(hall, asker, seat)
        seat.key = key
        if hall.table_of.get(user) is hall.tables[seat.room] and not asker.is_new_seat:
            hall.match_of(seat).report(asker)
        else:
            _take_seat(hall, asker, seat)
    elif outcome := _outcome(hall, hall.journal.opened_by(key_hash(key))):
        asker.answer(outcome)
    elif user.device and limits.may_guess(user.device.address):
        limits.guessed_wrong(user.device.address)
        text = _("That key fits no seat. It is mistyped or void, or its game ended over a day ago.")
        raise Denied(Code.BAD_KEY, text)
    else:
        user.charge(LINES_PER_EXCESS_GUESS)
        text = _("That key fits no seat, and too many wrong keys have come from your address.")
        raise Denied(Code.TOO_MANY_GUESSES, text)


def renew_keys(hall: Hall, asker: Asker) -> None:
    """They have changed their password: whoever took a seat of theirs by its key loses it."""
    user = asker.person
    for seat in list(hall.registry.seats_of(user.id)):
        hall.registry.void_keys(seat)
        if _reclaim(hall, asker, seat) and not seat.is_slow:
            _take_seat(hall, asker, seat)
        if seat.holder == user.id:
            match = hall.match_of(seat)
            where = _("In {room}:", room=match.room.name) if seat.is_slow else None
            card = narration.role_news(match.views.of(seat.number), seat.number, where)
            card = cards.with_key(card, match.holders.key_of(seat))
            user.wait_for_disk()
            asker.voice.whisper(user, None, card)


def _reclaim(hall: Hall, asker: Asker, seat: Seat) -> bool:
    """For whoever was dealt in."""
    if seat.holder != asker.person.id:
        with suppress(Denied):
            _give(hall, asker, seat)
            return True
    return False


def _give(hall: Hall, asker: Asker, seat: Seat) -> None:
    """Make them its holder, in place of any other. Raises `Denied`."""
    server, user, match = asker.voice.server, asker.person, hall.match_of(seat)
    _check(hall, user, seat)
    if seat.holder == user.id:
        return
    former, earlier = seat.holder, server.user_of(seat.holder)
    known = earlier or server.sessions.recall(former)
    match.holders.give(seat, user.id)
    asker.is_new_seat = True
    if known and known.language in LANGUAGES and user.language == server.settings.language:
        user.language = known.language
    server.ignores.pass_on(former, user.id)
    with suppress(StorageError):
        user.ignored = server.ignores.of(user.id)
    server.sessions.remember(user)
    server.sessions.note(user)
    user.wait_for_disk()
    channels = channels_of(match.room)
    if marks := channels.marks.pop(former, "") or (earlier and channels.room.members.get(earlier)):
        channels.marks[user.id] = marks
    if earlier is None:
        server.sessions.forget_room(former)
    elif earlier in match.seating.present or server.find(seat.name) is earlier:
        for leaver in (user, earlier):  # or the one's going could start a game with the other in it
            if table := hall.table_of.get(leaver):
                table.seating.unready([leaver])
        earlier.wait_for_disk()
        hall.remove(earlier)
        goodbye = _("Your seat was rejoined from another connection.")
        server.disconnect(earlier, goodbye.render(earlier.language), Closing.REPLACED)


def _check_free(hall: Hall, user: User, seat: Seat) -> None:
    """To go to a slow seat. They can be given one back without going there."""
    if seat.is_slow and hall.registry.living(user.id):
        raise Denied(Code.IN_GAME, _HAS_A_SEAT)
    is_one_more = seat.is_slow and user.has_account and user.id != seat.dealt_to
    if is_one_more:
        raise_any(hall.registry.why_no_slow_seat(user, seat.room))


def _check(hall: Hall, user: User, seat: Seat) -> None:
    registry = hall.registry
    others = (own for own in registry.held_by(user.id) if own is not seat)
    if any((own.is_binding and not seat.is_slow) or own.game == seat.game for own in others):
        raise Denied(Code.IN_GAME, _HAS_A_SEAT)
    if not seat.is_slow and registry.living_named(seat.name) not in (seat, None):
        raise Denied(Code.BAD_KEY, _("That name is in a later game now. Use that game's key."))
    if seat.is_forfeit:
        raise Denied(Code.KICKED, _fate(hall, seat, "for good").text)
    raise_any(hall.removals.keep_from_seat(seat.name, seat.room))


def _seat_to_return_to(hall: Hall, user: User, gave_password: bool) -> Seat | None:
    """The dead, and the players of a slow game, may have gone on to another room."""
    for seat in sorted(hall.registry.held_by(user.id), key=lambda s: (not s.is_binding, -s.game)):
        has_no_other = gave_password and not user.room and not seat.is_slow
        if seat.is_binding or user.room == seat.room or has_no_other:
            with suppress(Denied):
                _check(hall, user, seat)
                return seat
    return None


def _take_seat(hall: Hall, asker: Asker, seat: Seat) -> None:
    server, user, table = asker.voice.server, asker.person, hall.tables[seat.room]
    if hall.table_of.get(user) is table:
        hall.unseat(user)  # to part the channel would close their window
    else:
        hall.remove(user)
    if server.find(seat.name) in (None, user):
        server.rename(user, seat.name)
    if seat.is_binding:
        table.room.outlet.sequester(user)
    _widen(asker)
    hall.move(asker, table, [_fate(hall, seat)])


def _enter_last_room(hall: Hall, asker: Asker, told: list[News]) -> bool:
    try:
        table = hall.lay_table(asker.person.room)
    except StorageError:
        return False
    if not channels_of(table.room).lets_back(asker.person):
        table.stage.update()
        return False
    _widen(asker)
    hall.move(asker, table, told)
    if table.lobby and table.seating.seat_of(asker.person):  # the others have had their status
        table.lobby.call_the_roll(asker)
    return True


def _widen(asker: Asker) -> None:
    """All of their devices are changing rooms."""
    if len(asker.person.devices) > 1:
        asker.only = None


def _fate(hall: Hall, seat: Seat, has_lost: absences.Loss = "") -> News:
    public = hall.match_of(seat).views.of(None)
    return absences.seat_in_play(seat.game, public, seat.number, has_lost)


def _what_became_of_their_seat(hall: Hall, user: User) -> list[News]:
    with suppress(StorageError):
        if lost := hall.lost_seat(user):
            return [_fate(hall, lost, "for good" if lost.is_closed_to(user.id) else "for now")]
        if held := hall.registry.held_by(user.id):
            return [_fate(hall, seat) for seat in held[-1:] if not seat.is_slow]
        return [*filter(None, [_outcome(hall, hall.journal.last_seat(user.id), user)])]
    return []


def _outcome(hall: Hall, row: SeatRow | None, user: User | None = None) -> News | None:
    if not row or not (ending := hall.journal.ending(row.game, within=SPENT_KEY_LASTS)):
        return None
    has_moved = user is not None and row.holder != user.id
    if row.substitute and user and user.id == row.player:
        has_moved = False
    elif row.substitute:  # the flags are not theirs
        row = row._replace(has_left=False, was_kicked=False)
    fate = (
        "kicked"
        if row.was_kicked
        else "moved"
        if has_moved
        else "left"
        if row.has_left
        else "ended"
    )
    return absences.seat_at_the_end(row.game, *ending, fate)
