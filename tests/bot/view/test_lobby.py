"""What the page shows between games."""

import json
import re

from mafia_irc.bot.view import records
from mafia_irc.bot.view.blocks import encode
from tests.bot.harness import FIVE
from tests.bot.view.page import Page, controls, labels, words


def test_the_deck_that_is_shown_is_the_one_that_will_be_dealt(club):
    ann = Page(club, "ann")
    ann.run("deck mafia 1, jester 1, police 1")
    assert words(ann["deck"]) == "Citizen ×2MafiaPoliceJester"
    (recipe,) = controls(ann["sheet/setup"], "recipe")
    assert recipe["decks"] == [{"mafia": 1, "police": 1, "jester": 1}]


def test_the_chosen_rule_set_undoes_nothing_and_another_asks_first(club):
    ann = Page(club, "ann")
    ann.run("set day 90")
    buttons = {words(button): button for button in controls(ann["sheet/setup"], "button")}
    assert "run" not in buttons["Classic"]
    assert "undone" in buttons["Trial"]["warning"]


def test_every_choice_in_the_hosts_panel_is_taken_and_then_shown(club):
    ann = Page(club, "ann")
    ann.run("register hunter22")  # a slow room seats no guest
    club.advance(1)

    def lists():
        return {form["run"]: form["fields"][0] for form in controls(ann["sheet/setup"], "form")}

    for run, field in lists().items():
        for value, _label in (field["options"][0], field["options"][-1]):
            if value != lists()[run]["value"]:
                ann.run(f"{run} {value}")
                assert lists()[run]["value"] == value


def test_a_ninth_is_told_that_the_table_is_full_and_the_host_can_add_a_seat(club):
    ann = Page(club, "ann", "#den")
    club.guests(*(f"friend{number}" for number in range(7)), room="#den")
    ninth = Page(club, "ivy", "#den")
    assert ninth["prompt"]["text"] == "The table is full. You are in line for a seat."
    assert labels(ninth["moves"]) == ["Find a free table", "Rules: Classic"]
    ann.tap("Add seats for ivy")
    assert "I'm ready" in labels(ninth["moves"])


def test_a_solo_room_is_not_called_private(club):
    ann, bo = Page(club, "ann"), Page(club, "bo")
    ann.run("solo")
    bo.run("new")
    assert (ann["table"]["label"], bo["table"]["label"]) == ("Solo game", "Private room")


def test_a_record_leads_with_every_game(club):
    ann = Page(club, "ann")
    ann.run("fill", "ready")
    while "ending" not in ann.view:
        club.advance(30)
    totals = ann.answer("stats ann")[0]
    assert words(totals).startswith("Games1")


def test_a_game_that_was_called_off_says_so_and_its_ending_outlasts_a_new_connection(club):
    ann, *others = pages = [Page(club, nick) for nick in FIVE]
    club.begin([page.guest for page in pages], FIVE.values())
    for page in others[:3]:
        page.tap("Ask to call the game off", "menu")
    ending = ann["ending"]
    assert ending["title"] == "The game was stopped."
    ann.reload()
    assert ann["ending"] == ending


def test_the_leaderboard_shows_ones_own_rank_below_the_best():
    best, own = ({"nick": nick, "rating": 1500, "games": 2, "wins": 1} for nick in ("bo", "ann"))
    top = {"rows": [best], "you": {**own, "rank": 14}, "days": 90}
    table, _hint = json.loads(encode([*records.leaderboard(top, "ann")], "en"))
    assert labels(table) == ["1bo", "14ann"]
    top["you"]["rank"] = 1  # among more equals than the list holds
    table, _hint = json.loads(encode([*records.leaderboard(top, "ann")], "en"))
    assert labels(table) == ["1bo", "1ann"]


def test_a_refused_deck_is_explained_in_korean_alone(club):
    ann = Page(club, "ann")
    ann.run("lang ko")
    refusal = ann.do("!deck check mafia 1, mason 1", "Moderator")
    assert refusal.errors == ["bad_argument"]
    assert not re.search("[a-z]", refusal.prose)


def test_a_tap_leaves_no_acknowledgement_for_a_reload_to_show(club):
    ann, bo = Page(club, "ann"), club.guest("bo")
    assert "Done." not in ann.do("!ready", "Moderator").text
    assert "Done." in bo.do("!ready", "Moderator").text


def test_more_seats_are_announced_with_how_many_there_were(club):
    ann, bo = Page(club, "ann"), club.guest("bo")
    ann.run("set seats 9")
    assert "changed the rules: seats 8 to 9." in bo.everything.text
