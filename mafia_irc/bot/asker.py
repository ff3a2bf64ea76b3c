"""Someone who has typed a command, or has just come, and where they are answered."""

from collections.abc import Sequence
from dataclasses import dataclass

from mafia_irc.bot.delivery import Delivery
from mafia_irc.bot.voice import Voice
from mafia_irc.faults import contained
from mafia_irc.ircd.model import Channel, Device, User
from mafia_irc.people.names import fold_channel
from mafia_irc.table.outlet import Reading
from mafia_irc.words.catalogue import Text
from mafia_irc.words.news import News


@dataclass
class Asker:
    """Implements `outlet.Asker`."""

    voice: Voice
    delivery: Delivery
    person: User
    place: Channel | None
    """None is a private message."""
    only: Device | None = None
    """The one that has come back, if the answers are of no use to their others."""
    answered: bool = False
    is_new_seat: bool = False

    def answer(self, what: News | Text) -> None:
        self.answered = True
        what = what if isinstance(what, News) else News(what)
        self.voice.whisper(self.person, self.place, what, self.only)

    def channel_for_answer(self) -> str:
        self.answered = True
        return self.place.name if self.place and self.person in self.place.members else ""

    def go_to(self, room: str) -> None:
        if self.place or self.only or self.person.is_plain:
            self.place = self.person.channels.get(fold_channel(room))

    def catch_up(self, readings: Sequence[Reading]) -> bool:
        user, is_exact = self.person, False
        devices = [self.only] if self.only else user.devices
        for device in devices:
            with contained("catching up"):
                is_exact = self.delivery.catch_up(device, readings, is_new_seat=self.is_new_seat)
                if (
                    readings
                    and not device.key
                    and (talk := self.delivery.missed_talk(user, readings[-1]))
                ):
                    self.voice.whisper(user, self.place, talk, device)
        for reading in readings:
            reading.log.mark_seen(user.id)
            reading.log.save(user.id)
        return is_exact
