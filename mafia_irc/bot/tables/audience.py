"""The people at a running game, its hidden channels, and the one function that delivers to them."""

from collections.abc import Collection, Mapping, Sequence

from mafia_irc.bot.settings import DEAD_CHANNEL, MAFIA_CHANNEL
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.text import narration, prompts, reports
from mafia_irc.bot.text.catalogue import Text, _, sentences
from mafia_irc.bot.text.voice import Asker, News, Voice
from mafia_irc.game import events as e
from mafia_irc.game.rules import Cause, Phase
from mafia_irc.game.state import State
from mafia_irc.game.views import Views
from mafia_irc.ircd.interface import Channel, Person

_WATCHING = _("You can read the room, and talk in #dead.")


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
        for channel in (self.mafia, self.dead):
            self._network.add(self._voice.speaker, channel)

    def gather(
        self, players: Sequence[Person], people: Sequence[Person], keys: Mapping[int, str]
    ) -> None:
        """Before the deal: players leave every other channel, and spectators enter #dead."""
        self.players = dict(enumerate(players))
        self.people = {p: players.index(p) if p in players else None for p in people}
        self.keys = dict(keys)
        self._operators = {self.people.get(person) for person in self.room.operators}
        for person, seat in self.people.items():
            if seat is None:
                self.let_watch(person)
                text = sentences(_("You are a spectator."), _WATCHING)
                self._voice.whisper(person, self.room, News(text))
                continue
            for channel in list(person.channels.values()):
                if channel is not self.room:
                    self._network.remove(person, channel)

    def deliver(self, event: e.Event, seconds: float, asker: Asker | None, ending: bool) -> None:
        """Tell the latest event to those it is for. `ending` says that the game ends with it."""
        if event.is_for(None):
            view = self._views.of(None)
            self.announce(narration.tell_public(event, view, seconds, self._game))
        else:
            for person, seat in self.people.items():
                if event.is_for(seat):
                    assert seat is not None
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
        for person, seat in self.people.items():
            view = self._views.of(seat)
            event = reports.recap(view, seat, away).event
            self._voice.whisper(
                person, self.room, News(_("Moves already made still count."), event)
            )

    def say_as(self, seat: int, channel: Channel, text: Text) -> None:
        readers = [person for person in channel.members if person in self.people]
        Voice(self._network, self.players[seat]).say(readers, channel, News(text))

    def place(self, seat: int) -> None:
        """Put a player in the hidden channel that is theirs, and out of the other."""
        if person := self.players.get(seat):
            truth = self._views.truth
            self._set_member(person, self.mafia, seat in truth.mafia)
            self._set_member(person, self.dead, seat not in truth.alive)

    def take_back(self, person: Person, seat: int) -> None:
        self.players[seat] = person
        self.place(seat)
        if seat in self._operators:
            self._network.appoint(person, self.room, by=self._voice.speaker)

    def let_watch(self, person: Person) -> None:
        self._set_member(person, self.dead, True)

    def dismiss(self, person: Person) -> None:
        self._set_member(person, self.mafia, False)
        self._set_member(person, self.dead, False)

    def close(self) -> None:
        for channel in (self.mafia, self.dead):
            # The moderator came first, and goes last.
            for person in reversed(list(channel.members)):
                self._set_member(person, channel, False)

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
            if not person.is_plain:  # some clients have just turned to this empty window
                text = _(
                    "This channel is hidden. The game itself is in {room}.", room=self.room.name
                )
                self._voice.whisper(person, channel, News(text))
        elif not member and person in channel.members:
            self._network.remove(person, channel, kicker=self._voice.speaker)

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
                    self.tell(seat, prompts.night_prompt(self._views.of(seat), seat, power))
