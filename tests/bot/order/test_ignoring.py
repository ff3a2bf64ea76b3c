from dataclasses import replace

import pytest

from mafia_irc.bot.commands.order import ignoring
from mafia_irc.game.rule_sets import CLASSIC
from tests.bot.harness import FIVE, Guest
from tests.bot.view.page import Page
from tests.ircd.harness import unwritable
from tests.ircd.resuming import RESUMES, dial

PAGE = f"message-tags {RESUMES}"
RUDE_LINES = (
    "PRIVMSG #lobby :rude",
    "PRIVMSG #lobby :\x01ACTION is rude\x01",
    "@+draft/react=rude TAGMSG #lobby",
    "NOTICE #lobby :rude",
    "PRIVMSG ann :rude",
    "TYPED #lobby :rude",
    "PART #lobby :rude",
)


def resumed(site, guest):
    client = dial(site.irc, f"RESUME {guest.last('session')['key']}", capabilities=PAGE)
    return Guest(client, guest.nick, guest.room)


@pytest.mark.parametrize("line", RUDE_LINES)
def test_no_kind_of_talk_gets_through_until_it_is_lifted(site, line):
    ann, bo = site.guests("ann", "bo")
    assert ann.do("!ignore @BO").events("ignoring") == [{"nicks": ["bo"]}]
    assert bo.read().events("ignoring") == []
    bo.send(line, "JOIN #lobby")
    assert "rude" not in ann.read().text
    assert ann.do("!unignore bo").events("ignoring") == [{"nicks": []}]
    bo.send(line)
    assert "rude" in ann.read().text


def test_an_invitation_is_dropped_and_its_sender_cannot_tell(site):
    ann, bo = site.guest("ann"), site.guest("bo", "#den")
    ann.do("!ignore bo")
    assert bo.ask("INVITE ann #den").codes == ["341"]
    assert ann.read() == []


def test_neither_a_new_name_nor_a_new_visit_gets_round_it(site):
    ann, bo = site.guests("ann", "bo")
    ann.do("!ignore bo")
    bo.send("NICK other", "PRIVMSG #lobby :rude")
    site.guest("bo").do("rude")
    assert "rude" not in ann.read().text
    assert ann.do("!unignore other").events("ignoring") == [{"nicks": []}]


def test_it_works_at_netcat_and_in_korean(site):
    ann, bo = site.plain("영희"), site.guest("철수")
    assert "철수 님의 말이 보이지 않습니다" in ann.ask("!lang ko", "!무시 철수를").text
    bo.do("rude")
    assert ann.read() == []


def test_it_holds_for_the_log_and_for_every_way_of_catching_up(site):
    ann = site.guest("ann", capabilities=PAGE)
    players = _ann, bo, cy, di, _ed = [ann, *site.guests("bo", "cy", "di", "ed")]
    bo.do("rude in the lobby")
    site.begin(players, FIVE.values())
    bo.do("rude at first")
    for player in (ann, di):
        player.do("!ignore 2")
        player.drop()
    for _line in range(31):
        bo.do("rude again")
    cy.do("kind")
    reloaded = resumed(site, ann).everything.text
    assert ("kind" in reloaded, "rude" in reloaded) == (True, False)
    site = site.restarted()
    by_seat_key = site.guest("guest", "#side")
    by_seat_key.room = "Moderator"
    by_seat_key.do(f"!rejoin {di.key}")
    for back in (resumed(site, ann), by_seat_key):
        assert "kind" in back.everything.text
        assert back.do("!log").events("log") == [{"game": 1, "more": 0}]
        assert "no such lines" in back.do("!log bo").text
        assert "rude" not in back.everything.text
    back.do("!unignore bo")
    assert "rude again" in back.do("!log").text


def test_it_covers_whispers_and_wills_but_no_moves(open_site):
    site = open_site(rule_set=replace(CLASSIC, name="wordy", whispers=True, wills=True))
    players = ann, bo, cy, *_others = site.start(**FIVE)
    ann.do("!ignore bo")
    for line in ("!whisper ann rude", "!will rude", "!claim doctor"):
        bo.do(line)
    site.execute(bo, players)
    ann.do("!log 1")
    heard = ann.everything
    assert "rude" not in heard.text
    assert {"whisper", "claim", "death"} <= set(heard.types)
    assert "rude" in cy.read().text


def test_the_pages_notes_leave_out_their_will(open_site):
    site = open_site(rule_set=replace(CLASSIC, name="wordy", wills=True))
    pages = ann, bo, cy, *_others = [Page(site, nick) for nick in FIVE]
    site.begin(pages, FIVE.values())
    ann.run("ignore bo")
    bo.run("will rude"), cy.run("will my own")
    site.execute(bo, pages)
    assert ann.notes("claim/") == []
    assert "rude" not in ann.guest.everything.text
    (will,) = cy.notes("claim/")
    assert "rude" in will
    ann.run("unignore bo"), cy.run("ignore bo")
    assert (ann.notes("claim/"), cy.notes("claim/")) == ([will], [])


def test_mistakes_change_nothing(site, monkeypatch):
    ann, _bo, _cy = site.guests("ann", "bo", "cy")
    lines = "!ignore ann", "!ignore Moderator", "!ignore nobody1", "!unignore bo", "!unignore"
    codes = ["bad_target", "bad_target", "no_such_player", "no_change", "bad_argument"]
    assert [ann.do(line).errors[0] for line in lines] == codes
    with unwritable(site.database):
        assert ann.do("!ignore bo").errors == ["storage"]
    monkeypatch.setattr(ignoring, "IGNORED_PER_PERSON", 1)
    assert (ann.do("!ignore cy").errors, ann.do("!ignore bo").errors) == ([], ["list_full"])
    assert ann.do("!ignore").events("ignoring") == [{"nicks": ["cy"]}]
