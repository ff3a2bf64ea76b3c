from dataclasses import replace

import pytest

from mafia_irc import limits
from mafia_irc.game.rule_sets import CLASSIC
from tests.bot.harness import FIVE
from tests.bot.order.conftest import OPERATORS_ADDRESS
from tests.ircd.harness import unwritable
from tests.ircd.resuming import RESUMES, dial, sasl

HOME, AWAY = "192.0.2.1", "192.0.2.2"


def is_refused(site, address):
    client = site.irc.connect(address)
    is_gone = client.is_gone
    client.drop()
    return is_gone


def test_a_ban_keeps_out_the_account_and_its_address_until_it_is_lifted(site):
    bo = site.guest("bo", capabilities=f"message-tags {RESUMES}", address=HOME)
    bo.do("!register open sesame")
    key, second = bo.last("session")["key"], site.guest("second", address=HOME)
    assert "So is their address" in site.op.do("!ban bo Too much spam").text
    assert bo.read()[-1].endswith("You are banned from this server. (Too much spam)")
    assert (bo.client.is_gone, second.client.is_gone) == (True, True)
    site = site.restarted()
    assert is_refused(site, HOME)
    assert site.guest("new", address=AWAY).do("!login bo open sesame").errors == ["banned"]
    assert "banned" in dial(site.irc, f"RESUME {key}", capabilities=RESUMES).read()[-1]
    by_sasl = dial(site.irc, *sasl("bo", "open sesame"), capabilities="sasl")
    assert "903" not in by_sasl.read().codes
    row = {"kind": "ban", "nick": "bo", "seconds": None, "reason": "Too much spam"}
    assert site.op.do("!bans").events("bans") == [{"count": 1, "rows": [row]}]
    assert "bo can come back" in site.op.do("!unban BO").text
    assert site.guest("back", address=HOME).do("!login bo open sesame").errors == []
    assert not is_refused(site.restarted(), HOME)


@pytest.mark.parametrize("escape", ["QUIT", "NICK other"])
def test_a_guest_who_has_just_gone_or_changed_name_can_be_banned(site, escape):
    bo = site.guest("bo", address=HOME)
    bo.send(escape)
    site.op.do("!ban bo")
    assert (bo.client.is_gone, is_refused(site, HOME), is_refused(site, AWAY)) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("known_by", ["account", "key", "report"])
def test_someone_who_left_before_a_restart_can_be_banned(site, known_by):
    bo = site.guest("bo", capabilities=RESUMES * (known_by == "key"), address=HOME)
    if known_by == "account":
        bo.do("!register open sesame")
    elif known_by == "report":
        site.guest("ann").do("!report bo spam")
    site = site.restarted()
    site.op.do("!reports"), site.op.do("!ban bo")
    assert is_refused(site, HOME)


def test_a_ban_runs_out(site):
    site.guest("bo", address=HOME)
    site.op.do("!ban bo 2 days")
    site = site.restarted(later=2 * 86_400 - 1)
    assert is_refused(site, HOME)
    site.advance(1)
    assert not is_refused(site, HOME)


def test_an_operator_does_not_ban_their_own_address(site):
    bo = site.guest("bo", address=OPERATORS_ADDRESS)
    assert "it is yours too" in site.op.do("!ban bo").text
    assert (bo.client.is_gone, site.op.client.is_gone) == (True, False)
    assert site.irc.client("bo", address=OPERATORS_ADDRESS).is_gone


@pytest.mark.parametrize(
    ("typed", "seconds", "reason"),
    [
        ("90", 90, ""),
        ("1h 30m for spam", 5400, "spam"),
        ("for a week Spam", 7 * 86_400, "Spam"),
        ("２일 도배", 2 * 86_400, "도배"),
        ("하루", 86_400, ""),
        ("forever spam", None, "spam"),
        ("second warning", None, "second warning"),
        ("a second account", None, "a second account"),
        ("2 days 3 warnings", 2 * 86_400, "3 warnings"),
        ("1 day, a spammer", 86_400, "a spammer"),
        ("30m 10 reports", 1800, "10 reports"),
        ("two strikes", None, "two strikes"),
        ("off topic", None, "off topic"),
        ("day one troll", None, "day one troll"),
    ],
)
def test_a_time_is_told_from_a_reason(site, typed, seconds, reason):
    site.guest("bo")
    (event,) = site.op.do(f"!ban bo {typed}").events("banned")
    assert (event["seconds"], event["reason"]) == (seconds, reason)


def test_mistaken_sanctions_change_nothing(site):
    bo = site.guest("bo")
    for line in ("!ban bo 2x", "!ban bo 0", "!ban bo -5m", "!ban bo 99 years", "!mute bo soon"):
        assert site.op.do(line).errors == ["bad_argument"], line
    assert site.op.do("!ban bo 3 strikes").errors == ["bad_argument"]
    for line in ("!ban b", "!unban bo", "!unmute bo", "!ban op", "!mute Moderator"):
        assert site.op.do(line).errors, line
    with unwritable(site.database):
        assert site.op.do("!ban bo").errors == site.op.do("!mute bo").errors == ["storage"]
    for name in ("ban", "mute", "unban", "unmute", "bans", "forget", "announce", "server"):
        assert bo.do(f"!{name} op").errors == ["not_operator"]
    assert (bo.do("hi").errors, site.op.do("!bans").events("bans")[0]["count"]) == ([], 0)


def test_nobody_hears_of_a_ban_before_it_is_on_the_disk(site):
    bo = site.guest("bo", address=HOME)
    site.irc.disk.is_stalled = True
    assert (bo.read() and site.op.do("!ban bo"), bo.read()) == ([], [])
    site.irc.disk.finish()
    assert (site.op.read().types, bo.read().codes) == (["banned"], ["ERROR"])


def test_bans_of_networks_are_listed_and_lifted_too(site):
    site.op.send("KLINE 192.0.2.0/24 :proxies")
    assert "192.0.2.0/24 is banned for good. (proxies)" in site.op.do("!bans").text
    site.op.do("!unban 192.0.2.0/24")
    assert not is_refused(site, HOME)


def test_a_computer_takes_a_banned_players_seat_and_they_read_no_reason(site):
    _ann, bo, cy, *_others = site.start(**FIVE)
    site.op.do("!ban bo ann is the mafia")
    assert "ann is the mafia" not in bo.everything.text + cy.everything.text
    assert cy.last("substitute")["nick"] == "bo"
    assert "role" not in site.guest("guest").do(f"!rejoin {bo.key}").types


def test_a_mute_stops_every_kind_of_text_and_no_move(open_site):
    site = open_site(rule_set=replace(CLASSIC, name="wordy", whispers=True, wills=True))
    ann, bo, *_others = site.start(**FIVE)
    site.op.do("!mute ann 10 min")
    assert ann.last("muted") == {"seconds": 600}
    for line in ("rude", "!whisper bo rude", "!will rude"):
        assert ann.do(line).errors == ["muted"]
    site.until("night")
    assert ann.do("!m rude").errors == ann.do("rude", "#mafia").errors == ["muted"]
    assert "acted" in ann.do("!kill cy").types
    assert "rude" not in bo.everything.text


def test_a_mute_holds_between_games_and_after_a_restart_until_it_runs_out(site):
    bo, ann = site.guest("bo", "#den", address=HOME), site.guest("ann", "#den")
    site.op.do("!mute bo")
    bo.send("TOPIC #den :rude", "NICK rude", "PRIVMSG ann :rude", "NOTICE #den :rude", "QUIT :rude")
    assert "rude" not in ann.read().text
    site = site.restarted(later=limits.MUTE_LASTS - 10)
    again = site.irc.plain("other", HOME)
    assert "has muted you" in again.ask("rude").text
    site.advance(10 + limits.SWEEP_EVERY)
    assert "You can talk again" in again.read().text
    assert again.ask("sorry") == []


def test_a_mute_spares_a_housemate_and_can_be_lifted(site):
    bo, mate = site.guest("bo", address=HOME), site.guest("mate", address=HOME)
    site.op.do("!mute bo")
    assert (mate.do("hi").errors, site.guest("cy", address=HOME).do("hi").errors) == ([], [])
    site.op.do("!unmute bo")
    assert (bo.last("muted"), bo.do("hi").errors) == ({"seconds": 0}, [])
