"""Registering and logging in, by every way, with the moderator and the store."""

from base64 import b64encode

import pytest
from twisted.internet.defer import Deferred

from mafia_irc import limits
from mafia_irc.limits.settings import Limits
from tests.bot.harness import FIVE, Club, Guest, Heard
from tests.ircd.resuming import RESUMES, dial, sasl

PASSWORD = "열려라 sesame"
STRANGER = "192.0.2.9"


def registered(club, nick="ann", **options):
    owner = club.guest(nick, **options)
    assert owner.do(f"!register {PASSWORD}").events("account") == [{"name": nick}]
    return owner


def by_sasl(club, name, password, **options):
    lines = f"NICK {name}", "USER u 0 * :u", *sasl(name, password)
    return Guest(
        dial(club.irc, *lines, capabilities="message-tags sasl", **options), name, "#lobby"
    )


def logs_in(club, name, password, **options):
    visitor = by_sasl(club, name, password, **options)
    club.advance(limits.SECONDS_PER_EXCESS_GUESS)
    succeeded = "903" in visitor.read().codes
    visitor.send("QUIT")
    return succeeded


@pytest.mark.parametrize(
    "line",
    [
        "PRIVMSG #lobby :!register {}",
        "PRIVMSG #lobby :！가입 {}",
        "PRIVMSG NickServ :REGISTER {}",
        "PRIVMSG nickserv :register {} ann@example.com",
        "NS REGISTER {}",
        "REGISTER * * :{}",
    ],
)
def test_a_name_is_registered_and_its_password_shown_to_nobody(club, tmp_path, line):
    ann, bo = club.guest("ann", capabilities="message-tags echo-message"), club.guest("bo")
    assert ann.ask(line.format(PASSWORD)).events("account") == [{"name": "ann"}]
    assert "sesame" not in ann.everything.text + bo.everything.text
    assert b"sesame" not in club.stored_bytes()
    assert logs_in(Club(tmp_path), "ANN", PASSWORD)


@pytest.mark.parametrize(
    "line",
    [
        "PRIVMSG #lobby :!login ann {}",
        "PRIVMSG Moderator :로그인 Ann  {} ",
        "PRIVMSG NickServ :IDENTIFY ann {}",
        "PRIVMSG NickServ@services.example :identify ann {}",
    ],
)
def test_a_login_adds_a_device_to_the_seat(club, line):
    ann, bo, *_others = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    bo.read()
    back = club.guest("someone", "#den")
    bo.read()
    heard = back.ask(line.format(PASSWORD))
    assert heard.events("account") == [{"name": "ann"}]
    assert heard.events("status")[-1]["you"]["role"] == "mafia"
    assert (ann.client.is_gone, bo.read()) == (False, [])


def test_netcat_logs_in_in_place_of_a_name_and_has_the_accounts_language(club):
    ann = registered(club)
    ann.do("!lang ko")
    ann.send("QUIT")
    netcat = club.plain(f"!login ann {PASSWORD}")
    assert "로그인" in netcat.read().text
    assert club.irc.server.find("ann").is_plain


def test_someone_logged_in_is_kept_when_their_connection_is_lost(club):
    ann, bo = registered(club), club.guest("bo")
    ann.drop()
    assert (
        bo.last("room")["seats"][0] | {"nick": "ann", "away": True} == bo.last("room")["seats"][0]
    )
    bo.do("still there?")
    assert "still there?" in by_sasl(club, "ann", PASSWORD).read().prose


@pytest.mark.parametrize("nick", ["ann", "ANN", "ａｎｎ", "аnn"])
def test_nobody_else_can_take_the_name_or_a_look_alike(club, nick):
    registered(club).send("QUIT")
    ((_me, _nick, why),) = club.guest("bo").ask(f"NICK {nick}").params("433")
    assert "!login" in why


@pytest.mark.parametrize("nick", ["NickServ", "N1ckServ", "Moderator_", "moderat0r", "사회자"])
def test_names_that_would_be_trusted_are_nobodys(club, nick):
    assert "433" in club.guest("bo").ask(f"NICK {nick}").codes


@pytest.mark.parametrize(
    "slip",
    [
        "identify hunter22",
        "msg nickserv identify x",
        "NickServ: IDENTIFY ann x",
        "! login a b",
        "x!login ann hunter22",
        "ㅣ!로그인 ann hunter22",
    ],
)
def test_a_login_typed_in_the_wrong_place_reaches_nobody(club, slip):
    ann, bo = club.guests("ann", "bo")
    bo.read()
    assert ann.do(slip).prose
    assert bo.read() == []


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("!register", "bad_argument"),
        ("!register short", "bad_password"),
        (f"!register {'가' * 101}", "bad_password"),
        ("!register bo sesame", "bad_argument"),
        ("!login ann", "bad_argument"),
        ("!login ann mistaken", "wrong_password"),
        ("!login nobody sesame", "no_such_account"),
        ("!logout", "not_logged_in"),
        ("!password a b", "not_logged_in"),
        ("!reset ann", "not_operator"),
    ],
)
def test_bad_input_gets_a_reason(club, typed, code):
    registered(club)
    assert club.guest("bo").do(typed).errors == [code]


@pytest.mark.parametrize(
    ("payload", "numeric"),
    [
        ("!!!", "904"),
        (b64encode(b"ann").decode(), "904"),
        (b64encode(b"\0ann\0\xff").decode(), "904"),
        (b64encode(f"bo\0ann\0{PASSWORD}".encode()).decode(), "904"),
        ("A" * 401, "905"),
        ("\r\nAUTHENTICATE ".join(["A" * 400] * 4), "904"),
        ("*", "906"),
    ],
)
def test_a_malformed_sasl_payload_is_refused_and_they_can_try_again(club, payload, numeric):
    registered(club)
    client = club.irc.connect()
    assert "sasl=PLAIN" in client.ask("CAP LS 302", "CAP REQ sasl").text
    assert client.ask("AUTHENTICATE PLAIN", f"AUTHENTICATE {payload}").codes[-1] == numeric
    assert client.ask(*sasl("ann", PASSWORD)).codes[-2:] == ["900", "903"]


def test_nobody_logs_in_from_the_middle_of_another_game(club):
    registered(club, "zed").send("QUIT")
    ann, *_others = club.start(**FIVE)
    assert ann.do(f"!login zed {PASSWORD}").errors == ["in_game"]


def test_a_seat_key_gives_the_seat_and_never_the_account(club):
    ann, *_others = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    back = club.rejoin(ann)
    assert back.status["you"]["role"] == "mafia"
    assert back.do(f"!unregister {PASSWORD}").errors == ["not_logged_in"]


def test_a_new_password_ends_every_other_session(club):
    phone = registered(club, capabilities=f"message-tags {RESUMES}")
    desk = by_sasl(club, "ann", PASSWORD)
    assert desk.do(f'!password "{PASSWORD}" another').errors == []
    resumed = dial(club.irc, f"RESUME {phone.last('session')['key']}")
    assert resumed.read().params("FAIL")[0][:2] == ["RESUME", "BAD_KEY"]
    assert (logs_in(club, "ann", PASSWORD), logs_in(club, "ann", "another")) == (False, True)


def test_logging_out_gives_up_the_name_and_unregistering_frees_it(club):
    ann = registered(club)
    heard = ann.do("!logout")
    assert heard.events("account") == [{"name": None}]
    assert heard.params("NICK")[0][0].startswith("Guest")
    ann.do(f"!login ann {PASSWORD}")
    assert ann.do("!unregister mistaken").errors == ["wrong_password"]
    ann.do(f"!unregister {PASSWORD}")
    ann.send("QUIT")
    registered(club)


def test_an_operators_reset_gives_one_login_but_never_a_look_at_a_seat(club):
    ann, *_others = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    oper = club.guest("oper")
    club.irc.server.find("oper").modes = "o"
    assert oper.do("!reset ann", "Moderator").errors == ["in_game"]
    oper.do("!endgame #lobby", "Moderator")
    (reset,) = oper.do("!reset ann", "Moderator").events("reset")
    assert ann.client.is_gone
    once = by_sasl(club, "ann", reset["password"])
    assert "903" in once.everything.codes
    assert not once.everything.events("role")
    assert not logs_in(club, "ann", reset["password"])
    assert not logs_in(club, "ann", PASSWORD)


def test_registration_can_be_closed(tmp_path):
    registered(Club(tmp_path))
    club = Club(tmp_path, server={"registration": False})
    assert club.guest("bo").do("!register sesame").errors == ["registration_closed"]
    assert logs_in(club, "ann", PASSWORD)


def test_a_login_never_replaces_the_servers_password(tmp_path):
    registered(Club(tmp_path))
    club = Club(tmp_path, server={"password": "shibboleth"})
    assert "001" not in by_sasl(club, "ann", PASSWORD).everything.codes
    assert "#lobby" not in club.plain(f"!login ann {PASSWORD}").read().text


def test_accounts_work_where_no_game_is_hosted(tmp_path):
    club = Club(tmp_path, hosted="", lobby="")
    ann = club.irc.client("ann")
    assert Heard(ann.ask("REGISTER * * sesame")).params("REGISTER")[0][:2] == ["SUCCESS", "ann"]
    ann.send("QUIT")
    assert logs_in(club, "ann", "sesame")


def test_wrong_passwords_are_limited_and_never_lock_the_owner_out(club):
    registered(club, address="192.0.2.1").send("QUIT")
    for number in range(30):
        assert not logs_in(club, "ann", "mistaken", address=f"198.51.100.{number}")
    for _guess in range(8):
        assert not logs_in(club, "ann", "mistaken", address=STRANGER)
        assert not logs_in(club, "ann", "mistaken", address="192.0.2.1")
    assert not logs_in(club, "ann", PASSWORD, address=STRANGER)
    assert logs_in(club, "ann", PASSWORD, address="192.0.2.1")
    assert logs_in(club, "ann", PASSWORD, address="192.0.2.77")


@pytest.mark.parametrize("limit", ["ACCOUNTS", "ACCOUNTS_PER_ADDRESS"])
def test_accounts_are_limited_for_each_address_and_in_all(club, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    registered(club, address=STRANGER)
    bo = club.guest("bo", address=STRANGER)
    assert bo.do("!register sesame").errors == ["too_many_accounts"]


def test_a_loop_of_right_passwords_waits_and_holds_no_other_address_up(tmp_path):
    club = Club(tmp_path, server={"limits": Limits(connections_per_address=1)})
    rounds, seconds = limits.HASH_ROUNDS
    ann = registered(club, address=STRANGER)
    for _round in range(rounds - 1):
        ann.do("!logout")
        assert ann.do(f"!login ann {PASSWORD}").events("account")
    ann.do("!logout")
    assert not ann.do(f"!login ann {PASSWORD}").events("account")
    registered(club, "bo", address="192.0.2.1")
    club.advance(seconds)
    assert ann.read().events("account") == [{"name": "ann"}]


def test_hashing_holds_only_that_connections_later_lines(club):
    ann, bo = club.guests("ann", "bo")
    thread = Deferred()
    club.irc.offload = lambda work, *given: thread.addCallback(lambda _: work(*given))
    assert ann.ask("PRIVMSG Moderator :!register sesame", "PRIVMSG Moderator :!status") == []
    assert bo.do("!status").types == ["status"]
    thread.callback(None)
    club.advance(0)
    assert ann.read().types == ["account", "status"]
