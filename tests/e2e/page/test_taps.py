"""A tap does only what its owner meant."""

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, by_role, everyone, ready_clients, start_game, unhurried
from tests.e2e.engines import in_every_browser

# Whatever a dialog shows, the second tap finds one of its buttons.
BUTTON_UNDER_EVERY_FINGER = """(selector) => document.styleSheets[0].insertRule(
    `dialog ${selector} { position: fixed !important; inset: 0; z-index: 9 }`)"""


def test_a_double_tap_neither_claims_nor_leaves(host, visit):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE, has_touch=True).enter("Ann")
    bo, *_others = start_game(server, tab)
    tab.page.evaluate(BUTTON_UNDER_EVERY_FINGER, ':is([data-key="claim doctor"], [data-key=yes])')
    tab.double_tap(tab.button("Claim a role"))
    expect(tab.dialog).to_contain_text("It need not be true")
    tab.page.keyboard.press("Escape")
    tab.click("Menu")
    tab.double_tap(tab.button("Leave the game"))
    expect(tab.dialog).to_contain_text("for good")
    bo.sync()
    assert not [event for event in bo.events if event["type"] in ("claim", "death")]
    tab.dialog.locator("[data-key=yes]").click()
    bo.event("death", nick="Ann")


@in_every_browser
def test_a_double_tap_does_not_cross_into_the_night(host, visit):
    server = host(unhurried())
    clients = by_role(ready_clients(server, "Ann", "Bo", "Cy", "Di", "Ed"))
    victim, other, *_rest = town = clients[:-1]
    everyone(clients, "!skip")
    everyone(clients, f"!vote {victim.nick}")
    victim.command("!skip")
    everyone(town, f"!vote {victim.nick}")
    mafia = visit(server.url(), viewport=PHONE)
    mafia.give_seat_key(clients[-1].key)
    mafia.wait_for("final_vote")
    mafia.targets.and_(mafia.seat(other.nick)).dblclick(delay=100)
    mafia.wait_for("night")
    expect(mafia.prompt).to_contain_text("Choose someone to attack")
    mafia.pick(other.nick)
    expect(mafia.button(f"Confirm: Attack {other.nick}")).to_be_visible()
    mafia.check_access()
    expect(mafia.log()).not_to_contain_text("target")


def test_a_guest_is_told_what_signing_out_loses(host, visit):
    tab = visit(host().url(), viewport=PHONE).enter("Ann", "private")
    tab.click("Menu")
    tab.check_access()
    tab.tap("Sign out")
    expect(tab.dialog).to_contain_text("you lose any room that you own")
    tab.check_access()
    tab.tap("Cancel")
    tab.click("Close")
    expect(tab.seat("Ann")).to_contain_text("host")


def test_a_shorter_prompt_moves_no_seat_under_a_finger(host, visit):
    server = host(unhurried(decision='"majority"'))
    tab = visit(server.url(), viewport={"width": 420, "height": 740}).enter("Ann")
    bo, *_others = ready_clients(server, "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
    tab.click("I'm ready")
    tab.wait_for("day")
    bo.command("!leave")
    expect(tab.page.locator(".news")).to_contain_text("Bo left")
    place, prompt = tab.seat("Di").bounding_box(), tab.prompt.bounding_box()
    tab.pick("Cy")
    expect(tab.prompt).to_contain_text("Your vote is in.")
    assert tab.prompt.bounding_box()["height"] < prompt["height"]
    assert tab.seat("Di").bounding_box()["y"] == place["y"]
