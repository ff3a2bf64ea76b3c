"""Dates come from the machine's wall clock, which may be set; lengths of time never do."""

from mafia_irc import limits
from tests.ircd.resuming import Device

NEW_YEAR = 1_893_456_000  # 2030


def test_every_date_that_is_shown_is_the_wall_clocks(irc):
    irc.date_offset = NEW_YEAR
    ann = irc.client("ann", "#a", capabilities="server-time echo-message")
    ann.send("TOPIC #a :hello", "MODE #a +b bob", "PRIVMSG #a :hi")
    assert {line.tags["time"] for line in ann.read().parsed if line.tags} == {
        "2030-01-01T00:00:00.000Z"
    }
    answers = ann.ask("TOPIC #a", "MODE #a", "MODE #a b", "TIME")
    for code in ("333", "329", "367", "391"):
        assert str(NEW_YEAR) in answers.params(code)[0]
    assert "322" in ann.ask("LIST C<1,T<1").codes


def test_setting_the_date_neither_stops_lines_nor_ends_connections(irc):
    ann = irc.client("ann", address="192.0.2.7")
    for irc.date_offset in (NEW_YEAR, 0):
        irc.advance(limits.SWEEP_EVERY)
        assert ann.ask("PING x").codes == ["PONG"]


def test_a_key_lapses_by_the_date_since_it_outlasts_a_reboot(irc, moderator):
    ann = Device(irc, "ann")
    ann.drop()
    irc.advance(irc.server.presence.graces.seconds)
    irc.date_offset = limits.GUEST_KEY_LASTS + 1
    assert ann.resume().params("FAIL")[0][:2] == ["RESUME", "BAD_KEY"]
