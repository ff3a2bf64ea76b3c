"""`!notify` and `!ping`."""

import re
from itertools import pairwise

import pytest
from twisted.logger import capturedLogs

from mafia_irc import limits
from mafia_irc.calls.origins import read_url
from mafia_irc.calls.webhooks import Chat, as_plain_text, chat_at
from tests.bot.harness import FIVE, PAGE, Club
from tests.calls.standins import DISCORD, HANGS, ORIGIN, SLACK
from tests.ircd.harness import unwritable

ROWDY = "@everyone <!channel> <@12> **b** _i_ `c` ||s|| [x](https://x.test) x.test/y :zap: a&b \\"


def notified(club, url=DISCORD, room="#friends"):
    players = club.guests(*FIVE, room=room)
    assert not players[0].do(f"!notify {url}").errors
    return players


@pytest.mark.parametrize("url", [DISCORD, SLACK])
def test_the_group_hears_the_public_news_in_order_and_nothing_else(club, url):
    ann, bo, cy, *_rest = players = notified(club, url)
    club.begin(players, FIVE.values())
    bo.do("chatter")
    club.until("night", "#friends")
    ann.do("plot", "#mafia")
    ann.do("!kill cy")
    club.until("day", "#friends")
    cy.do("gossip", "#dead")
    club.execute(ann, [p for p in players if p is not cy])
    club.advance(10)
    chat = club.internet.chat(url)
    told = ["will come here", f"{PAGE}#friends", "#friends: The game begins!", "Night 1 falls"]
    told += ["cy died during the night", "Day 2", "bo votes for ann", "ann was executed", "Winners"]
    assert re.search(".*".join(map(re.escape, told)), chat, re.DOTALL), chat
    assert not re.search(r"chatter|plot|gossip|!\w|left\.$", chat.replace("are left", ""), re.M)
    assert "doctor" not in chat.partition("ann was executed")[0]
    times = [request.time for request in club.internet.requests]
    assert min(b - a for a, b in pairwise(times)) >= 1


def test_the_address_is_in_no_line_event_log_or_stored_game(club):
    with capturedLogs() as events:
        players = [club.guest(nick, "#friends", "message-tags echo-message") for nick in FIVE]
        ann, bo = players[:2]
        club.begin(players, FIVE.values())
        club.internet.answers[DISCORD] = [400]
        assert not ann.do(f"!notify {DISCORD}").errors
        slips = ["{}", "notify {}", "! notify {}", "!notfy {}", "!notify{}", "see <{}>", "!m {}"]
        for slip in [*slips, "!notify {} now", "!ping {}", "!will {}", "!whisper bo {}"]:
            assert ann.do(slip.format(DISCORD)).errors, slip
        assert bo.do(f"!notify {DISCORD}").errors == ["not_host"]
        assert bo.do("!notify").events("notify") == [{"chat": "discord", "nick": None}]
        club.advance(10)
    stored = club.database.read("SELECT body FROM entries UNION ALL SELECT fields FROM events")
    assert "s3cret" not in repr([events, stored, [player.everything for player in players]])


@pytest.mark.parametrize("url", [DISCORD, SLACK])
def test_players_text_is_never_a_mention_or_markup(club, url):
    _ann, bo, *_rest = notified(club, url)
    bo.do(f"!ping {ROWDY}")
    club.advance(5)
    post = club.internet.to(url)[-1].json
    _call, note, link = (post.get("content") or post["text"]).split("\n")
    assert link.strip("<>") == f"{PAGE}#friends"
    assert not re.search(r"@\w|://|:\w+:", note)
    if url == DISCORD:
        assert post["allowed_mentions"] == {"parse": []}
        assert not re.search(r"[*_~`|<>\[\]\\]", re.sub(r"\\.", "", note))
        assert re.sub(r"\\(.)|\u200b", r"\1", note) == f"bo: {ROWDY}"
    else:
        assert post["mrkdwn"] is False
        assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)|\w\.test", note)


def test_a_line_cannot_begin_another():
    assert as_plain_text("a\u2028# b\x02\r\u202ec", Chat.DISCORD) == r"a \# b c"


def test_a_link_to_the_service_is_not_taken_for_a_webhook():
    known = {
        "https://discord.com/api/v10/webhooks/1/a-b?thread_id=2": Chat.DISCORD,
        "https://hooks.slack.com/services/T/B/c": Chat.SLACK,
        "https://discord.com/channels/1/2": None,
        "https://discord.com/api/webhooks/1/a/../../../users": None,
        "https://fcm.googleapis.com/fcm/send/a": None,
        "https://chat.test/hooks/a": Chat.SLACK,
    }
    assert {url: chat_at(read_url(url)) for url in known} == known


@pytest.mark.parametrize("typed", ["<{}>", " {} ", '"{}".', "\x02{}\x02", "{}\u200b"])
def test_an_address_as_people_paste_it(club, typed):
    club.guest("ann", "#friends").do("!알림 " + typed.format(DISCORD))
    assert [request.url for request in club.internet.requests] == [DISCORD]


@pytest.mark.parametrize(
    "typed", ["https://elsewhere.test/api/webhooks/1/a", "on", "services.test"]
)
def test_any_other_address_is_refused_before_the_agent_hears_of_it(club, typed):
    assert club.guest("ann", "#friends").do(f"!notify {typed}").errors == ["bad_argument"]
    assert not club.internet.requests


def test_off_ends_it_and_what_was_waiting_is_not_sent(club):
    ann, bo, *_rest = notified(club)
    bo.do("!ping")
    assert bo.do("!notify off").errors == ["not_host"]
    assert ann.do("!notify OFF").events("notify") == [{"chat": None, "nick": "ann"}]
    assert (ann.do("!notify off").errors, bo.do("!ping").errors) == (["no_change"], ["no_webhook"])
    club.advance(10)
    assert len(club.internet.requests) == 1
    assert "s3cret" not in repr(club.database.read("SELECT * FROM rooms"))


def test_the_group_is_pinged_at_the_stated_rate_however_it_is_set_again(club):
    ann, bo, *_rest = notified(club)
    assert "10 min" in bo.do("!help ping").prose
    assert bo.do("!ping").events("ping") == [{"nick": "bo"}]
    club.advance(limits.SECONDS_PER_PING - 1)
    for command in ("!notify off", f"!notify {DISCORD}"):
        ann.do(command)
    assert ann.do("!ping").errors == ["too_soon"]
    club.advance(1)
    assert not ann.do("!ping").errors
    club.advance(5)
    assert club.internet.chat().count("calls you to a game. 5 of 8 seats") == 2


def test_an_address_sets_only_so_many(club):
    ann = club.guest("ann", "#friends", address="192.0.2.1")
    errors = [ann.do(f"!notify {DISCORD}{number}").errors for number in range(6)]
    assert errors == [[]] * 5 + [["too_soon"]]


def test_a_webhook_that_is_gone_is_dropped_and_the_room_is_told(club):
    ann, bo, *_rest = notified(club)
    club.internet.answers[DISCORD] = [404]
    ann.do("!ping")
    club.advance(5)
    assert bo.read().events("notify")[-1] == {"chat": None, "nick": None}
    assert ann.do("!ping").errors == ["no_webhook"]


def test_a_game_does_not_wait_for_the_chat_which_then_gets_it_all_within_its_limit(club):
    club.internet.answers[DISCORD] = [HANGS, (429, {"Retry-After": "5000"})]
    players = notified(club)
    club.begin(players, FIVE.values())
    for _day in range(3):
        club.until("vote", "#friends")
        for _change in range(4):
            for voter in players[1:]:
                voter.do("!vote ann")
                voter.do("!unvote")
    club.until("end", "#friends")
    assert len(club.internet.requests) == 2
    club.advance(5000)
    posts = [request.json["content"] for request in club.internet.requests[2:]]
    assert len(posts) > 1
    assert max(map(len, posts)) <= limits.WEBHOOK_CHARACTERS
    assert "\n".join(posts).count("votes for ann") == 48


def test_it_is_the_owners_and_lasts_through_a_restart(club, tmp_path):
    ann = club.guest("ann")
    ann.do("!register sesame1")
    room = ann.room = ann.do("!new").events("room")[-1]["room"]
    with unwritable(club.database):
        assert ann.do(f"!notify {DISCORD}").errors == ["storage"]
    club.irc.disk.is_stalled = True
    ann.do(f"!notify {DISCORD}")
    assert not club.internet.requests
    club.moderator.stop()
    club.irc.server.shut_down()
    club.database.close()
    later = Club(tmp_path, server={"notify_origins": (ORIGIN,)})
    bo = later.guest("bo", room)
    assert "also goes to a group's chat" in bo.everything.prose
    assert bo.do("!notify off").errors == ["not_host"]
    bo.do("!ping")
    later.advance(limits.SECONDS_PER_WEBHOOK_POST)
    assert re.search("will come here.*bo calls you", later.internet.chat(), re.DOTALL)


def test_in_a_lobby_it_lasts_while_whoever_set_it_is_there(club):
    ann, bo, *_rest = notified(club, room="#lobby")
    ann.send("QUIT")
    assert bo.do("!ping").errors == ["no_webhook"]


def test_it_stays_theirs_when_they_log_in(club):
    earlier = club.guest("zoe", "#side")
    for command in ("!register sesame1", "!logout"):
        earlier.do(command, "Moderator")
    earlier.send("QUIT")
    ann, bo, *_rest = notified(club, room="#lobby")
    assert not ann.do("!login zoe sesame1").errors
    bo.do("!ready")
    assert not bo.do("!ping").errors


@pytest.mark.parametrize("is_occupied", [True, False])
def test_it_is_erased_with_whoever_gave_it(club, is_occupied):
    ann = club.guest("ann")
    ann.do("!register sesame1")
    ann.room = ann.do("!new").events("room")[-1]["room"]
    ann.do(f"!notify {DISCORD}")
    others = club.guests(*["bo"] * is_occupied, room=ann.room)
    ann.send("JOIN #lobby")
    assert "s3cret" in repr(club.database.read("SELECT * FROM rooms"))
    assert not ann.do("!unregister sesame1", "Moderator").errors
    assert [bo.do("!ping").errors for bo in others] == [["no_webhook"]] * is_occupied
    assert "s3cret" not in repr(club.database.read("SELECT * FROM rooms"))


def test_someone_who_is_muted_cannot_ping(club):
    _ann, bo, *_rest = notified(club)
    club.irc.server.find("bo").is_muted = True
    assert bo.do("!ping hello").errors
    club.advance(5)
    assert "hello" not in club.internet.chat()


@pytest.mark.parametrize("word", ["notify", "알림"])
def test_any_services_webhook_is_held_back_when_only_the_mark_is_missing(club, word):
    ann, bo = club.guests("ann", "bo")
    assert ann.do(f"{word} {ORIGIN}/hooks/s3cret").errors == ["secret"]
    ann.do(f"{word} me later")
    assert "s3cret" not in bo.everything.text
    assert "me later" in bo.everything.text


@pytest.mark.parametrize(
    ("address", "is_held"),
    [
        (f"{ORIGIN}/hooks/s3cret", True),
        ("<SERVICES.test:443/s3cret>", True),
        ("http://eu.chat.test:8065/hooks/s3cret", True),
        (f"{ORIGIN}/#s3cret", False),
        ("https://other-services.test/s3cret", False),
        ("https://discord.com/channels/1/s3cret", False),
    ],
)
def test_an_address_at_a_service_that_the_host_added_is_held_back(tmp_path, address, is_held):
    origins = ORIGIN, "http://*.chat.test:8065", "https://discord.com"
    club = Club(tmp_path, server={"notify_origins": origins})
    ann = club.guest("ann", "#den", capabilities="message-tags echo-message")
    bo = club.guest("bo", "#den")
    for line in ("PRIVMSG #den :use {}", "TOPIC #den :{}", "PRIVMSG #den :!report bo {}"):
        assert ann.ask(line.format(address)).errors == ["secret"] * is_held
    assert ("s3cret" in ann.everything.text, "s3cret" in bo.everything.text) == (not is_held,) * 2
