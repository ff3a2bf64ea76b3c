"""The HTTP client. It checks certificates, and follows no redirect."""

# mypy: allow-untyped-calls

from typing import Any

from twisted.internet._resolver import GAIResolver
from twisted.python.threadpool import ThreadPool
from twisted.web import client
from twisted.web.iweb import IAgent

from mafia_irc.limits import NAME_LOOKUPS_AT_ONCE


class _QuietFactory(client._HTTP11ClientFactory):
    noisy = False  # or the log would have two lines for each request


def network_agent(reactor: Any) -> IAgent:
    # Logins wait on the reactor's own threads, which slow look-ups would fill.
    threads = ThreadPool(0, NAME_LOOKUPS_AT_ONCE, "names")
    reactor.callWhenRunning(threads.start)
    reactor.addSystemEventTrigger("during", "shutdown", threads.stop)
    reactor.installNameResolver(GAIResolver(reactor, lambda: threads))
    pool = client.HTTPConnectionPool(reactor, persistent=False)
    pool._factory = _QuietFactory
    # Reading the trusted certificates takes tens of milliseconds, so it is done once a host.
    policy = client.HostnameCachingHTTPSPolicy(client.BrowserLikePolicyForHTTPS())
    return client.Agent(reactor, policy, pool=pool)
