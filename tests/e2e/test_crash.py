"""Nothing that a player was told has counted is lost when the process dies."""

import signal

import pytest

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "철수"]


class Game:
    """Six players: three citizens, a mafia, a doctor and the police."""

    def __init__(self, server):
        self.server = server
        self.seats = {nick: server.connect(nick) for nick in NAMES}
        self.everyone("!ready", NAMES)
        dealt = {nick: seat.event("role") for nick, seat in self.seats.items()}
        self.keys = {nick: event["key"] for nick, event in dealt.items()}
        self.roles = {nick: event["role"] for nick, event in dealt.items()}

    def cast(self, role):
        return [nick for nick in NAMES if self.roles[nick] == role]

    def everyone(self, command, nicks):
        for nick in nicks:
            self.seats[nick].command(command)

    def view(self, nick):
        """All that a player can ask to be told, but for the time left."""
        seat = self.seats[nick]
        return {**seat.ask("!status", "status"), "seconds": None}, seat.ask("!status", "recap")

    def survives(self, phase, how=signal.SIGKILL):
        """Stop, start and rejoin. Returns the status that everyone had before, and has after."""
        before = {nick: self.view(nick) for nick in NAMES}
        status, _recap = before["Ann"]
        assert status["phase"] == phase
        self.server.stop(how)
        self.server.start()
        # The living come last: the phase starts again once they are all back.
        for number, nick in enumerate(sorted(NAMES, key=status["alive"].__contains__)):
            self.seats[nick] = seat = self.server.connect(f"guest{number}")
            assert seat.ask(f"!rejoin {self.keys[nick]}", "status")["you"]["nick"] == nick
        assert {nick: self.view(nick) for nick in NAMES} == before
        return status


def test_a_classic_game_killed_in_every_phase_goes_on_to_its_end(host):
    game = Game(host("rules.classic.night = 4"))
    seats = game.seats
    (mafia,), (doctor,), (police,) = map(game.cast, ("mafia", "doctor", "police"))
    accused, victim, guarded = game.cast("citizen")

    game.everyone("!skip", NAMES[:3])
    game.survives("day")
    game.everyone("!skip", NAMES[3:])

    game.everyone(f"!vote {accused}", NAMES[:3])
    assert game.survives("vote")["votes"] == dict.fromkeys(NAMES[:3], accused)
    game.everyone("!abstain", NAMES[3:])

    assert game.survives("defense")["accused"] == [accused]
    seats[accused].command("!skip")

    game.everyone(f"!vote {accused}", NAMES[:1])
    assert game.survives("final_vote")["votes"] == {"Ann": accused}
    game.everyone("!abstain", NAMES[1:])

    seats[mafia].ask(f"!kill {victim}", "acted")
    seats[doctor].ask(f"!heal {guarded}", "acted")
    seats[police].ask(f"!check {mafia}", "finding")
    game.survives("night")
    assert seats[police].ask("!status", "status")["you"]["findings"] == {mafia: "mafia"}
    assert seats[doctor].ask("!status", "recap")["choices"] == {doctor: guarded}
    assert seats[mafia].event("dawn")["dead"] == victim

    alive = seats[mafia].event("phase", phase="day", day=2)["alive"]
    game.everyone("!skip", alive)
    game.everyone(f"!vote {mafia}", alive)
    seats[mafia].command("!skip")
    game.everyone(f"!vote {mafia}", alive)
    for seat in seats.values():
        assert seat.event("end", winner="town")["roles"] == game.roles


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
def test_a_verdict_survives_with_the_rules_that_the_game_began_with(host, how):
    game = Game(host('rooms.rules = "trial"'))
    (mafia,) = game.cast("mafia")
    game.everyone("!skip", NAMES)
    game.everyone(f"!vote {mafia}", NAMES)
    game.everyone("!yes", NAMES[:4])
    game.server.configure('rooms.rules = "classic"')
    assert game.survives("verdict", how)["votes"] == dict.fromkeys(NAMES[:4], True)
    game.everyone("!no", NAMES[4:])
    assert game.seats["Ann"].event("end", winner="town")["roles"] == game.roles
