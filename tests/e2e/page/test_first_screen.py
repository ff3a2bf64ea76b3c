"""Finding one's way back, and out of a messenger's browser."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, unhurried
from tests.e2e.engines import in_every_browser

KAKAOTALK = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 KAKAOTALK 10.8.5"


@in_every_browser
def test_the_first_screen_lists_ones_own_rooms_and_games(host, visit):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE).enter("Ann", "private")
    room = tab.page.locator(".room").get_attribute("title")
    tab.click("Mafia: First screen")
    tab.click("Join the lobby")
    expect(tab.page.locator(".room")).to_have_text("#lobby")
    tab.click("Mafia: First screen")
    tab.click("Choose a game with computers")
    tab.check_access()
    tab.click("Close")
    tab.click(f"{room} host")
    tab.click("Play now with computers")
    tab.wait_for("day")

    tab.page.goto("about:blank")
    later = visit(server.url(), beside=tab)
    expect(later.button(room)).to_contain_text("in a game")
    later.check_access()
    later.click(room)
    later.wait_for("day")
    expect(later.seat("Ann")).to_contain_text("you")
    expect(visit(server.url()).page.locator(".rooms")).to_have_count(0)


def test_a_messengers_browser_hands_its_player_to_the_real_one_once(host, visit):
    server = host(unhurried())
    inside = visit(server.url(), viewport=PHONE, user_agent=KAKAOTALK).enter("Ann", "private")
    room_link = inside.page.url
    inside.check_access()
    inside.click("Use my browser")
    way_out = inside.dialog.get_by_role("link", name="Open my browser").get_attribute("href")
    scheme, link = unquote(way_out).split("?url=")
    assert scheme == "kakaotalk://web/openExternal"
    expect(inside.dialog.locator("code")).to_have_text(link)
    inside.check_access()
    assert inside.page.url == room_link

    real = visit(link, viewport=PHONE)
    expect(real.seat("Ann")).to_contain_text("you")
    expect(real.page).to_have_url(room_link)
    expect(real.button("Use my browser")).to_have_count(0)
    inside.page.close()
    real.page.reload()
    expect(real.seat("Ann")).to_contain_text("host")
    token = link.partition("=")[2]
    assert token not in real.stored

    late = visit(server.url())
    late.page.evaluate("(link) => { location.href = link; }", link)  # pasted into an open tab
    expect(late.page.get_by_role("alert")).to_contain_text("has been used")
    assert token not in late.page.url
