"""What the page says of a game is so."""

import pytest

from mafia_irc.game.rule_sets import INTRIGUE
from mafia_irc.words import powers
from tests.bot.view.page import labels, words
from tests.bot.view.table import deal, everyone


@pytest.mark.parametrize("seats", [12, 16])
def test_the_police_can_claim_every_finding_that_they_could_have_had(tmp_path, seats):
    roles = " ".join(role for role, n in INTRIGUE.recipes(seats)[0].items() for _ in range(n))
    ann, *_others = deal(tmp_path, roles, "intrigue")
    findings = ann.report_form("police")["fields"][1]["options"]
    assert findings == [["citizen", "Not mafia"], ["mafia", "Mafia"]]
    ann.run("claim police 2 citizen")
    assert ann.tags("bo")[0] == "ann: “Not mafia”"


def test_a_tracker_and_a_watcher_report_whom_they_saw(tmp_path):
    ann, bo, *_others = deal(tmp_path, "tracker watcher mafia citizen citizen")
    seen = ann.report_form("tracker")["fields"][1]
    ann.run(f"claim tracker 3 {seen['none']}")
    bo.run("claim watcher 4 1 3")
    first, second = bo.notes("claim/")
    assert "cy visited nobody" in first
    assert "ann, cy" in second


def test_the_police_are_told_that_the_killer_is_not_mafia(tmp_path):
    ann, *_others = deal(tmp_path, "police killer mafia citizen citizen citizen", "intrigue")
    ann.club.until("night")
    ann.pick("Investigate", "bo")
    assert "bo is not mafia." in ann.card
    assert ann.tags("bo")[0] == "Not mafia"
    assert ann.guest.last("finding")["result"] == "citizen"


def test_the_hunters_mark_goes_when_the_marked_player_dies(tmp_path):
    ann, _bo, cy, *_others = deal(tmp_path, "hunter mafia citizen citizen citizen citizen")
    ann.club.until("night")
    ann.pick("Mark", "cy")
    ann.club.until("day")
    assert "mark is on cy" in ann.card
    cy.run("leave")
    assert "mark is on" not in ann.card


def test_a_revealed_politicians_vote_has_one_weight_everywhere(tmp_path):
    ann, bo, cy, *_others = pages = deal(tmp_path, "politician citizen mafia citizen citizen")
    ann.club.execute(ann.guest, [page.guest for page in pages])
    ann.club.until("vote")
    everyone([ann, bo], "vote cy")
    assert cy["votes"]["counts"] == {"2": 3}
    ann.club.until("defense")
    notes = cy.notes("ballot/")
    assert "ann 5 ←" in notes[0]
    assert notes[-1].endswith("cy 3 ← ann, bo")
    everyone(pages[:3], "abort")
    assert "3 for cy (ann, bo)" in words(["", *cy.answer("replay 1")])


def test_a_trial_shows_an_acquittal_to_all_and_a_disagreement_to_the_mafia(tmp_path):
    ann, bo, cy, *_others = deal(tmp_path, "mafia mafia" + " citizen" * 5, "trial")
    ann.club.until("vote")
    ann.pick("Vote for", "cy")
    ann.club.until("night")
    assert cy["table"]["news"] == "Too few said yes, so nobody is executed."
    ann.pick("Attack", "cy")
    bo.pick("Attack", "di")
    assert "There is no attack until" in ann["picks"][0]["prompt"]
    ann.club.until("day")
    assert ann["learned"] == bo["learned"] == powers.DISAGREED.render("en")
    assert "did not agree" not in str(cy.view)


def test_a_vigilantes_only_shot_is_marked(tmp_path):
    ann, *_others = deal(tmp_path, "vigilante mafia citizen citizen citizen")
    ann.club.until("night")
    assert "one use left" in ann["picks"][0]["prompt"]


def test_a_vigilante_with_more_shots_is_told_so_wherever_their_power_is_explained(tmp_path):
    ann, *_others = deal(tmp_path, "3-shot_vigilante mafia citizen citizen citizen")
    ann.club.until("night")
    for text in (ann.card, ann.guest.do("!heal bo").prose):
        assert "But in this game you can use your power 3 times." in text


def test_a_lone_killers_win_is_in_the_readers_language(tmp_path):
    ann, bo, *others = deal(tmp_path, "killer citizen citizen citizen citizen")
    bo.run("lang ko")
    everyone(others, "leave")
    assert ann["ending"]["title"] == "The killer wins alone!"
    assert "killer" not in bo["ending"]["title"]


def test_no_move_is_offered_to_the_dead(tmp_path):
    ann, bo, *_others = deal(tmp_path, "mafia citizen citizen citizen citizen")
    bo.run("leave")
    ann.club.until("vote")
    assert "picks" not in bo.view
    assert labels(bo["moves"]) == ["Find a free table"]
