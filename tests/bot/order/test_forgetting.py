"""Erasure is judged by the bytes of the database and its WAL."""

import shutil
from dataclasses import replace
from pathlib import Path

import apsw
import pytest

from mafia_irc import limits
from mafia_irc.game.rule_sets import CLASSIC
from mafia_irc.store.syncing import RETRY_SECONDS
from tests.bot.harness import FIVE, Guest
from tests.ircd.harness import unwritable
from tests.ircd.resuming import RESUMES, dial

HOME = "192.0.2.77"
PAGE = f"message-tags {RESUMES}"
WORDY = replace(CLASSIC, name="wordy", whispers=True, wills=True)


def leave_traces(site, nick, *, has_account):
    """They do all that is stored, saying "xyzzy". The others say "plugh"."""
    zed = site.guest(nick, "#den", PAGE, address=HOME)
    site.irc.server.find(nick).budget.interval = 0
    others = bo, cy, _di, _ed = site.guests("bo", "cy", "di", "ed", room="#den")
    if has_account:
        zed.do("!register open sesame")
    bo.do("!register open sesame")
    zed.send("TOPIC #den :xyzzy", "MODE #den +b nobody!*@*", "PRIVMSG cy :xyzzy")
    site.begin([zed, *others], FIVE.values())
    for line in ("xyzzy", "!whisper bo xyzzy", "!will xyzzy", "!claim doctor", "!report cy xyzzy"):
        zed.do(line)
    for line in (f"plugh, {nick.upper()}!", f"!will plugh {nick}", f"!report {nick} rude"):
        bo.do(line)
    zed.do("!ignore di"), cy.do(f"!ignore {nick}"), cy.do("!report di plugh")
    site.execute(zed, others)
    site.until("end", "#den")
    zed.do("!new")
    site.start(**dict(zip(("hal", "ida", "jo", "kit", "lu"), FIVE.values(), strict=True)))
    zed.send("JOIN #lobby", "PRIVMSG #lobby :!watch", "PRIVMSG #dead :xyzzy")
    zed.send("JOIN #side")
    zed.room = "Moderator"
    return zed, others


def traces_in(site, nick):
    cloak = site.irc.server.address_limits.cloak(HOME)
    wanted = {
        "name": nick.encode(),
        "talk": b"xyzzy",
        "cloak": cloak.encode(),
        "address": site.database.origin_hash(HOME),
    }
    return {kind for kind, trace in wanted.items() if trace.lower() in site.stored_bytes()}


def test_an_owners_topic_goes_too_though_a_stand_in_has_replaced_it(open_site):
    site = open_site()
    zed = site.guest("Zebulon", "#den", PAGE)
    room = zed.do("!new").events("room")[-1]["room"]
    bo = site.guest("bo", room, PAGE)
    zed.send(f"TOPIC {room} :xyzzy", "JOIN #den")
    bo.send(f"TOPIC {room} :plugh")
    site.op.do("!forget Zebulon")
    bo.do("!fill")
    assert traces_in(site, "Zebulon") == set()


@pytest.mark.parametrize(
    ("nick", "way"),
    [("Zebulon", "unregister"), ("Zebulon", "account"), ("홍길동", "guest"), ("Zeb|[x]", "later")],
)
def test_no_byte_of_them_is_left_and_the_others_keep_their_game(open_site, nick, way):
    site = open_site(rule_set=WORDY)
    zed, (bo, cy, *_others) = leave_traces(site, nick, has_account=way in ("unregister", "account"))
    key = zed.last("session")["key"]
    assert traces_in(site, nick) == {"name", "talk", "cloak", "address"}
    if way == "unregister":
        assert zed.do("!unregister open sesame").events("account")[-1] == {"name": None}
        assert traces_in(site, nick) <= {"cloak"}  # of the new guest's key
        zed.send("QUIT")
        site.irc.server.scrubber.scrub(), site.irc.settle()
    else:
        site = site.restarted() if way == "later" else site
        assert site.op.do(f"!forget {nick}").events("forgotten") == [{"nick": nick}]
        assert way == "later" or zed.client.is_gone
    assert traces_in(site, nick) == set()
    if way != "later":  # nothing in memory brings them back
        cy.do("!report bo plugh"), bo.do("!rules trial"), site.moderator.stop(), site.irc.settle()
        assert traces_in(site, nick) == set()
    site = site.restarted()
    assert "BAD_KEY" in dial(site.irc, f"RESUME {key}", capabilities=PAGE).read().text
    bo = site.guest("guest", "#side")
    bo.do("!login bo open sesame")
    assert "(erased-1)" in bo.do("!replay 1", "Moderator").prose
    assert bo.do("!stats", "Moderator").events("stats")[0]["games"] == 1
    site.op.do("!endgame 2")
    rows = site.op.do("!reports").events("reports")[0]["rows"]
    *_later, first = (row for row in rows if row["by"] == "cy")
    assert "<bo> plugh, (erased)!" in site.op.do(f"!reports {first['number']}").prose
    assert site.op.do(f"!forget {nick}").errors == ["no_such_player"]


def test_erasing_oneself_escapes_no_report_and_no_ban(site):
    zed, bo = site.guest("Zebulon", address=HOME), site.guest("bo")
    zed.do("!register open sesame"), zed.do("xyzzy"), bo.do("!report zebulon Zebulon is rude")
    zed.do("!unregister open sesame")
    assert traces_in(site, "Zebulon") == set()
    (row,) = site.op.do("!reports").events("reports")[0]["rows"]
    assert (row["by"], row["reason"]) == ("bo", "(erased) is rude")
    assert "So is their address." in site.op.do(f"!ban {row['nick']}").text
    assert zed.client.is_gone


def test_what_a_computer_said_in_their_seat_goes_too(site):
    players = _ann, zed, cy, *_others = site.guests("ann", "Zebulon", "cy", "di", "ed")
    site.begin(players, FIVE.values())
    zed.do("!sub out")
    site.until("vote")
    assert "<Zebulon>" in cy.do("!log").prose
    site.op.do("!endgame 1"), site.op.do("!forget Zebulon")
    assert "name" not in traces_in(site, "Zebulon")


def test_the_others_read_on_in_the_log_and_catch_up(open_site):
    site = open_site(rule_set=WORDY)
    ann = site.guest("ann", capabilities=PAGE)
    players = _ann, zed, cy, *_others = [ann, *site.guests("zed", "cy", "di", "ed")]
    site.begin(players, FIVE.values())
    zed.do("xyzzy"), cy.do("zed and zeds"), zed.do("!claim doctor"), ann.drop()
    site.op.do("!endgame 1"), site.op.do("!forget zed")
    log = cy.do("!log").prose
    assert ("<cy> (erased-2) and zeds" in log, "xyzzy" in log) == (True, False)
    resume = f"RESUME {ann.last('session')['key']} 0"
    back = Guest(dial(site.restarted().irc, resume, capabilities=PAGE), "ann", "#lobby")
    assert back.last("claim")["nick"] == "(erased-2)"
    assert back.last("end")["roles"]["(erased-2)"] == "doctor"


def test_a_name_that_is_a_word_of_the_game_spoils_no_game(site):
    ann, *_others = site.start(
        ann="mafia", doctor="citizen", cy="doctor", di="citizen", ed="citizen"
    )
    site.op.do("!endgame 1"), site.op.do("!forget doctor")
    site.begin([ann, *_others[1:], site.guest("flo")], FIVE.values())
    ann.do("I am the mafia")
    eye = site.guest("mafia")
    eye.do("!register open sesame"), eye.do("!unregister open sesame")
    assert "I am the mafia" in ann.do("!log").prose
    assert "cy (doctor)" in ann.do("!replay 1").prose


def test_nobody_is_erased_during_their_game_or_on_a_failing_disk(site):
    ann, *_others = site.start(**FIVE)
    ann.do("!register open sesame")
    assert (
        site.op.do("!forget ann").errors == ann.do("!unregister open sesame").errors == ["in_game"]
    )
    site.op.do("!endgame 1")
    with unwritable(site.database):
        assert site.op.do("!forget ann").errors == ["storage"]
    assert ann.do("!stats").events("stats")[0]["registered"]


def test_erasing_oneself_ends_no_mute(site):
    zed = site.guest("Zebulon", address=HOME)
    zed.do("!register open sesame"), site.op.do("!mute Zebulon")
    zed.do("!unregister open sesame")
    assert zed.do("hi").errors == ["muted"]
    assert b"zebulon" not in site.stored_bytes()
    (row,) = site.op.do("!bans").events("bans")[0]["rows"]
    site.op.do(f"!unmute {row['nick']}")
    assert zed.do("hi").errors == []


def test_the_wal_is_overwritten_once_a_backup_is_out_of_the_way(site):
    site.guest("Zebulon").do("!register open sesame")
    backup = apsw.Connection(str(site.database.path))
    backup.execute("BEGIN; SELECT count(*) FROM accounts").fetchall()
    assert site.op.do("!forget zebulon").types == ["forgotten"]
    assert b"zebulon" in site.stored_bytes()
    backup.close()
    site.advance(RETRY_SECONDS)
    assert b"zebulon" not in site.stored_bytes()


@pytest.mark.parametrize(("nick", "other"), [("Zebulon", "Quentin"), ("Quentin", "Zebulon")])
def test_a_substitute_and_whom_they_replaced_are_erased_apart(open_site, nick, other):
    site = open_site(rule_set=WORDY)
    players = ann, zed, *_others = site.guests("ann", "Zebulon", "cy", "di", "ed")
    site.begin(players, FIVE.values())
    zed.do("Zebulon-said"), zed.do("!will Zebulon-wrote"), zed.do("!sub out")
    sub = site.guest("Quentin")
    sub.do("!sub"), sub.do("Quentin-said"), sub.do("!whisper ann Quentin-wrote")
    assert site.op.do(f"!forget {nick}").errors == ["in_game"]
    site.execute(sub, [ann, *_others])
    site.until("night")
    site.op.do("!endgame 1")
    site = site.restarted()
    assert site.op.do(f"!forget {nick}").types == ["forgotten"]
    assert nick.lower().encode() not in site.stored_bytes()
    for kept in ("said", "wrote"):
        assert f"{other}-{kept}".lower().encode() in site.stored_bytes()
    assert site.op.do(f"!forget {other}").types == ["forgotten"]
    assert other.lower().encode() not in site.stored_bytes()
    assert "(erased-2" in site.op.do("!replay 1").prose


@pytest.mark.parametrize(
    ("release", "nicks"), [("1.0", "영희 철수"), ("1.1", "doc1 kil1 철수 quoted")]
)
def test_nothing_is_left_of_someone_in_an_upgraded_database(open_site, tmp_path, release, nicks):
    shutil.copy(Path(__file__).parents[2] / "release" / release / "mafia.sqlite3", tmp_path)
    site = open_site()
    for nick in nicks.split():
        assert nick.encode() in site.stored_bytes()
        assert site.op.do(f"!forget {nick}").types == ["forgotten"]
        site.advance(limits.SCRUBS[1])
        assert nick.encode() not in site.stored_bytes()
    assert "(erased-" in site.op.do("!replay 1").prose


def test_an_address_erases_only_a_few_accounts_at_once(site):
    def erase():
        guest = site.guest("zed", address=HOME)
        guest.do("!register open sesame"), site.advance(limits.SCRUBS[1])
        return guest.do("!unregister open sesame").errors

    burst = limits.ERASURES_BY_ADDRESS[0]
    assert [erase() for _ in range(burst + 1)] == [[]] * burst + [["too_many_accounts"]]
