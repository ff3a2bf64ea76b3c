"""Keeping a name, logging in and out, and the records, all by taps."""

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, everyone, ready_clients, start_game, unhurried
from tests.e2e.harness import eventually

PASSWORD = "비밀 correct horse"


def test_a_kept_name_plays_its_seat_on_two_devices_and_logs_out(host, visit):
    server = host(unhurried())
    old = visit(server.url(), viewport=PHONE).enter("Ann")
    old.keep_name("short")
    expect(old.dialog.get_by_role("alert")).to_contain_text("6")
    old.check_access()
    old.keep_name(PASSWORD)
    expect(old.dialog).to_be_hidden()
    clients = start_game(server, old)

    new = visit(server.url(), viewport=PHONE)
    new.knock("ann")
    expect(new.page.get_by_role("alert")).to_contain_text("Log in")
    new.log_in("ann", "not the password")
    expect(new.dialog.get_by_role("alert")).to_contain_text("password")
    new.log_in("ann", PASSWORD)
    assert new.role == old.role
    new.say("from the new phone")
    expect(old.log()).to_contain_text("Ann from the new phone")
    for tab in (old, new):
        assert "horse" not in tab.stored + tab.page.content()

    everyone(clients[:3], "!abort")
    expect(new.heading).to_have_text("The game was stopped.")
    server.stop()
    new.page.goto("about:blank")
    later = visit(server.start().url(), beside=new)
    later.page.evaluate("localStorage.clear()")  # as Safari does after a week
    later.page.reload()
    later.click("Continue as Ann")
    later.click("Menu")
    expect(later.dialog).to_contain_text("Logged in as Ann")
    kept = later.page.evaluate("JSON.parse(localStorage['mafia.sessions'])[0].key")
    later.tap("Log out")
    expect(later.button("Log in")).to_be_visible()
    assert kept not in later.stored
    eventually(lambda: not later.page.context.cookies(), "the cookie to go")
    thief = server.open()
    thief.send("CAP REQ mafia-irc/resume", f"RESUME {kept}", "CAP END")
    thief.expect("FAIL RESUME BAD_KEY")


def test_a_won_game_shows_in_the_record_the_past_games_and_the_leaderboard(host, visit):
    server = host(unhurried())
    tab = visit(server.url(), viewport=PHONE).enter("Ann")
    tab.keep_name(PASSWORD)
    expect(tab.dialog).to_be_hidden()
    clients = start_game(server, tab)
    roles = {client.nick: client.event("role")["role"] for client in clients} | {"Ann": tab.role}
    for client in clients:  # whoever is against Ann gives up
        if (roles[client.nick] == "mafia") != (roles["Ann"] == "mafia"):
            client.command("!leave")
    tab.wait_for("ending")

    tab.click("Menu")
    tab.tap("Record and leaderboard")
    expect(tab.dialog.locator("dd")).to_contain_text(["1", "1"])
    expect(tab.dialog.locator("tbody tr")).to_have_text(f"{roles['Ann'].title()}11")
    tab.tap("Leaderboard")
    rating = clients[0].ask("!stats Ann", "stats")["rating"]
    expect(tab.dialog.locator("tbody tr > *")).to_have_text(["1Ann", str(rating), "1", "1"])
    tab.check_access()
    tab.tap("Past games")
    tab.dialog.get_by_role("button", name="5 players").click()
    for nick, role in roles.items():
        expect(tab.dialog.locator(f'[data-nick="{nick}"]')).to_contain_text(role.title())
    expect(tab.dialog.locator(".story")).to_contain_text("left the game")
    tab.tap("Back")
    expect(tab.dialog.locator(".past")).to_contain_text("won")
    expect(tab.log().locator(".answer", has_text="rating")).to_have_count(0)


def test_a_name_logs_in_as_it_was_typed_and_the_menu_changes_its_password(host, visit):
    server = host('server.password = "open sesame"')
    tab = visit(server.url(), viewport=PHONE)
    tab.knock("Mary Ann")
    tab.page.get_by_label("Server password").fill("open sesame")
    tab.enter("Mary Ann").keep_name(PASSWORD)
    expect(tab.dialog).to_be_hidden()
    tab.click("Menu")
    tab.tap("Change the password")
    tab.dialog.get_by_label("Password", exact=True).fill(PASSWORD)
    tab.dialog.get_by_label("New password").fill('say "when" now')
    tab.check_access()
    tab.tap("Change the password")
    expect(tab.dialog).to_be_hidden()

    other = visit(server.url(), viewport=PHONE)
    alert, gate = other.dialog.get_by_role("alert"), other.dialog.get_by_label("Server password")
    for attempt in (
        lambda: other.give_seat_key("ABC"),
        lambda: other.log_in("Mary Ann", 'say "when" now'),
    ):
        other.page.reload()
        attempt()
        gate.fill("wrong")
        attempt()
        expect(alert).to_have_text("That is not the server's password.")
    other.check_access()
    gate.fill("open sesame")
    other.tap("Log in")
    expect(other.seat("Mary_Ann")).to_contain_text("you")


HOLD_THE_REPLAY = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (line) {
    if (line.includes("!replay")) window.held ??= [];
    if (window.held) window.held.push(() => send.call(this, line));
    else send.call(this, line);
  };
  window.release = () => {
    WebSocket.prototype.send = send;
    for (const go of window.held) go();
  };
}"""


def test_a_refusal_on_another_device_does_not_replace_the_story(host, visit):
    server = host(unhurried())
    ann, *others = ready_clients(server, "Ann", "Bo", "Cy", "Di", "Ed")
    ann.ask(f"!register {PASSWORD}", "account")
    tab = visit(server.url())
    tab.log_in("Ann", PASSWORD)
    tab.wait_for("day")
    tab.page.evaluate(HOLD_THE_REPLAY)
    everyone(others[:3], "!abort")
    expect(tab.page.locator(".story")).to_contain_text("Loading")
    ann.ask("!abort", "error")
    tab.page.evaluate("release()")
    expect(tab.page.locator(".story .chapter")).to_contain_text("stopped")
