"""Keeping order from the page."""

from playwright.sync_api import expect

from mafia_irc.people.passwords import hash_password
from tests.e2e.browser import PHONE
from tests.e2e.harness import eventually


def test_a_player_ignores_and_reports_by_taps_and_an_operator_acts_by_typing(host, visit):
    server = host(f'operators.root = "{hash_password("sesame")}"')
    ann, bo = visit(server.url(), viewport=PHONE).enter("Ann"), server.connect("Bo")

    def say(text):
        bo.send(f"PRIVMSG #lobby :{text}")
        bo.sync()

    say("rude")
    ann.click("About Bo")
    ann.tap("Report: Bo")
    ann.dialog.get_by_label("Reason").fill("So rude")
    ann.tap("Report")
    expect(ann.log()).to_contain_text("Your report on Bo")
    ann.click("About Bo")
    ann.tap("Ignore: Bo")
    expect(ann.log()).to_contain_text("You no longer hear Bo")
    say("unheard")
    ann.click("Menu")
    ann.tap("Ignore or report someone")
    ann.check_access()
    ann.tap("Stop ignoring: Bo")
    expect(ann.log()).to_contain_text("You hear Bo again")
    say("sorry")
    expect(ann.log()).to_contain_text("sorry")
    expect(ann.log()).not_to_contain_text("unheard")

    for typed, answer in (
        ("/oper root wrong-one", "That is not the password."),
        ("/oper root sesame", "You are now a server operator."),
        ("!reports 1", "Ann reported Bo: So rude\n| [#lobby] <Bo> rude"),
        ("!server", "Storage works."),
        ("/mode +m", "The modes of #lobby are +mnt."),
        ("!announce Back soon", "From the server's operator: Back soon"),
        ("!mute Bo 5m", "Bo is muted for 5 min."),
        ("!ban Bo", "Bo is banned for good."),
        ("!bans", "Bans and mutes: 2."),
        ("!forget Bo", "Bo is erased."),
    ):
        ann.say(typed)
        expect(ann.log()).to_contain_text(answer)
    assert "sesame" not in ann.page.content() + ann.stored


def test_a_page_forgets_a_person_who_is_erased(host, visit):
    server = host(f'operators.root = "{hash_password("sesame")}"')
    tab, operator = visit(server.url()).enter("Annabel"), server.connect("Bo")
    tab.page.reload()
    expect(tab.heading).to_be_visible()
    assert "Annabel" in tab.stored
    operator.send("OPER root sesame")
    operator.send("PRIVMSG Moderator :!forget Annabel")
    expect(tab.page.locator("#door")).to_contain_text("have been erased")
    expect(tab.button("Continue as")).to_have_count(0)
    expect(tab.page.locator("#name")).to_have_value("")
    assert "Annabel" not in tab.stored


def test_a_page_that_was_closed_meanwhile_does_not_offer_them_either(host, visit):
    server = host(f'operators.root = "{hash_password("sesame")}"')
    first = visit(server.url()).enter("Bea")
    erased = visit(server.url(), beside=first).enter("Annabel")
    erased.keep_name("open sesame")
    expect(erased.dialog).to_be_hidden()
    for tab in (first, erased):
        tab.page.goto("about:blank")
    operator = server.connect("Bo")
    operator.send("OPER root sesame", "PRIVMSG Moderator :!forget Annabel")
    operator.expect("Annabel is erased")
    tab = visit(server.url(), beside=first)
    expect(tab.button("Continue as")).to_have_text(["Continue as Bea"])
    eventually(lambda: "Annabel" not in tab.stored, "the name to be forgotten")
    expect(tab.page.locator("#name")).to_have_value("Bea")
    tab.page.keyboard.type("Cy")
    expect(tab.page.locator("#name")).to_have_value("Cy")


def test_nor_does_any_browser_in_which_they_were_a_guest(host, visit):
    server = host(f'operators.root = "{hash_password("sesame")}"')
    browsers = []
    for has_signed_out in (True, False, False):
        browsers.append(tab := visit(server.url()).enter("Annabel"))
        if has_signed_out:
            tab.click("Menu")
            tab.tap("Sign out")
            tab.tap("Sign out")
            expect(tab.button("Log in")).to_be_visible()
        tab.page.goto("about:blank")
        server.stop()  # so that the name is free
        server.start()
    operator = server.connect("Bo")
    operator.send("OPER root sesame", "PRIVMSG Moderator :!forget Annabel")
    operator.expect("Annabel is erased")
    for browser in browsers:
        tab = visit(server.url(), beside=browser)
        expect(tab.button("Log in")).to_be_visible()
        assert tab.page.locator("#name").input_value() == ""
        eventually(lambda tab=tab: "Annabel" not in tab.stored, "the name to be forgotten")
        expect(tab.button("Continue as")).to_have_count(0)
        tab.click("Log in")
        expect(tab.dialog.get_by_label("Your name")).to_have_value("")
