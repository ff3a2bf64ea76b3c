"""Two games on one clock that differ only in what an observer must not know."""

from dataclasses import replace
from itertools import count
from random import Random

from twisted.internet.task import Clock

from mafia_irc.game.flow import attack_target
from mafia_irc.game.rules import CLASSIC, Phase
from tests.bot.chatter import ALL_COMMANDS, EVERY_CAPABILITY, line_for
from tests.bot.harness import CITIZEN, DOCTOR, MAFIA, POLICE, Club
from tests.game.harness import random_rules

NAMES = ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal")
PLAYING = {"citizen": CITIZEN, "doctor": DOCTOR, "police": POLICE, "mafia": MAFIA, "dead": POLICE}
OBSERVERS = (*PLAYING, "spectator", "elsewhere", "operator")
TRIES_PER_COMMAND = 2


class Leak(Exception):
    pass


class Over(Exception):
    """A game has ended, and with it the promise."""


class World:
    def __init__(self, folder, clock, rules, roles, observer, seed):
        folder.mkdir()
        self.club = Club(folder, rule_set=rules, server={"clock": clock})
        self.secrets = Random(seed)
        self.visits = count()
        self.roles, self.kind = roles, observer
        self.players = [self.guest(nick) for nick in NAMES]
        self.onlooker = self.guest("zed")
        self.observer = self.players[0] if observer in PLAYING else self.guest("eye")
        self.post = "#side" if observer == "elsewhere" else "#lobby"
        self.observer.send(f"JOIN {self.post}")
        if observer == "operator":
            self.club.irc.server.find("eye").modes = "o"
        self.club.begin(self.players, roles)
        self.match = self.club.match()
        self.others = [seat for seat in range(8) if self.players[seat] is not self.observer]

    def guest(self, nick):
        return self.club.guest(nick, capabilities=EVERY_CAPABILITY)

    def acting(self, role):
        return [seat for seat in self.match.state.living(role) if seat in self.others]

    def return_to_post(self):
        """Undo whatever the observer's last line did to their point of view."""
        observer, server = self.observer, self.club.irc.server
        if observer.client.is_gone:
            # The old name may be reserved by now, by a game with computers in another room.
            observer = self.observer = self.guest(f"{observer.nick[:3]}{next(self.visits)}")
            server.find(observer.nick).modes = "o" * (self.kind == "operator")
            if self.kind in PLAYING:
                observer.send(f"PRIVMSG Moderator :!rejoin {self.match.audience.keys[0]}")
                observer.nick, self.players[0] = NAMES[0], observer
        person = server.find(observer.nick)
        if self.post not in person.channels:
            observer.send(f"JOIN {self.post}")
        if self.kind in ("spectator", "operator") and "#dead" not in person.channels:
            observer.send("PRIVMSG #lobby :!watch")
        if self.match.paused:
            observer.send("PRIVMSG #lobby :!resume")
        assert self.post in person.channels

    def do_secret_things(self):
        rng, words = self.secrets, f"secret{self.secrets.random()}"
        if self.kind != "mafia":
            for seat in self.acting(MAFIA):
                plotting = (f"PRIVMSG #mafia :{words}", f"PRIVMSG #lobby :!m {words}")
                self.players[seat].send(rng.choice((*plotting, "PART #mafia", "TOPIC #mafia :x")))
        if not self.hears_the_dead:
            self.onlooker.do(words, "#dead")
        for seat in rng.sample(self.others, 3):
            slip = rng.choice(("!role", "!status", f"!kil {rng.choice(NAMES)}", "！HELP"))
            self.players[seat].do(slip)

    @property
    def hears_the_dead(self):
        nicks = (person.nick for person in self.match.audience.dead.members)
        return any(nick not in (*NAMES[1:], "zed", "Moderator") for nick in nicks)


class Twins:
    """The observer, if playing, has seat 0. Seats 1 to 3 have the same role in both games."""

    def __init__(self, folder, observer, seed):
        self.rng = rng = Random(f"{observer}{seed}")
        self.kind, self.clock = observer, Clock()
        self.rules = replace(random_rules(rng), roles=CLASSIC.roles)
        self.worlds = [
            World(folder / name, self.clock, self.rules, roles, observer, rng.random())
            for name, roles in zip("ab", self._two_deals(), strict=True)
        ]
        self.sent = set()

    def _two_deals(self):
        own = PLAYING.get(self.kind, CITIZEN)
        common = [own, CITIZEN, CITIZEN, MAFIA if own is MAFIA else CITIZEN]
        rest = CLASSIC.deck(8)
        for role in common:
            rest.remove(role)
        first = second = rest
        while first == second:
            first, second = self.rng.sample(rest, 4), self.rng.sample(rest, 4)
        return [common + first, common + second]

    @property
    def state(self):
        """For what is public."""
        return self.worlds[0].match.state

    def compare(self):
        if any(world.match.state.winner for world in self.worlds):
            raise Over
        if self.rules.reveal_on_death and not set(range(4, 8)) <= set(self.state.alive):
            raise Over  # the observer's stray vote has had a role announced that differs
        first, second = (world.observer.read().without_keys for world in self.worlds)
        if first != second:
            raise Leak(f"{self.kind} read\n{first.text}\nin one game, and\n{second.text}")

    def both(self, seat, text):
        for world in self.worlds:
            world.players[seat].do(text)
        self.compare()

    def play(self):
        try:
            while self.state.day < 4:
                self._play_phase()
        except Over:
            pass
        return self

    def _play_phase(self):
        phase = self.state.phase
        if phase is Phase.NIGHT:
            self._play_night()
        else:
            self._pry()
            self._play_day(phase)
        while self.state.phase is phase:
            self.worlds[0].club.advance(self.worlds[0].match.seconds_left / 2 + 1)
            self.compare()

    def _play_day(self, phase):
        alive, others = self.state.alive, self.worlds[0].others
        victims = [s for s in alive if s in others and (s < 3 or not self.rules.reveal_on_death)]
        if self.kind == "dead" and 0 in alive:
            victims = [0]
        line = f"!vote {self.rng.choice(victims) + 1}" if victims else "!abstain"
        for seat in alive:
            if seat in others and self.state.phase is phase:
                self.both(seat, {Phase.VERDICT: "!yes", Phase.DAY: "hello"}.get(phase, line))

    def _play_night(self):
        if self.kind in ("police", "dead"):  # a finding is their own secret, so it must agree
            self.both(0, f"!check {next((s + 1 for s in self.state.alive if 0 < s < 4), 0)}")
        victim = next((seat for seat in (1, 2) if seat in self.state.alive), None)
        if self.rng.random() < 0.5:
            victim = None
        # With nobody dead at dawn, one game had an attack and a save, and the other neither.
        first = self.worlds[0]
        can_save = first.match.state.living(DOCTOR) and self.kind != "mafia"
        saved = None
        if victim is None and can_save and not self.rules.announce_save:
            doctor = first.match.state.living(DOCTOR)[0]
            town = [s for s in self.state.alive if first.roles[s] is not MAFIA and s != doctor]
            saved = self.rng.choice(town)
        for world in self.worlds:
            target = saved if world is first and saved is not None else victim
            for seat in world.acting(MAFIA) if target is not None else ():
                world.players[seat].do(f"!kill {target + 1}")
            for seat in world.acting(POLICE) + world.acting(DOCTOR):
                world.players[seat].do(f"!act {world.secrets.choice(self.state.alive) + 1}")
        self._pry()
        self._settle_guards(saved)

    def _settle_guards(self, saved):
        if self.kind == "doctor" and saved is not None:
            self.both(0, f"!heal {saved + 1}")
        for world in self.worlds:
            state = world.match.state
            for seat in world.acting(DOCTOR):
                missing = [s for s in state.targets(seat) if s != attack_target(state)]
                saves = world is self.worlds[0] and saved is not None
                world.players[seat].do(f"!heal {(saved if saves else missing[0]) + 1}")

    def _pry(self):
        for world in self.worlds:
            world.do_secret_things()
        self.compare()
        for command in self.rng.sample(ALL_COMMANDS, len(ALL_COMMANDS)):
            name = getattr(command, "name", None) or command.names[0]
            # These cut the observer's part short, so they wait until there is little left of it.
            if name in ("leave", "endgame", "KILL") and self.state.day < 3:
                continue
            self.sent.add(name)
            for _ in range(TRIES_PER_COMMAND):
                # Whoever is killed leaves the game, which may announce their role.
                line = line_for(command, self.rng, NAMES[:4] if name == "KILL" else NAMES, "word")
                for world in self.worlds:
                    world.observer.send(line)
                self.compare()
            for world in self.worlds:
                world.return_to_post()
            self.compare()
