"""The people at a running game, its hidden channels, and the one function that delivers to them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial

from mafia_irc.bot.settings import DEAD_CHANNEL, MAFIA_CHANNEL
from mafia_irc.bot.tables.attendance import Doorway, Passage, RecentLines
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.voice import Asker, Voice
from mafia_irc.faults import contained
from mafia_irc.game import events as e
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Phase
from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.words import absences, narration, prompts, reports
from mafia_irc.words.catalogue import Text, _, join, sentences
from mafia_irc.words.news import News

_WATCHING = _("You can read the room, and talk in #dead.")

Show = Callable[[Collection[Person]], None]


class Audience:
    def __init__(self, services: Services, room: Channel, views: Views, game: int) -> None:
        self._network, self._voice = services.network, services.voice
        self._views = views
        self._game = game
        self.room = room
        self.mafia = self._network.hidden_channel(MAFIA_CHANNEL)
        self.dead = self._network.hidden_channel(DEAD_CHANNEL)
        self.people: dict[Person, int | None] = {}  # who is in the room, and their seat
        self.players: dict[int, Person] = {}  # those present, computers too
        self.keys: dict[int, str] = {}  # after a restart, known again once typed
        self._operators: set[int | None] = set()  # of the room, by seat
        self.doorway = Doorway(services.clock)
        self._recent = RecentLines()
        for channel in (self.mafia, self.dead):
            self._network.add(self._voice.speaker, channel)

    @property
    def seated(self) -> list[Person]:
        """The people here who were dealt in, in seat order."""
        return [person for _seat, person in sorted(self.players.items()) if person in self.people]

    def is_attending(self, seat: int) -> bool:
        person = self.players.get(seat)
        return person is not None and person in self.people and not person.is_away

    def gather(
        self, players: Sequence[Person], people: Sequence[Person], keys: Mapping[int, str]
    ) -> None:
        """Before the deal: players leave every other channel, and spectators enter #dead."""
        self.players = dict(enumerate(players))
        self.people = {p: players.index(p) if p in players else None for p in people}
        self.keys = dict(keys)
        self._operators = {self.people.get(person) for person in self.room.operators}
        spectators = [person for person, seat in self.people.items() if seat is None]
        self._network.add_all(spectators, self.dead)
        self._point_to_the_room(spectators, self.dead)
        text = sentences(_("You are a spectator."), _WATCHING)
        self._voice.whisper_to_each(spectators, self.room, News(text))
        for person in self.seated:
            for channel in list(person.channels.values()):
                if channel is not self.room:
                    self._network.remove(person, channel)

    def deliver(self, event: e.Event, seconds: float, asker: Asker | None, ending: bool) -> None:
        """Tell the latest event to those it is for. `ending` says that the game ends with it."""
        if event.is_for(None):
            with contained("an announcement"):
                what = narration.tell_public(event, self._views.of(None), seconds, self._game)
                self._recent.add(what.text)
                self.announce(what)
        else:
            for seat, person in sorted(self.players.items()):
                if event.is_for(seat) and person in self.people:
                    with contained("a private line"):
                        self._confide(event, person, seat, asker)
        match event:
            case e.Dealt(seat):
                self.place(seat)
            case e.PhaseBegan() | e.PhaseRestarted() if self._views.truth.phase is Phase.NIGHT:
                self._prompt(self.players)
            case e.Died(seat):
                self._bury(seat, ending)

    def after_departure(self, death: e.Died, before: State) -> None:
        """Ask again for the votes and choices that named someone who has left."""
        if death.cause is Cause.LEFT:
            again = _("{nick} has left, so choose again.", nick=before.names[death.seat])
            named = (*before.votes.items(), *before.choices.items(), *before.second_choices.items())
            for seat in sorted({by for by, on in named if on == death.seat}):
                if prompts.has_something_to_do(self._views.of(seat), seat):
                    self.tell(seat, News(again))
            self._prompt(self.players, since=before)

    def announce(self, what: News) -> None:
        self._voice.say(self.people, self.room, what)

    def tell(self, seat: int, what: News) -> None:
        if (person := self.players.get(seat)) in self.people:
            assert person is not None
            self._voice.whisper(person, self.room, what)

    def remind(self, seconds: float) -> None:
        for seat in sorted(self.players):
            if prompts.has_something_to_do(self._views.truth, seat):
                self.tell(seat, prompts.reminder(self._views.of(seat), seat, seconds))

    def recap(self, away: Collection[int]) -> None:
        recap_for = cache(lambda seat: reports.recap(self._views.of(seat), seat, away).event)
        for person, seat in self.people.items():
            event = recap_for(seat)
            self._voice.whisper(
                person, self.room, News(_("Moves already made still count."), event)
            )

    def say_as(self, seat: int, channel: Channel, text: Text) -> None:
        readers = [person for person in channel.members if person in self.people]
        nick, speaker = self._views.truth.names[seat], self.players.get(seat)
        if speaker is None or speaker in self.people:
            speaker = self._network.stand_in(nick)
        Voice(self._network, speaker).say(readers, channel, News(text))
        if channel is self.room:
            self.note_said(nick, text)

    def note_said(self, nick: str, words: Text | str) -> None:
        """In the room."""
        self._recent.add(join(" ", [f"<{nick}>", words]))

    def mark_seen(self, person: Person) -> None:
        """They have read the room up to here."""
        if (seat := self.people[person]) is not None:
            self._recent.mark_seen(seat)

    def show_passage(
        self,
        person: Person,
        subject: Hashable,
        is_coming: bool,
        readers: Collection[Person],
        show: Show,
    ) -> None:
        """A line of their coming or going. The living may be shown it later, or never."""
        alive = (self.players.get(seat) for seat in self._views.truth.alive)
        living = [
            player for player in alive if player and player is not person and player in readers
        ]
        show([reader for reader in readers if reader not in living])
        origin = None if person.is_exempt else person.origin
        self.doorway.offer(Passage(origin, subject, is_coming, partial(self._show, show, living)))

    def tell_presence(self, person: Person, what: News, *, back: bool) -> None:
        say = partial(self._voice.say, channel=self.room, what=what)
        self.show_passage(person, ("presence", person.nick), back, self.people, say)

    def place(self, seat: int) -> None:
        """Put a player in the hidden channel that is theirs, and out of the other."""
        if person := self.players.get(seat):
            truth = self._views.truth
            self._set_member(person, self.mafia, seat in truth.mafia)
            self._set_member(person, self.dead, seat not in truth.alive)

    def admit(self, asker: Asker, seat: int | None) -> None:
        """Someone is in the room who was not: a player coming back, or a spectator."""
        person = asker.person
        self.people[person] = seat
        if seat is None:
            return
        self.players[seat] = person
        self.place(seat)
        if seat in self._operators:
            self._network.appoint(person, self.room, by=self._voice.speaker)
        if rows := self._recent.missed_by(seat, person.language):
            asker.answer(absences.missed(rows))
        self._recent.mark_seen(seat)

    def learn_key(self, seat: int, key: str) -> None:
        self.keys[seat] = key

    def bring_back_computer(self, seat: int) -> None:
        self.players[seat] = self._network.add_bot(self._views.truth.names[seat])
        self._network.add(self.players[seat], self.room)
        self.place(seat)

    def let_watch(self, person: Person) -> None:
        self._set_member(person, self.dead, True)

    def dismiss(self, person: Person, has_seen_all: bool) -> None:
        if has_seen_all:
            self.mark_seen(person)
        if (seat := self.people.pop(person)) is not None:
            del self.players[seat]
        self._set_member(person, self.mafia, False)
        self._set_member(person, self.dead, False)

    def close(self) -> None:
        self.doorway.open_wide()
        for channel in (self.mafia, self.dead):
            self._network.empty(channel, kicker=self._voice.speaker)

    def _show(self, show: Show, readers: Iterable[Person]) -> None:
        show([reader for reader in readers if reader in self.people])

    def _bury(self, seat: int, ending: bool) -> None:
        text = _("You are dead.")
        if seat not in self.players:  # but perhaps still connected
            if person := self._network.find(self._views.truth.names[seat]):
                self._voice.whisper(person, None, News(text))
        elif ending:
            self.tell(seat, News(text))
        else:
            self.place(seat)
            self.tell(seat, News(sentences(text, _WATCHING)))

    def _set_member(self, person: Person, channel: Channel, member: bool) -> None:
        if member and person not in channel.members:
            self._network.add(person, channel)
            self._point_to_the_room([person], channel)
        elif not member and person in channel.members:
            self._network.remove(person, channel, kicker=self._voice.speaker)

    def _point_to_the_room(self, entrants: Iterable[Person], channel: Channel) -> None:
        """Some clients have just turned to this empty window."""
        text = _("This channel is hidden. The game itself is in {room}.", room=self.room.name)
        self._voice.whisper_to_each((p for p in entrants if not p.is_plain), channel, News(text))

    def _confide(self, event: e.Event, person: Person, seat: int, asker: Asker | None) -> None:
        what = narration.tell_private(event, self._views.of(seat), seat, self.keys.get(seat))
        if isinstance(event, e.Dealt):
            self._voice.whisper(person, None, what)
            if not person.is_plain:
                pointer = _("Your role is in a private message from me. !role shows it again.")
                self._voice.whisper(person, self.room, News(pointer))
        elif asker and asker.person is person:
            asker.answer(what)
        elif isinstance(event, e.Acted) and event.actor != seat:
            self._voice.say([person], self.mafia, what)
        else:
            self._voice.whisper(person, self.room, what)

    def _prompt(self, seats: Collection[int], since: State | None = None) -> None:
        """For each choice that is open, and was not already in the state `since`."""
        for seat in sorted(seats):
            for power in prompts.unused_powers(self._views.truth, seat):
                if not since or power not in prompts.unused_powers(since, seat):
                    with contained("a prompt"):
                        self.tell(seat, prompts.night_prompt(self._views.of(seat), seat, power))
