from dataclasses import replace

import pytest

from mafia_irc import limits
from mafia_irc.people.passwords import check_password, hash_password, is_password_hash
from mafia_irc.store.conduct.bans import Bans
from tests.ircd.harness import Irc, unwritable

HASH = hash_password("열쇠")
FAR = "192.0.2.1"


@pytest.fixture
def irc():
    return Irc(operators={"root": HASH})


@pytest.fixture
def root(irc):
    root = irc.client("root", "#a")
    assert root.ask("OPER root 열쇠").codes == ["381", "MODE"]
    return root


def test_hashes_are_salted_and_checked():
    assert hash_password("열쇠") != HASH
    assert is_password_hash(HASH)
    assert not is_password_hash("열쇠")
    assert not check_password("열쇠", "열쇠")


def test_a_wrong_name_or_password_gives_nothing(irc):
    assert irc.client("ann").ask("OPER root x", "OPER x 열쇠", "KLINE").codes == [
        "464",
        "464",
        "481",
    ]


def test_hashing_is_rationed_across_addresses(irc):
    clients = [
        irc.client(f"c{n}", address=f"192.0.2.{n}") for n in range(limits.PASSWORD_HASHES + 1)
    ]
    codes = [client.ask("OPER root x").codes[0] for client in clients]
    assert codes == ["464"] * limits.PASSWORD_HASHES + ["263"]
    irc.advance(limits.SECONDS_PER_HASH)
    assert clients[-1].ask("OPER root 열쇠").codes[0] == "381"


def test_an_operator_taken_out_of_the_settings_stops_being_one(irc, root):
    irc.server.reconfigure(irc.server.settings)
    assert root.read() == []
    irc.server.reconfigure(replace(irc.server.settings, operators={}))
    assert root.read().params("MODE") == [["root", "-o"]]
    assert root.ask("KLINE").codes == ["481"]


def test_kill(irc, root, moderator):
    bob = irc.client("bob", "#a")
    assert root.ask("KILL bob :spam").params("QUIT") == [["Killed"]]
    assert bob.read()[-1] == "ERROR :A server operator has disconnected you. (spam)"
    assert root.ask("KILL Moderator", "KLINE Moderator").codes == ["484", "484"]


@pytest.mark.parametrize(
    ("target", "address", "network"),
    [
        ("bob", FAR, "192.0.2.1/32"),
        ("192.0.2.7/24", f"::ffff:{FAR}", "192.0.2.0/24"),
        ("2001:db8::2", "2001:db8::1", "2001:db8::/64"),
    ],
)
def test_a_ban_ends_connections_outlasts_a_restart_and_can_be_lifted(
    irc, root, target, address, network
):
    bob, newcomer = irc.client("bob", address=address), irc.connect(address)
    root.send(f"KLINE {target} too much spam")
    assert (bob.is_gone, newcomer.is_gone) == (True, True)
    assert root.ask("KLINE").params("NOTICE")[1:] == [["root", f"{network} too much spam"]]
    refusal = Irc(path=irc.database.path).connect(address).read()
    assert refusal == ["ERROR :Your address is banned from this server."]
    root.send(f"UNKLINE {network}")
    assert (Bans(irc.database).all(), irc.connect(address).is_gone) == ({}, False)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("KLINE nobody", "not a name"),
        ("KLINE 0.0.0.0/0", "your own"),
        (f"UNKLINE {FAR}", "not ban"),
    ],
)
def test_mistaken_bans_change_nothing(irc, root, line, reason):
    assert reason in root.ask(line).params("400")[0][-1]
    assert Bans(irc.database).all() == {}


def test_a_ban_that_cannot_be_saved_is_not_made(irc, root):
    with unwritable(irc.database):
        assert "database is locked" in root.ask(f"KLINE {FAR}").text
    assert not irc.connect(FAR).is_gone


def test_the_number_of_bans(irc):
    with irc.database.transaction():
        for n in range(limits.ADDRESS_BANS):
            Bans(irc.database).add(f"10.0.{n // 256}.{n % 256}/32", "")
    root = Irc(path=irc.database.path, operators={"root": HASH}).client("root")
    assert "The list is full" in root.ask("OPER root 열쇠", f"KLINE {FAR}").text
