import pytest

from mafia_irc.ircd.unmoderated import NoModerator
from tests.ircd.harness import Irc


@pytest.mark.parametrize("lines", [("NICK ann", "USER a 0 * :a"), ("USER a 0 * :a", "NICK ann")])
def test_the_welcome_comes_in_one_write(irc, lines):
    ann = irc.connect()
    assert ann.ask(*lines).codes[:5] == ["001", "002", "003", "004", "005"]
    assert ann.writes == 1


def test_irssis_opening(irc):
    ann = irc.connect()
    assert ann.ask("CAP LS 302", "JOIN :", "NICK ann", "USER a a a :a").codes == ["CAP", "451"]
    assert ann.ask("CAP END").codes[0] == "001"


def test_capabilities_are_granted_whole_and_can_be_turned_off(irc):
    ann = irc.client("ann", capabilities="server-time echo-message")
    assert ann.ask("CAP REQ :multi-prefix batch").params("CAP")[0][1] == "NAK"
    ann.send("CAP REQ :-server-time")
    assert ann.ask("CAP LIST") == [":irc.test CAP ann LIST :echo-message"]


def test_the_first_to_finish_registering_has_the_name(irc):
    slow = irc.connect()
    slow.send("NICK ann")
    irc.client("ann")
    assert slow.ask("USER a 0 * :a").codes == ["433"]
    assert slow.ask("NICK bob").codes[0] == "001"


@pytest.mark.parametrize(
    ("opening", "codes"),
    [
        (["PASS :열려라 참깨"], ["001", "002"]),
        (["PASS no"], ["464", "ERROR"]),
        ([], ["464", "ERROR"]),
    ],
)
def test_the_server_password(opening, codes):
    ann = Irc(password="열려라 참깨").connect()
    assert ann.ask(*opening, "NICK ann", "USER a 0 * :a").codes[:2] == codes


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("FROB", "421"),
        ("USER a 0 * :a", "462"),
        ("JOIN", "461"),
        ("NICK :", "431"),
        ("NICK 1a", "432"),
        ("PING", "409"),
        ("PRIVMSG", "411"),
        ("PRIVMSG ann :", "412"),
        ("KILL ann", "481"),
        ("CAP FROB", "410"),
        ("JOIN room", "476"),
        ("WHOIS elsewhere ann", "402"),
    ],
)
def test_refusals(irc, line, code):
    assert irc.client("ann").ask(line).codes == [code]


def test_a_new_name_is_told_once_and_frees_the_old(irc):
    ann, bob = irc.client("ann", "#a", "#b"), irc.client("bob", "#a", "#b")
    ann.read()
    bob.send("NICK Cy")
    assert [(line.hostmask.nickname, line.params) for line in ann.read().parsed] == [
        ("bob", ["Cy"])
    ]
    assert bob.ask("NICK CY").codes == ["NICK"]
    assert irc.client("bob").read().codes[0] == "001"


def test_quit_is_told_once_and_cannot_pose_as_the_server(irc):
    ann, bob = irc.client("ann", "#a", "#b"), irc.client("bob", "#a", "#b")
    ann.read()
    assert bob.ask("QUIT :Killed", "PRIVMSG ann :late").codes == ["ERROR"]
    assert [line.params for line in ann.read().parsed] == [["Quit: Killed"]]
    assert bob.is_gone


def test_hosts_are_cloaked_the_same_way_every_time():
    def host(address):
        return Irc().client("ann", address=address).ask("WHOIS ann").params("311")[0][3]

    assert host("192.0.2.1") == host("::ffff:192.0.2.1") != host("192.0.2.2")
    assert host("2001:db8::1") == host("2001:db8::2") != host("2001:db8:0:1::1")
    assert host("fe80::1%eth0").endswith(".cloak")
    assert "192.0" not in host("192.0.2.1")


def test_a_plain_server_can_have_a_lobby_with_no_operator(irc):
    irc.server.moderator = NoModerator(irc.server, "#lobby")
    assert irc.client("ann").read().params("353") == [["ann", "=", "#lobby", "ann"]]


def test_shutting_down_says_goodbye_and_leaves_no_timer(irc, moderator):
    clients = [irc.client("ann", "#a"), irc.client("bob", "#a"), irc.connect()]
    for client in clients:
        client.read()
    moderator.told.clear()
    irc.server.shut_down()
    irc.settle()
    assert [client.read() for client in clients] == [["ERROR :The server is shutting down."]] * 3
    assert moderator.told == irc.clock.getDelayedCalls() == []


@pytest.mark.parametrize("line", ["PASS open sesame", "PASS :open sesame", "PASS open  sesame "])
def test_a_password_with_a_space_needs_no_colon(line):
    client = Irc(password="open sesame").connect()
    assert client.ask(line, "NICK ann", "USER a 0 * :a").codes[0] == "001"


def test_a_real_name_or_a_reason_that_is_not_utf8_is_left_out(irc):
    bob, ann, words = irc.client("bob", "#a"), irc.connect(), "김철수".encode("cp949")
    ann.feed(b"NICK ann\r\nUSER %b 0 * :%b\r\n" % (words, words))
    welcome = ann.read()
    assert welcome.codes[0] == "001"
    assert "Your real name is not shown" in welcome.text
    assert bob.ask("WHOIS ann").params("311")[0][-1] == "ann"
    ann.feed(b"JOIN #a\r\nPART #a :%b\r\nJOIN #a\r\nQUIT :%b\r\n" % (words, words))
    seen = bob.read()
    assert (seen.params("PART"), seen.params("QUIT")) == ([["#a"]], [["Quit"]])


def test_cap_notify_can_be_asked_for_and_302_implies_it_for_good(irc):
    old, new = irc.connect(), irc.connect()
    new.send("CAP LS 302")
    assert new.ask("CAP LIST").params("CAP") == [["*", "LIST", "cap-notify"]]
    for client, dropped in (old, "ACK"), (new, "NAK"):
        answers = client.ask("CAP REQ :cap-notify server-time", "CAP REQ -cap-notify")
        assert [params[1] for params in answers.params("CAP")] == ["ACK", dropped]


@pytest.mark.parametrize(
    ("wish", "joined"),
    [([], [["#lobby"]]), (["ROOM #b key"], [["#b"]]), (["ROOM #b"], []), (["ROOM *"], [])],
)
def test_a_newcomer_can_name_their_room_so_that_no_lobby_sees_them(irc, wish, joined):
    irc.server.moderator = NoModerator(irc.server, "#lobby")
    irc.client("bob", "#b").send("MODE #b +k key")
    assert irc.connect().ask(*wish, "NICK ann", "USER a 0 * :a").params("JOIN") == joined


def test_a_newcomer_can_name_their_language(irc):
    client = irc.connect()
    assert client.ask("LANGUAGE xx").params("FAIL")[0][1] == "UNKNOWN_LANGUAGE"
    assert "ann 님" in client.ask("LANGUAGE KO", "NICK ann", "USER a 0 * :a")[0]


def test_a_seat_key_can_stand_in_for_a_name(irc, moderator):
    assert irc.connect().ask("REJOIN K3Y").codes[0] == "001"
    assert [told[::3] for told in moderator.told] == [("obey", "!rejoin K3Y"), ("arrived",)]
