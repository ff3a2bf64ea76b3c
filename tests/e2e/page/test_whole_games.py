"""Whole games by taps alone, in whatever role is dealt, among IRC clients who know who is who."""

import pytest

from mafia_irc.game.roles import ROLES
from tests.e2e.browser import PHONE, everyone, ready_clients, unhurried
from tests.e2e.engines import webkit
from tests.e2e.harness import eventually

NICK = "지민"
READY = ":not([aria-disabled])"


def play(tap, look, clients):
    """`tap(selector)` waits for that button. `look(selector)` gives the texts of what is there now.

    The table executes the town's enemies, and the page votes with it and uses every power.
    """
    living = {client.nick: client for client in clients}
    tap(".moves [data-key=ready]")
    roles = {client.nick: client.event("role")["role"] for client in clients}
    enemies = [
        nick for nick in roles if ROLES[roles[nick]].side == "mafia" or roles[nick] == "killer"
    ]
    witness, day = clients[0], 0

    def reach(phase):
        eventually(lambda: look(f".stage:is([data-phase={phase}], [data-phase=ending])"), phase)
        return bool(look(f".stage[data-phase={phase}]"))

    def is_alive():
        return not look(".seat[data-me][data-dead]")

    while reach("day"):
        day += 1
        alive = witness.event("phase", phase="day", day=day)["alive"]
        living = {nick: client for nick, client in living.items() if nick in alive}
        victim = next((nick for nick in enemies if nick in living), NICK)
        if is_alive():
            tap(".moves [data-key=claim]")
            tap('dialog [data-key="claim mafia"]')
            tap(".moves [data-key=skip]")
        everyone(living.values(), "!skip")
        for phase in ("vote", "final_vote"):
            assert reach(phase)
            if is_alive():
                tap(f'[data-nick="{victim}"] button.seat')
            everyone(living.values(), f"!vote {victim}")
            if phase == "vote" and victim == NICK:
                tap(".moves [data-key=skip]")
            elif phase == "vote":
                assert reach("defense")
                living[victim].command("!skip")
        living.pop(victim, None)
        if not reach("night"):
            break
        for _power in range(2):
            if look("button.seat:not([data-picked])") and not look("[data-picked]"):
                tap("button.seat")
                eventually(lambda: look("[data-picked]") or not look("button.seat"), "a choice")
            if look("[data-key=confirm]"):
                tap("[data-key=confirm]")
        if is_alive():
            tap(".moves [data-key=skip]")
        everyone(living.values(), "!skip")

    end = witness.event("end")
    eventually(lambda: len(look(".story .chapter")) >= 2 * day - 1, "the story")
    assert len(look(".cast .tag.won")) == len(end["winners"]) > 0
    assert [e["code"] for client in clients for e in client.events if e["type"] == "error"] == []
    assert look(".log .problem") == []


@pytest.mark.parametrize("language", ["en", "ko"])
def test_intrigue_at_sixteen_seats_on_a_phone(host, visit, language):
    server = host(unhurried("intrigue", defense=600))
    tab = visit(server.url(), viewport=PHONE, has_touch=True, locale=language).enter(NICK)
    play(
        lambda selector: tab.page.locator(selector + READY).first.tap(),
        lambda selector: tab.page.locator(selector).all_inner_texts(),
        ready_clients(server, *(f"Guest_{number}" for number in range(15))),
    )
    tab.check_access()


def test_a_game_in_webkit(host):
    server = host(unhurried())
    with webkit() as browser:

        def look(selector):
            script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
            return browser.execute_script(script, selector)

        def tap(selector):
            eventually(lambda: look(selector + READY), selector)
            browser.find_element("css selector", selector + READY).click()

        browser.get(server.url())
        eventually(lambda: look("#name"), "the first screen")
        browser.find_element("id", "name").send_keys(NICK)
        tap("[value=lobby]")
        eventually(lambda: look(".seat[data-me]"), "a seat")
        play(tap, look, ready_clients(server, "Bo", "Cy", "Di", "Ed", "Flo", "Gus"))
