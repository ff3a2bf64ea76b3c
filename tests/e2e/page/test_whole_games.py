"""Whole games by taps alone, in whatever role is dealt, among IRC clients who know who is who."""

from functools import partial

import pytest

from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Goal
from tests.e2e.browser import PHONE, ready_clients, unhurried
from tests.e2e.engines import click, webkit
from tests.e2e.harness import eventually

NICK = "지민"
READY = ":not([aria-disabled])"


def is_enemy(client):
    role = ROLES[client.ask("!status", "status")["you"]["role"]]
    return bool(role.team.channel) or role.goal is Goal.OUTLAST


def play(tap, look, clients):
    """`tap(selector)` waits for that button. `look(selector)` gives the texts of what is there now.

    The table executes the town's enemies, and the page votes with it and uses every night power.
    """
    tap(".moves [data-key=ready]")
    witness = clients[0]
    witness.event("role")

    def tap_if_offered(selector):
        if look(selector):
            tap(selector)
            return True
        return False

    def use_powers():
        """Each is due until it is chosen, and the tab's title says so."""
        asked = []  # until the server answers a choice, the page shows the first question again

        def is_due():
            return "●" in look("title")[0]

        while is_due():
            asked.append(look("#prompt"))
            if not tap_if_offered("[data-key=confirm]"):
                tap(
                    "button.seat:not([data-picked])"
                    if look("button.seat")
                    else '[data-key^="turn "]'
                )
            eventually(lambda: look("#prompt") not in asked or not is_due(), "a choice")

    while (now := witness.ask("!status", "status"))["phase"] != "lobby":
        phase, day = now["phase"], now["day"]
        eventually(partial(look, f".stage[data-phase={phase}]"), phase)
        living = [client for client in clients if client.nick in now["alive"]]
        victim = next((client.nick for client in living if is_enemy(client)), NICK)
        if phase == "night":
            use_powers()
        elif phase == "day" and tap_if_offered(".moves [data-key=claim]"):
            tap('dialog [data-key="claim mafia"]')
        is_vote = look(".ballot")
        tap_if_offered(f'[data-nick="{victim}"] button.seat' if is_vote else "[data-key=skip]")
        for client in living:
            if witness.ask("!status", "status")["phase"] == phase:
                client.command(f"!vote {victim}" if is_vote else "!skip")
        eventually(lambda phase=phase: not look(f".stage[data-phase={phase}]"), "the next phase")

    end = next(event for event in witness.events if event["type"] == "end")
    eventually(lambda: len(look(".story .chapter")) >= day, "the story")
    assert len(look(".cast .tag.won")) == len(end["winners"]) > 0
    assert look(".log .problem") == []


@pytest.mark.parametrize(
    ("rules", "language"), [("intrigue", "en"), ("intrigue", "ko"), ("chaos", "ko")]
)
def test_sixteen_seats_on_a_phone(host, visit, rules, language):
    server = host(unhurried(rules, defense=600))
    tab = visit(server.url(), viewport=PHONE, has_touch=True, locale=language).enter(NICK)
    play(
        lambda selector: tab.page.locator(selector + READY).first.tap(),
        lambda selector: tab.page.locator(selector).all_text_contents(),
        ready_clients(server, *(f"Guest_{number}" for number in range(15))),
    )
    tab.check_access()


@pytest.mark.slow
def test_a_game_in_webkit(host):
    server = host(unhurried())
    with webkit() as browser:

        def look(selector):
            script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
            return browser.execute_script(script, selector)

        def tap(selector):
            click(browser, selector + READY)

        browser.get(server.url())
        eventually(lambda: look("#name"), "the first screen")
        browser.find_element("id", "name").send_keys(NICK)
        tap("[value=lobby]")
        eventually(lambda: look(".seat[data-me]"), "a seat")
        play(tap, look, ready_clients(server, "Bo", "Cy", "Di", "Ed", "Flo", "Gus"))
