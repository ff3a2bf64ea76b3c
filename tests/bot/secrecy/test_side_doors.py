"""No words reach a living player, but from another in the room or in #mafia."""

from random import Random

import pytest

from mafia_irc.bot.commands.kicking import kick
from mafia_irc.game.rules import TRIAL
from mafia_irc.ircd.server import Server
from tests.bot.chatter import ALL_COMMANDS, EVERY_CAPABILITY, line_for
from tests.bot.harness import SEVEN, Club, Guest

NICKS = (*SEVEN, "zed", "out", "oper")
SPOILSPORTS = {"leave", "abort", "endgame", "skip"}


def signature(nick):
    """Each person's every free word, so that it shows who wrote what."""
    return f"by{nick}_"


class Party:
    """Six alive, one dead, a spectator, an outsider who runs a channel, and an operator."""

    def __init__(self, folder):
        self.club = Club(folder, rule_set=TRIAL)
        self.guests = {nick: self.connect(nick, nick) for nick in NICKS}
        self.guests["zed"].do("!watch")
        self.guests["oper"].do("!watch")
        self.club.begin([self.guests[nick] for nick in SEVEN], SEVEN.values())
        self.guests["ed"].do("!leave")
        self.match = self.club.match()
        for guest in self.guests.values():
            guest.read()

    @property
    def living(self):
        return [self.match.state.names[seat] for seat in self.match.state.living_people]

    def connect(self, author, nick):
        client, mark = self.club.irc.connect(), signature(author)
        client.send(f"CAP REQ :{EVERY_CAPABILITY}", "CAP END")
        client.send(f"NICK {nick}", f"USER {mark} 0 * :{mark}", f"AWAY :{mark}")
        if author == "out":
            client.send("JOIN #side", f"TOPIC #side :{mark}", f"MODE #side +bk {mark} {mark}")
        if author == "oper" and (person := self.club.irc.server.find(nick)):
            person.modes = "o"
        return Guest(client, nick, "#lobby")

    def regroup(self):
        for seat, nick in enumerate(NICKS):
            if self.guests[nick].client.is_gone:
                key = self.match.audience.keys.get(seat)
                self.guests[nick] = self.connect(nick, f"back{seat}" if key else nick)
                if key:
                    self.guests[nick].send(f"PRIVMSG Moderator :!rejoin {key}")
            if nick != "out":
                self.guests[nick].send("JOIN #lobby")

    def overheard(self):
        """Each (author, line) that a living player has just read of someone else's words."""
        for reader in self.living:
            lines = self.guests[reader].read()
            for text, line in zip(lines, lines.parsed, strict=True):
                yield from ((a, line) for a in NICKS if a != reader and signature(a) in text)


def side_doors(folder, seed):
    rng, party = Random(seed), Party(folder)
    commands = [c for c in ALL_COMMANDS if not SPOILSPORTS & set(getattr(c, "names", ()))]
    talk, found = 0, []
    # A kick leaves fewer to overhear, so those come last.
    script = rng.choices([c for c in commands if c is not kick], k=2500) + [kick] * 40
    for command in script + rng.choices(commands, k=300):
        sender = rng.choice(NICKS)
        party.guests[sender].send(line_for(command, rng, NICKS, signature(sender)))
        party.regroup()
        for author, line in party.overheard():
            is_talk = line.command in ("PRIVMSG", "NOTICE", "TAGMSG")
            if is_talk and author in party.living and line.params[0] in ("#lobby", "#mafia"):
                talk += 1
            else:
                found.append(line.format())
    assert talk, "the living were never heard, so this shows nothing"
    assert party.club.match() is party.match
    return found


@pytest.mark.parametrize("seed", range(2))
def test_no_words_reach_the_living_by_a_side_door(tmp_path, seed):
    assert side_doors(tmp_path, seed) == []


def test_a_planted_side_door_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(Server, "carries_text", lambda server, author, reader: True)
    assert side_doors(tmp_path, 0)
