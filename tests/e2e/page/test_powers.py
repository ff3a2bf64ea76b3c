"""House rules and the rarer kinds of power, by taps. The page knows none of them."""

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, by_role, everyone, ready_clients, unhurried

DECK = "{ blackmailer = 1, driver = 1, gunner = 1, leader = 1, veteran = 1 }"


def test_two_targets_none_a_shot_a_conversion_a_will_and_a_whisper(host, visit):
    rules = {"decision": '"plurality"', "wills": "true", "whispers": "true"}
    server = host(unhurried(deck=DECK, **rules))
    clients = ready_clients(server, *(f"Guest_{number}" for number in range(4)))
    clients[0].command("!unready")
    clients += ready_clients(server, *(f"Guest_{number}" for number in range(4, 8)))
    clients[0].command("!ready")
    blackmailer, one, two, three, driver, gunner, leader, veteran = by_role(clients)
    tabs = {}
    for client in (driver, gunner, veteran):
        tabs[client] = tab = visit(server.url(), viewport=PHONE)
        tab.give_seat_key(client.key)
        tab.nick = client.nick
    typists = [client for client in clients if client not in tabs]
    driver, gunner, veteran = tabs.values()

    driver.pick(one.nick)
    expect(gunner.seat(one.nick)).to_contain_text("votes: 1")
    driver.click("Undo my vote")
    expect(gunner.seat(one.nick)).not_to_contain_text("votes")
    driver.click("Whisper")
    driver.dialog.get_by_label("Player").select_option(gunner.nick)
    driver.dialog.get_by_label("Text").fill("<b>trust</b> me")
    driver.check_access()
    driver.tap("Whisper")
    expect(gunner.log().locator(".private")).to_contain_text(["<b>trust</b> me"])
    expect(veteran.log()).to_contain_text(f"{driver.nick} whispers to {gunner.nick}.")
    expect(veteran.log()).not_to_contain_text("trust")
    driver.click("End the day")
    driver.click("Whisper")
    driver.dialog.get_by_label("Text").fill("cut short")
    everyone(typists, "!skip")
    for tab in (gunner, veteran):
        tab.click("End the day")

    driver.pick(one.nick)
    expect(driver.prompt).to_contain_text("Now pick the second.")
    driver.pick(two.nick)
    expect(driver.prompt).to_contain_text(f"You chose {one.nick} → {two.nick}.")
    alert = veteran.page.locator('[data-key="turn act"]')
    alert.click()
    expect(alert).to_have_attribute("aria-pressed", "true")
    veteran.check_access()
    veteran.click("My will")
    veteran.dialog.get_by_label("Text").fill("Avenge me")
    veteran.tap("My will")
    blackmailer.command(f"!act {gunner.nick}")
    leader.command(f"!act {driver.nick}")
    everyone(typists, "!skip")
    for tab in tabs.values():
        tab.click("Ready for dawn")

    expect(driver.page.locator(".learned")).to_contain_text("You are a cultist.")
    driver.check_access()
    driver.click("Whisper")
    expect(driver.dialog.get_by_label("Text")).to_have_value("cut short")
    driver.click("Close")
    driver.click("Cult only")
    expect(driver.input("#cult")).to_have_attribute("data-silent", "")
    expect(driver.seat(gunner.nick)).to_contain_text("silenced")
    expect(gunner.input()).to_have_attribute("data-silent", "")
    gunner.click("Shoot")
    gunner.pick(veteran.nick)
    gunner.check_access()
    gunner.click(f"Confirm: Shoot {veteran.nick}")
    three.event("death", nick=veteran.nick, cause="shot")
    expect(driver.seat(veteran.nick)).to_contain_text("shot")
    expect(gunner.log()).to_contain_text("left a will: Avenge me")
    gunner.pick(one.nick)
    three.event("vote", voter=gunner.nick, target=one.nick)


def test_a_recipe_house_rules_and_a_report_by_taps(host, visit):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE).enter("Ann")
    bo = server.connect("Bo")
    tab.click("Set up the table")
    tab.dialog.get_by_role("combobox", name="Deck shown").select_option("Off")
    expect(tab.dialog).to_contain_text("Only the recipe is told")
    tab.tap("Deck")
    tab.unfold("Town", "Drawn by chance", "A limit")
    tab.tap("One fewer: Doctor")
    tab.tap("One more: Any protective")
    tab.tap("Add another deck, and draw one of them")
    for label, value in (("Limit", "2-shot"), ("Role", "Tracker"), ("Or else", "or watcher")):
        tab.dialog.get_by_role("combobox", name=label).select_option(label=value)
    tab.tap("Add to the deck")
    tab.check_access()
    tab.tap("Use this deck")
    expect(tab.button("Back to the standard deck")).to_be_visible()
    first = {"mafia": 1, "any protective": 1}
    assert bo.ask("!rules", "rules")["deck"] == [first, {**first, "2-shot tracker/watcher": 1}]
    tab.click("Close")

    bo.command("!ready")
    ready_clients(server, "Cy", "Di", "Ed")
    tab.click("I'm ready")
    tab.click("Notes")
    expect(tab.dialog).to_contain_text("One of these is dealt")
    expect(tab.dialog.get_by_text("2-shot tracker/watcher")).to_be_visible()
    tab.check_access()
    tab.click("Close")
    tab.click("Claim a role")
    tab.tap("Report a finding…")
    tab.tap("Watcher")
    tab.dialog.get_by_label("Player").select_option(label="Cy")
    for nick in ("Di", "Ed"):
        tab.dialog.get_by_role("checkbox", name=nick).check()
    tab.check_access()
    tab.tap("Report")
    bo.event("claim", role="watcher", target="Cy", names=["Di", "Ed"])


def test_an_arsonist_who_has_doused_is_shown_that_choice_and_not_asked_to_ignite(host, visit):
    server = host(unhurried(deck="{ arsonist = 1 }", opening='"night"'))
    arsonist, one, two, *_ = by_role(ready_clients(server, "Ann", "Bo", "Cy", "Di", "Ed"))
    tab = visit(server.url(), viewport=PHONE)
    tab.give_seat_key(arsonist.key)
    for other in (one, two):
        tab.pick(other.nick)
        expect(tab.prompt).to_contain_text(f"You chose {other.nick}.")
    expect(tab.button("Take it back")).to_be_visible()


def test_a_sentence_that_was_too_long_for_one_line_of_irc_is_shown_whole(host, visit):
    tab = visit(host().url(), locale="ko-KR").enter("Ann")
    tab.say("!rules chaos")
    rules = tab.log().locator("p", has_text="낮에 바로 투표합니다.").last
    (sentences,) = (row for row in rules.inner_text().split("\n") if "낮에 바로" in row)
    assert len(sentences.encode()) > 512
    assert sentences.endswith("알리지 않습니다.")
