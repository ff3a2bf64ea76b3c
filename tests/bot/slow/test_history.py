"""A page is sent a slow game from its beginning, a piece at a time."""

import re

import pytest

from mafia_irc import limits
from mafia_irc.store.errors import StorageError
from mafia_irc.table.log import Log
from tests.bot.harness import Guest
from tests.bot.slow.forum import ROOM, Forum
from tests.ircd import harness as ircd
from tests.ircd.resuming import RESUMES, dial, numbers

PAGE = f"message-tags {RESUMES} mafia-irc/view"
SAID = [f"line {number}" for number in range(2 * limits.HISTORY_PIECE + 50)]


class Opening:
    """A page whose game's later pieces wait, as on a busy server, until `finish`."""

    def __init__(self, folder, patch):
        self.forum = forum = Forum(folder)
        _ann, self.bo, *_others = forum.start()
        for text in SAID:
            forum.match.audience.hear(forum.club.irc.server.find("bo"), ROOM, text)
        self.waiting, scheduler = [], forum.club.irc.server.scheduler
        run = scheduler.run

        def hold_pieces(host, work):
            is_piece = "_send_piece" in repr(work)
            return self.waiting.append(work) if is_piece else run(host, work)

        patch.setattr(scheduler, "run", hold_pieces)
        self.page = forum.log_in("ann", capabilities=PAGE)

    def finish(self):
        while self.waiting:
            self.waiting.pop(0)()
            self.forum.club.irc.clock.advance(0)

    def resume(self, key, last):
        client = dial(self.forum.club.irc, f"RESUME {key} {last}", capabilities=PAGE)
        self.finish()
        return Guest(client, "ann", ROOM)


@pytest.fixture
def opening(tmp_path, monkeypatch):
    return Opening(tmp_path, monkeypatch)


def talk(guest):
    return re.findall(rf"(?m)^.* :bo!\S+ PRIVMSG {ROOM} :(.*)$", guest.everything.text)


def test_others_go_on_meanwhile_and_the_page_gets_it_all_once_and_in_order(opening):
    page = opening.page
    assert 0 < len(talk(page)) <= limits.HISTORY_PIECE
    assert opening.bo.do("!vote ann").events("vote")
    opening.bo.do("meanwhile")
    assert not page.ask("PING late")
    opening.finish()
    assert talk(page) == [*SAID, "meanwhile"]
    assert "late" in page.everything.params("PONG")[-1]
    counted = numbers(page.everything)
    assert counted == list(range(1, len(counted) + 1))
    assert page.everything.events("role")[0]["key"]
    opening.bo.do("missed")
    assert talk(opening.resume(page.last("session")["key"], counted[-1])) == ["missed"]


def test_a_page_that_is_cut_off_part_way_is_sent_it_whole_again(opening):
    opening.finish()
    key, last = opening.page.last("session")["key"], numbers(opening.page.everything)[-1]
    reloaded = Guest(dial(opening.forum.club.irc, f"RESUME {key}", capabilities=PAGE), "ann", ROOM)
    seen = [last, *numbers(reloaded.everything)][-1]
    reloaded.drop()
    opening.finish()
    assert len(talk(reloaded)) < len(SAID)
    assert talk(opening.resume(key, seen)) == SAID


def test_a_farewell_comes_after_it(opening):
    opening.page.send("QUIT")
    assert not opening.page.client.is_gone
    opening.finish()
    assert talk(opening.page) == SAID
    assert opening.page.everything.codes[-1] == "ERROR"
    assert opening.page.client.is_gone


def test_a_part_that_cannot_be_read_ends_the_connection(opening, monkeypatch):
    def fail(*_given, **_named):
        raise StorageError("unreadable")

    monkeypatch.setattr(Log, "_select", fail)
    opening.finish()
    assert len(ircd.faults) == 1
    ircd.faults.clear()
    assert opening.page.client.is_gone
    assert not opening.page.everything.events("session")


def test_only_a_few_can_wait(opening):
    for _ in range(limits.HISTORIES_WAITING + 1):
        assert not opening.page.client.is_gone
        opening.page.send(f"PART {ROOM}", f"JOIN {ROOM}")
    assert opening.page.client.is_gone
