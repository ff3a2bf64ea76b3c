"""Who goes first. Work takes time by moving the clock."""

from ipaddress import ip_network

import pytest

from mafia_irc import limits
from mafia_irc.limits.settings import Limits
from tests.ircd.harness import Irc, faults

ANN, BOB, CY, EXEMPT = "192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.9"
HEAVY = 2 * limits.PROMPT_WORK_SECONDS


class Desk(Irc):
    def __init__(self):
        super().__init__(limits=Limits(exempt=(ip_network(EXEMPT),)))
        self.done = []

    def ask(self, address, name="", seconds=HEAVY):
        def work():
            self.clock.rightNow += seconds
            self.done.append(name)

        return self.server.scheduler.run(address, work)

    def turn(self):
        """What is done before the reactor would next look at the network."""
        self.done = []
        for call in [c for c in self.clock.getDelayedCalls() if c.getTime() <= self.clock.rightNow]:
            self.clock.calls.remove(call)
            call.called = True
            call.func(*call.args)
        return self.done


@pytest.fixture
def desk():
    return Desk()


def test_an_address_within_its_share_never_waits(desk):
    for _ in range(100):
        assert desk.ask(ANN, seconds=limits.PROMPT_WORK_SHARE)
        desk.advance(1)


def test_one_over_its_share_waits_and_nobody_else_does(desk):
    assert [desk.ask(address) for address in (ANN, ANN, BOB)] == [True, False, True]


def test_an_ipv6_household_has_one_share(desk):
    assert [desk.ask(f"2001:db8::{n}") for n in (1, 2)] == [True, False]


def test_an_exempt_address_never_waits(desk):
    assert all(desk.ask(EXEMPT) for _ in range(100))


def test_on_an_idle_server_what_waits_is_done_in_order_with_no_pause(desk):
    for name in "abcd":
        desk.ask(ANN, name)
    assert [desk.turn() for _ in range(5)] == [[], ["b"], ["c"], ["d"], []]
    assert desk.clock.seconds() == pytest.approx(4 * HEAVY)


def test_small_pieces_share_a_turn(desk):
    desk.ask(ANN)
    for name in "abcd":
        desk.ask(ANN, name, 0.4 * limits.LATE_WORK_SECONDS)
    assert [done for _ in range(4) if (done := desk.turn())] == [["a", "b", "c"], ["d"]]


def test_of_those_who_wait_the_one_that_took_least_goes_first(desk):
    for address, seconds in ((ANN, 9 * HEAVY), (BOB, 5 * HEAVY), (CY, 1.5 * HEAVY)):
        desk.ask(address, seconds=seconds)
    for address in (ANN, ANN, BOB, CY, CY):
        desk.ask(address, address)
    assert [name for _ in range(6) for name in desk.turn()] == [CY, CY, BOB, ANN, ANN]


def test_what_waits_gives_way_on_a_busy_server_but_is_not_starved(desk):
    for _ in range(100):
        desk.ask(ANN, "late", 10 * HEAVY)
    served = []
    for _ in range(30):
        desk.ask(EXEMPT, seconds=0.11 * limits.LATE_WORK_EVERY)
        served.append(len(desk.turn()))
    assert served == [1, *[0] * 9] * 3


def test_endless_work_that_waits_leaves_part_of_the_core_free(desk):
    for _ in range(1000):
        desk.ask(ANN)
    while desk.clock.seconds() < 10:
        if not desk.turn():
            desk.clock.rightNow += 0.001
    most = limits.LATE_WORK_AT_ONCE + 10 * limits.LATE_WORK_SHARE
    assert desk.server.scheduler.spare_seconds == pytest.approx(most, abs=3 * HEAVY)


def test_any_debt_is_soon_forgotten(desk):
    desk.ask(ANN, seconds=3600)
    desk.advance(limits.WORK_REMEMBERED)
    assert desk.ask(ANN)


def test_a_fault_in_work_that_waited_stops_no_other(desk):
    desk.ask(ANN)
    desk.server.scheduler.run(ANN, lambda: 1 / 0)
    desk.ask(ANN, "next")
    faults.clear()
    assert "next" in [*desk.turn(), *desk.turn()]
    assert "ZeroDivisionError" in faults.pop()


def test_a_line_that_its_budget_held_back_waits_its_turn_too(desk):
    ann = desk.connect(ANN)
    ann.ask(*["PING x"] * (limits.BURST_LINES + 1))
    desk.ask(ANN, seconds=1)
    desk.turn()
    assert ann.read().codes == []
    desk.turn()
    assert ann.read().codes == ["PONG"]


def test_a_connection_may_end_while_its_line_waits(desk):
    ann = desk.connect(ANN)
    ann.ask(*["PING x"] * (limits.BURST_LINES + 1))
    desk.ask(ANN, seconds=1)
    desk.turn()
    ann.drop()
    assert ann.read().codes == []
