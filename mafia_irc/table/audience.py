"""Who hears what at a running game: its hidden channels, its talk, and delivery from its log."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property
from typing import TypeVar

from twisted.internet.interfaces import IReactorTime

from mafia_irc.game.folding import Views
from mafia_irc.game.moves import Reason
from mafia_irc.game.state import State
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.limits import LINES_PER_CHANNEL
from mafia_irc.people.player import Player
from mafia_irc.table.log import (
    DEAD_CHANNEL,
    EVERYONE,
    SPECTATORS,
    SPECTATORS_IN_DEAD,
    Entry,
    Log,
    seats_audience,
)
from mafia_irc.table.passages import Passage, PassageLimiter
from mafia_irc.table.room import Room
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied, explain, not_dead, not_saved, why_no_plot
from mafia_irc.words.telling import WATCHING

_A_SPECTATOR = _("You are a spectator.")
_HOW_TO_WATCH = _("Type !watch to talk in #dead, or !rejoin KEY if you were playing.")
_SECOND_TAB = _(
    "You cannot enter #dead, since a living player has the same address as you and could read it."
)

P = TypeVar("P", bound=Player)


class Audience:
    def __init__(self, room: Room, views: Views, log: Log, clock: IReactorTime) -> None:
        self._room, self._outlet, self._seating = room, room.outlet, room.seating
        self._views, self._log = views, log
        self._present: dict[Player, int] = {}  # each with the audience that they are part of
        self._channels: dict[Player, str] = {}  # the hidden one that each is in
        self._passages = PassageLimiter(clock)

    # Who is here

    def admit(self, person: Player) -> None:
        """A spectator who comes back is in #dead again, if they were."""
        if seat := self._seating.seat_of(person):
            self._set_audience(person, 1 << seat.number)
        else:
            self._set_audience(person, self._log.reader(person.id).audience | SPECTATORS)

    def is_spectator(self, person: Player) -> bool:
        return bool(self._present[person] & SPECTATORS)

    def let_watch(self, people: Collection[Player]) -> list[Player]:
        """Put spectators in #dead. Returns those who may not be."""
        barred = [person for person in people if self.shares_an_address(person)]
        allowed = [person for person in people if person not in barred]
        for person in allowed:
            self._set_audience(person, SPECTATORS | SPECTATORS_IN_DEAD)
        self._channels.update(dict.fromkeys(allowed, DEAD_CHANNEL))
        self._outlet.set_members(allowed, DEAD_CHANNEL, inside=True)
        return barred

    def watch(self, person: Player) -> None:
        """Raises `Denied`."""
        if not self._seating.seat_of(person) and self.let_watch([person]):
            raise Denied(Code.NOT_MEMBER, _SECOND_TAB)

    def gather(self) -> None:
        """Before the deal: players leave every other channel, and spectators enter #dead."""
        for person in self._seating.present:
            self.admit(person)
        seated = self._seating.people
        spectators = [person for person in self._seating.present if person not in seated]
        barred = self.let_watch(spectators)
        for person in spectators:
            text = sentences(_A_SPECTATOR, _SECOND_TAB if person in barred else WATCHING)
            self._outlet.whisper(person, News(text))
        for person in seated:
            self._outlet.sequester(person)

    def shares_an_address(self, spectator: Player) -> bool:
        """With a living player, whose second tab they may be."""
        addresses = set(spectator.addresses)
        seats = self._seating.seats if addresses else ()
        return any(seat.is_alive and not addresses.isdisjoint(seat.addresses) for seat in seats)

    def bar_second_tabs(self) -> None:
        """Someone has come from a new address."""
        for person, audience in list(self._present.items()):
            if audience & SPECTATORS_IN_DEAD and self.shares_an_address(person):
                self._stop_watching(person)
                self._set_audience(person, SPECTATORS)
                self.place(person, self._views.truth)
                self._outlet.whisper(person, News(_SECOND_TAB))

    def place(self, person: Player, state: State) -> None:
        """Put them in the hidden channel that is theirs, and out of any other."""
        if seat := self._seating.seat_of(person):
            wanted = state.channel_of(seat.number) if seat.number in state.alive else DEAD_CHANNEL
        else:
            wanted = DEAD_CHANNEL if self._present[person] & SPECTATORS_IN_DEAD else None
        if wanted != self._channels.get(person):
            self._leave_channel(person)
            if wanted:
                self._channels[person] = wanted
                self._outlet.set_members([person], wanted, inside=True)

    def dismiss(self, person: Player, *, on_purpose: bool) -> None:
        """Whoever has only lost their connection stays a reader, and gets what they miss."""
        log, is_spectator = self._log, self.is_spectator(person)
        del self._present[person]
        self._leave_channel(person)
        if is_spectator and self._seating.seat_of(person):  # its cursor has just become theirs
            return
        if person.has_read_all:
            log.mark_seen(person.id)
        if is_spectator and (on_purpose or not person.can_come_back):
            self._stop_watching(person)
            log.admit(person.id, 0)
        log.reader(person.id).follows = not on_purpose
        log.release(person.id)

    def replace(self, guest: Player, person: Player) -> None:
        self._stop_watching(guest)
        self._log.admit(guest.id, 0)
        self._log.release(guest.id)
        self._set_audience(person, self._present.pop(guest))
        if guest in self._channels:
            self._channels[person] = self._channels.pop(guest)

    def note_all_seen(self) -> None:
        for person in self._present:
            if not person.is_away:
                self._log.mark_seen(person.id)
                self._log.save(person.id)

    def stop(self) -> None:
        self._passages.stop()

    def close(self) -> None:
        self._passages.show_all()
        self._outlet.close_channels()

    def _set_audience(self, person: Player, audience: int) -> None:
        self._present[person] = audience
        self._log.admit(person.id, audience)
        self.note_watcher(person)

    def note_watcher(self, person: Player) -> None:
        if self._present.get(person, 0) & SPECTATORS_IN_DEAD:
            self._log.note_insider(person.id, person.addresses, had_seat=False)

    def _stop_watching(self, person: Player) -> None:
        """Before the first death, there was nothing to learn in #dead."""
        was_in = self._log.reader(person.id).audience & SPECTATORS_IN_DEAD
        if was_in and not self._views.truth.deaths:
            self._log.forget_watcher(person.id)

    def _leave_channel(self, person: Player) -> None:
        if channel := self._channels.pop(person, None):
            self._outlet.set_members([person], channel, inside=False)

    # Delivery

    def readers(self, audience: int) -> list[Player]:
        return [person for person, own in self._present.items() if own & audience]

    def deliver(self, entry: Entry) -> None:
        self._outlet.deliver(self._log, entry, self.readers(entry.audience))

    def wait_for_disk(self, entries: Sequence[Entry]) -> None:
        """Only those who are sent them wait, or a stall would show that someone has acted."""
        audience = 0
        for entry in entries:
            audience |= entry.audience
        self._outlet.wait_for_disk(self.readers(audience))

    def tell(self, entry: Entry) -> None:
        """Write and deliver what is no move."""
        entry.day, entry.after = self._views.truth.day, len(self._views.events)
        self._log.write_later(entry)
        self.wait_for_disk([entry])
        self.deliver(entry)

    def announce(self, what: News, audience: int = EVERYONE) -> None:
        self.tell(Entry(audience, self._room.name, what))

    def show_passage(
        self,
        person: Player,
        subject: Hashable,
        is_coming: bool,
        readers: Collection[P],
        show: Callable[[Collection[P]], None],
    ) -> None:
        """A line of their coming or going. The living may be shown it later, or never."""
        living = seats_audience(self._views.truth.alive)
        later = [r for r in readers if self._present.get(r, 0) & living and r is not person]
        show([reader for reader in readers if reader not in later])

        def show_later() -> None:
            show([reader for reader in later if reader in self._present])

        self._offer(person, subject, is_coming, show_later)

    def tell_presence(self, person: Player, seat: int, what: News, *, back: bool) -> None:
        later = seats_audience(self._views.truth.alive) & ~(1 << seat)
        self.announce(what, EVERYONE & ~later)
        self._offer(person, ("presence", seat), back, lambda: self.announce(what, later))

    def _offer(
        self, person: Player, subject: Hashable, is_coming: bool, show: Callable[[], None]
    ) -> None:
        origin = None if person.is_exempt else person.origin
        self._passages.offer(Passage(origin, subject, is_coming, show))

    # Talk

    def why_silent(self, person: Player, channel: str) -> Denied | None:
        """What keeps them from speaking in the room, or in one of the hidden channels."""
        if person not in self._present:
            return Denied(
                Code.NOT_MEMBER, _("A game is running there, and you are not in the room.")
            )
        seat, truth = self._seat_number(person), self._views.truth
        is_among_the_dead = self._channels.get(person) == DEAD_CHANNEL
        if channel in TEAM_CHANNELS:
            denial = why_no_plot(self._views.of(seat), seat, channel)
        elif channel == DEAD_CHANNEL:
            denial = None if is_among_the_dead else not_dead()
            if denial and seat is None:
                denial = Denied(Code.NOT_MEMBER, _A_SPECTATOR, _HOW_TO_WATCH)
        elif seat is None:
            how = _("Talk in #dead.") if is_among_the_dead else _HOW_TO_WATCH
            denial = Denied(Reason.MUTED, _A_SPECTATOR, how)
        elif seat not in truth.alive:
            denial = Denied(Reason.MUTED, _("You are dead."), _("Talk in #dead."))
        else:
            denial = (
                None if truth.may_speak(seat) else explain(Reason.MUTED, self._views.of(seat), seat)
            )
        return denial or self._why_no_more(person.id if seat is None else seat, channel)

    def hear(self, person: Player, channel: str, text: str, *, is_notice: bool = False) -> None:
        """They have been found free to say it."""
        seat = self._seat_number(person)
        author = person.id if seat is None else seat
        self._lines_said[author, channel] += 1
        entry = Entry(self._hearers(channel), channel, News(sentences(text)), False, person.nick)
        entry.cloak, entry.author, entry.is_notice = person.cloak, author, is_notice
        entry.player = person.id
        self.tell(entry)

    def speak_for(self, seat: int, channel: str, text: Text) -> None:
        """As a computer."""
        self.tell(
            Entry(self._hearers(channel), channel, News(text), False, self._views.truth.names[seat])
        )

    def _hearers(self, channel: str) -> int:
        truth = self._views.truth
        if channel == DEAD_CHANNEL:
            dead = set(range(len(truth.names))).difference(truth.alive)
            return seats_audience(dead) | SPECTATORS_IN_DEAD
        if channel in TEAM_CHANNELS:
            return seats_audience(s for s in truth.alive if truth.channel_of(s) == channel)
        return EVERYONE

    def _why_no_more(self, author: int, channel: str) -> Denied | None:
        if self._lines_said[author, channel] >= LINES_PER_CHANNEL:
            text = _(
                "You have said {count} lines there, which is the most in one game.",
                count=LINES_PER_CHANNEL,
            )
            return Denied(Reason.MUTED, text)
        return None if self._log.has_room else not_saved()

    @cached_property
    def _lines_said(self) -> Counter[tuple[int, str]]:
        return Counter(self._log.lines_said())

    def _seat_number(self, person: Player) -> int | None:
        audience = self._present[person]
        return None if audience & SPECTATORS else audience.bit_length() - 1
