"""House rules, recipes and the rarer kinds of power, by taps."""

from mafia_irc.game import keys
from mafia_irc.game.rule_sets import CLASSIC
from tests.bot.harness import Club
from tests.bot.view.page import Page, controls, labels, words
from tests.bot.view.table import deal, everyone

FIVE = "mafia citizen citizen citizen citizen"


def test_a_vote_by_day_is_cast_and_taken_back(tmp_path):
    ann, bo, *_others = deal(tmp_path, FIVE, decision="majority")
    assert ann["prompt"]["text"] == "Pick the player to execute. 3 votes decide it at once."
    ann.pick("Vote for", "bo")
    assert (bo["votes"]["counts"]["1"], bo["votes"]["ballots"]["0"]) == (1, "→ bo")
    ann.tap("Undo my vote")
    assert ("1" in bo["votes"]["counts"], bo["votes"]["ballots"]["0"]) == (False, None)
    assert "Undo my vote" not in labels(ann["moves"])


def test_a_secret_ballot_shows_who_has_voted_and_then_the_count(tmp_path):
    ann, bo, *_others = deal(tmp_path, FIVE, ballots="secret")
    ann.club.until("vote")
    ann.pick("Vote for", "cy")
    assert ann["picks"][0]["chosen"] == [2]
    assert (bo["votes"]["counts"], bo["votes"]["ballots"]["0"]) == ({}, "voted")
    ann.club.until("defense")
    assert bo.notes("ballot/") == ["Day 1 · The voteThe count: 1 for cy."]


def test_a_will_is_shown_to_its_writer_and_after_their_death_to_all(tmp_path):
    ann, bo, cy, *_others = deal(tmp_path, FIVE, wills=True, whispers=True)
    (whisper,) = controls(bo["sheet/whisper"], "form")
    assert [nick for nick, _shown in whisper["fields"][0]["options"]] == ["ann", "cy", "di", "ed"]
    bo.run("will It was ann")
    assert "It was ann" in str(bo["sheet/will"])
    assert "It was ann" not in str(cy.view)
    ann.club.until("night")
    assert "sheet/whisper" not in bo.view
    ann.pick("Attack", "bo")
    ann.club.until("day")
    assert cy.notes("claim/") == ["bo left a will: It was ann"]


def test_nobody_is_shown_who_is_ready_for_dawn(tmp_path):
    ann, bo, *_others = deal(tmp_path, FIVE)
    ann.club.until("night")
    before = ann.view
    bo.tap("Ready for dawn")
    assert bo["prompt"]["note"] == "You are ready for dawn."
    assert ann.view == before
    assert ann["votes"] == {"counts": {}, "ballots": {}, "done": []}


def test_a_hidden_deck_shows_its_recipe_and_all_that_it_could_hold(tmp_path):
    recipe = {"mafia": 1, "police/doctor": 1}
    club = Club(tmp_path, rule_set=keys.lay(CLASSIC, {"deck": recipe, "deck_shown": False}))
    ann = Page(club, "ann")
    ann.run("fill", "ready")
    assert ann["table"]["phase"] == "day"
    assert words(ann["deck"]) == "Citizen ×3MafiaPolice/doctor"
    assert {"Police", "Doctor"} <= set(labels(ann["sheet/claim"]))


def test_every_slot_that_the_hosts_panel_can_make_is_read_as_it_was_meant(club):
    ann = Page(club, "ann")
    (recipe,) = controls(ann["sheet/setup"], "recipe")
    limits, _roles, _alternatives = (field["options"] for field in recipe["compose"])
    plain = [slot["typed"] for _heading, slots in recipe["groups"] for slot in slots]
    for slot in (*plain, *(f"{limit}police/doctor" for limit, _label in limits)):
        deck = {"mafia": 1, "miller": 1, slot: 2 if slot == "mason" else 1}
        ann.run(f"deck {', '.join(f'{name} {n}' for name, n in deck.items())} | mafia 1")
        (recipe,) = controls(ann["sheet/setup"], "recipe")
        assert recipe["decks"] == [deck, {"mafia": 1}]
        assert slot in [*plain, *(other["typed"] for other in recipe.get("others", ()))]
        ann.run("deck standard")


def test_a_driver_picks_two_and_sees_their_order(tmp_path):
    ann, *_others = deal(tmp_path, "driver mafia citizen citizen citizen")
    ann.club.until("night")
    ann.pick("Swap", "di", "cy")
    assert (ann.tags("di"), ann.tags("cy")) == (["Swap 1"], ["Swap 2"])
    ann.run(ann["picks"][0]["undo"])
    assert ann.tags("di") == []


def test_a_power_used_by_day_waits_to_be_turned_to_and_is_confirmed(tmp_path):
    ann, bo, *_others = deal(tmp_path, "mayor mafia citizen citizen citizen", decision="majority")
    vote, power = ann["picks"]
    assert ("idle" in vote, power["idle"], power["final"]) == (False, True, True)
    ann.pick(power["label"])
    assert bo.tags("ann") == ["Mayor"]
    assert ann["picks"] == [vote]


def test_a_convert_is_told_and_gets_the_cults_pane(tmp_path):
    ann, bo, cy, *_others = deal(tmp_path, "leader citizen mafia citizen citizen citizen")
    ann.club.until("night")
    ann.pick(ann["picks"][0]["label"], "bo")
    ann.club.until("day")
    assert bo["learned"].startswith("Your role has changed. You are a cultist.")
    assert "You began as a citizen." in bo.card
    assert [pane["name"] for pane in bo["panes"]] == ["Room", "Cult only"]
    assert (ann.tags("bo"), cy.tags("bo")) == (["Cultist"], [])
    everyone([ann, bo, *_others[:2]], "abort")
    assert "at first citizen" in str(cy["ending"])


def test_the_silenced_and_those_with_no_ballot_are_told_so_and_offered_no_such_move(tmp_path):
    ann, bo, cy, di, *_others = deal(tmp_path, "blackmailer thug citizen citizen citizen")
    ann.club.until("night")
    ann.pick("Blackmail", "cy")
    bo.pick(bo["picks"][0]["label"], "di")
    ann.club.until("day")
    assert bo.tags("cy") == ["silenced"]
    assert "cannot speak" in cy["prompt"]["text"]
    assert cy["panes"][0]["silence"]
    assert "Claim a role" not in labels(cy["moves"])
    ann.club.until("vote")
    assert (di["picks"], labels(di["moves"])) == ([], ["Claim a role"])
    assert "Your vote is in" not in di["prompt"]["text"]
    assert "3" not in bo["votes"]["ballots"]


def test_around_one_table_the_night_asks_everyone_alike(tmp_path):
    pages = deal(tmp_path, "mafia mafia doctor police citizen citizen citizen", "parlour")
    pages[0].club.until("night")
    pages[0].pick("Attack", "ed")
    shown = [(page["prompt"]["cover"], page["prompt"]["masked"], page["moves"]) for page in pages]
    assert shown == [shown[0]] * 7
    assert all(page["card"]["held"] for page in pages)
    assert [pick["label"] for pick in pages[1]["picks"]] == ["Suspect"]


def test_a_game_with_computers_can_be_chosen(club):
    ann = Page(club, "ann")
    (form,) = controls(ann["sheet/solo"], "form")
    picked = zip(form["fields"], ("Party", "9", "Police", "Hard"), strict=True)
    typed = [word for field, label in picked for word, shown in field["options"] if shown == label]
    ann.run(" ".join([form["run"], *typed]))
    assert (len(ann["seats"]), ann["card"]["sheet"]["title"]) == (9, "Police")
