"""Getting in, and getting back to a seat."""

from playwright.sync_api import expect

from tests.e2e.browser import everyone, ready_clients, unhurried
from tests.e2e.engines import in_every_browser
from tests.e2e.harness import NAMED
from tests.e2e.terminal import Irssi, Terminal, offered


def is_displaced(tab):
    expect(tab.page.locator(".notice")).to_contain_text("another window")


def test_the_door_says_what_is_wrong_and_the_lobby_sees_nobody_pass(host, visit):
    server = host('server.password = "open sesame"')
    bob = server.connect("Bob", password="open sesame")
    bob.command("!fill 8")
    owner = server.connect("Owner", password="open sesame")
    owner.send("JOIN #den", "MODE #den +k cheese")
    owner.sync()
    bob.command("!fill 8")
    seen = len(bob.transcript)

    tab = visit(server.url() + "#금요일")
    alert = tab.page.get_by_role("alert")
    for name, words in (("<>", "will not do"), ("ｂｏｂ", "is taken"), ("Ann", "its password")):
        tab.knock(name)
        expect(alert).to_contain_text(words)
    tab.page.get_by_label("Server password").fill("wrong")
    tab.knock("Ann")
    expect(alert).to_have_text("That is not the server's password.")
    tab.page.get_by_label("Server password").fill("open sesame")
    tab.enter(" Ann Lee ")
    tab.page.reload()
    expect(tab.seat("Ann_Lee")).to_contain_text("you")
    expect(tab.page.locator(".room")).to_have_text("#금요일")
    assert "sesame" not in tab.stored.lower()

    tab.say("/join #den")
    expect(tab.log()).to_contain_text("#den is locked.")
    tab.say("/join #den cheese")
    expect(tab.seat("Owner")).to_be_visible()
    bob.sync()
    assert [line.split()[1] for line in bob.transcript[seen:]] == ["PONG"]


def test_a_reload_keeps_the_room_and_another_tab_takes_the_seat(host, visit):
    server = host(unhurried())
    first = visit(server.url()).enter("Ann")
    for line in ("!rules trial", "!fill 6", "remember me"):
        first.say(line)
    expect(first.log().locator(".said")).to_contain_text("remember me")
    first.page.reload()
    expect(first.log().locator(".said")).to_contain_text("remember me")
    bo = server.connect("Bo")
    room = bo.event("room")
    assert (room["host"], room["rules"]) == ("Ann", "trial")
    assert sum(seat["computer"] for seat in room["seats"]) == 5

    # Five who are ready wait for a sixth who reloads.
    first.say("!fill 0")
    first.say("!rules slow")
    bo.event("room", rules="slow")
    ready_clients(server, "Cy", "Di", "Ed", "Flo")
    bo.command("!ready")
    first.page.reload()
    first.click("I'm ready")
    assert "Ann" in bo.event("phase")["alive"]

    role = first.role
    second = visit(server.url(), beside=first)
    second.click("Continue as Ann")
    assert second.role == role
    is_displaced(first)
    second.say("still mine")
    expect(second.log().locator(".said").last).to_contain_text("still mine")
    first.click("Play here")
    is_displaced(second)
    expect(first.log().locator(".said").last).to_contain_text("still mine")

    # A closed tab's name, typed again, leads back too.
    first.page.close()
    second.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
    second.page.reload()
    assert second.enter("ann").role == role


def test_one_seat_moves_from_irssi_to_the_page_to_netcat(host, visit, run):
    server = host(unhurried(), base=NAMED)
    bo, *others = ready_clients(server, "Bo", "Cy", "Di", "Ed")
    irssi = run(Irssi, "Ann")
    irssi.type(offered(server, "irssi"))
    bo.expect("^:Ann!.* JOIN ")
    irssi.see("Join to #lobby")
    irssi.command("!ready")
    key = irssi.see(r"!rejoin (\w{11})")[1]
    irssi.command("!claim doctor")
    bo.event("claim", nick="Ann")

    # A mistyped key can be tried again, however many others at the address have guessed wrong.
    tab = visit(server.url())
    tab.give_seat_key(key[:-1] + "32"[key[-1] == "3"])
    expect(tab.dialog.get_by_role("alert")).to_contain_text("key")
    guesser = server.connect("Guesser")
    for digit in "0123456789":
        stranger = server.open("plain")
        stranger.send("CAP REQ mafia-irc/resume", f"RESUME {digit * 32}", "CAP END")
        stranger.expect("BAD_KEY")
        stranger.close()
        guesser.send(f"PRIVMSG Moderator :!rejoin {digit * 11}")
    assert guesser.ask("!rejoin AAAAAAAAAAA", "error")["code"] == "too_many_guesses"
    tab.give_seat_key(f" {key.lower()} ")
    role = tab.role
    tab.page.reload()
    everyone([bo, *others], "!skip")
    tab.click("Go to the vote")
    tab.pick("Cy")
    bo.event("vote", voter="Ann", target="Cy")
    tab.click("Menu")
    assert tab.dialog.locator("code").inner_text().lower() == key.lower()

    netcat = run(Terminal, f"nc 127.0.0.1 {server.ports['plain']}")
    netcat.type(f"!rejoin {key}")
    is_displaced(tab)
    netcat.type("/Di")
    bo.event("vote", voter="Ann", target="Di")

    tab.click("Play here")
    expect(tab.seat("Di")).to_have_attribute("aria-pressed", "true")
    everyone([bo, *others[:2]], "!abort")
    assert bo.event("end")["roles"]["Ann"] == role
    expect(tab.heading).to_have_text("The game was stopped.")
    assert key.lower() not in tab.stored.lower()
    assert not any("guest" in line.lower() for line in bo.transcript)


@in_every_browser
def test_back_leads_to_the_first_screen_and_from_there_to_the_lobby(host, visit):
    server = host()
    owner = visit(server.url()).enter("Ann", "private")
    link = owner.page.url
    tab = visit(f"{link}.").enter("Bo")  # as at the end of a sentence
    expect(owner.seat("Bo")).to_be_visible()
    tab.click("Menu")
    tab.page.evaluate("history.back()")
    expect(tab.dialog).to_be_hidden()
    expect(tab.page).to_have_url(link)
    tab.page.evaluate("history.back()")
    expect(tab.button("Return to your table")).to_be_visible()
    tab.check_access()
    tab.click("Return to your table")
    expect(tab.seat("Ann")).to_be_visible()
    tab.click("Mafia: First screen")
    tab.click("Join the lobby")
    expect(tab.page.locator(".room")).to_have_text("#lobby")
    expect(owner.seat("Bo")).to_have_count(0)


def test_no_piece_of_a_hidden_message_shows_after_a_reload(host, visit):
    tab = visit(host().url(), locale="ko-KR").enter("Ann")
    tab.say("!solo chaos")
    expect(tab.card).to_be_visible()
    tab.page.reload()
    expect(tab.card).to_be_visible()
    tab.say("!ping 끝")
    expect(tab.log()).to_contain_text("끝")
    expect(tab.log()).not_to_contain_text("알리지 않습니다")


SORT_LINES = r"""async (lines) => {
  const main = document.querySelector("script[type=module]").src;
  const { Inbox } = await import(new URL("inbox.js", main));
  const { parse } = await import(new URL("irc.js", main));
  const shown = [];
  const inbox = new Inbox({ add: (_pane, entry) => shown.push(entry) });
  for (const line of lines) inbox.receive(parse(line));
  return shown.map(({ text }) => text);
}"""


def test_a_piece_is_shown_only_with_the_beginning_of_its_message(host, visit):
    def line(second, text, continues=None):
        tags = f"time=2026-01-01T00:00:0{second}.000Z"
        tags += f";mafia-irc/continues={continues}" if continues else ""
        return f"@{tags} :Moderator!m@h PRIVMSG #lobby :{text}"

    lines = [
        line(1, "News"),
        line(1, "Type !vote and", "line"),
        line(1, "then a name", "wrap"),
        line(1, "More news", "line"),
        line(2, "the rest of what was not kept", "wrap"),
    ]
    assert visit(host().url()).page.evaluate(SORT_LINES, lines) == ["News\nMore news"]
