"""The added roles in a browser."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

import mafia_irc
from tests.e2e.browser import PHONE, by_role, everyone, ready_clients, unhurried
from tests.e2e.harness import eventually
from tests.e2e.page.seer import SEER

BRISK = {"day": 0.2, "vote": 0.2, "final_vote": 0.2}


def test_a_24th_role_needs_its_file_and_nothing_else(prepare, visit, tmp_path):
    package = shutil.copytree(Path(mafia_irc.__file__).parent, tmp_path / "copy/mafia_irc")
    shutil.copy(Path(__file__).with_name("seer.py"), package / "game/roles")
    with_seer = {**os.environ, "PYTHONPATH": str(package.parent)}
    server = prepare(unhurried("trial", night=8, deck="{ mafia = 1, seer = 4 }", **BRISK))
    server.start(env=with_seer)
    tabs = [visit(server.url(), viewport=PHONE).enter(nick) for nick in ("Ann", "Bo")]
    (irc,) = ready_clients(server, "Irc")
    irc.command("!roles seer")
    assert SEER.card in "".join(irc.transcript)
    for tab, command in (tabs[0], "!fill"), (tabs[0], "!ready"), (tabs[1], "!ready"):
        tab.say(command)

    seer = next(tab for tab in tabs if tab.role == "seer")
    expect(seer.card).to_contain_text(SEER.card)
    expect(seer.card.locator("path").first).to_have_attribute("d", SEER.icon)
    seer.pick("Irc")
    role = irc.event("role")["role"]
    expect(seer.log()).to_contain_text(
        f"(only you) Irc is {'the seer' if role == 'seer' else role}."
    )

    server.kill()
    server.start(env=with_seer)
    back = server.connect("back")
    back.command(f"!rejoin {irc.key}")
    eventually(lambda: not back.ask("!status", "status")["paused"], "the restart")
    back.command("!abort")
    for tab in tabs:
        tab.say("!abort")
    back.event("end")
    back.send("PRIVMSG Moderator :!replay 1")
    back.event("replay")
    actions = back.event("story", day=1, night=True)["actions"]
    assert any(each["role"] == "seer" and each["actor"].endswith("[bot]") for each in actions)
    expect(seer.page.locator(".story")).to_contain_text(f"{seer.nick} checked Irc")


def test_two_choices_a_pass_two_deaths_at_dawn_and_a_dead_target(host, visit):
    deck = "{ spy = 2, vigilante = 1, medium = 1 }"
    rules = {"deck": deck, "mafia_choice": '"majority"', **BRISK, "day": 600}
    server = host(unhurried(**rules))
    clients = ready_clients(server, *(f"Guest_{number}" for number in range(4)))
    clients[0].command("!unready")
    clients += ready_clients(server, *(f"Guest_{number}" for number in range(4, 8)))
    clients[0].command("!ready")
    victim, other, *_citizens, medium, spy, partner, vigilante = by_role(clients)
    tabs = {client: visit(server.url(), viewport=PHONE) for client in (spy, medium)}
    everyone(clients, "!skip")
    victim.event("phase", phase="night")
    for client, tab in tabs.items():
        tab.give_seat_key(client.key)
        tab.wait_for("night")
    spy, medium = tabs.values()

    powers = spy.page.locator(".moves")
    spy.pick(victim.nick)
    expect(powers.get_by_text("Identify")).to_have_attribute("aria-pressed", "true")
    spy.pick(other.nick)
    spy.click("Take it back")
    spy.pick(vigilante.nick)
    powers.get_by_text("Attack").click()
    expect(spy.prompt).to_contain_text("1 of 2")
    partner.command(f"!kill {victim.nick}")
    vigilante.command(f"!act {other.nick}")
    expect(spy.prompt).to_contain_text("2 of 2")
    expect(medium.targets).to_have_count(0)
    spy.check_access()
    everyone([client for client in clients if client not in tabs], "!skip")
    for tab in tabs.values():
        tab.click("Ready for dawn")
    expect(spy.log()).to_contain_text(f"{vigilante.nick} is the vigilante.")
    for dead in (victim, other):
        expect(medium.page.locator(".news")).to_contain_text(f"{dead.nick} died")
    spy.check_access()

    everyone([client for client in clients if client not in (victim, other, *tabs)], "!skip")
    for tab in tabs.values():
        tab.click("Go to the vote")
    expect(medium.targets).to_have_count(2)
    medium.pick(other.nick)
    expect(medium.prompt).to_contain_text(f"You chose {other.nick}")
    medium.check_access()
