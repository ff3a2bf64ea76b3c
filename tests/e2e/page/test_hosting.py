"""Running a table from a phone."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE, everyone, ready_clients, unhurried
from tests.e2e.terminal import Terminal


def test_a_private_room_for_ten_with_a_kick_and_a_restart(host, visit, run):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE, has_touch=True).enter("Ann", "private")
    expect(tab.button("Set up the table")).to_be_visible()
    room = "#" + tab.page.url.partition("#")[2]
    bo, cy = server.connect("Bo"), server.connect("Cy")
    netcat = run(Terminal, f"nc 127.0.0.1 {server.ports['plain']}")
    for client in (bo, cy):
        client.send(f"JOIN {room}")
    netcat.type("Troll")
    netcat.type(f"/join {room}")
    expect(tab.seat("Troll")).to_be_visible()

    tab.click("Set up the table")
    expect(tab.dialog.get_by_role("button", name="slow")).to_be_in_viewport()
    tab.dialog.get_by_role("combobox", name="Night", exact=True).select_option("45")
    tab.check_access()
    tab.tap("Seats")
    tab.dialog.get_by_role("combobox", name="Seats").select_option("10")
    bo.event("rules", seats=10)
    tab.dialog.get_by_label("Computers").select_option(label="6")
    tab.check_access()
    tab.tap("Deck")
    tab.unfold("Town")
    tab.tap("One more: Mason")
    expect(tab.dialog.locator(".footer .problem")).to_contain_text("mason")
    tab.check_access()
    tab.tap("One more: Mason")
    tab.tap("Rules")  # the draft outlasts another change, and a tap on the chosen set
    tab.dialog.get_by_role("combobox", name="Defense").select_option("20")
    bo.event("rules", defense=20)
    tab.tap("slow")
    tab.tap("Deck")
    tab.tap("Use this deck")
    deck = bo.event("rules", seats=10)["deck"]
    assert deck["mason"] == 2
    tab.tap("Invite")
    expect(tab.dialog).to_contain_text(room)
    tab.check_access()
    tab.click("Close")
    expect(tab.page.locator(".board .deck")).to_contain_text("Mason ×2")

    everyone([bo, cy], "!ready")
    netcat.type("!ready")
    tab.click("I'm ready")
    tab.wait_for("day")
    tab.click("Notes")
    expect(tab.dialog).to_contain_text("Mason ×2")
    tab.check_access()
    tab.click("Close")
    bo.command("!kick Troll")
    tab.check_access()
    tab.click("Remove Troll")
    tab.tap("Remove: Troll")
    netcat.see("You were removed")
    cy.event("substitute", nick="Troll", computer=True)

    bo.command("!abort")
    cy.command("!pause")
    tab.click("Call it off, as Bo asked · 1 of 2")
    tab.tap("Ask to call the game off")
    tab.wait_for("ending")
    tab.check_access()
    tab.click("Back to the table")
    tab.click("Last game")
    tab.wait_for("ending")

    server.kill()
    server.start()
    stranger = server.connect("Early")
    stranger.send(f"JOIN {room}")
    tab.page.reload()
    stranger.event("room", room=room, host="Ann", private=True)
    rules = stranger.ask("!rules", "rules")
    assert (rules["seats"], rules["night"], rules["deck"]) == (10, 45, deck)


@pytest.mark.parametrize("wish", ["computers", "private"])
def test_the_first_screen_depends_on_no_stranger(host, visit, wish):
    server = host()
    server.connect("Idle")
    tab = visit(server.url(), viewport=PHONE, locale="ko").enter("지민", wish)
    if wish == "private":
        tab.click("컴퓨터와")
    tab.wait_for("day")
    names = tab.page.locator("[data-nick]").evaluate_all("seats => seats.map(s => s.dataset.nick)")
    assert len(names) == (5 if wish == "private" else 7)
    assert all("가" <= name[0] <= "힣" for name in names)
    expect(tab.page.locator(".room")).to_have_text(
        "비공개 방" if wish == "private" else "혼자 하는 게임"
    )
    expect(tab.log()).to_contain_text("[봇]")
    assert "bot" not in tab.page.locator("main").inner_text()


def test_sixteen_seats_the_move_the_clock_and_the_chat_fit_a_phone(host, visit):
    server = host(unhurried("trial", seats=16, deck="{ mafia = 7, police = 1 }"))
    tab = visit(server.url(), viewport=PHONE, has_touch=True).enter("Ann")
    clients = ready_clients(server, "Christopher", "Margaret", *(f"Guest_{n}" for n in range(13)))
    tab.click("I'm ready")
    tab.wait_for("day")
    clients[0].command("!claim police Margaret mafia")
    everyone(clients[2:4], "!claim doctor")
    everyone(clients[:5], "!skip")
    for number in range(5):
        clients[5].send(f"PRIVMSG #lobby :line {number}")
    said = tab.log().locator(".said")
    expect(said).to_have_count(5)
    for part in (*said.all(), tab.button("Go to the vote"), tab.page.get_by_role("timer")):
        expect(part).to_be_in_viewport(ratio=0.99)
    tab.check_access()
    sizes = "tags => tags.map(tag => parseFloat(getComputedStyle(tag).fontSize))"
    assert min(tab.page.locator(".tag.claim").evaluate_all(sizes)) >= 11
    tab.button("About Ann").focus()
    for key, nick in (("Right", "Christopher"), ("Down", "Guest_2"), ("Left", "Guest_1")):
        tab.page.keyboard.press(f"Arrow{key}")
        expect(tab.page.get_by_label(f"About {nick}", exact=True)).to_be_focused()

    tab.click("About Margaret")
    expect(tab.dialog).to_contain_text("claims to be the police, and that Margaret is mafia")
    tab.check_access()
    tab.tap("Suspect")
    tab.page.reload()
    expect(tab.seat("Margaret")).to_contain_text("Suspect")
    tab.click("Hide")
    expect(tab.seat("Margaret")).not_to_contain_text("Suspect")
