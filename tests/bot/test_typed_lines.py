"""Lines as people type them: at an IRC client, at netcat and into the page."""

import pytest

from mafia_irc.game.rule_sets import TRIAL
from tests.bot.harness import FIVE, Club, Heard

WAYS = ("irc", "netcat", "page")


class Typist:
    def __init__(self, club, nick, way):
        capabilities = "message-tags echo-message"
        self.way = way
        self.client = (
            club.plain(nick)
            if way == "netcat"
            else club.guest(nick, capabilities=capabilities).client
        )

    def do(self, text):
        lead = {"irc": "PRIVMSG #lobby :", "netcat": "", "page": "TYPED #lobby :"}[self.way]
        return Heard(self.client.ask(lead + text))


def table(club, way, *names):
    """A game whose mafia, ann, types that way; and the others."""
    players = [Typist(club, "ann", way), *club.guests(*(names or list(FIVE)[1:]))]
    club.begin(players, FIVE.values())
    for player in players[1:]:
        player.read()
    return players


NEAR_MISSES = [
    "! Kill bo",
    "!!kill bo",
    "！ ＫＩＬＬ bo",
    "!1kill bo",
    "1kill bo",
    ".kill bo",
    " /kill bo",
    "! 공격 bo",
    "Moderator: !kill bo",
    "Moderator: kill bo",
    "@moderator, kill bo",
    "\x02Moderator\x02: kill bo",
    "사회자님 공격 bo",
    "msg Moderator kill bo",
    "!kill:bo",
]


@pytest.mark.parametrize("way", WAYS)
def test_a_near_miss_is_never_relayed(club, way):
    ann, bo, *_ = table(club, way)
    for typed in [*NEAR_MISSES, "! kil bo", "Moderator: chekc bo", "!! m hello", "!!! leave"]:
        assert "(only you)" in ann.do(typed).text, typed
        assert bo.read() == [], typed


def test_a_near_miss_is_obeyed(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL)
    ann, *_ = club.start(**FIVE)
    club.until("night")
    for typed in [*NEAR_MISSES, "\x01ACTION !kill bo\x01"]:
        assert [acted["target"] for acted in ann.do(typed).events("acted")] == ["bo"], typed
        ann.do("!kill cy")


@pytest.mark.parametrize("way", WAYS)
def test_talk_that_only_resembles_a_command_is_relayed(club, way):
    ann, bo, *_ = table(club, way)
    for typed in [
        *("!!! wow", "! what a day", "kill bo, I say", "!!! no way", "...vote bo", "1m left"),
        *("Moderator: you are slow", "Moderators are fun", "1시간 남음", "rejoin us", "1v1 me"),
        *("type !vote bo", "0123456789ABCDEF is no key"),
    ]:
        ann.do(typed)
        assert bo.read().params("PRIVMSG") == [["#lobby", typed]]


@pytest.mark.parametrize("way", WAYS)
def test_a_live_seat_key_is_held_back_and_its_writer_told_why(club, way):
    ann, bo, cy, *_ = table(club, way)
    key = cy.key
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in key)
    for typed in [
        *(f"rejoin {key}", key.lower(), f"my key is {key}.", f"열쇠는{key}야", f"rejoin{key}"),
        *(
            f"{key[:4]}-{key[4:]}",
            f"{key[:4]} {key[4:]}",
            full_width,
            f"\x02{key[:5]}\x02{key[5:]}",
        ),
    ]:
        assert "holds a seat key" in ann.do(typed).text, typed
        assert bo.read() == [], typed


def test_a_key_is_held_back_wherever_it_is_said_until_its_game_ends(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL)
    ann, bo, cy, *_ = club.start(**FIVE)
    out, friend = club.guests("out", "friend", room="#den")
    assert ann.do(f"!m {cy.key}").errors == out.do(cy.key, "friend").errors == ["secret"]
    assert bo.do(f"\x01ACTION has {cy.key}\x01").errors == ["secret"]
    assert bo.do(f"rejoin {cy.key[:-1]}").errors == ["secret"]  # mistyped, it is all but the key
    out.send(f"NOTICE #den :{cy.key}")
    assert cy.key not in friend.everything.text
    ann.do("!leave")
    out.do(cy.key)
    assert cy.key in friend.everything.text


def test_a_session_key_is_held_back(club):
    ann, bo = club.guest("ann", capabilities="mafia-irc/resume"), club.guest("bo")
    key = ann.last("session")["key"]
    for typed in (f"RESUME {key} 12", f"resume{key.upper()}", f'"key":"{key}"'):
        assert ann.do(typed).errors == ["secret"]
    assert key not in bo.everything.text
    assert ann.do(key[::-1]).errors == []


@pytest.mark.parametrize("way", ["irc", "page"])
def test_a_key_is_not_echoed(club, way):
    ann = Typist(club, "ann", way)
    for typed, echo in [
        ("!rejoin HUSH", "!rejoin …"),
        ("!rejion HUSH", "!rejion …"),
        ("!rejoinHUSH", "!rejoin …"),
        ("! rejoin HUSH", "! rejoin …"),
        ("!help vote", "!help vote"),
    ]:
        heard = ann.do(typed)
        assert heard.parsed[0].params == ["#lobby", echo]
        assert heard.parsed[0].command == {"irc": "PRIVMSG", "page": "TYPED"}[way]
        assert "hush" not in heard.text.lower()


NAMES = ("Noah", "Ford", "Megan", "cyd", "철수", "나영", "Himari")


@pytest.fixture
def voter(club):
    players = club.guests("ann", *NAMES)
    club.begin(players, [])
    club.until("vote")
    return players[0]


@pytest.mark.parametrize(
    ("target", "ways"),
    [
        (None, "no one|No-one|nobody|none|for no one|pass"),
        (None, "아무도|기권|없음|안 함|아무도 안 뽑을래"),
        ("ann", "me|myself|for me|ME!|나|저|저요|나한테|자신|본인에게"),
        ("cyd", "for cyd|against CYD.|out cyd|to kill cyd|for c|cyd을|cyd님|cyd's|저는 cyd"),
        ("Noah", "#2|2번|＃２|2번을|number 2|no. 2"),
        ("Noah", "seat #2|(2)|2번 님|noa|noah no doubt"),
        ("철수", "철수님|철수 님|철수를|철수님한테|철수요|철수씨|철님|철수에게 한 표"),
        ("나영", "나영|나영이|나영이를"),
    ],
)
def test_everyday_words_mean_what_they_say(voter, target, ways):
    for typed in ways.split("|"):
        voter.do("!vote Ford")
        assert [vote["target"] for vote in voter.do(f"!vote {typed}").events("vote")] == [target]


def test_the_moderator_asks_when_words_name_nobody_in_particular(voter):
    vague = "no|for|him|not cyd|a random guy|cyd or ford|cyd 아니면 철수|i think cyd"
    for typed in vague.split("|"):
        heard = voter.do(f"!vote {typed}")
        assert (heard.types, "Choose one of" in heard.prose) == (["error"], True), typed


def test_a_thousand_words_of_preamble_name_nobody(voter):
    assert voter.ask(f"TYPED * :!vote {'# ' * 990}cyd").errors == ["no_such_player"]


def test_a_claim_is_read_among_its_small_words(voter):
    for typed in (
        "!claim police cyd is mafia",
        "!주장 경찰 cyd 님은 마피아",
        "!주장 경찰 5번 마피아",
    ):
        assert voter.do(typed).events("claim")[0]["target"] == "cyd"


def test_a_whole_name_still_wins(club):
    ann, *_ = table(club, "irc", "Me", "Nobody", "나", "가을")
    club.until("vote")
    for name in ("Me", "Nobody", "나", "가을"):
        assert ann.do(f"!vote {name.lower()}").events("vote")[0]["target"] == name


@pytest.mark.parametrize("way", WAYS)
def test_leaving_has_to_be_plainly_meant(club, way):
    ann, leave, *_ = table(club, way, "Leave", "cy", "di", "ed")
    club.until("vote")
    leave.read()
    for typed in ("/Leave", "!leave me alone", "! leave", "!나가기 싫어"):
        assert "!leave" in ann.do(typed).text
    for typed in ("leave me alone", "leave it to me", "abort mission", "no idea what to do"):
        assert leave.do(typed, "Moderator").errors == ["unknown_command"]
    assert leave.read() == []
    ann.do("!leave")
    assert leave.read().events("death")[0]["nick"] == "ann"


def test_leave_alone_is_plainly_meant(club):
    _ann, bo, cy, *_ = table(club, "irc")
    assert "death" in bo.do("leave", "Moderator").types
    assert "death" in cy.ask("TYPED #lobby :/leave please").types


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("!leaderbord", "!help"), ("!later", "!help"), ("!순위권자들", "!help"), ("!redy", "!ready")],
)
def test_only_a_near_word_is_suggested(club, typed, hint):
    assert f"Did you mean {hint}?" in club.guest("ann").do(typed).prose


def test_a_notice_or_a_ctcp_is_neither_obeyed_nor_answered(club):
    ann, bo, *_ = club.start(**FIVE)
    bo.read()
    assert (
        ann.ask(
            *("NOTICE Moderator :!skip", "NOTICE #lobby :!skip", "NOTICE #lobby :! kill bo"),
            *("NOTICE bo :hello", "NOTICE Moderator :\x01VERSION irssi\x01"),
            *("PRIVMSG Moderator :\x01VERSION\x01", "PRIVMSG Moderator :\x01TIME\x01"),
            "PRIVMSG #lobby :\x01!kill bo\x01",
        )
        == []
    )
    assert bo.read() == []


@pytest.mark.parametrize(
    "reply", ["Gone to lunch", "Time for lunch", "Vote for me later", "Away for {} seconds"]
)
def test_an_auto_reply_is_answered_three_times_a_minute(club, reply):
    ann = club.guest("ann")
    for _minute in range(2):
        answers = [len(ann.do(reply.format(n), "Moderator").errors) for n in range(5)]
        assert answers == [1, 1, 1, 0, 0]
        assert ann.do("something else", "Moderator").errors == ["unknown_command"]
        club.advance(60)


def test_a_real_command_is_answered_however_often(club):
    ann = club.guest("ann")
    assert [ann.do("!vote bo").errors for _ in range(5)] == [["no_game"]] * 5


@pytest.mark.parametrize("way", ["netcat", "page"])
def test_erasing_keys_erase(club, way):
    ann, bo, *_ = table(club, way)
    for keys in ("helx\blo", "helx\x7flo", "\b\bhel안\x7flo", "oops\x15hello", "bye \x17hello"):
        ann.do(keys)
        assert bo.read().params("PRIVMSG") == [["#lobby", "hello"]]
    ann.do("x\b!kill bo")
    assert bo.read() == []


def test_telnet_in_character_mode_erases_and_ends_lines(club):
    ann, bo, *_ = table(club, "netcat")
    for key in (b"o", b"\xff\xf8", b"h", b"x", b"\xff", b"\xf7", b"i", b"\r", b"\0"):
        ann.client.feed(key)
    assert bo.read().params("PRIVMSG") == [["#lobby", "hi"]]


def test_the_page_types_into_a_window(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL)
    ann, bo, *_ = table(club, "page")
    assert Heard(ann.client.ask("TYPED #mafia :hush")).params("PRIVMSG") == [["#mafia", "hush"]]
    assert Heard(ann.client.ask("TYPED #mafia :/time")).params("PRIVMSG")[0][0] == "#mafia"
    assert "Moderator, ann" in ann.client.ask("TYPED #mafia :/who").text
    assert bo.read() == []
    ann.do("/me " + "철" * 600)
    pieces = [text for _room, text in bo.read().params("PRIVMSG")]
    assert "".join(p.removeprefix("\x01ACTION ").removesuffix("\x01") for p in pieces) == "철" * 600
    assert ann.do("철" * 700).codes == ["417"]


def test_a_command_in_place_of_a_name_is_not_quoted(club):
    assert "hush" not in club.plain("!stats hush").read().text
    assert "Welcome, Leave" in club.plain("Leave").read().text
