"""`!replay` in a loop is charged for, and holds up no other table."""

import pytest

from mafia_irc.bot.commands.records import EVENTS_PER_PIECE
from mafia_irc.game import story
from mafia_irc.game.events import Voted
from mafia_irc.limits import BURST_LINES
from tests.bot.harness import FIVE

REPLAY = b"PRIVMSG Moderator :!replay 1\r\n"


def finish_a_game(club, padding=0):
    """`padding` is how many more votes it holds: format 1 set no limit to them."""
    ann, *_others = club.start(**FIVE)
    club.until("vote")
    match, votes = club.match(), [Voted(1, n % 5) for n in range(padding)]
    if votes:
        club.journal.append(match.game, len(match.views.events), votes, ())
    for vote in votes:
        match.views.add(vote)
    ann.do("!leave")


@pytest.fixture
def folded(monkeypatch):
    """Every event that a replay has read."""
    events, apply = [], story.apply
    monkeypatch.setattr(story, "apply", lambda state, it: events.append(it) or apply(state, it))
    return events


def next_turn(club):
    """What the reactor would do before it looks at the network again."""
    for call in [
        call for call in club.clock.getDelayedCalls() if call.time <= club.clock.seconds()
    ]:
        club.clock.calls.remove(call)
        call.func(*call.args)


def test_a_turn_reads_one_piece_however_many_ask_and_answers_stay_in_order(club, folded):
    finish_a_game(club, padding=5 * EVENTS_PER_PIECE)
    *askers, quitter, other = club.guests("a", "b", "c", "d", "quitter", "other", room="#den")
    folded.clear()
    for asker in (quitter, *askers):
        asker.read()
        asker.client.protocol.dataReceived(REPLAY * 2 + b"PING :last\r\n")
    assert len(folded) == EVENTS_PER_PIECE
    quitter.client._lose()
    other.client.protocol.dataReceived(b"PRIVMSG #den :!status\r\n")
    assert other.read().types[-1] == "status"
    for _ in range(200):
        folded.clear()
        next_turn(club)
        assert len(folded) <= EVENTS_PER_PIECE
    for asker in askers:
        heard = asker.read()
        assert [kind for kind in heard.types if kind != "room"] == ["replay", "story"] * 2
        assert heard.codes[-1] == "PONG"


@pytest.mark.parametrize(("padding", "most"), [(0, 7), (5 * EVENTS_PER_PIECE, 2)])
def test_a_replay_costs_lines_by_its_length(club, padding, most):
    finish_a_game(club, padding)
    asker = club.guest("zed", address="192.0.2.1")
    club.advance(BURST_LINES)
    asker.client.feed(REPLAY * BURST_LINES)
    assert len(asker.read().events("replay")) == most
    club.advance(80)
    assert len(asker.read().events("replay")) == BURST_LINES - most


def test_a_fault_in_a_later_piece_is_answered_and_lets_the_next_line_through(club):
    finish_a_game(club, padding=2 * EVENTS_PER_PIECE)
    with club.database.transaction() as sql:
        sql.execute("UPDATE events SET fields = '{' WHERE number = ?", (EVENTS_PER_PIECE + 1,))
    heard = club.guest("zed").ask("PRIVMSG Moderator :!replay 1", "PING :next")
    assert (heard.errors, heard.codes[-1]) == (["storage"], "PONG")
