"""From an order to the command that it means."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mafia_irc.bot.asker import Asker
from mafia_irc.bot.channels import channels_of
from mafia_irc.bot.commands import (
    abilities,
    accounts,
    group_chat,
    information,
    kicking,
    log,
    playing,
    records,
    rooms,
    substitutes,
    table_setup,
)
from mafia_irc.bot.commands.legal import refuse_if_late
from mafia_irc.bot.commands.order import ignoring, reporting, running, sanctions
from mafia_irc.bot.commands.player_names import exact_player
from mafia_irc.bot.commands.recognition import refuse_secrets, refuse_webhook
from mafia_irc.bot.commands.request import AT_ANY_TIME, Command, Request, unknown_command
from mafia_irc.bot.names import PAGE
from mafia_irc.game.moves import Reason
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.ircd.model import User
from mafia_irc.ircd.typed import Form, Order
from mafia_irc.limits import SAME_REFUSALS, SAME_REFUSALS_WITHIN
from mafia_irc.limits.queues import FairLock
from mafia_irc.store.errors import StorageError
from mafia_irc.table.hall import Hall
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import did_you_mean, nearest
from mafia_irc.words.refusals import INVALID_TARGET, Code, Denied

COMMANDS = tuple(
    value
    for family in (
        rooms,
        table_setup,
        kicking,
        group_chat,
        playing,
        substitutes,
        abilities,
        information,
        log,
        records,
        accounts,
        ignoring,
        reporting,
        sanctions,
        running,
    )
    for value in vars(family).values()
    if isinstance(value, Command)
)
BY_NAME = {name: command for command in COMMANDS for name in command.names}

_REFUSALS_REMEMBERED = 16

logger = Logger()


class Dispatcher:
    def __init__(self, hall: Hall, clock: IReactorTime) -> None:
        self._hall, self._clock = hall, clock
        self._costly_work = FairLock()
        self._refused: dict[User, deque[tuple[float, int]]] = {}  # when, and the line's hash

    def obey(self, asker: Asker, order: Order, turn: str | None) -> None:
        with self._answering(asker, order):
            self._run(asker, order, turn)

    def forget(self, person: User) -> None:
        self._refused.pop(person, None)

    @contextmanager
    def _answering(self, asker: Asker, order: Order) -> Iterator[None]:
        """Every line but an auto-reply's loop gets an answer, and no failure goes further."""
        try:
            yield
        except Denied as denial:
            if not self._is_a_loop(asker.person, order, denial):
                asker.answer(denial.news)
        except StorageError as error:
            logger.error("{error}", error=str(error))
            asker.answer(Denied(Code.STORAGE, _("The records cannot be read right now.")).news)
        except Exception:
            logger.failure("A command failed")
            fault = Denied(Code.INTERNAL, _("Something went wrong. Please tell the host."))
            asker.answer(fault.news)

    def _run(self, asker: Asker, order: Order, turn: str | None) -> None:
        table = self._hall.table_of.get(asker.person)
        command, text = _identify(
            order, table.match.views.of(None) if table and table.match else None
        )
        if not command.secret:
            refuse_webhook(text, asker.voice.server)
        if (start := command.own_words_from) is not None:
            words = "".join(text.split(maxsplit=start)[start:])
            refuse_secrets(words, BY_NAME, self._hall.registry, asker.voice.server)
        if command.who not in AT_ANY_TIME:
            refuse_if_late(table, turn, any_phase=command.any_phase)
        request = Request(self._hall, asker, command, text, BY_NAME, order.name)
        request.check(command)
        if command.cost:
            self._enqueue(asker.person, partial(self._work, request, order, None))
            return
        command.run(request)
        table = self._hall.table_of.get(asker.person)
        sees_the_room = table and (
            asker.place is channels_of(table.room).room or order.form is Form.SLASH
        )
        device = asker.person.device
        if not (asker.answered or sees_the_room or (device and PAGE in device.features)):
            asker.answer(_("Done."))

    def _enqueue(self, person: User, piece: Callable[[], None]) -> None:
        """One piece is done in each turn of the reactor, so that no table waits for it.

        Whoever waits has their later lines held, so nobody has two pieces waiting.
        """
        lock = self._costly_work
        work = partial(person.device.hold(), piece) if lock.is_held and person.device else piece

        def run() -> None:
            self._clock.callLater(0, lock.release)
            work()

        lock.acquire(person.origin, run)

    def _work(self, request: Request, order: Order, pieces: Iterator[None] | None) -> None:
        """Do the first or the next piece of a costly command, and queue any other."""
        request.person.charge(request.command.cost)
        request.person.wait_for_disk()  # it may tell of a game that has only just ended
        with self._answering(request.asker, order):
            pieces = pieces or request.command.run(request)
            for _pause in pieces or ():
                self._enqueue(request.person, partial(self._work, request, order, pieces))
                break

    def _is_a_loop(self, person: User, order: Order, denial: Denied) -> bool:
        """An auto-reply may begin with a command's name, and may count the minutes."""
        line = f"{order.name} {order.arguments}"
        if order.form is Form.BARE and order.arguments.count(" "):
            line = re.sub(r"\d+", "", line)
        elif denial.code is not Code.UNKNOWN_COMMAND:
            return False
        now, digest = self._clock.seconds(), hash(line)
        refused = self._refused.setdefault(person, deque(maxlen=_REFUSALS_REMEMBERED))
        lately = sum(same == digest and now - then < SAME_REFUSALS_WITHIN for then, same in refused)
        if lately < SAME_REFUSALS:
            refused.append((now, digest))
        return lately >= SAME_REFUSALS


def _identify(order: Order, game: State | None) -> tuple[Command, str]:
    """The command and its arguments. `game` is what is public of the one at their table."""
    names = game.names if game else ()
    if command := BY_NAME.get(order.name):
        if order.form is not Form.EXACT:
            is_a_name = exact_player(order.name, names) is not None
            _require_plainly_meant(command, order, is_a_name=is_a_name)
        return command, order.arguments
    if game and order.form is Form.SLASH:
        if exact_player(order.name, names) is not None or order.name.isdecimal():
            return abilities.act if game.phase is Phase.NIGHT else playing.vote, order.name
        players = nearest(order.name, names, most=3, cutoff=0.5)
        if players and not order.arguments and not nearest(order.name, BY_NAME, cutoff=0.8):
            raise Denied(Reason.NO_SUCH_PLAYER, INVALID_TARGET, did_you_mean("/", players))
    raise unknown_command(order.name, BY_NAME, "!")


def _require_plainly_meant(command: Command, order: Order, *, is_a_name: bool) -> None:
    if order.form is Form.BARE and not command.could_take(order.arguments):
        raise unknown_command(order.name, BY_NAME, "!")
    how = _("Nothing has been done. If you mean it, type just: {usage}", usage=command.usage)
    if command.irrevocable and is_a_name:
        choose = _("For the player of that name, give their number.")
        raise Denied(Code.BAD_ARGUMENT, choose, how)
    if order.form is Form.NEAR and (command.irrevocable or command.secret):
        raise Denied(Code.BAD_ARGUMENT, how)
