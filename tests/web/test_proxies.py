from ipaddress import ip_network

import pytest

from mafia_irc.limits import HTTP_SECONDS, PROXY_IDLE_SECONDS, WHOLE_PLACE
from mafia_irc.limits.settings import Limits
from tests.web.harness import Web, request

PROXY, ANN, BOB = "10.0.0.1", "192.0.2.7", "192.0.2.8"


def sent_by(addresses):
    return {"X-Forwarded-For": addresses}


def behind_a_proxy(**settings):
    return Web(proxies=["10.0.0.0/24"], **settings)


@pytest.mark.parametrize(
    ("peer", "header", "believed"),
    [
        (PROXY, ANN, ANN),
        (PROXY, f"{BOB}, {ANN}", ANN),
        (PROXY, f"{BOB},{ANN} , 10.0.0.2", ANN),
        (PROXY, f"{BOB}\r\nX-Forwarded-For: {ANN}", ANN),
        (PROXY, f"::ffff:{ANN}", ANN),
        (PROXY, "2001:DB8::1", "2001:db8::/64"),
        (PROXY, f"{ANN}, unknown", PROXY),
        (PROXY, "철수", PROXY),
        (PROXY, "", PROXY),
        (BOB, ANN, BOB),
    ],
)
def test_only_what_a_listed_proxy_wrote_is_believed(peer, header, believed):
    web = behind_a_proxy()
    web.player("ann", address=peer, **sent_by(header))
    assert web.server.address_limits.admitted == {believed: WHOLE_PLACE}


def test_a_ban_keeps_out_one_player_and_not_the_next_on_the_same_connection():
    web = behind_a_proxy()
    web.server.address_limits.ban(ip_network(ANN), "spam")
    proxy = web.visit(PROXY)
    assert proxy.fetch("/", **sent_by(ANN)).status == 403
    assert proxy.upgrade(**sent_by(ANN)).status == 403
    assert proxy.fetch("/", **sent_by(BOB)).status == 200
    assert not web.server.address_limits.admitted


def test_each_player_has_the_places_of_their_own_address():
    web = behind_a_proxy(limits=Limits(connections_per_address=1))
    web.player("ann", address=PROXY, **sent_by(ANN))
    web.player("bob", address=PROXY, **sent_by(BOB))
    assert web.visit(PROXY).upgrade(**sent_by(ANN)).status == 503


def test_a_request_that_trickles_through_is_counted_and_runs_out_of_time():
    web = behind_a_proxy()
    proxy = web.visit(PROXY)
    proxy.feed(request("/", "POST", **sent_by(ANN), **{"Content-Length": 9}))
    assert web.server.address_limits.admitted == {ANN: 1}
    web.advance(HTTP_SECONDS)
    assert proxy.is_gone
    assert not web.server.address_limits.admitted


def test_a_proxy_may_keep_its_connection_between_requests():
    web = behind_a_proxy()
    proxy = web.visit(PROXY)
    for _request in range(2):
        assert proxy.fetch("/", **sent_by(ANN)).status == 200
        web.advance(PROXY_IDLE_SECONDS - 1)
    web.advance(1)
    assert proxy.is_gone
