"""A `forum` game from its deal to its end, with the server down now and then."""

from mafia_irc.game.roles import side
from mafia_irc.game.rule_sets import FORUM
from tests.bot.slow.forum import Forum, quit_all
from tests.calls.outside import phone_of
from tests.calls.standins import DISCORD, ORIGIN

NINE = ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy")


class Week(Forum):
    """Everyone is offline but for a visit, and has a phone."""

    def __init__(self, folder):
        super().__init__(folder, FORUM, server={"notify_origins": (ORIGIN,)})
        self.phones, self._calls, self._chat = {}, {}, ""

    def member(self, nick, *room):
        guest = super().member(nick, *room)
        self.phones[nick] = phone_of(self.club, nick)
        return guest

    def visit(self, nick, *lines):
        guest = self.log_in(nick)
        for line in lines:
            assert not guest.do(line).errors
        heard = guest.everything
        guest.send("QUIT")
        return heard

    def restart(self, *given, **options):
        self._calls, self._chat = {nick: self.calls(nick) for nick in self.phones}, self.chat
        super().restart(*given, **options)

    def calls(self, nick):
        self.club.advance(0)
        latest = self.phones[nick].calls(self.club.internet)
        return [*self._calls.get(nick, ()), *(call["body"] for call in latest)]

    @property
    def chat(self):
        return f"{self._chat}\n{self.club.internet.chat()}"


def test_a_forum_game_runs_to_its_end_across_restarts_with_a_substitute_and_its_calls(tmp_path):
    week = Week(tmp_path)
    players = week.gather(*NINE)
    players[0].do(f"!notify {DISCORD}")
    for player in players[:-1]:
        player.do("!ready")
    quit_all(*players)
    week.restart(2)
    week.visit(NINE[-1], "!ready")

    roles = {nick: week.visit(nick, "hello").events("status")[0]["you"]["role"] for nick in NINE}
    first, second = (nick for nick in NINE if side(roles[nick]) == "mafia")
    sleeper, victim, *town = (nick for nick in NINE if nick not in (first, second))

    # Day 1: one player says nothing more, and it takes until the last hour to agree.
    week.wait(20)
    for nick in first, second, victim, *town:
        week.visit(nick, "hmm")
    week.restart(0, crashes=True)
    week.wait(20)
    for nick in first, second, victim, *town[:-1]:
        week.visit(nick, "!abstain" if nick in (first, second, victim) else f"!vote {first}")
    week.visit(town[-1], "hmm")
    week.restart(9)
    week.wait(0.5)
    week.visit(town[-1], f"!vote {first}")

    # Night 1 runs out with nobody there.
    assert not week.visit(second, "!m all alone now", f"!kill {victim}").errors
    week.restart(10, crashes=True)
    week.wait(14)

    # Day 2: the silent seat opens, and a newcomer takes it.
    assert (week.match.state.day, week.match.state.open_seats) == (2, ())
    week.wait(8)
    zed = week.member("zed")
    assert zed.do("!sub").events("role")[0]["role"] == roles[sleeper]
    assert f"<{sleeper}> hello" in zed.do(f"!log {sleeper}").prose
    assert "all alone" not in zed.do("!log 1").prose + zed.do("!more").prose + zed.do("!log").prose
    zed.send("QUIT")
    week.restart(1)
    needed = week.match.state.yes_needed
    *_, last = (week.visit(nick, f"!vote {second}") for nick in ["zed", *town][:needed])

    (end,) = last.events("end")
    assert (end["winner"], "zed" in end["winners"], sleeper in end["roles"]) == (
        "town",
        True,
        False,
    )
    week.wait(1)
    for_all = [
        "The game begins! Day 1 begins (48 h).",
        "12 h left.",
        "1 h left.",
        "Night 1 falls (24 h).",
        "6 h left.",
        "1 h left.",
        "Day 2 begins (48 h).",
    ]
    assert [week.calls(nick) for nick in (second, *town)] == [for_all] * 6
    assert week.calls(first) == for_all[:3]
    prod = (
        f"{sleeper} has been silent for 24 h of daytime. After as long again, their seat is open."
    )
    assert week.calls(sleeper) == [for_all[0], prod, *for_all[1:]]
    for news in prod, f"zed takes over the seat of {sleeper}", "The town wins!":
        assert week.chat.count(news) == 1
    assert "all alone" not in week.chat
