"""Six phones around one table, and the shared screen."""

import re

from playwright.sync_api import expect

from tests.e2e.browser import PHONE, unhurried

NICKS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
ROLE_WORDS = re.compile("mafia|doctor|police|citizen|attack|guard|investigate|suspect", re.I)
# What can be seen from across a table. Only the mark on one's own seat is left out.
LOOK = """() => [...document.querySelectorAll("#table *, #tabs *")]
    .filter((e) => !e.closest(".number, .unseen, .orb, svg"))
    .map((e) => {
        const [{ x, y, width, height }, style] = [e.getBoundingClientRect(), getComputedStyle(e)];
        const words = e.children.length ? "" : e.textContent;
        return [x, y, width, height, style.backgroundColor, style.borderColor, words].join(" ");
    })"""


def press(tab, name):
    tab.button(name).tap()


def peek(tab):
    """What the card shows while it is held."""
    card = tab.page.locator(".peek")
    tab.button("Hold to see your role").hover()
    tab.page.mouse.down()
    words = card.inner_text()
    tab.page.mouse.up()
    tab.page.mouse.move(0, 0)
    expect(card).to_have_count(0)
    return words


def vote_out(nick, voters):
    for tab in voters:
        tab.targets.and_(tab.seat(nick)).tap()


def assert_alike(tabs):
    for tab in tabs:
        expect(tab.page.locator("[aria-disabled], [aria-busy=true]")).to_have_count(0)
    first, *others = (tab.page.evaluate(LOOK) for tab in tabs)
    for look in others:
        assert look == first
    for tab in tabs:
        assert not ROLE_WORDS.search(tab.prompt.inner_text() + tab.card.inner_text())


def test_a_game_by_taps_alone_in_which_no_phone_shows_its_role(host, visit):
    server = host(unhurried("parlour", deck="{ mafia = 1, doctor = 1, police = 1 }"))
    phone = {"viewport": PHONE, "has_touch": True}
    first = visit(server.url(), **phone).enter(NICKS[0], "private")
    tabs = [first, *(visit(first.page.url, **phone).enter(nick) for nick in NICKS[1:])]
    screen = visit(first.page.url.replace("#", "screen.html#"))
    for tab in tabs:
        press(tab, "I'm ready")
    roles = {tab: peek(tab).split()[0] for tab in tabs}
    victim, patient, third, doctor, mafia, police = sorted(tabs, key=roles.get)
    assert roles[doctor] == "Doctor"
    police.check_access()

    vote_out(victim.nick, [doctor, mafia, police, third])
    living = [tab for tab in tabs if tab is not victim]
    for tab in living:
        tab.wait_for("night")
    expect(screen.seat(victim.nick)).to_contain_text("Citizen")
    assert_alike(living)
    assert "attack" in peek(mafia)
    mafia.targets.and_(mafia.seat(mafia.nick)).tap()
    expect(mafia.prompt).to_have_text("Pick someone else.")
    picks = {mafia: patient, doctor: patient, police: mafia, patient: mafia, third: doctor}
    for tab, picked in picks.items():
        tab.targets.and_(tab.seat(picked.nick)).tap()
        press(tab, f"Confirm: Pick {picked.nick}")
        expect(tab.prompt).to_contain_text("Your choice is in.")
    assert_alike(living)
    assert f"{mafia.nick} is mafia" in peek(police)
    police.page.reload()
    expect(police.prompt).to_contain_text("Your choice is in.")
    police.check_access()
    for tab in living:
        press(tab, "Ready for dawn")

    for tab in living:
        tab.wait_for("day")
    assert_alike(living)
    expect(screen.page.locator(".latest")).to_contain_text("Nobody died")
    for tab in living:
        expect(screen.seat(tab.nick)).not_to_contain_text(ROLE_WORDS)
    assert all("only you" not in tab.log().inner_text() for tab in living)
    press(police, "Menu")
    police.tap("Keep my role in view")
    expect(police.seat(mafia.nick)).to_contain_text("Mafia")
    vote_out(mafia.nick, [police, doctor, patient])
    for tab in tabs:
        expect(tab.heading).to_have_text("The town wins!")
    expect(screen.page.locator(".stage h1")).to_have_text("The town wins!")
    expect(victim.page.locator(".story")).to_contain_text(f"The best guesser: {patient.nick}")
