from unicodedata import normalize

import pytest

from mafia_irc.bot.commands.dispatch import COMMANDS
from mafia_irc.game.rule_sets import TRIAL
from tests.bot.harness import CITIZEN, DOCTOR, FIVE, MAFIA, Club

NAMES = {"Ann": MAFIA, "Anna": DOCTOR, "Bob": CITIZEN, "철수": CITIZEN, "Bert": CITIZEN}


@pytest.fixture
def voter(club):
    players = club.start(**NAMES)
    club.until("vote")
    return players[0]


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("!VOTE bob", "Bob"),
        ("！vote ３", "Bob"),
        ("！ｖｏｔｅ\u3000ＢＯＢ", "Bob"),
        ("!v @Bob,", "Bob"),
        ("  !vote   bo  ", "Bob"),
        ("\x02!vote\x02 \x0304,01bob\x0f", "Bob"),
        ("\x0312 !\x1dvote bob", "Bob"),
        ("\ufeff!vote bob because he lies", "Bob"),
        ("!vote ann", "Ann"),
        ("!투표 철", "철수"),
        (normalize("NFD", "!투표 철수"), "철수"),
    ],
)
def test_input_as_people_type_it(voter, typed, target):
    assert voter.do(typed).events("vote") == [{"voter": "Ann", "target": target, "guilty": None}]


@pytest.mark.parametrize(
    ("typed", "code", "hint"),
    [
        ("!vote b", "ambiguous_player", "Choose one of: 3 Bob, 5 Bert."),
        ("!vote bbo", "no_such_player", "3 Bob"),
        ("!vote 6", "no_such_player", "5 Bert"),
        ("!vote 0", "no_such_player", "1 Ann"),
        ("!vote @", "no_such_player", "1 Ann"),
        ("!vote", "bad_argument", "!vote PLAYER"),
        ("!kil bob", "unknown_command", "!kill"),
        ("!투펴 철수", "unknown_command", "!투표"),
        ("!kill bob", "wrong_phase", "!vote NAME"),
        ("!claim the hero", "bad_argument", "!claim ROLE"),
        ("!claim hero", "bad_argument", "citizen, mafia, doctor."),
        ("!ready", "in_game", "!leave"),
    ],
)
def test_a_mistake_gets_one_private_line_and_changes_nothing(club, voter, typed, code, hint):
    witness = club.guest("zed")
    witness.read()
    heard = voter.do(typed)
    assert (heard.errors, len(heard)) == ([code], 1)
    assert heard.prose.startswith("(only you)")
    assert hint in heard.prose
    assert (witness.read(), voter.status["votes"]) == ([], {})


def test_a_prefix_keeps_its_meaning_when_someone_dies(club):
    ann, *_, bert = club.start(**NAMES)
    bert.do("!leave")
    club.until("vote")
    assert ann.do("!vote b").errors == ["ambiguous_player"]
    assert ann.do("!vote be").errors == ["dead_target"]


@pytest.mark.parametrize("text", ["! what", "!!!", "!3", "so !vote bob"])
def test_other_lines_are_talk(club, text):
    ann, bo = club.guests("ann", "bo")
    ann.do(text)
    assert bo.read().params("PRIVMSG")[-1] == ["#lobby", text]


def test_the_answer_appears_where_the_command_was_typed(club):
    ann, bo, *_ = club.start(**FIVE)
    bo.read()
    for where, typed, answered_in in [
        ("#lobby", "!time", "#lobby"),
        ("#mafia", "!time", "#mafia"),
        ("moderator", "time", "ann"),
        ("bo", "!time", "ann"),
    ]:
        assert [row[0] for row in ann.do(typed, where).params("PRIVMSG")] == [answered_in]
    assert bo.read() == []


def test_help_lists_what_applies_now(club):
    ann, _bo, cy, *_ = players = club.guests(*FIVE)
    assert "!fill" in ann.do("!help").prose
    assert "!fill" not in cy.do("!help").prose
    club.begin(players, FIVE.values())
    club.until("night")
    assert all(use in ann.do("!help").prose for use in ("!act PLAYER", "!kill PLAYER", "!m TEXT"))
    assert not any(
        word in cy.do("!help").prose for word in ("!act", "!vote ", "!ready", "!claim", "!resume")
    )
    assert "!v, !투표" in cy.do("!help !VOTE").prose


def test_a_claim_is_public_and_made_of_role_words(club):
    ann, bo, *_ = club.start(**FIVE)
    bo.read()
    ann.do("!주장 경찰 3 Mafia")
    assert bo.read().events("claim") == [
        {"nick": "ann", "role": "police", "target": "cy", "result": "mafia", "names": []}
    ]


def test_netcat_plays_with_slashes(tmp_path):
    club = Club(tmp_path, rule_set=TRIAL)
    ann = club.plain("ann")
    others = club.guests("Bob", "time", "di", "ed")
    ann.send("/ready")
    club.begin(others, FIVE.values())
    assert "[#mafia] <ann> Go, ＧＯ" in ann.ask("/m Go, ＧＯ").text
    assert "does not change where your lines go" in ann.ask("/join #mafia").text
    club.until("vote")
    assert "left" in ann.ask("/time").text
    assert "/Bob" in ann.ask("/bo").text
    assert "ann votes for time" in ann.ask("/3").text
    assert "ann votes for Bob" in ann.ask("/BOB").text
    club.until("verdict")
    assert "ann says yes" in ann.ask("/Y").text
    club.until("night")
    assert "time to sleep" in ann.ask("kill di?").text
    assert "The target is di." in ann.ask("/di").text


def test_a_dead_netcats_bare_text_goes_to_the_dead(club):
    zed = club.plain("zed")
    zed.send("!watch")
    ann, *_, ed = club.start(**FIVE)
    ed.do("!leave")
    zed.send("it was ann")
    assert ed.read().params("PRIVMSG") == [["#dead", "it was ann"]]
    assert "it was ann" not in ann.everything.text


def test_no_name_means_two_commands():
    names = [name for command in COMMANDS for name in command.names]
    assert len(names) == len(set(names))


def test_a_computers_name_works_without_its_mark(club):
    ann = club.guest("ann")
    computer = ann.do("!fill").events("room")[0]["seats"][1]["nick"]
    ann.do("!ready")
    club.until("vote")
    heard = ann.do("/" + computer.removesuffix("[bot]"), "Moderator")
    assert heard.events("vote")[0]["target"] == computer
