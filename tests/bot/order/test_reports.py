import pytest

from mafia_irc import limits
from mafia_irc.store.conduct import reports
from tests.bot.harness import FIVE, SEVEN


def listed(site):
    (event,) = site.op.do("!reports").events("reports")
    return [(row["number"], row["by"], row["nick"], row["reason"]) for row in event["rows"]]


def lines_of(site, number):
    (event,) = site.op.do(f"!reports {number}").events("report")
    return [(line["nick"], line["target"], line["text"]) for line in event["lines"]]


def test_a_report_holds_the_last_twenty_lines_that_its_writer_was_sent(site):
    ann, bo, cy = site.plain("ann"), *site.guests("bo", "cy")
    for number in range(25):
        bo.do(f"line {number}")
    bo.do("for ann", "ann"), bo.do("for cy", "cy")
    bo.send("QUIT")
    assert "Your report on bo" in ann.ask("!report BO Was Rude").text
    assert cy.read().events("reported") == []
    site = site.restarted()
    assert listed(site) == [(1, "ann", "bo", "Was Rude")]
    said = [("bo", "#lobby", f"line {number}") for number in range(6, 25)]
    assert lines_of(site, 1) == [*said, ("bo", "ann", "for ann")]


def test_nothing_of_a_report_shows_until_its_game_ends(site):
    ann, *_others, gus = site.start(**SEVEN)
    out, _side = site.guests("out", "side", room="#side")
    site.until("night")
    gus.do("we take cy", "#mafia")
    questions = "!reports", "!reports 1", "!server", "!bans"
    before = [site.op.do(question) for question in questions]
    ann.do("!report gus my partner")
    out.do("!report gus he says he is mafia")
    assert [site.op.do(question) for question in questions] == before
    out.do("!report side spam")
    assert listed(site) == [(1, "out", "side", "spam")]
    site = site.restarted()
    assert len(listed(site)) == 1
    site.op.do("!endgame 1")
    assert [row[:2] for row in listed(site)] == [(3, "out"), (2, "ann"), (1, "out")]
    assert lines_of(site, 2) == [("gus", "#mafia", "we take cy")]


def test_a_spectator_who_has_left_cannot_carry_the_dead_channel_out(site):
    site.start(**FIVE)
    eye, other, _side = *site.guests("eye", "other"), site.guest("side", "#side")
    eye.do("!watch"), other.do("!watch"), other.do("ann did it", "#dead")
    eye.send("JOIN #side")
    assert eye.do("!report side spam", "#side").types == ["reported"]
    assert listed(site) == []


def test_a_report_holds_no_key(site):
    ann, *_others = site.start(**FIVE)
    assert ann.do(f"!report bo has {ann.key}").errors == ["secret"]
    ann.do("!role"), ann.do("!report bo rude")
    assert ann.key.lower().encode() not in site.stored_bytes()


def test_a_living_operator_reads_no_report(site):
    players = [site.operator("ann"), *site.guests("bo", "cy", "di", "ed")]
    site.begin(players, FIVE.values())
    assert players[0].do("!reports").errors == ["in_game"]
    assert players[1].do("!reports").errors == ["not_operator"]


def test_reports_are_rationed_by_player_and_by_address(site):
    site.guest("bo")
    guests = [site.guest(f"g{number}", address="192.0.2.1") for number in range(4)]
    refusals = [[guest.do("!report bo spam").errors for _ in range(4)] for guest in guests]
    over = ["too_many_reports"]
    assert refusals == [[[], [], [], over]] * 3 + [[[], over, over, over]]
    site.advance(limits.REPORTS_BY_PLAYER[1])
    assert guests[0].do("!report bo spam").errors == []


def test_a_report_is_overwritten_after_thirty_days(site):
    ann, bo = site.guests("ann", "bo")
    bo.do("xyzzy"), ann.do("!report bo plugh")
    site = site.restarted(later=limits.REPORT_LASTS - 60)
    assert (len(listed(site)), b"xyzzy" in site.stored_bytes()) == (1, True)
    site = site.restarted(later=60)
    assert listed(site) == []
    site.advance(limits.SWEEP_EVERY)
    assert [word for word in (b"xyzzy", b"plugh") if word in site.stored_bytes()] == []


def test_mistaken_reports_are_refused(site):
    ann, _bo = site.guests("ann", "bo")
    ann.do("!fill 3")
    computer = ann.last("room")["seats"][-1]["nick"]
    lines = "!report bo", "!report ann x", "!report zed x", f"!report {computer} x"
    codes = ["bad_argument", "bad_target", "no_such_player", "bad_target"]
    assert [ann.do(line).errors[0] for line in lines] == codes
    assert site.op.do(f"!reports {10**30}").errors == ["bad_argument"]


def test_no_report_is_pushed_out_by_a_flood_of_others(site, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS", 1)
    ann, bo = site.guests("ann", "bo")
    ann.do("!report bo rude")
    assert (bo.do("!report ann flood").errors, len(listed(site))) == (["list_full"], 1)


def told(site, operator):
    site.advance(limits.SWEEP_EVERY)
    return [event["number"] for event in operator.read().events("report_waiting")]


def test_an_operator_is_told_once_of_a_new_report_and_nobody_else_is(site):
    ann, bo = site.guests("ann", "bo")
    site.op.do("!lang ko")
    assert told(site, site.op) == []
    ann.do("!report bo rude")
    assert [told(site, one) for one in (site.op, site.op, ann, bo)] == [[1], [], [], []]
    assert "1번 신고" in site.op.everything.prose


def test_an_operator_who_was_away_is_told_on_coming(site):
    ann, _bo = site.guests("ann", "bo")
    site.op.send("QUIT")
    ann.do("!report bo rude")
    site.advance(60)
    assert told(site, site.operator("late")) == [1]
    site = site.restarted()
    assert told(site, site.op) == [1]


def test_no_operator_is_told_of_a_report_until_its_game_ends(site):
    ann, *_others = site.start(**SEVEN)
    ann.do("!report gus my partner")
    assert told(site, site.op) == []
    site.op.do("!endgame 1")
    assert told(site, site.op) == [1]


def test_a_living_operator_is_told_once_they_can_read_it(site):
    site.op.send("QUIT")
    players = ann, *_others = [site.operator("ann"), *site.guests("bo", "cy", "di", "ed")]
    site.begin(players, FIVE.values())
    site.guests("out", "side", room="#side")[0].do("!report side spam")
    assert told(site, ann) == []
    ann.do("!endgame 1")
    assert told(site, ann) == [1]


@pytest.mark.parametrize("is_in_a_game", [False, True])
def test_a_report_holds_what_led_to_ignoring_someone_and_nothing_after(site, is_in_a_game):
    ann, bo, cy, *_others = site.start(**FIVE) if is_in_a_game else site.guests(*FIVE)
    bo.do("heard")
    for _twice in range(2):
        site.advance(1)
        ann.do("!ignore bo")
        site.advance(1)
        for _ in range(limits.REPORT_LINES):
            bo.do("unheard")
    cy.do("hush")
    ann.do("!report bo rude")
    site.op.do("!endgame 1")
    assert lines_of(site, 1) == [("bo", "#lobby", "heard"), ("cy", "#lobby", "hush")]
