"""Whole games over TLS, with irssi in one seat and `ncat --ssl` in another."""

from tests.e2e.terminal import Irssi, Terminal, offered

ROLE = r"You are (?:a |the )?(citizen|mafia|doctor)\."


def execute(victim, seats, witness, day):
    """From daybreak to the death. The witness reads the room's events, alive or dead."""
    for phase, command in (("day", "!skip"), ("vote", f"!vote {victim}")):
        for nick in witness.event("phase", phase=phase, day=day)["alive"]:
            seats[nick].command(command)
    witness.event("phase", phase="defense", accused=[victim])
    seats[victim].command("!skip")
    for nick in witness.event("phase", phase="final_vote")["alive"]:
        seats[nick].command(f"!vote {victim}")
    witness.event("death", nick=victim, cause="executed")


def deal(seats):
    """Everyone's role, as each was told it."""
    marks = {nick: len(seat.text) for nick, seat in seats.items() if isinstance(seat, Terminal)}
    for seat in seats.values():
        seat.command("!ready")
    return {
        nick: seat.see(ROLE, after=marks[nick])[1] if nick in marks else seat.event("role")["role"]
        for nick, seat in seats.items()
    }


def test_the_town_wins_one_game_and_the_mafia_the_next(host, run):
    server = host("rules.classic.night = 3")
    seats = {nick: server.connect(nick) for nick in ("Ann", "Bo", "철수")}
    ann = seats["Ann"]
    seats["Iris"] = irssi = run(Irssi, "Iris")
    irssi.type(offered(server, "irssi"))
    ann.expect("^:Iris!.* JOIN ")
    seats["Nat"] = ncat = run(Terminal, offered(server, "ncat"))
    ncat.see("Type your name")
    ncat.type("Nat")
    ann.expect("^:Nat!.* JOIN ")

    roles = deal(seats)
    assert sorted(roles.values()) == ["citizen", "citizen", "citizen", "doctor", "mafia"]
    irssi.command("안녕하세요")
    ncat.see("<Iris> 안녕하세요")
    ncat.type("반가워요")
    irssi.see("Nat.*> 반가워요")
    execute(next(nick for nick in roles if roles[nick] == "mafia"), seats, ann, day=1)
    assert ann.event("end", winner="town")["roles"] == roles

    roles = deal(seats)
    (mafia,) = (nick for nick in roles if roles[nick] == "mafia")
    first, second, third = (nick for nick in roles if roles[nick] == "citizen")
    execute(first, seats, ann, day=1)
    ann.event("phase", phase="night")
    seats[mafia].command(f"!kill {second}")
    assert ann.event("dawn")["dead"] == second
    execute(third, seats, ann, day=2)
    assert ann.event("end", winner="mafia")["roles"] == roles
    for terminal in (irssi, ncat):
        terminal.see("(?s)The town wins!.*The mafia win!")
