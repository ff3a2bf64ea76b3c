"""The moderator, as the IRC server sees it."""

from collections.abc import Callable, Collection
from random import Random, SystemRandom

from twisted.internet.interfaces import IReactorTime

from mafia_irc.bot import permissions
from mafia_irc.bot.commands import recognition
from mafia_irc.bot.commands.dispatch import BY_NAME, Dispatcher
from mafia_irc.bot.commands.legal import refuse_if_late
from mafia_irc.bot.settings import DEAD_CHANNEL, MODERATOR_NICK, RoomSettings
from mafia_irc.bot.tables import returns
from mafia_irc.bot.tables.hall import Hall
from mafia_irc.bot.tables.registry import Registry
from mafia_irc.bot.tables.services import Services
from mafia_irc.bot.view.screens import Screens
from mafia_irc.bot.voice import Asker, Voice, as_news
from mafia_irc.game.teams import TEAM_CHANNELS
from mafia_irc.ircd.accounts.answers import Answer
from mafia_irc.ircd.interface import Channel, Network, Person, Ruling
from mafia_irc.ircd.typed import Form, Kind, Order, Typed
from mafia_irc.people.names import fold_channel, fold_name
from mafia_irc.store.journal import Journal
from mafia_irc.words.catalogue import LANGUAGES, _, sentences
from mafia_irc.words.news import News
from mafia_irc.words.refusals import Code, Denied, away_from

_HIDDEN = (*TEAM_CHANNELS, DEAD_CHANNEL)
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
            network, network.add_bot(MODERATOR_NICK), lambda *told: self._screens.told(*told)
        )
        self._registry = Registry(clock)
        self._services = Services(
            network, self._voice, clock, journal, rng or SystemRandom(), settings, self._registry
        )
        self._hall = Hall(self._services)
        self._dispatcher = Dispatcher(self._hall)
        self._screens: Screens = Screens(self._hall, BY_NAME)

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
        self._hall.stop()
        for table in self._hall.tables.values():
            if table.match:
                table.announce(News(saved))

    # What the server reports

    def went_away(self, person: Person) -> None:
        if table := self._hall.table_of.get(person):
            table.went_away(person)

    def came_back(self, person: Person, was_away: bool, is_up_to_date: bool) -> None:
        self._screens.afresh(person)
        if table := self._hall.table_of.get(person):
            table.came_back(Asker(self._voice, person, table.room), was_away, is_up_to_date)
        else:
            self._dispatcher.obey(Asker(self._voice, person, None), _STATUS, None)

    def returned(self, person: Person, room: str) -> bool:
        table = self._hall.table_of.get(person)
        asker = Asker(self._voice, person, table.room if table else None)
        return returns.by_identity(self._hall, asker, room)

    def identified(self, person: Person) -> None:
        returns.note_holder(self._hall, person)

    def arrived(self, person: Person, wants_lobby: bool = True) -> None:
        if person in self._hall.table_of:  # by a seat key
            return
        wants_lobby = wants_lobby and bool(self._services.settings.lobby)
        table = self._hall.first_lobby(person) if wants_lobby else None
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
        self._hall.see_off(person)
        self._dispatcher.forget(person)
        self._screens.forget(person)

    def opened(self, channel: Channel) -> bool:
        return self._hall.open(channel)

    def joined(self, person: Person, channel: Channel) -> None:
        if table := self._hall.table_named(channel.name):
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
        if table:
            table.lately_left.append(old_nick)
        if table and (table.seating.seat_of(person) or person.nick == table.host_name):
            table.heard(person)
            table.update(_("{old} is now {new}.", old=old_nick, new=person.nick))

    def said(self, person: Person, channel: Channel, text: str) -> None:
        if table := self._hall.table_of.get(person):
            if table.match:
                table.match.overhear(person, channel, text)
            table.heard(person)

    def passes(
        self,
        person: Person,
        command: str,
        channel: Channel | None,
        readers: Collection[Person],
        show: Callable[[Collection[Person]], None],
    ) -> None:
        table = self._hall.table_named(channel.name) if channel else self._hall.table_of.get(person)
        if table and table.match:
            # A later name or away text outdates the one before; a going undoes a coming.
            subject = (command, person) if command in ("NICK", "AWAY") else fold_name(person.nick)
            is_coming = command not in ("PART", "KICK", "QUIT")
            table.match.audience.show_passage(person, subject, is_coming, readers, show)
        else:
            show(readers)

    def obey(self, person: Person, typed: Typed) -> None:
        assert typed.order
        if table := self._hall.table_of.get(person):
            table.heard(person)
        place = table.room if table and typed.target is None else self._place(person, typed.target)
        self._dispatcher.obey(Asker(self._voice, person, place), typed.order, typed.turn)

    def inform(self, person: Person, answer: Answer) -> None:
        self._whisper(person, as_news(answer))

    def line_done(self) -> None:
        self._screens.send()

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
        try:
            return permissions.judge_entry(self._hall, person, name)
        except Denied as denial:
            self._whisper(person, denial.news)
            return Ruling.DENY

    def may_rename(self, person: Person) -> bool:
        table = self._hall.table_of.get(person)
        if (table and table.match) or self.is_sequestered(person):
            text = _("Names cannot change during a game.")
            self._whisper(person, Denied(Code.GAME_RUNNING, text).news)
            return False
        return True

    def may_manage(self, person: Person, channel: Channel) -> bool:
        table = self._hall.table_named(channel.name)
        if channel.name in _HIDDEN or (table and table.match):
            text = _("Topics, modes, kicks and invitations wait until the game is over.")
            self._voice.whisper(person, channel, Denied(Code.GAME_RUNNING, text).news)
            return False
        return True

    def empowers(self, person: Person, channel: Channel) -> bool:
        table = self._hall.table_named(channel.name)
        if table and table.is_private:
            return person.is_operator or person.nick == table.host_name
        return bool(table and table.is_lobby and person.is_operator)

    def reservation(self, person: Person, nick: str, language: str) -> str | None:
        why = permissions.objection_to_name(self._registry, person, nick)
        return why.render(language) if why else None

    def has_seat(self, person: Person) -> bool:
        table = self._hall.table_of.get(person)
        is_dealt_here = table and table.match and table.match.seat_of(person) is not None
        return bool(is_dealt_here) or self.is_sequestered(person)

    def keeps_seat_for(self, account: int) -> bool:
        return self._registry.has_seat_of(account)

    def is_sequestered(self, person: Person) -> bool:
        return self._registry.living(person.nick) is not None

    def home_channel(self, person: Person) -> Channel | None:
        table = self._hall.table_of.get(person)
        if table and table.match and not self.is_sequestered(person):
            return table.match.audience.dead
        return table.room if table else None

    def _place(self, person: Person, target: str | None) -> Channel | None:
        return person.channels.get(fold_channel(target)) if target else None

    def _whisper(self, person: Person, what: News) -> None:
        table = self._hall.table_of.get(person)
        self._voice.whisper(person, table.room if table else None, what)
