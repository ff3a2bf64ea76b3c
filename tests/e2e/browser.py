"""A player in a browser's tab. The `visit` fixture opens one."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import PATIENCE

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


expect.set_options(timeout=PATIENCE * 1000)


class Tab:
    def __init__(self, page):
        self.page = page
        self.nick = None
        self.heading = page.locator(".stage h2")
        self.prompt = page.locator("#prompt")
        self.card = page.locator(".role")
        self.targets = page.locator("button.seat")
        self.dialog = page.locator("dialog")

    def knock(self, nick, wish=None):
        """With no wish: for the room that the link names, or else the lobby."""
        self.page.locator("#name").fill(nick)
        ways = f'[value="{wish}"]' if wish else ':is([value^="#"], [value="lobby"])'
        self.page.locator(f"#door button{ways}").first.click()

    def enter(self, nick, wish=None):
        self.nick = nick
        self.knock(nick, wish)
        expect(self.heading).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def click(self, name):
        self.button(name).click()

    def tap(self, name):
        """A button of the open dialog, by its whole name."""
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def unfold(self, *headings):
        for heading in headings:
            self.dialog.locator("summary", has_text=heading).click()

    def double_tap(self, control):
        """Two taps on one spot, 150 ms apart, whatever has come under the finger by then."""
        control.click(trial=True)
        box = control.bounding_box()
        for _tap in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(150)

    def keep_name(self, password):
        if not self.dialog.is_visible():
            self.click("Menu")
            self.tap("Keep this name")
        self.dialog.get_by_label("Choose a password").fill(password)
        self.tap("Keep this name")

    def log_in(self, name, password):
        if not self.dialog.is_visible():
            self.click("Log in")
        self.dialog.get_by_label("Your name").fill(name)
        self.dialog.get_by_label("Password", exact=True).fill(password)
        self.tap("Log in")

    @property
    def stored(self):
        """All that the page keeps in the browser's storage."""
        return self.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    def give_seat_key(self, key):
        if not self.dialog.is_visible():
            self.click("I have a seat key")
        self.dialog.get_by_label("Seat key").fill(key)
        self.tap("Take my seat")

    def seat(self, nick):
        return self.page.locator(f'[data-nick="{nick}"] > :first-child')

    def pick(self, nick):
        self.targets.and_(self.seat(nick)).click()

    def choose(self, nick):
        """A night choice, confirmed if it is final."""
        self.pick(nick)
        expect(self.seat(nick)).to_have_attribute("data-picked", "")
        if self.button("Confirm").count():
            self.click("Confirm")

    def log(self, pane="room"):
        return self.page.locator(f'[data-pane="{pane}"] .log')

    def input(self, pane="room"):
        return self.page.locator(f'[data-pane="{pane}"] input')

    def say(self, text, pane="room"):
        self.input(pane).fill(text)
        self.input(pane).press("Enter")

    def wait_for(self, phase):
        expect(self.page.locator(".stage")).to_have_attribute("data-phase", phase)

    def check_access(self):
        """At both sizes nothing sticks out sideways, and axe-core finds nothing."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed: npm install --no-package-lock")
        expect(self.page.locator("[aria-disabled]")).to_have_count(0)  # axe passes over those
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        before = self.page.viewport_size
        for size in (DESKTOP, PHONE):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") == size["width"]
            found = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
            assert not found, [(rule["id"], rule["nodes"][0]["html"]) for rule in found]
        self.page.set_viewport_size(before)

    @property
    def role(self):
        return re.search(r"as-(\w+)", self.card.get_attribute("class"))[1]


def unhurried(base="classic", night=600, **more):
    """Settings under which no phase but the night ends before everyone has moved."""
    times = {"day": 600, "vote": 600, "final_vote": 600, "night": night, **more}
    if base == "classic":
        times["defense"] = 600
    keys = ", ".join(f"{key} = {value}" for key, value in times.items())
    return f'rooms.rules = "slow"\nrules.slow = {{ base = "{base}", {keys} }}\n'


def ready_clients(server, *nicks):
    clients = [server.connect(nick) for nick in nicks]
    for client in clients:
        client.command("!ready")
    return clients


def start_game(server, tab):
    """With four IRC clients, who are returned."""
    clients = ready_clients(server, "Bo", "Cy", "Di", "Ed")
    tab.say("!ready")
    tab.wait_for("day")
    return clients


def everyone(clients, command):
    for client in clients:
        client.command(command)


def by_role(clients):
    """In the order of their roles' ids, once the game has begun."""
    return sorted(clients, key=lambda client: client.event("role")["role"])
