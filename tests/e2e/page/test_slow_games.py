"""Following a game that lasts for days."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, everyone

FORUM = 'rooms.rules = "forum"\n'
PASSWORD = "open sesame"
SEOUL = "Asia/Seoul"


def members(server, *nicks):
    clients = [server.connect(nick) for nick in nicks]
    everyone(clients, f"!register {PASSWORD}")
    return clients


def talk(clients, numbers):
    """Each in turn, a hundred lines at a time."""
    for start in range(0, len(numbers), 100):
        speaker = clients[start // 100 % len(clients)]
        speaker.send(*(f"PRIVMSG #lobby :line {n}." for n in numbers[start : start + 100]))
        for client in speaker, *clients:
            client.sync()


def line(tab, number):
    return tab.log().get_by_text(f"line {number}.", exact=True)


def test_a_long_game_opens_at_the_first_unread_line_and_can_be_filtered(host, visit):
    server = host(FORUM)
    tab = visit(server.url(), viewport=PHONE, timezone_id=SEOUL).enter("Ann")
    expect(tab.prompt).to_contain_text("needs an account")
    tab.click("Keep this name")
    tab.keep_name(PASSWORD)
    tab.page.keyboard.press("Escape")
    bo, cy, *_ = clients = members(server, "Bo", "Cy", "Di", "Ed")
    everyone(clients, "!ready")
    tab.click("I'm ready")
    everyone(clients[:3], "!abstain")
    everyone(clients, "!skip")
    tab.click("Ready for dawn")
    deadline = datetime.fromtimestamp(bo.event("phase", day=2)["deadline"], ZoneInfo(SEOUL))
    expect(tab.page.locator(".deadline")).to_contain_text(f"{deadline:%b %-d, %-I:%M}")
    talk(clients, range(280, 300))
    expect(line(tab, 299)).to_be_in_viewport()
    tab.page.goto("about:blank")

    talk(clients, range(300, 10_000))
    everyone([bo, cy], "!vote Di")
    tab = visit(server.url(), beside=tab)
    tab.page.set_viewport_size(PHONE)
    room = tab.page.locator(".rooms button")
    expect(room).to_contain_text(re.compile(r"9702 newDay 2 · 47 h \d+ min left"))
    room.click()
    expect(line(tab, 300)).to_be_in_viewport()
    expect(tab.log().get_by_text("New since you last read")).to_be_in_viewport()
    expect(tab.page.locator(".standing")).to_contain_text("Di 2 ← Bo, Cy")
    assert tab.log().locator("p").count() < 300

    # What is scrolled past is read, and a reload goes on from there.
    for number in range(440, 561, 20):
        line(tab, number).evaluate("line => line.scrollIntoView(false)")
    expect(line(tab, 560)).to_be_in_viewport()
    tab.page.reload()
    first = tab.log().locator(".of-unread ~ .said").first
    expect(first).to_contain_text(re.compile(r"line 5[6-9]\d|line 600"))  # some share a millisecond
    for number in range(540, 439, -20):
        line(tab, number).evaluate("line => line.scrollIntoView()")
    expect(line(tab, 440)).to_be_in_viewport()

    tab.page.get_by_role("combobox", name="Which player").select_option("Cy")
    expect(tab.log().locator(".said").first).to_have_text("Cy line 400.")
    assert set(tab.log().locator(".speaker").all_inner_texts()) == {"Cy"}
    tab.page.get_by_role("combobox", name="Which day").select_option("1")
    expect(tab.log().locator("p:not(.of-time)")).to_have_text(["Cy abstains."])
    tab.click("More room to read")
    expect(tab.card).to_be_hidden()
    tab.click("Latest")
    expect(line(tab, 9999)).to_be_in_viewport()
    talk(clients, range(10_000, 10_090))
    expect(line(tab, 10_089)).to_be_in_viewport()


def test_a_seat_is_handed_on_by_taps_and_a_room_is_left_and_found_again(host, visit):
    server = host(FORUM)
    bo, *_ = clients = members(server, "Bo", "Cy", "Di", "Ed", "Flo")
    everyone(clients, "!ready")
    talk(clients, range(5))
    bo.command("!sub out")

    tab = visit(server.url(), viewport=PHONE).enter("Zed")
    expect(tab.seat("Bo")).to_contain_text("open seat")
    tab.click("Keep this name")
    tab.keep_name(PASSWORD)
    tab.page.keyboard.press("Escape")
    tab.click("Take over from Bo")
    expect(tab.card).to_be_visible()
    expect(line(tab, 0)).to_be_in_viewport()
    tab.check_access()

    tab.say("/join #elsewhere")
    expect(tab.page.locator(".room")).to_have_text("#elsewhere")
    talk(clients[1:], range(5, 10))
    tab.say("/join #lobby")
    expect(tab.log().locator(".of-unread ~ .said").first).to_have_text("Cy line 5.")
    expect(line(tab, 0)).to_have_count(1)

    tab.click("Menu")
    tab.tap("Hand my seat to a substitute")
    tab.tap("Hand my seat to a substitute")
    expect(tab.seat("Zed")).to_contain_text("open seat")
    expect(tab.card).to_have_count(0)


# The session's timer stands still, so that the count is the same on a busy machine.
COUNT_DRAWINGS = """
const later = setTimeout;
window.setTimeout = (callback, ms) =>
  ms && new Error().stack.split("\\n")[2].includes("/session.js") ? 1 : later(callback, ms);
window.drawings = 0;
new MutationObserver((changes) => {
  window.drawings += changes.some(({ target }) => target.parentElement?.matches(".log"));
}).observe(document, { childList: true, subtree: true });
"""


def test_the_talk_of_a_finished_game_is_not_drawn_afresh_for_each_line(host, visit):
    server = host(FORUM)
    clients = members(server, "Ann", "Bo", "Cy", "Di", "Ed")
    everyone(clients, "!ready")
    tab = visit(server.url())
    tab.log_in("Ann", PASSWORD)
    tab.wait_for("day")
    talk(clients, range(200))
    everyone(clients[:3], "!abort")
    tab.wait_for("ending")
    tab.page.add_init_script(COUNT_DRAWINGS)
    tab.page.reload()
    tab.wait_for("ending")
    expect(line(tab, 199)).to_have_count(1)
    assert 0 < tab.page.evaluate("drawings") < 20
