"""The HTTP client. It checks certificates, and follows no redirect."""

# mypy: allow-untyped-calls

import os
import ssl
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
    # pyOpenSSL brings its own OpenSSL, which can find the system's certificates only on Linux.
    if trusted := ssl.get_default_verify_paths().cafile:
        os.environ.setdefault("SSL_CERT_FILE", trusted)
    # Reading them takes milliseconds, so it is done once for each host.
    policy = client.HostnameCachingHTTPSPolicy(client.BrowserLikePolicyForHTTPS())
    return client.Agent(reactor, policy, pool=pool)
