"""Calls to a closed page."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from mafia_irc.bot.calling import CALL_TAG
from mafia_irc.calls.push import public_key
from tests.bot.harness import EPOCH, FIVE, Club
from tests.calls.outside import phone_of
from tests.calls.standins import ORIGIN, Browser, decoded, signer_of
from tests.ircd.harness import unwritable
from tests.web.harness import Web, request

PAGE = "message-tags mafia-irc/resume mafia-irc/view"


def table(club, room="#lobby"):
    players = club.guests(*FIVE, room=room)
    return players, [phone_of(club, nick) for nick in FIVE]


def bodies(club, phone):
    return [call["body"] for call in phone.calls(club.internet)]


def test_the_stand_in_browser_decrypts_the_example_of_rfc_8291():
    scalar = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    browser = Browser(
        "", ec.derive_private_key(scalar, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    )
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWA"
        "mS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxs"
        "j_Qulcy4a-fN"
    )
    assert browser.decrypt(body) == b"When I grow up, I want to be a watermelon"


def test_all_the_living_get_the_same_calls_whatever_they_have_to_do(club):
    players, phones = table(club)
    club.begin(players, FIVE.values())
    club.execute(players[4], players)
    club.until("day")
    *living, executed = (bodies(club, phone) for phone in phones)
    assert living == [living[0]] * 4
    assert living[0][:3] == [
        "The game begins! Day 1 begins (3 min).",
        "30 s left.",
        "The vote is open (30 s).",
    ]
    assert living[0][len(executed) :] == [
        "Night 1 falls (30 s).",
        "10 s left.",
        "Day 2 begins (3 min).",
    ]


def test_a_call_is_signed_with_the_servers_key_and_lasts_as_long_as_the_phase(club, tmp_path):
    players, phones = table(club)
    players[0].do("!lang ko")
    club.begin(players, FIVE.values())
    (sent,) = club.internet.to(phones[0].endpoint)
    key, claims = signer_of(sent)
    assert (claims["aud"], claims["sub"]) == (ORIGIN, "https://irc.test")
    assert 3600 < claims["exp"] - EPOCH <= 86_400
    assert (sent.headers["ttl"], sent.headers["content-encoding"]) == ("180", "aes128gcm")
    (call,) = phones[0].calls(club.internet)
    assert (call["title"], call["room"], "게임" in call["body"]) == ("#lobby", "#lobby", True)
    club.irc.server.shut_down()
    assert key == public_key(Club(tmp_path).database)


def test_a_lock_screen_does_not_show_the_way_into_a_private_room(club):
    host = club.guest("ann")
    room = host.room = host.do("!new").events("room")[-1]["room"]
    phone = phone_of(club, "ann")
    for command in ("!fill", "!ready"):
        host.do(command)
    (call,) = phone.calls(club.internet)
    assert (call["title"], call["room"]) == (room[:7] + "…", room)


def test_nobody_is_called_before_the_game_is_on_the_disk(club):
    players, _phones = table(club)
    club.irc.disk.is_stalled = True
    club.begin(players, FIVE.values())
    club.advance(5)
    assert club.match()
    assert not club.internet.requests
    club.irc.disk.is_stalled = False
    club.irc.disk.finish()
    club.advance(0)
    assert len(club.internet.requests) == 5


def test_a_subscription_that_is_gone_is_dropped_and_a_call_that_is_late_is_not_sent(club):
    players, (gone, lost, busy, *_rest) = table(club)
    answers = club.internet.answers
    answers[gone.endpoint], answers[lost.endpoint] = [410], [404]
    answers[busy.endpoint] = [(429, {"Retry-After": "185"})]
    club.begin(players, FIVE.values())
    club.advance(190)
    assert (len(bodies(club, gone)), len(bodies(club, lost))) == (1, 1)
    assert bodies(club, busy)[1:] == ["The vote is open (30 s)."]
    assert club.database.value("SELECT count(*) FROM subscriptions") == 3


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("!status", 2),
        ("!logout", 1),
        ("!password sesame1 sesame2", 0),
        ("!unregister sesame1", 0),
    ],
)
def test_a_subscription_goes_with_the_login_that_made_it(club, command, left):
    ann = club.guest("ann", capabilities=PAGE)
    Browser(f"{ORIGIN}/push/this").subscribe(club.irc.server, ann.last("session")["key"])
    ann.do("!register sesame1")
    phone_of(club, "ann")
    assert not ann.do(command).errors
    assert club.database.value("SELECT count(*) FROM subscriptions") == left


def test_the_open_page_rings_for_all_alike_and_whoever_is_elsewhere_is_told_the_room(club):
    players = [club.guest(nick, capabilities=PAGE) for nick in FIVE]
    club.begin(players, FIVE.values())
    club.until("night")
    players[4].send("PART #lobby")
    for player in players:
        player.read()
    club.advance(21)
    heard = [player.read() for player in players]
    assert [lines.text.count(f"{CALL_TAG}=reminder") for lines in heard] == [1] * 5
    assert [len(lines.events("call")) for lines in heard] == [0, 0, 0, 0, 1]
    assert "#lobby: 10 s left." in heard[4].prose


class TestSubscribing:
    @pytest.fixture
    def web(self):
        web = Web(notify_origins=(ORIGIN,))
        ann = web.client("ann", capabilities="mafia-irc/resume")
        web.key = web.server.find("ann").keys[0].text
        web.ann = ann
        return web

    def post(self, web, subscription, key=None, **headers):
        body = json.dumps({"key": key or web.key, "subscription": subscription}).encode()
        visitor = web.visit()
        headers["Content-Length"] = len(body)
        visitor.feed(request("/login/push", "POST", **headers) + body)
        return visitor

    def stored(self, web):
        return [row[0] for row in web.database.read("SELECT endpoint FROM subscriptions")]

    def test_a_device_has_one_subscription_until_it_wants_none(self, web):
        assert web.visit().fetch("/login/push").body.decode() == public_key(web.database)
        assert web.visit().fetch("/login/push", "HEAD").status == 200
        for endpoint in (f"{ORIGIN}/first", f"{ORIGIN}/" + "long" * 200):
            assert self.post(web, Browser(endpoint).subscription).response().status == 200
            assert self.stored(web) == [endpoint]
        assert self.post(web, None).response().status == 200
        assert self.stored(web) == []

    def test_it_is_confirmed_only_once_it_is_on_the_disk(self, web):
        subscription = Browser(f"{ORIGIN}/a").subscription
        with unwritable(web.database):
            assert self.post(web, subscription).response().status == 503
        web.disk.is_stalled = True
        patient, hasty = self.post(web, subscription), self.post(web, subscription)
        hasty.drop()
        assert not patient.value()
        web.disk.finish()
        web.settle()
        assert patient.response().status == 200

    @pytest.mark.parametrize(
        ("change", "options", "status"),
        [
            ({"endpoint": "https://elsewhere.test/a"}, {}, 403),
            ({"endpoint": "no address"}, {}, 400),
            ({"keys": {"p256dh": "B" * 87, "auth": "A" * 22}}, {}, 400),
            ({"keys": {"p256dh": "열쇠", "auth": ""}}, {}, 400),
            ({"keys": None}, {}, 400),
            ({}, {"key": "0" * 32}, 403),
            ({}, {"Origin": "https://other.test"}, 403),
        ],
    )
    def test_anything_else_is_refused(self, web, change, options, status):
        subscription = {**Browser(f"{ORIGIN}/a").subscription, **change}
        assert self.post(web, subscription, **options).response().status == status
        assert self.stored(web) == []
