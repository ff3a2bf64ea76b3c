"""Following a link to a room that has no place left."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.harness import NAMED
from tests.e2e.terminal import Terminal


@pytest.mark.parametrize(
    ("language", "reason"), [("en", "it holds 16 people"), ("ko", "16명")], ids=["en", "ko"]
)
def test_a_newcomer_is_told_that_the_room_is_full(host, visit, run, language, reason):
    server = host("rooms.capacity = 16\n", base=NAMED)
    for number in range(16):
        guest = server.connect(f"Guest{number}")
        guest.send("JOIN #den")
        guest.sync()

    netcat = run(Terminal, f"nc 127.0.0.1 {server.ports['plain']}")
    for line in ("Bo", f"!lang {language}", "/join #den"):
        netcat.type(line)
    netcat.see(reason)

    tab = visit(server.url() + "#den", viewport=PHONE, locale=language)
    tab.knock("Ann")
    expect(tab.page.locator("p.problem", has_text=reason)).to_be_in_viewport()
