"""The moderator, as the IRC server sees it."""

from random import Random, SystemRandom

from twisted.internet.interfaces import IReactorTime

from mafia_irc.bot import permissions
from mafia_irc.bot.commands import recognition
from mafia_irc.bot.commands.dispatch import BY_NAME, Dispatcher
from mafia_irc.bot.commands.legal import Legal, refuse_if_late
from mafia_irc.bot.settings import DEAD_CHANNEL, MAFIA_CHANNEL, MODERATOR_NICK, RoomSettings
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.registry import Registry
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.text.catalogue import LANGUAGES, Text, _, sentences
from mafia_irc.bot.text.refusals import Code, Denied, away_from
from mafia_irc.bot.text.voice import Asker, News, Voice
from mafia_irc.ircd.interface import Channel, Network, Person, Ruling
from mafia_irc.ircd.names import fold_channel, fold_name
from mafia_irc.ircd.typed import Form, Kind, Order, Typed
from mafia_irc.store.journal import Journal

_HIDDEN = (MAFIA_CHANNEL, DEAD_CHANNEL)
_STATUS = Order(Form.EXACT, "status", "", "")


class Moderator:
    def __init__(
        self,
        network: Network,
        clock: IReactorTime,
        journal: Journal,
        settings: RoomSettings,
        rng: Random | None = None,
    ) -> None:
        self._voice = Voice(
            network, network.add_bot(MODERATOR_NICK), lambda *told: self._legal.told(*told)
        )
        self._registry = Registry()
        self._services = Services(
            network, self._voice, clock, journal, rng or SystemRandom(), settings, self._registry
        )
        self._hall = Hall(self._services)
        self._dispatcher = Dispatcher(self._hall)
        self._legal: Legal = Legal(self._hall, BY_NAME)

    # For the service

    def restore(self) -> None:
        """Bring back every game that was running when the server stopped."""
        self._hall.restore()

    def reconfigure(self, settings: RoomSettings) -> None:
        """Running games keep their rules. `lobby` and `hosted` must be as they were."""
        self._services.settings = settings
        for table in list(self._hall.tables.values()):
            table.update()

    def stop(self) -> None:
        """Leave every game as it stands: the disconnections that follow are nobody's doing."""
        saved = _("The server is stopping. The game is saved: when it is back, type !rejoin KEY.")
        for table in self._hall.tables.values():
            table.stop()
            if table.match:
                table.match.audience.announce(News(saved))
        self._hall.table_of.clear()

    # What the server reports

    def went_away(self, person: Person) -> None:
        """Their seat waits as it is."""

    def came_back(self, person: Person, was_away: bool) -> None:
        self._legal.forget(person)
        self._dispatcher.obey(Asker(self._voice, person, None), _STATUS, None)

    def returned(self, person: Person, room: str) -> bool:
        return False

    def arrived(self, person: Person, wants_lobby: bool = True) -> None:
        if person in self._hall.table_of:  # by a seat key
            return
        table = self._hall.first_lobby() if self._services.settings.lobby and wants_lobby else None
        if table:
            self._services.network.add(person, table.room)
        asker = Asker(self._voice, person, table.room if table else None)
        others = (code for code in LANGUAGES if code != person.language)
        asker.answer(
            sentences(
                _("Welcome to Mafia, {nick}! !help shows what you can type.", nick=person.nick),
                None if table else _("/join #anything opens a room."),
                *(f"({_('English').render(code)}: !lang {code})" for code in others),
            )
        )
        if table:
            self._hall.move(asker, table)

    def departed(self, person: Person) -> None:
        self._hall.remove(person)
        self._dispatcher.forget(person)
        self._legal.forget(person)

    def opened(self, channel: Channel) -> bool:
        return self._hall.open(channel)

    def joined(self, person: Person, channel: Channel) -> None:
        if table := self._hall.tables.get(fold_channel(channel.name)):
            self._hall.move(Asker(self._voice, person, channel), table)

    def parted(self, person: Person, channel: Channel) -> None:
        table = self._hall.table_of.get(person)
        if table and channel is table.room:
            self._hall.remove(person)
            if self.is_sequestered(person):
                self._voice.whisper(person, None, News(away_from(channel.name).news.text))
        elif table and table.match and channel.name in _HIDDEN:
            # Nobody can ask to be let in, so to let them go would shut them out for the game.
            self._services.network.add(person, channel)
            text = _("You stay in {channel} while you are at this game.", channel=channel.name)
            self._voice.whisper(person, channel, News(text))

    def renamed(self, person: Person, old_nick: str) -> None:
        table = self._hall.table_of.get(person)
        if table and table.seating.seat_of(person):
            table.heard(person)
            table.update(_("{old} is now {new}.", old=old_nick, new=person.nick))

    def said(self, person: Person, channel: Channel, text: str) -> None:
        if not (table := self._hall.table_of.get(person)):
            return
        if not (match := table.match):
            table.heard(person)
        elif match.began.computers and (seat := match.audience.people[person]) is not None:
            if channel is table.room:
                match.cast.overhear(seat, text)
            elif channel is match.audience.mafia:
                match.cast.overhear_plot(seat, text)

    def obey(self, person: Person, typed: Typed) -> None:
        assert typed.order
        if table := self._hall.table_of.get(person):
            table.heard(person)
        place = table.room if table and typed.target is None else self._place(person, typed.target)
        self._dispatcher.obey(Asker(self._voice, person, place), typed.order, typed.turn)

    def line_done(self) -> None:
        self._legal.send()

    # What the server asks

    @property
    def speaker(self) -> Person:
        return self._voice.speaker

    @property
    def grace(self) -> float:
        return self._services.settings.rejoin_grace

    def recognise(self, target: str | None, text: str) -> Order | None:
        is_private = target is None or (
            not target.startswith("#") and fold_name(target) == fold_name(MODERATOR_NICK)
        )
        return recognition.recognise(text, BY_NAME, is_private=is_private)

    def may_say(self, person: Person, target: str, typed: Typed) -> Ruling:
        try:
            refuse_if_late(self._hall.table_of.get(person), typed.turn)
            recognition.refuse_secrets(typed.text, BY_NAME, self._services)
            return permissions.judge(self._hall, person, target)
        except Denied as denial:
            if typed.kind not in (Kind.NOTICE, Kind.TAGS):
                self._voice.whisper(person, self._place(person, target), denial.news)
            return Ruling.DENY

    def may_join(self, person: Person, name: str) -> Ruling:
        table = self._hall.tables.get(fold_channel(name))
        place = self._registry.living(person.nick)
        if fold_channel(name) in _HIDDEN:
            text = _("Nobody can join {channel} by asking.", channel=fold_channel(name))
            self._refuse(person, Code.NOT_MEMBER, text)
        elif place and self._hall.table_at(place) is not table:
            text = _("You are alive in the game in {room}. Type !leave first.", room=place.room)
            self._refuse(person, Code.IN_GAME, text)
        elif table and table.match and table.match.seat_of(person) is not None:
            return Ruling.ALLOW
        else:
            return Ruling.DEFER
        return Ruling.DENY

    def may_rename(self, person: Person) -> bool:
        table = self._hall.table_of.get(person)
        if (table and table.match) or self.is_sequestered(person):
            self._refuse(person, Code.GAME_RUNNING, _("Names cannot change during a game."))
            return False
        return True

    def may_manage(self, person: Person, channel: Channel) -> bool:
        table = self._hall.tables.get(fold_channel(channel.name))
        if channel.name in _HIDDEN or (table and table.match):
            text = _("Topics, modes, kicks and invitations wait until the game is over.")
            self._voice.whisper(person, channel, Denied(Code.GAME_RUNNING, text).news)
            return False
        return True

    def reservation(self, person: Person | None, nick: str, language: str) -> str | None:
        if not self._registry.is_reserved(nick) or (
            person and fold_name(person.nick) == fold_name(nick)
        ):
            return None
        return _(
            "That name is kept for a player in a running game. If it is yours, type "
            "!rejoin KEY, under another name if need be."
        ).render(language)

    def is_sequestered(self, person: Person) -> bool:
        return self._registry.living(person.nick) is not None

    def home_channel(self, person: Person) -> Channel | None:
        table = self._hall.table_of.get(person)
        if table and table.match and not self.is_sequestered(person):
            return table.match.audience.dead
        return table.room if table else None

    def _place(self, person: Person, target: str | None) -> Channel | None:
        return person.channels.get(fold_channel(target)) if target else None

    def _refuse(self, person: Person, code: Code, text: Text) -> None:
        table = self._hall.table_of.get(person)
        self._voice.whisper(person, table.room if table else None, Denied(code, text).news)
