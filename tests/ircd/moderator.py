"""A moderator that rules as a test tells it to, and notes what it is told."""

from mafia_irc.ircd.hooks import Hooks, Ruling
from mafia_irc.ircd.typed import Form, Kind, Order


class Scripted(Hooks):
    def __init__(self, server):
        server.moderator = self
        self.server = server
        self.speaker = self.bot = server.add_bot("Moderator")
        self.told = []
        self.sequestered = set()
        self.reserved = {}
        self.speech = self.entry = Ruling.DEFER
        self.allows = True
        self.home = None

    def hide(self, name, *nicks):
        channel = self.server.hidden_channel(name)
        for nick in nicks:
            self.server.add([self.server.find(nick)], channel)
        return channel

    def send(self, readers, text, target=None):
        for reader in readers:
            reader.show_all(self.server.lines(self.bot, target or reader.nick, text))

    def went_away(self, person):
        self.told.append(("went_away", person.nick))

    def came_back(self, device, *, was_away, is_new, gave_password):
        user = device.user
        self.told.append(
            ("returned", user.nick, user.room) if is_new else ("came_back", user.nick, was_away)
        )
        return bool(user.room or user.channels)

    def arrived(self, person, wants_lobby=True):
        self.told.append(("arrived", person.nick))

    def departed(self, person):
        self.told.append(("departed", person.nick))

    def opening(self, name):
        self.told.append(("opened", name))
        return self.allows

    def joined(self, person, channel):
        self.told.append(("joined", person.nick, channel.name))

    def parted(self, person, channel):
        self.told.append(("parted", person.nick, channel.name))

    def renamed(self, person, old_nick):
        self.told.append(("renamed", person.nick, old_nick))

    def recognise(self, target, text):
        form = {"!": Form.EXACT, "！": Form.EXACT, "/": Form.SLASH}.get(text[0], Form.BARE)
        if form is Form.EXACT or target in (None, "Moderator"):
            return Order(form, *text.partition(" ")[::2], text, admits="K3Y" in text)
        return None

    def obey(self, person, typed):
        self.told.append(("obey", person.nick, typed.target, typed.order.echo))

    def may_say(self, person, target, typed):
        return self.speech

    def relays(self, person, channel, typed, tags):
        if typed.kind is Kind.CHAT:
            self.told.append(("said", person.nick, channel.name, typed.text))
        return False

    def may_join(self, person, name):
        return self.entry

    def may_rename(self, person):
        return self.allows

    def may_manage(self, person, channel):
        return self.allows

    def reservation(self, person, nick):
        return self.reserved.get(nick)

    def has_seat(self, person):
        return person.nick in self.sequestered

    def is_sequestered(self, person):
        return person.nick in self.sequestered

    def home_channel(self, person):
        return self.home
