"""`chaos` at sixteen netcats in two languages, played from the prompts and across a crash."""

import re
import socket
import subprocess
from random import Random

import pytest

from mafia_irc.words.catalogue import render
from tests.e2e.harness import LOOPBACK, Client, need

PROMPT = re.compile(
    r"(!(?:act|kill|heal|check|능력|공격|치료|조사))((?: NAME| 이름)*)\b(.*?: \d+ p\d+.*)?"
)


class Netcat:
    def __init__(self, server, name, language):
        near, far = socket.socketpair()
        near.settimeout(30)
        command = [need("ncat"), LOOPBACK, str(server.ports["plain"])]
        with far:
            self.process = subprocess.Popen(command, stdin=far, stdout=far)
        self.client, self.language = Client(near), language
        self.type(name)

    def type(self, *lines):
        """All that it has printed since it was last asked."""
        start = len(self.client.transcript)
        self.client.send(*lines, f"!lang {self.language}")
        self.client.expect(re.escape(render(self.language, "I will speak English to you.")))
        return self.client.transcript[start:]

    def use_powers(self, rng):
        for prompt in filter(None, map(PROMPT.search, self.type("!help")[:-3][-2:])):
            targets = re.findall(r"(\d+) p\d+", prompt[3] or "")
            self.type(" ".join([prompt[1], *rng.sample(targets, prompt[2].count(" "))]))

    def close(self):
        self.process.kill()
        self.process.wait()
        self.client.close()


@pytest.mark.slow
def test_chaos_is_played_to_its_end_from_the_prompts(host):
    server, rng = host('rooms.rules = "chaos"\nrules.chaos.night = 300'), Random(0)
    seats = {f"p{n}": server.adopt(Netcat(server, f"p{n}", ("en", "ko")[n % 2])) for n in range(16)}
    for seat in seats.values():
        seat.type("!ready")
    keys = {n: re.search(r"!rejoin (\S+)", " ".join(s.type("!role")))[1] for n, s in seats.items()}
    witness = server.connect("witness")
    witness.send("JOIN #lobby")
    has_crashed = False

    def standing():
        return witness.ask("!status", "status")

    while (now := standing())["phase"] != "lobby":
        for name in now["alive"]:
            seats[name].type(f"!will I was {name}")
            seats[name].use_powers(rng)
        if now["phase"] == "night" and not has_crashed:
            known = {name: seats[name].type("!role")[-3:] for name in seats}
            server.kill()
            server.start()
            for name, old in seats.items():
                seats[name] = server.adopt(Netcat(server, f"back-{name}", old.language))
                seats[name].type(f"!rejoin {keys[name]}")
            assert {name: seats[name].type("!role")[-3:] for name in seats} == known
            witness, has_crashed = server.connect("witness"), True
            witness.send("JOIN #lobby")
        victim = rng.choice(standing()["alive"] or [""])
        day = (f"!whisper {victim} run", f"!vote {victim}") if now["phase"] == "day" else ()
        for name in now["alive"]:
            if standing()["phase"] == now["phase"]:
                seats[name].type(*day, *([] if day and name != victim else ["!skip"]))
        for name in now["alive"] if standing()["phase"] == now["phase"] else ():
            seats[name].type("!skip")

    end = witness.event("end")
    assert has_crashed
    assert (end["reason"], len(end["roles"])) in {("won", 16), ("all_dead", 16)}
    assert {"will", "whisper", "death"} <= {event["type"] for event in witness.events}
    story = [event for event in witness.events if event["type"] == "story"]
    assert len({action["power"] for night in story for action in night["actions"]}) >= 3
    for seat in seats.values():
        seat.type()
        assert "p15 (" in " ".join(seat.client.transcript)
