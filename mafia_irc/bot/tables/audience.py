"""The people at a running game, its hidden channels, and the one function that delivers to them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial

from mafia_irc.bot.settings import DEAD_CHANNEL
from mafia_irc.bot.tables.attendance import Doorway, Passage, RecentLines
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.voice import Asker, Voice
from mafia_irc.faults import contained
from mafia_irc.game import events as e
from mafia_irc.game.state import State
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Channel, Person
from mafia_irc.words import absences, reports, telling
from mafia_irc.words.catalogue import Text, _, join, sentences
from mafia_irc.words.news import News

Show = Callable[[Collection[Person]], None]


class Audience:
    def __init__(self, services: Services, room: Channel, views: Views, game: int) -> None:
        self._network, self._voice = services.network, services.voice
        self._views = views
        self._game = game
        self.room = room
        self.teams: dict[str | None, Channel] = {
            name: self._network.hidden_channel(name) for name in TEAM_CHANNELS
        }
        self.dead = self._network.hidden_channel(DEAD_CHANNEL)
        self.people: dict[Person, int | None] = {}  # who is in the room, and their seat
        self.players: dict[int, Person] = {}  # those present, computers too
        self.keys: dict[int, str] = {}  # after a restart, known again once typed
        self._operators: set[int | None] = set()  # of the room, by seat
        self.doorway = Doorway(services.clock)
        self._recent = RecentLines()
        for channel in (*self.teams.values(), self.dead):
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
        text = sentences(_("You are a spectator."), telling.WATCHING)
        self._voice.whisper_to_each(spectators, self.room, News(text))
        for person in self.seated:
            for channel in list(person.channels.values()):
                if channel is not self.room:
                    self._network.remove(person, channel)

    def deliver(
        self, event: e.Event, before: State, seconds: float, asker: Asker | None, ending: bool
    ) -> None:
        """Tell the latest event to those it is for. `ending` says that the game ends with it."""
        readers = [seat for seat, person in self.players.items() if person in self.people]
        facts = {"seconds": seconds, "game": self._game, "ending": ending, "keys": self.keys}
        for line in telling.tell(event, self._views, before, readers=readers, **facts):  # type: ignore[arg-type]
            with contained("a line"):
                self._say(line, None if event.is_for(None) else asker)
        if isinstance(event, e.Dealt | e.Died) and not ending:
            self.place(event.seat)
        if isinstance(event, e.Died) and event.seat not in self.players:
            person = self._network.find(before.names[event.seat])  # perhaps still connected
            if person:
                self._voice.whisper(person, None, News(_("You are dead.")))

    def _say(self, line: telling.Line, asker: Asker | None) -> None:
        if line.seat is None:
            self._recent.add(line.news.text)
            self.announce(line.news)
            return
        person = self.players[line.seat]
        if line.where == telling.DIRECT:
            self._voice.whisper(person, None, line.news)
            if not person.is_plain:
                pointer = _("Your role is in a private message from me. !role shows it again.")
                self._voice.whisper(person, self.room, News(pointer))
        elif line.where in self.teams:
            self._voice.say([person], self.teams[line.where], line.news)
        elif asker and asker.person is person:
            asker.answer(line.news)
        else:
            self.tell(line.seat, line.news)

    def announce(self, what: News) -> None:
        self._voice.say(self.people, self.room, what)

    def tell(self, seat: int, what: News) -> None:
        if (person := self.players.get(seat)) in self.people:
            assert person is not None
            self._voice.whisper(person, self.room, what)

    def remind(self, seconds: float) -> None:
        readers = [seat for seat, person in self.players.items() if person in self.people]
        for line in telling.reminders(self._views, readers, seconds):
            self._say(line, None)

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
            for name, channel in self.teams.items():
                self._set_member(person, channel, name == truth.channel_of(seat))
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
        for channel in (*self.teams.values(), self.dead):
            self._set_member(person, channel, False)

    def close(self) -> None:
        self.doorway.open_wide()
        for channel in (*self.teams.values(), self.dead):
            self._network.empty(channel, kicker=self._voice.speaker)

    def _show(self, show: Show, readers: Iterable[Person]) -> None:
        show([reader for reader in readers if reader in self.people])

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
