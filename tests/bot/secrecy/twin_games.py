"""Two games on one clock that differ only in what an observer must not know."""

from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice
from random import Random
from unittest.mock import patch

from prometheus_client import generate_latest
from twisted.internet.task import Clock

from mafia_irc.game.moves import Act
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import ATTACK, Phase, Role
from mafia_irc.web.status import Metrics
from tests.bot.chatter import ALL_COMMANDS, EVERY_CAPABILITY, line_for, name_of
from tests.bot.harness import CITIZEN, POLICE, Club
from tests.bot.secrecy.twin_plans import (
    RECRUITERS,
    announced,
    executable,
    knows,
    seen_by,
    two_deals,
    two_nights,
)
from tests.calls.outside import Outside
from tests.calls.standins import ORIGIN
from tests.ircd.harness import Client, Lines
from tests.ircd.resuming import dial, numbers, sasl
from tests.roles.harness import NAMES

ONLOOKERS = ("spectator", "elsewhere", "operator")
OBSERVERS = (*ROLES, "dead", *ONLOOKERS)
LAST_DAY = 3
PASSWORD = "open sesame"
# These cut the observer's part short, so they wait until the end.
PARTING = ("mute", "kick", "ban", "KILL", "leave", "endgame")


class Leak(Exception):
    pass


class Over(Exception):
    """A game has ended or their announced outcomes have parted, and with that the promise."""


class World:
    def __init__(self, folder, clock, rules, roles, observer, seed):
        folder.mkdir()
        self.club = Club(
            folder, rule_set=rules, server={"clock": clock, "notify_origins": (ORIGIN,)}
        )
        self.secrets = Random(seed)
        self.visits, guests = count(), count(100_000)
        # A random number cannot be masked where a long view is cut in the middle of it.
        self.club.irc.server.guest_name = lambda _user: f"Guest{next(guests)}"
        self.kind, self.plays = observer, observer not in ONLOOKERS
        self.players = [self.guest(NAMES[0])] if self.plays else []
        self.players += self.club.guests(*NAMES[len(self.players) : len(roles)])
        self.onlooker = self.club.guest("zed")
        self.observer = self.players[0] if self.plays else self.guest("eye")
        self.post = "#side" if observer == "elsewhere" else "#lobby"
        self.observer.send(f"JOIN {self.post}")
        if observer == "operator":
            self.club.irc.server.find("eye").modes = "o"
        self.others = range(self.plays, len(roles))
        for seat in self.others:
            self.type(seat, f"!register {PASSWORD}")
        self.outside = Outside(self.club, self.players[0], self.players[1:3])
        with patch("mafia_irc.game.decks.draw", return_value=list(roles)):
            self.club.begin(self.players, roles)
        self.match = self.club.match()

    def read(self):
        """What the observer is sent, and all that leaves the server for anyone outside."""
        return Lines([*self.observer.read().without_keys, *self.outside.read()])

    def guest(self, nick):
        return self.club.guest(nick, capabilities=EVERY_CAPABILITY)

    def type(self, seat, text):
        self.players[seat].send(f"PRIVMSG #lobby :{text}")

    def choose_on_a_slow_disk(self, acts):
        """What the observer can get meanwhile. To be kept waiting would show that someone acted."""
        disk = self.club.irc.disk
        disk.is_stalled = True
        self.choose(acts)
        self.observer.send("PRIVMSG Moderator :!status")
        heard = self.observer.read().without_keys
        disk.is_stalled = False
        disk.finish()
        return heard

    def choose(self, acts):
        for act in acts:
            word = {ATTACK: "kill", "ignite": "ignite"}.get(act.power, "act")
            self.type(act.seat, " ".join([f"!{word}", *(str(seat + 1) for seat in act.targets)]))

    def return_to_post(self):
        """Undo whatever the observer's last line did to their point of view."""
        observer, server = self.observer, self.club.irc.server
        if observer.client.is_gone:
            # The old name may be reserved by now, by a game with computers in another room.
            observer = self.observer = self.guest(f"{observer.nick[:3]}{next(self.visits)}")
            server.find(observer.nick).modes = "o" * (self.kind == "operator")
            if self.plays:
                observer.send(f"PRIVMSG Moderator :!rejoin {self.match.seats[0].key}")
                observer.nick, self.players[0] = NAMES[0], observer
        person = server.find(observer.nick) or self._renamed_observer()
        seat = self.club.hall.registry.living(person.id)
        if seat and seat.game != self.match.game:
            observer.send("PRIVMSG Moderator :!leave")
        if self.post not in person.channels:
            observer.send(f"JOIN {self.post}")
        if self.kind in ("spectator", "operator") and "#dead" not in person.channels:
            observer.send("PRIVMSG #lobby :!watch")
        if self.match.paused:
            observer.send("PRIVMSG #lobby :!resume")
        assert self.post in person.channels

    def _renamed_observer(self):
        """Logging out costs them their name."""
        nicks = (user.nick for user in self.club.irc.server.users)
        self.observer.nick = max(nick for nick in nicks if nick.startswith("Guest"))
        return self.club.irc.server.find(self.observer.nick)

    @contextmanager
    def observer_cut_off(self, counts):
        """They come back by RESUME, and are sent what was kept: all of it, unless `counts`."""
        observer = self.observer
        if type(observer.client) is not Client:
            yield
            return
        key, seen = observer.last("session")["key"], numbers(observer.everything)[-1]
        observer.drop()
        yield
        resume = f"RESUME {key} {seen if counts else ''}"
        observer.use(dial(self.club.irc, resume, capabilities=EVERY_CAPABILITY))

    def do_secret_things(self):
        rng, words, state = self.secrets, f"secret{self.secrets.random()}", self.match.state
        living = [seat for seat in self.others if seat in state.alive]
        for seat in living:
            if (team := state.channel_of(seat)) and not (self.plays and 0 in state.teammates(seat)):
                plotting = (f"PRIVMSG {team} :{words}", f"PRIVMSG #lobby :!m {words}")
                self.players[seat].send(rng.choice((*plotting, f"PART {team}", f"TOPIC {team} :x")))
        for seat in living[1:] if state.phase is Phase.NIGHT else ():  # one keeps dawn waiting
            if rng.random() < 0.5:
                self.type(seat, "!skip")
        if not self.hears_the_dead:
            self.onlooker.do(words, "#dead")
        slips = ("!role", "!roles", "!status", f"!kil {rng.choice(NAMES)}", "！HELP")
        for seat in rng.sample(self.others, 3):
            self.type(seat, rng.choice(slips))
        for seat in rng.sample(self.others, rng.randrange(2)):
            self.type(seat, f"!{rng.choice(('report', 'ignore'))} {rng.choice(NAMES[:5])} {words}")
        mover = self.players[rng.choice(self.others)]
        earlier = mover.client
        mover.use(self.club.irc.connect())
        mover.send(*sasl(mover.nick, PASSWORD), f"NICK {mover.nick}", "USER u 0 * :u")
        earlier.drop()

    @property
    def metrics(self):
        metrics = Metrics(self.club.irc.server)
        return Lines(generate_latest(metrics).decode().splitlines())

    @property
    def hears_the_dead(self):
        if self.plays and 0 not in self.match.state.alive:  # now, or on coming back
            return True
        nicks = (person.nick for person in self.match.room.outlet.hidden_channel("#dead").members)
        return any(nick not in (*NAMES[self.plays :], "zed", "Moderator") for nick in nicks)


class Twins:
    """The observer, if playing, has seat 0. The deck holds `roles`, and the first of them is in a
    different seat in each game. With none, it is a deck of the first four roles."""

    def __init__(self, folder, observer, seed, *roles, **keys):
        self.rng = rng = Random(f"{observer}{seed}")
        self.kind, self.seat = observer, None if observer in ONLOOKERS else 0
        own = observer if observer in ROLES else POLICE if observer == "dead" else CITIZEN
        roles = roles or [rng.choice(sorted(r for r in set(Role) - {own} if not knows(own, r)))]
        self.rules, deals = two_deals(rng, own, *roles, **keys)
        clock = Clock()
        self.worlds = [
            World(folder / name, clock, self.rules, deal, observer, rng.random())
            for name, deal in zip("ab", deals, strict=True)
        ]
        usual = [command for command in ALL_COMMANDS if name_of(command) not in PARTING]
        self._commands = cycle(rng.sample(usual, len(usual)))
        self.sent = set()
        self.dawns = 0

    @property
    def state(self):
        """For what is public."""
        return self.worlds[0].match.state

    @property
    def states(self):
        return [world.match.state for world in self.worlds]

    def compare(self):
        self._check(*(world.read() for world in self.worlds))

    def _check(self, first, second):
        # What a computer does in a seat is a public move, and may follow from its role.
        if any(state.winner or state.computers for state in self.states):
            raise Over
        if first != second:
            histories = (world.match.views.events for world in self.worlds)
            outcomes = {announced(events, self.rules, self.seat) for events in histories}
            if len(outcomes) > 1 and len({state.phase for state in self.states}) == 1:
                raise Over
            raise Leak(f"{self.kind} read\n{first.text}\nin one game, and\n{second.text}")

    def both(self, seat, text):
        for world in self.worlds:
            world.type(seat, text)
        self.compare()

    def play(self):
        try:
            while self.state.day <= LAST_DAY:
                self._play_phase()
            for name in PARTING:
                self._try(*(command for command in ALL_COMMANDS if name_of(command) == name))
        except Over:
            pass
        return self

    def _play_phase(self):
        phase = self.state.phase
        if phase is Phase.NIGHT:
            self._play_night()
        else:
            self._pry(12)
            self._play_day(phase)
        while self.state.phase is phase:
            self._wait(self.worlds[0].match.seconds_left + 0.001)
        self.dawns += phase is Phase.NIGHT

    def _wait(self, seconds):
        self.worlds[0].club.advance(seconds)
        self.compare()
        self._check(*(world.metrics for world in self.worlds))

    def _play_day(self, phase):
        alive, others = self.state.alive, self.worlds[0].others
        if phase is Phase.VOTE:
            victims = [seat for seat in executable(self.states, self.seat) if seat in others]
            if self.kind == "dead" and 0 in alive:
                victims = [0]
            self._ballot = f"!vote {self.rng.choice(victims) + 1}" if victims else "!abstain"
        for seat in alive:
            if seat in others and self.state.phase is phase:
                words = {Phase.VERDICT: "!yes", Phase.DAY: "hello", Phase.DEFENSE: "not me"}
                self.both(seat, words.get(phase) or self._ballot)

    def _play_night(self):
        """The observer pries once everyone else has chosen. Every other night they miss that."""
        nights = two_nights(self.states, self.seat, self.rng, self._recruitment())
        if not nights:
            raise Over
        counts, shown = self.rng.random() < 0.5, seen_by(self.state, self.seat)
        with ExitStack() as absences:
            for world in self.worlds if self.dawns % 2 else ():
                absences.enter_context(world.observer_cut_off(counts))
            self._choose([act for act in nights[0] if act.seat in shown and act.seat != self.seat])
            hidden = [[act for act in acts if act.seat not in shown] for acts in nights]
            for chooser in self.worlds:  # one game after the other
                self._check(
                    *(
                        world.choose_on_a_slow_disk(acts if world is chooser else [])
                        for world, acts in zip(self.worlds, hidden, strict=True)
                    )
                )
                self._wait(1)
        self._wait(self.worlds[0].match.seconds_left - 1)
        own = [act for act in nights[0] if act.seat == self.seat]
        self._choose(own)
        for target in range(len(self.state.names)) if own else ():
            self.both(0, f"!{self.rng.choice(('act', 'kill'))} {target + 1}")
        self._pry(40)
        self._choose(own)

    def _recruitment(self):
        """The choice that gives the observer their role, if it is one that is never dealt."""
        state, recruiter = self.state, RECRUITERS.get(self.kind)
        seats = [seat for seat in state.alive if state.roles[seat] == recruiter]
        return [Act(seat, (0,), recruiter) for seat in seats[:1] if state.day == 1]

    def _choose(self, own):
        for act in own:
            for world in self.worlds:
                world.choose([act])
        self.compare()

    def _pry(self, commands):
        for world in self.worlds:
            world.do_secret_things()
        self._send("NAMES #mafia,#cult")
        for command in ("!status", "!log", "!more", "!mine"):
            self._send(f"PRIVMSG Moderator :{command}")
        self._try(*islice(self._commands, commands))

    def _try(self, *commands):
        for command in commands:
            self.sent.add(command)
            self._send(line_for(command, self.rng, self.state.names, "word"))
            for world in self.worlds:
                world.return_to_post()
            self.compare()

    def _send(self, line):
        for world in self.worlds:
            world.observer.send(line)
        self.compare()
