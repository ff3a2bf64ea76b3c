from dataclasses import replace
from ipaddress import ip_network

import pytest

from mafia_irc import limits
from mafia_irc.limits.settings import Limits
from tests.ircd.harness import LOCAL, Irc

FAR = "192.0.2.1"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("PING " + "x" * 505, "PONG"),
        ("PING " + "x" * 506, "417"),
        ("@" + "t" * 4094 + " PING " + "x" * 505, "PONG"),
        ("@" + "t" * 4095 + " PING x", "417"),
        ("@" + "t" * 4094 + " PING " + "x" * 505 + "\rx", "417"),
        ("x" * 100_000, "417"),
    ],
    ids=lambda value: len(value),
)
def test_line_length(irc, line, code):
    assert irc.client("ann").ask(line, "PING next").codes == [code, "PONG"]


def test_texts_are_cut_to_their_limit(irc):
    ann = irc.client("ann", "#a")
    assert ann.ask("TOPIC #a :a" + "철" * 150).params("TOPIC") == [["#a", "a" + "철" * 99]]


def test_a_burst_passes_and_the_rest_wait_in_order(irc):
    ann = irc.client("ann", address=FAR)
    irc.advance(10)
    assert len(ann.ask(*(f"PING {n}" for n in range(30)))) == 20
    irc.advance(1)
    assert [token for _, token in ann.read().params("PONG")] == ["20", "21", "22", "23"]
    irc.advance(10)
    assert len(ann.read()) == 6


def test_a_full_queue_disconnects(irc):
    ann, bob = irc.client("ann", "#a", address=FAR), irc.client("bob", "#a")
    irc.advance(10)
    ann.send(*["PING x"] * 120)
    assert not ann.is_gone
    assert ann.ask("PING x") == ["ERROR :You sent too many lines too fast."]
    assert bob.read().params("QUIT") == [["Excess flood"]]


def test_the_exempt_are_not_paced_until_the_settings_change(irc):
    ann = irc.client("ann")
    assert len(ann.ask(*["PING x"] * 200)) == 200
    irc.server.reconfigure(replace(irc.server.settings, limits=Limits()))
    assert len(ann.ask(*["PING x"] * 30)) == 20


def test_a_wide_search_is_capped_and_costs_more_than_a_line(irc):
    for n in range(limits.LISTED):
        irc.server.add_bot(f"bot{n}")
    ann = irc.client("ann", address=FAR)
    codes = ann.ask("WHO *", "PING x").codes
    assert codes == ["352"] * limits.LISTED + ["416", "315"]
    irc.advance(30)
    assert ann.read().codes == ["PONG"]


def test_connections_per_address():
    irc = Irc(limits=Limits(connections_per_address=2, exempt=(ip_network(LOCAL),)))
    first, _, third = (irc.connect(f"2001:db8::{n}") for n in (1, 2, 3))
    assert third.read() == ["ERROR :There are too many connections from your address."]
    assert third.is_gone
    assert not any(irc.connect(a).is_gone for a in ["2001:db8:0:1::1", LOCAL, LOCAL, LOCAL])
    first.drop()
    assert not irc.connect("2001:db8::4").is_gone


def test_connections_in_all():
    irc = Irc(limits=Limits(connections=1, exempt=(ip_network(LOCAL),)))
    assert irc.server.address_limits.admit(FAR) is None
    assert irc.connect().read() == ["ERROR :The server is full. Try again later."]
    irc.server.address_limits.release(FAR)
    assert not irc.connect().is_gone


def test_a_refused_connection_that_stalls_is_aborted():
    irc = Irc(limits=Limits(connections=0))
    client = irc.connect(is_stalled=True)
    assert not client.is_gone
    irc.advance(limits.REFUSE_WITHIN)
    assert client.is_gone


def test_time_to_register_is_not_extended_by_talking(irc):
    client = irc.connect(is_stalled=True)
    irc.advance(limits.REGISTER_WITHIN - 1)
    assert client.ask("PING x").codes == ["PONG"]
    irc.advance(limits.SWEEP_EVERY)
    assert (client.read().codes, client.is_gone) == (["ERROR"], False)
    irc.advance(limits.CLOSE_WITHIN)
    assert client.is_gone


def test_a_vanished_client_is_noticed_and_the_quiet_are_kept(irc):
    ann, bob, cy = irc.client("ann", "#a"), irc.client("bob", "#a"), irc.plain("cy")
    bob.answers_pings = False
    cy.read()
    irc.advance(limits.PING_AFTER + limits.PONG_WITHIN - 1)
    assert not bob.is_gone
    irc.advance(limits.SWEEP_EVERY)
    assert ann.read().params("QUIT") == [["Ping timeout"]]
    irc.advance(3600)
    assert (ann.is_gone, cy.is_gone, cy.writes) == (False, False, 1)


def test_a_client_that_does_not_read_is_dropped_but_never_during_a_send(irc, moderator):
    ann = irc.client("ann")
    person, page = irc.server.find("ann"), "x" * (limits.SEND_QUEUE // 2)
    for _ in range(3):
        ann.producer.resumeProducing()
        ann.producer.pauseProducing()
        moderator.send([person], page)
    irc.settle()
    before = len(ann.received)
    for _ in range(10):
        ann.producer.pauseProducing()
        moderator.send([person], page)
    assert irc.server.find("ann") is person
    assert len(ann.received) - before < limits.SEND_QUEUE
    irc.settle()
    assert (ann.is_gone, moderator.told[-1]) == (True, ("departed", "ann"))


def test_channels_per_person(irc):
    ann = irc.client("ann", *(f"#{n}" for n in range(limits.CHANNELS_PER_PERSON)))
    assert ann.ask("JOIN #more").codes == ["405"]


def test_bans_per_channel(irc):
    ann = irc.client("ann", "#a")
    ann.send(*(f"MODE #a +b x{n}" for n in range(limits.BANS_PER_CHANNEL)))
    assert ann.ask("MODE #a +b more").codes == ["478"]
    assert ann.ask("MODE #a b").codes == ["367"] * limits.BANS_PER_CHANNEL + ["368"]


def test_targets_and_mode_parameters(irc):
    ann = irc.client("ann", "#a")
    assert ann.ask("PRIVMSG a,b,c,d,e :hi").codes == ["407"]
    assert ann.ask("MODE #a +bbbbb a b c d e").params("MODE")[0][1] == "+bbbb"


def test_only_the_latest_invitations_are_kept(irc):
    bob = irc.client("bob")
    for n in range(limits.INVITATIONS_PER_PERSON + 1):
        irc.client(f"host{n}", f"#{n}").send(f"INVITE bob #{n}")
    invitations = [name for _, name in bob.ask("INVITE").params("336")]
    assert invitations == [f"#{n + 1}" for n in range(limits.INVITATIONS_PER_PERSON)]


def test_attempts_at_a_name(irc):
    client = irc.connect()
    codes = client.ask(*["NICK 1"] * 40).codes
    assert codes == ["432"] * limits.NICK_ATTEMPTS + ["ERROR"]


def test_wrong_passwords_lock_an_address_out_for_a_while():
    irc = Irc(password="pw")

    def attempt(password, address=FAR):
        return irc.connect(address).ask(f"PASS {password}", "NICK a", "USER a 0 * :a", "QUIT")

    for _ in range(limits.WRONG_GUESSES):
        assert attempt("no").codes == ["464", "ERROR"]
    assert attempt("pw") == ["ERROR :Too many wrong guesses. Wait a minute and try again."]
    assert attempt("pw", "192.0.2.2").codes[0] == "001"
    irc.advance(limits.SECONDS_PER_GUESS)
    assert attempt("pw").codes[0] == "001"


def test_the_moderators_wrong_guesses_follow_the_address_and_are_forgotten(irc):
    irc.client("ann", address=FAR)
    for _ in range(limits.WRONG_GUESSES):
        assert irc.server.address_limits.may_guess(FAR)
        irc.server.address_limits.guessed_wrong(FAR)
    assert not irc.server.address_limits.may_guess(FAR)
    irc.advance(limits.WRONG_GUESSES * limits.SECONDS_PER_GUESS)
    assert len(irc.server.address_limits.guesses) == 0
