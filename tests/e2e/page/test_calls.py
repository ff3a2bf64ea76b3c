"""Calls on the page, and the shared screen. No browser here reaches a real push service."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.calls.standins import Browser, signer_of
from tests.e2e.browser import PHONE, by_role, everyone, ready_clients, start_game, unhurried
from tests.e2e.engines import in_every_browser
from tests.e2e.harness import eventually
from tests.e2e.services import Services

TELEVISION = {"width": 1920, "height": 1080}

# Notes what the page asks of the device.
DEVICE = """
window.device = { notes: 0, buzzes: 0, awake: 0, spoken: [] };
OscillatorNode.prototype.start = () => device.notes++;
OscillatorNode.prototype.stop = () => {};
navigator.vibrate = () => device.buzzes++;
navigator.wakeLock.request = async () => (device.awake++, { release: () => device.awake-- });
speechSynthesis.speak = ({ text, lang }) => device.spoken.push(`${lang}: ${text}`);
"""
PUSH_SERVICE = """(subscription) => {
  let held = null;
  const made = { toJSON: () => subscription, unsubscribe: async () => (held = null) };
  PushManager.prototype.getSubscription = async () => held;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.serverKey = applicationServerKey;
    return (held = made);
  };
}"""
# Chromium forgets a notification that is asked for while it is on its way to the screen.
ONCE_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...call) => show(...call).then(() => (self.hasShown = true));
}"""


def shows(tab, expression, value):
    eventually(
        lambda: tab.page.evaluate(expression) == value, lambda: tab.page.evaluate(expression)
    )


def test_the_open_page_rings_and_stays_awake_until_told_not_to(host, visit):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE)
    tab.page.evaluate(DEVICE + "0")
    clients = start_game(server, tab.enter("Ann"))
    shows(tab, "device", {"notes": 3, "buzzes": 1, "awake": 1, "spoken": []})
    tab.click("Menu")
    tab.tap("Sound and calls")
    tab.check_access()
    for switch in ("Sound", "Vibration", "Keep the screen awake"):
        tab.tap(switch)
    tab.page.keyboard.press("Escape")
    everyone(clients, "!skip")
    tab.say("!skip")
    tab.wait_for("vote")
    tab.say("!status")
    expect(tab.log()).to_contain_text("!status")
    shows(tab, "device", {"notes": 3, "buzzes": 1, "awake": 0, "spoken": []})


@pytest.fixture
def services():
    with closing(Services()) as services:
        yield services


def test_a_closed_page_is_called_until_its_player_logs_out(host, visit, services):
    server, phone = host(unhurried() + services.settings), Browser(f"{services.origin}/push/ann")
    tab = visit(server.url(), permissions=["notifications"])
    tab.page.evaluate(PUSH_SERVICE, phone.subscription)
    tools = tab.page.context.new_cdp_session(tab.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")

    tab.enter("Ann").keep_name("sesame1")
    expect(tab.dialog).to_be_hidden()
    tab.click("Menu")
    tab.tap("Sound and calls")
    tab.tap("Notify me when the page is closed")
    expect(tab.button("Notify me")).to_have_attribute("aria-pressed", "true")
    tab.page.keyboard.press("Escape")
    with tab.page.expect_response(lambda r: r.request.method == "POST" and "push" in r.url):
        tab.say("!password sesame1 sesame2")  # which drops it, and the page renews it
    clients = start_game(server, tab)
    (sent,) = eventually(lambda: services.to(phone.endpoint), "a push")
    assert signer_of(sent)[0] == tab.page.evaluate("serverKey")

    (worker,) = tab.page.context.service_workers
    worker.evaluate(ONCE_SHOWN)
    call = json.loads(phone.decrypt(sent.body))
    message = {"registrationId": workers[0]["registrationId"], "origin": server.url()}
    tools.send(
        "ServiceWorker.deliverPushMessage",
        {**message, "data": json.dumps({**call, "room": "#far"})},
    )
    eventually(lambda: worker.evaluate("self.hasShown"), "a notification")
    shown = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
        .then((all) => all.map(({ title, body }) => `${title} ${body}`))"""
    shows(tab, shown, ["#lobby The game begins! Day 1 begins (10 min)."])

    everyone(clients, "!abort")
    tab.say("!abort")
    tab.wait_for("ending")
    worker.evaluate("enter('#far').catch(() => {})")  # only a real tap may focus a window
    expect(tab.page).to_have_url(re.compile("#far$"))
    expect(tab.log()).to_contain_text("You are in #far.")
    tab.say("!logout")
    subscription = "navigator.serviceWorker.ready.then((w) => w.pushManager.getSubscription())"
    shows(tab, subscription, None)


def test_a_groups_chat_is_set_up_and_called_by_taps(host, visit, services):
    server, hook = host(services.settings), f"{services.origin}/api/webhooks/1/s3cret"
    tab = visit(server.url(), viewport=PHONE).enter("Ann", "private")

    def open_sheet():
        expect(tab.dialog).to_be_hidden()
        tab.click("Menu")
        tab.tap("Discord or Slack")

    open_sheet()
    tab.dialog.get_by_label("The webhook's address").fill(hook)
    tab.tap("Send the news there")
    expect(tab.log()).to_contain_text("goes to a chat on Discord")
    open_sheet()
    tab.tap("Call the group to a game")
    eventually(lambda: "Ann calls you to a game" in services.chat(hook), "the call")
    assert "s3cret" not in tab.stored + tab.page.content()


@in_every_browser
def test_the_shared_screen_follows_a_game_and_speaks_its_news(host, visit, engine):
    server = host(unhurried() + 'server.url = "https://mafia.test"\n')
    screen = visit(server.url() + "screen.html", viewport=TELEVISION)
    page = screen.page
    page.evaluate(DEVICE + "0")
    page.get_by_label("Room").fill("lobby")
    screen.click("Go")
    expect(page.locator(".link")).to_have_text("mafia.test/#lobby")
    shows(screen, "document.querySelector('.qr').naturalWidth > 0", True)
    screen.click("Read aloud")
    expect(page.get_by_role("status")).to_be_empty()
    page.wait_for_timeout(300)  # for the answer to its PING
    page.evaluate("letPass(5)")
    assert not page.get_by_role("status").inner_text()  # a quiet link is not given up
    clients = ready_clients(server, "Ann", "Bo", "Cy", "Di", "Ed")
    victim, *_town, mafia = by_role(clients)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    everyone(clients, "!skip")
    everyone(clients, "!abstain")
    screen.wait_for("night")
    mafia.command(f"!kill {victim.nick}")
    everyone(clients, "!skip")
    expect(screen.seat(victim.nick)).to_have_attribute("data-dead", "")
    expect(page.locator(".latest")).to_contain_text(f"{victim.nick} died during the night.")
    assert f"en: {victim.nick} died during the night." in page.evaluate("device.spoken")

    server.stop()
    expect(page.get_by_role("status")).to_have_text("Connecting…")
    server.start()
    expect(page.get_by_role("status")).to_have_text("The game is paused.")
    expect(screen.seat(victim.nick)).to_have_attribute("data-dead", "")
    assert page.evaluate("document.documentElement.scrollHeight") == TELEVISION["height"]
    assert page.evaluate("device.awake") == 1
    if engine == "chromium":  # Firefox's scroll bar takes some of a narrow window's width
        screen.check_access()


def test_the_shared_screen_asks_for_the_servers_password_and_the_rooms_key(host, visit):
    server = host('server.password = "outer"\n')
    ann = server.connect("Ann", password="outer")
    ann.send("JOIN #친구", "MODE #친구 +k inner")
    ann.sync()
    screen = visit(server.url() + "screen.html#친구", viewport=PHONE)
    for label, secret in (("Password", "outer"), ("The room's key", "inner")):
        screen.page.get_by_label(label).fill(secret)
        screen.click("Go")
    expect(screen.seat("Ann")).to_be_visible()


def test_a_shared_screen_with_no_code_does_not_ask_for_a_scan(host, visit):
    screen = visit(host(unhurried()).url() + "screen.html", viewport=TELEVISION)
    screen.page.get_by_label("Room").fill("lobby")
    screen.click("Go")
    joining = screen.page.locator(".joining")
    expect(joining).to_contain_text("this machine only")
    expect(joining).not_to_contain_text("Scan to join")
