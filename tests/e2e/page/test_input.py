"""What people type, and the ways they use the page."""

import re

import pytest
from playwright.sync_api import expect

from mafia_irc.words.catalogue import render
from tests.e2e.browser import DESKTOP, PHONE, everyone, ready_clients, start_game, unhurried


def said_by(tab, listener):
    """Everything that the listener has heard from that tab."""
    tab.say("over")
    listener.expect(" PRIVMSG #lobby :?over$")
    lines = [line for line in listener.transcript if line.startswith(f":{tab.nick}!")]
    return [line.split(" ", 3)[3].removeprefix(":") for line in lines if " PRIVMSG " in line][:-1]


def test_enter_during_hangul_composition_sends_once(host, visit):
    server = host()
    listener = server.connect("Bo")
    tab = visit(server.url(), locale="ko-KR").enter("철수")
    expect(tab.heading).to_have_text("마을 광장")
    tab.input().focus()
    ime = tab.page.context.new_cdp_session(tab.page)
    ime.send("Input.insertText", {"text": "안"})
    ime.send("Input.imeSetComposition", {"text": "녕", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    ime.send("Input.dispatchKeyEvent", enter)
    expect(tab.input()).to_have_value("안녕")
    ime.send("Input.insertText", {"text": "녕"})
    tab.page.keyboard.press("Enter")
    assert said_by(tab, listener) == ["안녕"]


def test_a_long_korean_line_arrives_whole(host, visit):
    server = host()
    listener = server.connect("Bo")
    tab = visit(server.url()).enter("Ann")
    tab.say("가나다라" * 100)
    assert "".join(said_by(tab, listener)) == "가나다라" * 100


def test_the_log_follows_new_lines_unless_the_reader_has_scrolled_up(host, visit):
    server = host()
    tab, bo = visit(server.url()).enter("Ann"), server.connect("Bo")
    bo.send(*(f"PRIVMSG #lobby :line {number} " + "word " * 20 for number in range(40)))
    lines = tab.log().locator(".said")
    for size in (DESKTOP, PHONE, {"width": 1400, "height": 600}):
        tab.page.set_viewport_size(size)
        expect(lines.nth(39)).to_be_in_viewport(ratio=0.9)
    tab.log().press("Home")
    expect(lines.first).to_be_in_viewport()
    bo.send("PRIVMSG #lobby :one more")
    expect(lines).to_have_count(41)
    expect(lines.first).to_be_in_viewport()


def test_markup_in_names_and_chat_stays_text(host, visit):
    server = host()
    markup = "<img src=x onerror=alert(1)> &amp; {name} $& <b>bold</b>"
    tab = visit(server.url())
    tab.knock("<>")
    expect(tab.page.get_by_role("alert")).to_contain_text("will not do")
    tab.enter("__proto__")
    clients = ready_clients(server, "constructor", "{name}", "[x]`y`", "Ed")
    clients[0].send(f"PRIVMSG #lobby :\x02\x0304,01{markup}", f"PRIVMSG __proto__ :{markup}")
    expect(tab.log().locator(".said", has_text=markup)).to_have_count(2)
    tab.say("/join #<i>x</i>")
    expect(tab.page.locator(".room")).to_have_text("#<i>x</i>")
    expect(tab.page.locator("img, b, i")).to_have_count(0)

    tab.say("/join lobby")
    tab.click("I'm ready")
    tab.click("Go to the vote")
    everyone(clients, "!skip")
    tab.targets.and_(tab.seat("{name}")).click()
    expect(tab.log()).to_contain_text("__proto__ votes for {name} (1).")
    tab.page.reload()
    expect(tab.seat("__proto__")).to_contain_text("→ {name}")


def test_commands_and_slash_forms_are_answered_and_never_relayed(host, visit):
    server = host()
    listener = server.connect("Bo")
    tab = visit(server.url()).enter("Ann")
    for typed, answer in {
        "!help": "!ready",
        "/players": "2 Ann",
        "！REDY": "!ready",
        "/who": "#lobby: ",
        "/list": "#lobby (",
        "/msg Nobody hi": "Nobody here is called Nobody.",
        "/msg Bo": "Type it like this",
        "/join #mafia": "#mafia",
    }.items():
        before = tab.log().locator("p").count()
        tab.say(typed)
        answers = tab.log().locator(f":is(.answer, .problem):nth-child(n + {before + 1})")
        expect(answers.filter(has_text=answer).first).to_be_visible()
    tab.say("/me waves")
    assert said_by(tab, listener) == ["\x01ACTION waves\x01"]
    tab.say("/nick Anne")
    expect(tab.seat("Anne")).to_contain_text("you")


def test_a_change_of_language_reaches_the_log_and_the_moderator(host, visit):
    tab = visit(host().url(), locale="fr").enter("Ann")
    expect(tab.log()).to_contain_text("You are in #lobby.")
    tab.page.get_by_label("Language").select_option("ko")
    expect(tab.log()).to_contain_text("#lobby 방에")
    tab.say("!vote Ann")
    expect(tab.log().locator(".problem")).to_contain_text("게임")
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("lang", "ko")


def test_particles_agree_with_the_moderators(host, visit):
    cases = [
        (f"{{name:{forms}}}", name)
        for forms in ("이/가", "을/를", "으로/로", "이라고/라고")
        for name in ("철수", "민준", "경찰", "Ann", "Bo", "Bill", "Jack", "Ada[bot]", "x7", "ㅋㅋ")
    ]
    script = """async (cases) => {
        const { _ } = await import("./js/words.js");
        return cases.map(([sentence, name]) => _(sentence, { name }));
    }"""
    rendered = visit(host().url()).page.evaluate(script, cases)
    assert rendered == [render("ko", sentence, name=name) for sentence, name in cases]


def test_the_keyboard_alone_is_enough(host, visit):
    server = host(unhurried())
    tab = visit(server.url())
    keyboard = tab.page.keyboard

    def press(control, key="Tab"):
        expect(control).to_be_visible()
        for _step in range(20):
            if control.evaluate("(control) => control === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press(key)
        pytest.fail(f"Tab never reaches {control}")

    expect(tab.page.locator("#name")).to_be_focused()
    keyboard.type("Ann")
    press(tab.page.locator('#door button[value="lobby"]'))
    expect(tab.prompt).to_be_focused()
    clients = ready_clients(server, "Bo", "Cy", "Di", "Ed")
    press(tab.button("I'm ready"))
    expect(tab.page.locator("#announcer")).to_contain_text("Talk it over.")
    press(tab.button("Claim a role"))
    press(tab.dialog.get_by_role("button", name="Doctor"))
    clients[0].event("claim", nick="Ann", role="doctor")
    expect(tab.button("Claim a role")).to_be_focused()
    press(tab.button("Go to the vote"), "Shift+Tab")
    everyone(clients, "!skip")
    press(tab.button("Vote for Cy"))
    clients[0].event("vote", voter="Ann", target="Cy")
    clients[1].command("!vote Ann")
    expect(tab.seat("Ann")).to_contain_text("votes: 1")
    expect(tab.seat("Cy")).to_be_focused()


def test_every_screen_fits_and_has_no_accessibility_finding(host, visit):
    server = host(unhurried())
    tab = visit(server.url())
    check = tab.check_access
    check()
    tab.enter("A_name_of_20_letters")
    check()
    tab.click("Menu")
    tab.click("How to play")
    check()
    tab.click("Close")
    clients = start_game(server, tab)
    victim = next(client for client in clients if client.event("role")["role"] == "citizen")
    clients[0].send("PRIVMSG #lobby :" + "long" * 80)
    clients[0].command("!claim police Cy mafia")
    tab.click("Claim a role")
    check()
    tab.click("Close")
    for phase, command in (("day", "!skip"), ("vote", f"!vote {victim.nick}")):
        everyone(clients, command)
        tab.wait_for(phase)
        check()
        tab.say(command)
    tab.wait_for("defense")
    check()
    victim.command("!skip")
    everyone(clients, f"!vote {victim.nick}")
    tab.say(f"!vote {victim.nick}")
    tab.wait_for("night")
    check()
    everyone([client for client in clients if client is not victim], "!abort")
    tab.wait_for("ending")
    check()


def test_a_typed_move_prints_no_more_than_a_tap_and_a_typed_question_is_answered(host, visit):
    tab = visit(host(unhurried()).url()).enter("Ann")
    tab.say("!solo 5 mafia")
    expect(tab.log()).to_contain_text("Day 1 begins")
    assert re.findall(r"![a-z]+", tab.log().inner_text()) == ["!solo"]
    tab.say("!role")
    expect(tab.log()).to_contain_text("You are mafia")


def test_a_computer_has_one_name_all_over_the_page_and_it_can_be_typed(host, visit):
    tab = visit(host(unhurried()).url(), locale="ko").enter("철수")
    tab.say("!solo 7 mafia parlour")
    tab.wait_for("day")
    name = tab.page.locator(".seat .name").nth(1).inner_text()
    assert name.endswith("[봇]")
    expect(tab.log()).to_contain_text(f"{name} 님이 들어왔습니다")
    tab.say(f"!vote {name}")
    expect(tab.seat("철수")).to_contain_text(f"→ {name}")
    assert not re.search(r'(title|label)="[^"]*\[bot\]|>[^<]*\[bot\]', tab.page.content())
