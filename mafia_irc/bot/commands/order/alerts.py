"""Telling the operators that there is a report to read."""

from collections.abc import Callable

from mafia_irc.bot.commands.order.naming import shares_a_game
from mafia_irc.bot.commands.request import Request
from mafia_irc.ircd.model import User
from mafia_irc.ircd.server import Server
from mafia_irc.limits import REPORTS_LISTED
from mafia_irc.words.catalogue import _
from mafia_irc.words.news import news


class Alerts:
    """An operator hears only of what they may read, and of nothing from a game that they are in.

    `asking` gives a request as if that operator had typed !reports.
    """

    def __init__(self, server: Server, asking: Callable[[User], Request]) -> None:
        self._server, self._asking = server, asking
        self._told: dict[str, set[tuple[int | None, float]]] = {}  # by the operator's hash

    def send(self) -> None:
        """Raises `StorageError`."""
        operators = self._server.users.operators
        reports = self._server.reports.latest(REPORTS_LISTED) if operators else []
        # A number is used again once its report is gone.
        latest = {(report.number, report.made): report for report in reports}
        before = self._told.copy()  # one operator may be here twice
        for user, hashed in operators.items():
            request, told = self._asking(user), before.get(hashed, set()) & latest.keys()
            if request.hall.registry.living(user.id):
                continue
            fresh = [
                key
                for key, report in latest.items()
                if key not in told and not shares_a_game(request, report.reporter)
            ]
            if fresh:
                self._told[hashed], number = told.union(fresh), fresh[0][0]
                text = _("Report {number} is waiting. Type !reports to list them.", number=number)
                request.asker.only = user.operator_device
                request.answer(news(text, "report_waiting", number=number))
