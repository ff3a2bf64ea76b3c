"""Whole games in a browser."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE, unhurried
from tests.e2e.engines import in_every_browser
from tests.e2e.harness import LOOPBACK, eventually, need

SIX = ["citizen", "citizen", "citizen", "mafia", "doctor", "police"]


@pytest.fixture
def netcat(tmp_path):
    """`netcat(server)` gives a function that types a line, and the file of what was printed."""
    processes = []

    def netcat(server):
        screen = tmp_path / "netcat"
        with screen.open("w") as output:
            command = [need("nc"), LOOPBACK, str(server.ports["plain"])]
            processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output))
        return lambda line: print_to(processes[-1], line), screen

    def print_to(process, line):
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()

    yield netcat
    for process in processes:
        process.kill()
        process.communicate()


@in_every_browser
def test_a_game_by_clicks_beside_an_irc_client_and_netcat(host, visit, netcat):
    server = host(unhurried())
    tabs = {"Ann": visit(server.url("https"), ignore_https_errors=True).enter("Ann")}
    for nick in ("Bo", "Cy", "Di"):
        tabs[nick] = visit(server.url(), viewport=PHONE, has_touch=True).enter(nick)
    irc = server.connect("Irc")
    type_in, screen = netcat(server)
    type_in("Net")
    expect(tabs["Ann"].seat("Net")).to_be_visible()
    typists = {"Irc": irc.command, "Net": type_in}
    alive = [*tabs, *typists]

    def move(phase, nicks, command, click):
        if phase != "lobby":
            irc.event("phase", phase=phase)
        join_in(phase, nicks, command, click)

    def join_in(phase, nicks, command, click):
        for nick in nicks:
            if nick in tabs:
                tabs[nick].wait_for(phase)
                click(tabs[nick])
            else:
                typists[nick](command)

    def execute(victim):
        move("day", alive, "!skip", lambda tab: tab.click("Go to the vote"))
        move("vote", alive, f"!vote {victim}", lambda tab: tab.seat(victim).click())
        move("defense", [victim], "!skip", lambda tab: tab.click("I rest my case"))
        move("final_vote", alive, f"!vote {victim}", lambda tab: tab.seat(victim).click())
        alive.remove(victim)

    move("lobby", alive, "!ready", lambda tab: tab.click("I'm ready"))
    roles = {nick: tab.role for nick, tab in tabs.items()} | {"Irc": irc.event("role")["role"]}
    roles["Net"] = next(role for role in SIX if SIX.count(role) > [*roles.values()].count(role))
    who = {role: nick for nick, role in roles.items()}
    execute(who["citizen"])

    # Three roles act at night and only two people type, so one of them is in a browser.
    target = who["doctor"]
    actors = [who[role] for role in ("mafia", "doctor", "police")]
    sleeper = next(tabs[nick] for nick in actors if nick in tabs)
    sleeper.wait_for("night")
    typists["Irc" if "Irc" in alive else "Net"]("!pause")
    expect(sleeper.button("Resume")).to_be_visible()
    sleeper.page.reload()
    sleeper.click("Resume")
    assert sleeper.role == roles[sleeper.nick]
    expect(sleeper.page).to_have_title("● Your move · Mafia")
    move("night", actors, f"!act {target}", lambda tab: tab.choose(target))
    expect(sleeper.page).to_have_title("Night 1 · Mafia")
    join_in("night", alive, "!skip", lambda tab: tab.click("Ready for dawn"))
    expect(sleeper.page.locator(".news")).to_have_text("Nobody died during the night.")

    execute(who["mafia"])
    assert irc.event("end")["roles"] == roles
    eventually(lambda: "town wins" in screen.read_text().lower(), screen.read_text)
    ann = tabs["Ann"]
    expect(ann.heading).to_have_text("The town wins!")
    for nick, role in roles.items():
        expect(ann.seat(nick)).to_contain_text(role.title())
    story = ann.page.locator(".story")
    expect(story).to_contain_text(f"{who['police']} checked {target} (doctor).")
    expect(story).to_contain_text(f"{target} was saved.")
    ann.click("Play again")
    expect(ann.seat("Ann")).to_contain_text("ready")


def test_one_person_with_a_link_is_dealt_a_role_in_two_clicks(host, visit):
    tab = visit(host().url()).enter("Ann")
    tab.click("Play now with computers")
    expect(tab.heading).to_have_text("Day 1")
    expect(tab.card).to_be_visible()
    expect(tab.page.locator(".seat", has_text="[bot]")).to_have_count(4)


def test_a_language_chosen_by_command_changes_the_pages_own_words_too(host, visit):
    tab = visit(host().url()).enter("Ann")
    tab.say("!lang ko")
    expect(tab.page.get_by_role("combobox", name="언어")).to_have_value("ko")


def test_tabs_of_one_browser_play_a_trial_and_are_offered_only_legal_moves(host, visit):
    server = host(unhurried("trial", deck="{ mafia = 1, doctor = 1, police = 1 }"))
    tabs = [visit(server.url()).enter("Ann")]
    tabs += [visit(server.url(), beside=tabs[0]).enter(nick) for nick in ("Bo", "Cy", "Di", "Ed")]
    for tab in tabs:
        tab.click("I'm ready")
    citizen, victim, doctor, mafia, typist = sorted(tabs, key=lambda tab: tab.role)

    expect(mafia.targets).to_have_count(0)
    mafia.say("our secret", "#mafia")
    mafia.click("Claim a role")
    mafia.tap("Report a finding…")
    mafia.page.get_by_label("Player").select_option(label=victim.nick)
    mafia.page.get_by_role("combobox", name="Finding").select_option(label="Mafia")
    mafia.tap("Report")
    expect(citizen.seat(mafia.nick)).to_contain_text("claims “Police”")
    expect(citizen.seat(victim.nick)).to_contain_text(f"{mafia.nick}: “Mafia”")
    expect(mafia.log("#mafia")).to_contain_text("our secret")
    expect(citizen.page.locator("body")).not_to_contain_text("our secret")
    for tab in tabs:
        tab.click("Go to the vote")

    citizen.wait_for("vote")
    citizen.say("wait!")
    expect(citizen.log()).to_contain_text("Nobody can talk while the vote is open.")
    expect(citizen.input()).to_have_value("wait!")
    for count, tab in enumerate((citizen, doctor, mafia), 1):
        tab.targets.and_(tab.seat(victim.nick)).click()
        expect(citizen.seat(victim.nick).locator(".count")).to_have_text(f"votes: {count}")
    victim.click("Abstain")
    typist.say(f"/{victim.nick}")
    for tab in tabs:
        tab.click("Innocent" if tab is victim else "Guilty")

    for tab, choices in ((citizen, 0), (victim, 0), (mafia, 3), (doctor, 4)):
        tab.wait_for("night")
        expect(tab.targets).to_have_count(choices)
    expect(victim.input()).to_have_attribute("placeholder", "You are dead. Talk in #dead.")
    victim.say("boo", "#dead")
    expect(victim.log("#dead")).to_contain_text("boo")

    # With the role hidden, the mafia's screen says what a citizen's does.
    mafia.seat(doctor.nick).click()
    expect(mafia.prompt).to_contain_text(f"You chose {doctor.nick}")
    for tab in (citizen, mafia):
        tab.click("Hide")
        expect(tab.targets).to_have_count(0)
        expect(tab.page.locator(".pane")).to_have_count(1)
        expect(tab.page).to_have_title("● Your move · Mafia")
        expect(tab.log()).not_to_contain_text("only you")
        expect(tab.log()).not_to_contain_text("target")
    assert table_as_seen(mafia) == table_as_seen(citizen)
    mafia.click("Show")
    expect(mafia.log("#mafia")).to_contain_text("our secret")


def table_as_seen(tab):
    return tab.page.locator("#prompt, .tags, .moves, .role, [data-picked]").all_inner_texts()
