"""The page on a network that falls silent, is cut, or lets no WebSocket through."""

import signal

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE, everyone, ready_clients, start_game, unhurried
from tests.e2e.engines import in_every_browser
from tests.e2e.harness import eventually
from tests.e2e.network import DOWN, UP

COUNT_WEBSOCKETS = """window.tries = 0;
WebSocket = class extends WebSocket { constructor(...a) { super(...a); tries++; } }; null"""
SLEEP_70_SECONDS = "{ const { now } = Date; Date.now = () => now() + 70_000; }"


class Player:
    """Ann, whose tab reaches the server by a network that the test can break."""

    def __init__(self, link, tab):
        self.link, self.tab = link, tab.enter("Ann")
        self.notice = tab.page.locator(".notice")

    def let_pass(self, seconds):
        self.tab.page.evaluate(f"letPass({seconds})")

    def notices_within_five_seconds(self):
        expect(self.notice).to_have_count(0)
        self.let_pass(4.9)
        assert "Reconnecting" in self.tab.page.locator("#bar").inner_text()

    def comes_back(self):
        expect(self.notice).to_be_visible()
        self.let_pass(10)  # for the requests that the silence has swallowed
        self.link.mend()
        expect(self.notice).to_have_count(0)

    def settles(self):
        expect(self.tab.page.locator(".pending, [aria-busy=true]")).to_have_count(0)


def heard_from_ann(client):
    client.sync()
    said = [line for line in client.transcript if line.startswith(":Ann!") and "PRIVMSG" in line]
    return [line.split(" ", 3)[3].removeprefix(":") for line in said]


def moves_of_ann(client):
    client.sync()
    moves = [e for e in client.events if e["type"] in ("vote", "claim")]
    return [e["target"] for e in moves if "Ann" in (e.get("voter"), e.get("nick"))]


@pytest.mark.parametrize("blocked", [False, True], ids=["websocket", "websocket blocked"])
def test_a_whole_game_on_a_link_that_keeps_failing(host, network, visit, blocked):
    server = host(unhurried(night=0.5, talk_while_voting="true"))
    link = network(server)
    link.blocks_websockets = blocked
    ann = Player(link, tab := visit(link.url, viewport=PHONE))
    clients = ready_clients(server, "Bo", "Cy", "Di")
    bo = clients[0]

    # In the lobby she comes back as herself, and as the host.
    link.silence()
    tab.say("안녕?")
    ann.notices_within_five_seconds()
    ann.comes_back()
    expect(tab.seat("Ann")).to_contain_text("host")

    # Her role is dealt to a silent link. She sends nothing, so it is the page that checks.
    tab.click("I'm ready")
    ann.settles()
    link.silence()
    clients += ready_clients(server, "Ed")
    bo.event("phase", phase="day")
    ann.let_pass(10)
    ann.notices_within_five_seconds()
    ann.comes_back()
    roles = {client.nick: client.event("role")["role"] for client in clients[1:]}
    roles |= {"Ann": tab.role, "Bo": bo.ask("!status", "status")["you"]["role"]}
    mafia = next(nick for nick, role in roles.items() if role == "mafia")
    victim, other, *_rest = (client for client in clients if client.nick != mafia)

    # The vote opens as the phone falls asleep, with its link open.
    tab.click("Go to the vote")
    ann.settles()
    link.hold()
    everyone(clients, "!skip")
    tab.page.evaluate(SLEEP_70_SECONDS)
    link.mend()
    tab.wait_for("vote")
    minutes, seconds = tab.page.get_by_role("timer").inner_text().split(":")
    assert 0 < int(minutes) * 60 + int(seconds) <= 600 - 70

    # A line and a vote are done once, whether it is they or their answers that are lost.
    for lost, nick in ((UP, other.nick), (DOWN, victim.nick)):
        link.silence(lost)
        tab.say(f"it is {nick}")
        tab.pick(nick)
        expect(tab.log().locator(".pending")).to_contain_text(f"it is {nick}")
        expect(tab.seat(nick)).to_have_attribute("aria-busy", "true")
        ann.notices_within_five_seconds()
        ann.comes_back()
        ann.settles()
        expect(tab.seat(nick)).to_have_attribute("aria-pressed", "true")
    said = ["안녕?", f"it is {other.nick}", f"it is {victim.nick}"]
    expect(tab.log().locator(".said")).to_have_text([f"Ann {line}" for line in said])
    expect(tab.log().locator(".lost, .problem")).to_have_count(0)

    # Nothing is done in a later phase, and nothing that happened meanwhile is missed.
    everyone(clients, f"!vote {victim.nick}")
    tab.wait_for("defense")
    victim.command("!skip")
    tab.wait_for("final_vote")
    tab.pick(victim.nick)
    ann.settles()
    link.silence()
    tab.say(f"!claim police {other.nick} mafia")
    tab.say("wait for me")
    everyone(clients, f"!vote {victim.nick}")
    bo.event("phase", phase="day", day=2)
    ann.notices_within_five_seconds()
    ann.comes_back()
    for news in (f"{victim.nick} was executed", "Nobody died during the night"):
        expect(tab.log()).to_contain_text(news)
    expect(tab.log().locator(".problem")).to_have_count(2)
    expect(tab.input()).to_have_value("wait for me")
    assert heard_from_ann(other) == said
    assert moves_of_ann(other) == [other.nick, victim.nick, victim.nick]

    # The game ends while she is cut off.
    link.cut()
    for client in clients:
        if (client.nick == mafia) != (mafia == "Ann"):
            client.command("!leave")
    assert bo.event("end")["roles"] == roles
    ann.comes_back()
    expect(tab.heading).to_have_text("The mafia win!" if mafia == "Ann" else "The town wins!")
    for nick, role in roles.items():
        expect(tab.seat(nick)).to_contain_text(role.title())
    assert not any(" QUIT " in line or "guest" in line.lower() for line in bo.transcript)
    assert (link.websockets == 0) == blocked


def test_after_the_grace_she_is_told_why_she_is_out_and_who_won(host, network, visit):
    server = host(unhurried() + "rooms.rejoin_grace = 0.2")
    link = network(server)
    ann = Player(link, tab := visit(link.url))
    clients = ready_clients(server, "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    tab.say("!ready")
    tab.wait_for("day")  # with two mafia, so that it goes on whoever leaves
    link.cut()
    clients[0].event("death", nick="Ann", cause="left")
    clients[0].send("PRIVMSG #lobby :where did she go")
    clients[0].sync()
    ann.comes_back()
    for missed in ("away for too long", "where did she go"):
        expect(tab.log()).to_contain_text(missed)

    link.cut()
    clients[0].expect(r"^:Ann!\S+ QUIT ")
    everyone(clients[:4], "!abort")
    end = clients[0].event("end")
    ann.comes_back()
    expect(tab.heading).to_have_text("The game was stopped.")
    for nick, role in end["roles"].items():
        expect(tab.seat(nick)).to_contain_text(role.title())

    story = tab.page.locator(".story")
    expect(story).to_contain_text("Ann left the game")
    tab.click("Back to the table")
    tab.page.reload()
    tab.wait_for("lobby")
    tab.click("Last game")
    expect(story).to_contain_text("Ann left the game")


def test_a_websocket_that_opens_and_stays_silent_gives_way_to_polling(host, network, visit):
    link = network(host())
    link.mutes_websockets = True
    tab = visit(link.url)
    tab.knock("Ann")
    eventually(lambda: link.websockets, "a WebSocket")
    tab.page.evaluate("letPass(3)")
    expect(tab.seat("Ann")).to_contain_text("you")


def test_nothing_typed_in_an_outage_is_lost_even_to_a_reload(host, network, visit):
    server = host(unhurried())
    link = network(server)
    ann = Player(link, tab := visit(link.url, viewport=PHONE))
    clients = start_game(server, tab)
    tab.say("!skip")
    ann.settles()
    link.cut()
    lines, secrets = ["one", "two", "three"], ["!login Ann hunter22", "identify Ann hunter22"]
    for line in (*lines, *secrets):
        tab.say(line)
    tab.input().fill("half a thou")
    everyone(clients, "!skip")
    assert "hunter22" not in tab.stored
    assert "three" not in tab.page.evaluate("JSON.stringify(localStorage)")
    tab.page.goto("about:blank")
    link.mend()
    tab.page.goto(link.url)

    tab.wait_for("vote")
    lost = tab.log().locator(".lost")
    expect(lost.locator("bdi")).to_have_text(["!login …", "…", *lines])
    expect(tab.input()).to_have_value("half a thou")
    tab.check_access()
    for line in lines:
        lost.filter(has_text=line).get_by_role("button", name="Edit").click()
        tab.input().press("Enter")
    ann.settles()
    assert heard_from_ann(clients[0]) == lines
    expect(lost.filter(has_text="half a thou")).to_be_visible()

    everyone(clients[:3], "!abort")
    tab.click("Menu")
    tab.tap("Sign out")
    tab.tap("Sign out")
    expect(tab.button("Log in")).to_be_visible()
    assert "half a thou" not in tab.stored


@in_every_browser
def test_alone_with_computers_a_crash_is_explained(host, network, visit):
    server = host(unhurried())
    link = network(server)
    ann = Player(link, tab := visit(link.url))
    tab.say("!fill")
    tab.say("!ready")
    role = tab.role
    ann.settles()
    tab.page.evaluate(COUNT_WEBSOCKETS)
    link.silence()
    tab.say("did you get this")
    server.kill()
    ann.notices_within_five_seconds()
    ann.let_pass(10)
    link.mend()
    server.start()
    expect(ann.notice).to_have_count(0)
    # Firefox would punish each failed one by delaying the next, by up to a minute.
    assert tab.page.evaluate("tries") == 1
    expect(tab.log()).to_contain_text("The server has restarted")
    expect(tab.log().locator(".lost")).to_contain_text("did you get this")
    expect(tab.log().locator(".said", has_text="did you get this")).to_have_count(0)
    expect(tab.button("Go to the vote")).to_be_enabled()
    assert tab.role == role


def test_a_restart_brings_the_page_back_to_its_seat_and_its_vote(host, network, visit):
    server = host(unhurried())
    link = network(server)
    ann = Player(link, tab := visit(link.url, locale="ko"))
    clients = start_game(server, tab)
    keys, role = [client.event("role")["key"] for client in clients], tab.role
    everyone(clients, "!skip")
    tab.say("!skip")
    tab.pick("Cy")
    ann.settles()

    server.stop(signal.SIGTERM)
    expect(ann.notice).to_contain_text("다시 연결하는 중")
    tab.say("!login Ann hunter22")
    expect(tab.log().locator(".pending")).to_contain_text("!login")
    assert "hunter22" not in tab.page.content()
    tab.page.goto("about:blank")
    server.start()
    tab.page.goto(link.url)
    expect(tab.log().locator(".lost")).to_contain_text("!login …")
    assert "hunter22" not in tab.stored

    expect(tab.seat("Bo")).to_contain_text("자리 비움")
    expect(tab.targets).to_have_count(0)
    assert tab.log().inner_text().count("서버가 다시 시작되었습니다") == 1
    for number, key in enumerate(keys):
        server.connect(f"back{number}").command(f"!rejoin {key}")
    expect(tab.targets).to_have_count(5)
    expect(tab.seat("Cy")).to_have_attribute("aria-pressed", "true")
    assert tab.role == role


def test_moves_typed_during_a_restart_are_kept_until_the_game_goes_on(host, visit):
    server = host(unhurried())
    tab = visit(server.url()).enter("Ann")
    clients = start_game(server, tab)
    keys = [client.event("role")["key"] for client in clients]
    everyone(clients, "!skip")
    tab.say("!skip")
    tab.wait_for("vote")
    server.kill()
    expect(tab.page.locator(".notice")).to_be_visible()
    moves, lost = ["!vote Cy", "!claim police Di mafia"], tab.log().locator(".lost")
    for move in moves:
        tab.say(move)
    server.start()
    expect(tab.log().locator(".problem", has_text="That did not count")).to_have_count(2)
    expect(lost.locator("bdi")).to_have_text(moves)
    tab.page.reload()
    expect(lost.locator("bdi")).to_have_text(moves)

    for number, key in enumerate(keys):
        (back := server.connect(f"back{number}")).command(f"!rejoin {key}")
    expect(tab.targets).to_have_count(5)
    assert moves_of_ann(back) == []
    for move in moves:
        lost.filter(has_text=move).get_by_role("button", name="Edit").click()
        tab.input().press("Enter")
    eventually(lambda: moves_of_ann(back) == ["Cy", "Di"], "her moves")
    expect(lost).to_have_count(0)
