import time

from twisted.internet.selectreactor import SelectReactor

from mafia_irc.hosting.clock import make_monotonic


def test_setting_the_date_moves_no_timer(monkeypatch):
    date = [time.time()]
    monkeypatch.setattr(SelectReactor, "seconds", staticmethod(lambda: date[0]))
    reactor, fired = SelectReactor(), []
    make_monotonic(reactor)
    for seconds in (0, 600):
        reactor.callLater(seconds, fired.append, seconds)
    for change in (-3600, 7200):
        date[0] += change
        reactor.runUntilCurrent()
        assert fired == [0]
    reactor.disconnectAll()
