"""Getting in, and getting back to a seat without typing its key."""

import signal

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import everyone, ready_clients, start_game, unhurried


def test_the_door_says_what_is_wrong_with_a_name_or_a_password(host, visit):
    server = host('server.password = "open sesame"')
    server.connect("Bob", password="open sesame")
    tab = visit(server.url())
    alert = tab.page.get_by_role("alert")
    for name, words in (("<>", "will not do"), ("ｂｏｂ", "is taken"), ("Ann", "its password")):
        tab.knock(name)
        expect(alert).to_contain_text(words)
    tab.page.get_by_label("Server password").fill("wrong")
    tab.knock("Ann")
    expect(alert).to_have_text("That is not the password.")
    tab.page.get_by_label("Server password").fill("open sesame")
    tab.enter(" Ann Lee ")
    tab.page.reload()
    expect(tab.seat("Ann_Lee")).to_contain_text("you")


def test_the_copied_link_leads_to_the_same_room(host, visit):
    server = host()
    ann = visit(server.url(), permissions=["clipboard-read", "clipboard-write"]).enter("Ann")
    ann.click("Menu")
    ann.page.get_by_label("Open or enter another room").fill("금요일 c++")
    ann.click("Go")
    expect(ann.page.locator(".room")).to_have_text("#금요일-c++")
    ann.click("Copy link")
    expect(ann.button("Link copied")).to_be_visible()
    bo = visit(ann.page.evaluate("navigator.clipboard.readText()")).enter("Bo")
    expect(bo.seat("Ann")).to_contain_text("host")


def test_a_locked_room_says_how_to_get_in(host, visit):
    server = host()
    owner = server.connect("Owner")
    owner.send("JOIN #den", "MODE #den +k cheese")
    owner.sync()
    tab = visit(server.url() + "#den").enter("Ann")
    expect(tab.log()).to_contain_text("#den is locked.")
    tab.say("/join #den cheese")
    expect(tab.seat("Owner")).to_be_visible()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
def test_a_restart_brings_the_page_back_to_its_seat_and_its_vote(host, visit, how):
    server = host(unhurried())
    tab = visit(server.url(), locale="ko").enter("Ann")
    clients = start_game(server, tab)
    keys, role = [client.event("role")["key"] for client in clients], tab.role
    everyone(clients, "!skip")
    tab.click("투표로")
    tab.targets.and_(tab.seat("Cy")).click()
    clients[0].event("vote", voter="Ann")

    server.stop(how)
    expect(tab.page.get_by_role("alert")).to_have_text(
        "다시 연결하는 중… 게임 중인 자리는 맡아 둡니다."
    )
    server.start()
    expect(tab.prompt).to_contain_text("서버가 다시 시작되었습니다")
    expect(tab.seat("Bo")).to_contain_text("자리 비움")
    expect(tab.page.locator(".moves button")).to_have_count(0)
    for number, key in enumerate(keys):
        server.connect(f"back{number}").command(f"!rejoin {key}")
    expect(tab.targets).to_have_count(5)
    expect(tab.seat("Cy")).to_have_attribute("aria-pressed", "true")
    assert tab.role == role


def test_a_connection_that_died_in_silence_is_replaced(host, visit):
    server = host(unhurried())
    tab = visit("about:blank")
    links = []
    tab.page.route_web_socket("**/irc", lambda link: links.append(link.connect_to_server()))
    tab.page.clock.install()
    tab.page.goto(server.url())
    bo, *_others = start_game(server, tab.enter("Ann"))

    links[0].on_message(lambda _line: None)
    bo.command("!claim doctor")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.page.clock.fast_forward("10")
    expect(tab.seat("Bo")).to_contain_text("Doctor")
    assert len(links) == 2


def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight(host, visit):
    server = host(unhurried())
    first = visit(server.url(), locale="ko").enter("Ann")
    start_game(server, first)
    role = first.role
    first.page.clock.install()
    second = visit(server.url(), beside=first)
    second.click("하던 게임으로")
    assert second.role == role
    expect(first.page.get_by_role("alert")).to_contain_text("다른 창에서")
    first.page.clock.run_for("20")
    second.say("still mine")
    expect(second.log()).to_contain_text("still mine")
    first.click("여기서 계속하기")
    expect(second.page.get_by_role("alert")).to_contain_text("다른 창에서")


def test_the_key_moves_a_seat_to_another_device_and_is_forgotten_at_the_end(host, visit):
    server = host(unhurried())
    old = visit(server.url()).enter("Ann")
    clients = start_game(server, old)
    old.click("Menu")
    key = old.page.locator("dialog code").inner_text()
    new = visit(server.url())
    new.knock("Ann")
    new.page.get_by_label("Seat key").fill(key.lower())
    new.enter("Ann")
    expect(new.seat("Ann")).to_contain_text("you")

    everyone(clients[:3], "!abort")
    expect(new.heading).to_have_text("A draw")
    stored = "JSON.stringify([localStorage, sessionStorage]).toLowerCase()"
    assert key.lower() not in new.page.evaluate(stored)
    new.say("/quit")
    clients[0].expect("^:Ann!.* QUIT")
    old.click("Play here")
    expect(old.log()).to_contain_text("Your seat is gone")
    expect(old.seat("Ann")).to_contain_text("you")
    assert key.lower() not in old.page.evaluate(stored)


def test_a_typed_key_is_remembered_for_the_next_reload(host, visit):
    server = host(unhurried())
    players = ready_clients(server, "Ann", "Bo", "Cy", "Di", "Ed")
    dealt = players[0].event("role")
    tab = visit(server.url()).enter("Guest")
    expect(tab.input()).to_have_attribute("placeholder", "Spectators cannot speak to the living.")
    tab.say(f"/rejoin {dealt['key']}")
    expect(tab.seat("Ann")).to_contain_text("you")
    tab.page.reload()
    assert tab.role == dealt["role"]
    tab.click("Hide")
    expect(tab.log()).not_to_contain_text(dealt["key"])
