"""The moderator, as the IRC server sees it."""

from collections.abc import Callable, Collection, Mapping
from random import Random, SystemRandom

from twisted.web.iweb import IAgent

from mafia_irc.bot import logins, permissions, returns
from mafia_irc.bot.asker import Asker
from mafia_irc.bot.calling import Calls
from mafia_irc.bot.channels import RoomChannels, channels_of
from mafia_irc.bot.commands import kicking, recognition
from mafia_irc.bot.commands.dispatch import BY_NAME, Dispatcher
from mafia_irc.bot.commands.legal import refuse_if_late
from mafia_irc.bot.commands.order.alerts import Alerts
from mafia_irc.bot.commands.request import Request
from mafia_irc.bot.delivery import Delivery
from mafia_irc.bot.names import MODERATOR_NICK
from mafia_irc.bot.view.screens import Screens
from mafia_irc.bot.view.shared_screen import SharedScreens
from mafia_irc.bot.voice import Voice, as_news
from mafia_irc.ircd.hooks import Hooks, Ruling
from mafia_irc.ircd.model import Channel, Device, User
from mafia_irc.ircd.server import Server
from mafia_irc.ircd.typed import Form, Kind, Order, Typed
from mafia_irc.ircd.wire.message import NO_TAGS
from mafia_irc.people.answers import Answer
from mafia_irc.people.names import fold_channel, fold_name
from mafia_irc.store.journal import Journal
from mafia_irc.table.hall import Hall
from mafia_irc.table.log import DEAD_CHANNEL, HIDDEN_CHANNELS
from mafia_irc.table.registry import Registry
from mafia_irc.table.room import RoomSettings, private_name
from mafia_irc.words.catalogue import LANGUAGES, _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.refusals import Code, Denied, away_from, muted

_STATUS = Order(Form.EXACT, "status", "", "")


def _lists(reader: User, user: User, channel: Channel | None) -> bool:
    """Is the user always shown to them as present: there, or else in any of their channels?"""
    return any(user.id in c.regulars for c in ([channel] if channel else reader.channels.values()))


class Moderator(Hooks):
    speaker: User

    def __init__(
        self,
        server: Server,
        settings: RoomSettings,
        rng: Random | None = None,
        *,
        agent: IAgent,
        page_url: Callable[[], str | None],
    ) -> None:
        """`agent` makes the server's own requests, and `page_url` is where friends find it."""
        self._server, self.speaker = server, server.add_bot(MODERATOR_NICK)
        self._voice = Voice(server, self.speaker, lambda *told: self._screens.told(*told))
        self._delivery = Delivery(self._voice)
        self._calls = calls = Calls(
            self._voice,
            agent,
            lambda room: self.hall.table_named(room),
            page_url,
            lambda *told: self._shared_screens.told(*told),
        )
        self.hall: Hall = Hall(
            settings,
            lambda name: RoomChannels(name, self._voice, self._delivery, self._registry, calls),
            journal=Journal(server.database),
            syncer=server.syncer,
            presence=server.presence,
            sessions=server.sessions,
            clock=server.clock,
            rng=rng or SystemRandom(),
            health=server.health,
        )
        self._registry: Registry = self.hall.registry
        self._dispatcher = Dispatcher(self.hall, server.clock)
        self._screens: Screens = Screens(self.hall, BY_NAME, self._voice, self._asker)
        self._shared_screens: SharedScreens = SharedScreens(self.hall, self._voice)
        self._alerts = Alerts(server, self._asking_for_reports)

    def stop(self) -> None:
        saved = _("The server is stopping. The game is saved.")
        by_hand = News(sentences(saved, _("When it is back, type !rejoin KEY.")))
        self.hall.stop()
        self._calls.stop()
        for table in self.hall.tables.values():
            if table.match:
                # Whoever has a session key comes back by themselves.
                table.room.outlet.say([p for p in table.people if p.keys], News(saved))
                table.room.outlet.say([p for p in table.people if not p.keys], by_hand)

    def sweep(self) -> None:
        self._alerts.send()

    def prune(self) -> None:
        self.hall.prune()
        self._calls.prune()

    # Coming and going

    def arrived(self, user: User, wants_lobby: bool = True) -> None:
        if user in self.hall.table_of:  # by a seat key
            return
        table = self.hall.first_lobby(user) if wants_lobby and self.hall.settings.lobby else None
        if table:
            table.room.outlet.admit(user)
        asker = self._asker(user, channels_of(table.room).room if table else None)
        others = (code for code in LANGUAGES if code != user.language)
        asker.answer(
            sentences(
                _("Welcome to Mafia, {nick}! !help shows what you can type.", nick=user.nick),
                None if table else _("/join #anything opens a room."),
                *(f"({_('English').render(code)}: !lang {code})" for code in others),
            )
        )
        if table:
            self.hall.move(asker, table)

    def went_away(self, user: User) -> None:
        if table := self.hall.table_of.get(user):
            table.stage.went_away(user)

    def came_back(
        self, device: Device, *, was_away: bool, is_new: bool, gave_password: bool
    ) -> bool:
        user = device.user
        self._screens.afresh(user)
        asker = Asker(self._voice, self._delivery, user, self._room_of(user), device)
        if returns.come_back(
            self.hall, asker, was_away=was_away, is_new=is_new, gave_password=gave_password
        ):
            return True
        if not is_new:
            self._dispatcher.obey(asker, _STATUS, None)
        return False

    def departing(self, user: User) -> None:
        if (table := self.hall.table_of.get(user)) and (channels := channels_of(table.room)):
            may_return = user.can_come_back or (table.match and table.seating.seat_of(user))
            if may_return and (marks := channels.room.members.get(user)):
                channels.marks[user.id] = marks

    def departed(self, user: User) -> None:
        self.hall.see_off(user)
        self._forget(user)

    def passes(
        self,
        user: User,
        command: str,
        channel: Channel | None,
        readers: Collection[User],
        show: Callable[[Collection[User]], None],
    ) -> None:
        if self._registry.slow_seats(user.id):
            readers = [r for r in readers if r is user or not _lists(r, user, channel)]
        table = self.hall.tables.get(channel.folded) if channel else self.hall.table_of.get(user)
        if table and table.match:
            # A later name or away text outdates the one before; a going undoes a coming.
            subject = (command, user) if command in ("NICK", "AWAY") else fold_name(user.nick)
            is_coming = command not in ("PART", "KICK", "QUIT")
            table.match.audience.show_passage(user, subject, is_coming, readers, show)
        else:
            show(readers)

    # Accounts

    def has_seat(self, user: User) -> bool:
        return bool(logins.seats_in_use(self.hall, user))

    def keeps_seat_for(self, player: int) -> bool:
        return bool(self._registry.seats_of(player))

    def is_running(self, game: int) -> bool:
        return game in self._registry.games

    def may_log_in(self, guest: User, account: int) -> bool:
        return logins.is_allowed(self.hall, guest, account)

    def logs_in(self, guest: User, account: int) -> bool:
        return logins.hand_over(self.hall, self._server, guest, account)

    def replaced(self, guest: User, user: User) -> None:
        self.hall.replace(guest, user)
        self._forget(guest)
        self.renamed(user, guest.nick)
        self.registered(user)

    def registered(self, user: User) -> None:
        if (table := self.hall.table_of.get(user)) and table.lobby and table.room.rules.is_slow:
            table.lobby.has_account_now(user)

    def password_changed(self, user: User) -> None:
        returns.renew_keys(self.hall, self._asker(user, self._room_of(user)))

    def was_reset(self, player: int) -> None:
        self.hall.forget_reader(player)

    def unmuted(self, user: User) -> None:
        self._whisper(user, news(_("You can talk again."), "muted", seconds=0))

    def was_erased(self, player: int, nicks: Collection[str]) -> None:
        self._calls.erase(player, nicks)
        self.hall.pass_on_webhooks(player, None)
        self.hall.free_kept_seats(player)
        for table in self.hall.tables.values():
            if table.room.state.owner == player:
                table.room.note(owners_setup=None)  # it may hold their topic

    def inform(self, device: Device, answer: Answer) -> None:
        self._voice.whisper(device.user, self._room_of(device.user), as_news(answer), device)

    # Channels

    def channel_meant(self, name: str) -> str:
        return private_name(name) or name

    def opening(self, name: str) -> bool:
        if not self.hall.is_room(name):
            return True
        return self.hall.lay_table(name).room.is_new and not self.hall.is_run_by_server(name)

    def may_join(self, user: User, name: str) -> Ruling:
        try:
            self._refuse_secrets(name)
            return permissions.judge_entry(self.hall, user, name)
        except Denied as denial:
            self._whisper(user, denial.news)
            return Ruling.DENY

    def joined(self, user: User, channel: Channel) -> None:
        if table := self.hall.tables.get(channel.folded):
            seat = table.seating.seat_of(user)
            if seat and table.match and self._server.find(seat.name) in (None, user):
                self._server.rename(user, seat.name)
            self.hall.move(self._asker(user, channel), table)

    def wants_screen(self, user: User, name: str, key: str) -> None:
        self._shared_screens.watch(user, self.channel_meant(name), key)

    def turned_away(self, channel: Channel) -> None:
        if (table := self.hall.tables.get(channel.folded)) and not table.people:
            table.stage.update()

    def parted(self, user: User, channel: Channel) -> None:
        table = self.hall.table_of.get(user)
        if table and channel is channels_of(table.room).room:
            self.hall.remove(user)
            self._screens.afresh(user)
            if self.is_sequestered(user):
                self._voice.whisper(user, None, News(away_from(channel.name).news.text))
        elif table and table.match and channel.name in HIDDEN_CHANNELS:
            # Nobody can ask to be let in, so to let them go would shut them out for the game.
            self._server.add([user], channel)
            text = _("You stay in {channel} while you are at this game.", channel=channel.name)
            self._voice.whisper(user, channel, News(text))

    def may_manage(self, user: User, channel: Channel) -> bool:
        table = self.hall.tables.get(channel.folded)
        if channel.name in HIDDEN_CHANNELS or (table and table.match):
            text = _("Topics, modes, kicks and invitations wait until the game is over.")
            self._voice.whisper(user, channel, Denied(Code.GAME_RUNNING, text).news)
            return False
        if user.is_muted:
            self._voice.whisper(user, channel, muted().news)
        return not user.is_muted

    def empowers(self, user: User, channel: Channel) -> bool:
        table = self.hall.tables.get(channel.folded)
        if table and table.room.is_private:
            return user.is_operator or user.nick == table.stage.host_name
        return bool(table and table.room.is_lobby and user.is_operator)

    def may_kick(self, user: User, channel: Channel, target: User) -> bool:
        """Where there is no channel operator to follow it with a ban, it does what !kick does."""
        table = self.hall.tables.get(channel.folded)
        try:
            if table and target is not user and self.hall.is_run_by_server(channel.name):
                kicking.keep_out(self.hall, table, target, target, by=user)
            elif table:
                kicking.free_kept_seat(table, target)
        except Denied as denial:
            self._voice.whisper(user, channel, denial.news)
            return False
        return True

    def keeps(self, user: User, channel: Channel) -> bool:
        try:
            if table := self.hall.tables.get(channel.folded):
                table.room.set_up(user)
        except Denied as denial:
            self._voice.whisper(user, channel, denial.news)
            return False
        return True

    # Names

    def may_rename(self, user: User) -> bool:
        table = self.hall.table_of.get(user)
        if (table and table.match) or self.is_sequestered(user):
            self._whisper(
                user, Denied(Code.GAME_RUNNING, _("Names cannot change during a game.")).news
            )
            return False
        if user.is_muted:
            self._whisper(user, muted().news)
        return not user.is_muted

    def reservation(self, user: User, nick: str) -> str | None:
        try:
            self._refuse_secrets(nick)
        except Denied as denial:
            return denial.news.text.render(user.language)
        why = permissions.objection_to_name(self._registry, user, nick)
        return why.render(user.language) if why else None

    def renamed(self, user: User, old_nick: str) -> None:
        if table := self.hall.table_of.get(user):
            table.room.lately_left.append(old_nick)
            if table.seating.seat_of(user) or user.nick == table.stage.host_name:
                table.stage.heard(user)
                table.stage.update(_("{old} is now {new}.", old=old_nick, new=user.nick))

    # Lines

    def recognise(self, target: str | None, text: str) -> Order | None:
        is_private = target is None or (
            not target.startswith("#") and fold_name(target) == fold_name(MODERATOR_NICK)
        )
        origins = self._server.settings.notify_origins
        return recognition.recognise(text, BY_NAME, origins, is_private=is_private)

    def obey(self, user: User, typed: Typed) -> None:
        assert typed.order
        table = self.hall.table_of.get(user)
        # Hearing them may give their seat back, which !sub is there to do itself.
        if table and BY_NAME.get(typed.order.name) is not BY_NAME["sub"]:
            table.stage.heard(user)
        place = self._room_of(user) if typed.target is None else self._place(user, typed.target)
        self._dispatcher.obey(self._asker(user, place), typed.order, typed.turn)
        self._answered(user)

    def may_say(self, user: User, target: str, typed: Typed) -> Ruling:
        try:
            if typed.turn is not None:
                refuse_if_late(self.hall.table_of.get(user), typed.turn)
            self._refuse_secrets(typed.text)
            if not target.startswith("#"):
                permissions.keep_apart(self.hall, user, target, self._server.find(target))
            return permissions.judge(self.hall, user, target)
        except Denied as denial:
            if typed.kind not in (Kind.NOTICE, Kind.TAGS):
                place = self._place(user, target)
                self._voice.whisper(user, place, denial.news)
                if place:  # a private line may be an auto-reply
                    self._answered(user)
            return Ruling.DENY

    def holds_back(self, user: User, text: str) -> bool:
        try:
            self._refuse_secrets(text)
        except Denied as denial:
            if user in self._server.users:
                self._whisper(user, denial.news)
            return True
        return False

    def relays(self, user: User, channel: Channel, typed: Typed, tags: Mapping[str, str]) -> bool:
        table = self.hall.table_of.get(user)
        if not table or typed.kind not in (Kind.CHAT, Kind.NOTICE):
            return False
        table.stage.heard(user)
        if table.afterword and typed.kind is Kind.CHAT and channel.folded == table.room.folded:
            table.afterword.hear(user, typed.text)
        if not table.match or not (channel.is_hidden or channel.folded == table.room.folded):
            return False
        self._delivery.relayed = user.speaking_device, tags
        try:
            table.match.hear(user, channel.name, typed.text, is_notice=typed.kind is Kind.NOTICE)
        finally:
            self._delivery.relayed = None, NO_TAGS
        return True

    def line_done(self) -> None:
        self._screens.send()

    def is_sequestered(self, user: User) -> bool:
        return self._registry.living(user.id) is not None

    def keeps_apart(self, one: User, other: User) -> bool:
        return self.hall.keeps_apart(one.id, other.id)

    def home_channel(self, user: User) -> Channel | None:
        table = self.hall.table_of.get(user)
        if table and table.match and not table.seating.is_alive(user):
            return channels_of(table.room).hidden_channel(DEAD_CHANNEL)
        return self._room_of(user)

    def _answered(self, user: User) -> None:
        if table := self.hall.table_of.get(user):
            table.stage.answered(user)

    def _refuse_secrets(self, text: str) -> None:
        recognition.refuse_secrets(text, BY_NAME, self._registry, self._server)

    def _asker(self, user: User, place: Channel | None = None) -> Asker:
        return Asker(self._voice, self._delivery, user, place)

    def _asking_for_reports(self, user: User) -> Request:
        asker = self._asker(user, self._room_of(user))
        return Request(self.hall, asker, BY_NAME["reports"], "", BY_NAME)

    def _room_of(self, user: User) -> Channel | None:
        table = self.hall.table_of.get(user)
        return channels_of(table.room).room if table else None

    def _place(self, user: User, target: str) -> Channel | None:
        return user.channels.get(fold_channel(target))

    def _whisper(self, user: User, what: News) -> None:
        self._voice.whisper(user, self._room_of(user), what)

    def _forget(self, user: User) -> None:
        self._dispatcher.forget(user)
        self._screens.forget(user)
        self._shared_screens.forget(user)
        self._delivery.bookmarks.pop(user, None)
