"""The twin games under house rules, and a planted leak in each secret that those add."""

from collections import Counter

import pytest
from msgspec import structs

from mafia_irc.game import events as e
from mafia_irc.game.folding import Views
from mafia_irc.game.state import State
from mafia_irc.game.terms import Phase
from mafia_irc.table.audience import Audience
from tests.bot.secrecy.twin_games import Leak, Twins
from tests.bot.secrecy.twin_plans import executable

SECRETIVE = {"ballots": "secret", "wills": True, "whispers": True, "decoys": True}


class HouseTwins(Twins):
    """Whispers, wills and secret ballots differ between the games. Every day is decided by vote."""

    def __init__(self, folder, observer, seed, *roles, **keys):
        folder = folder / str(seed)
        folder.mkdir()
        super().__init__(folder, observer, seed, *roles, **SECRETIVE, **keys)

    @property
    def others(self):
        return [seat for seat in self.worlds[0].others if seat in self.state.alive]

    def each(self, *moves):
        """A list of seats with what they type, for each game."""
        for world, lines in zip(self.worlds, moves, strict=True):
            for seat, text in lines:
                world.type(seat, text)
        self.compare()

    def _pry(self, commands):
        writer, reader = self.rng.sample(self.others, 2)
        for line in (f"!whisper {reader + 1}", "!will"):
            self.each([(writer, f"{line} one thing")], [(writer, f"{line} another")])
        for command in ("!votes", "!roles", "!deck", "!claim hero", "!will"):
            self._send(f"PRIVMSG Moderator :{command}")
        super()._pry(commands // 4)
        self.both(writer, "!will the same")

    def _play_day(self, phase):
        if not self.state.is_voting or phase is Phase.VERDICT:
            return super()._play_day(phase)
        voters = [seat for seat in self.others if self.state.has_ballot(seat)]
        victims = [seat for seat in executable(self.states, self.seat) if seat in self.others]
        victim = self.rng.choice(victims or self.others) + 1
        # In each game a different one of two abstains.
        ballots = ["!abstain", f"!vote {victim}"]
        for one, other in (ballots, ballots[::-1]):
            voter = voters.pop()
            self.each([(voter, one)], [(voter, other)])
        self._pry(0)
        for voter in voters:
            if self.state.phase is phase:
                self.both(voter, f"!vote {victim}")
        return None


@pytest.mark.parametrize(
    ("observer", "roles", "keys"),
    [
        ("citizen", "driver leader", {"deck_shown": False, "decision": "plurality"}),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("police", "jailer framer", {"deck_shown": False, "decision": "revote"}),
                ("spy", "leader", {"decision": "majority", "mafia_choice": "first"}),
                ("spectator", "cupid", {"deck_shown": False, "reveal_on_death": "side"}),
            ]
        ),
    ],
)
def test_two_games_that_differ_only_in_secrets_look_the_same(tmp_path, observer, roles, keys):
    runs = (HouseTwins(tmp_path, observer, n, *roles.split(), **keys).play() for n in range(3))
    assert any(run.dawns >= 2 for run in runs)


def claims_go_by_the_draw(patch):
    def with_the_draw(views, seat):
        drawn = Counter(views.truth.dealt.values())
        return structs.replace(of(views, seat), drawable=tuple(sorted(drawn)))

    of = Views.of
    patch.setattr(Views, "of", with_the_draw)


def the_police_wait_only_if_the_draw_could_mislead(patch):
    def by_the_draw(state, seat, power):
        drawn = tuple(sorted(state.roles.values()))
        return at_once(structs.replace(state, drawable=drawn), seat, power)

    at_once = State.answers_at_once
    patch.setattr(State, "answers_at_once", by_the_draw)


def _overheard(patch, kind):
    """Seat 0 is told of it too."""
    is_for = kind.is_for
    patch.setattr(kind, "is_for", lambda event, seat: seat == 0 or is_for(event, seat))


def a_secret_ballot_is_seen(patch):
    _overheard(patch, e.Voted)


def a_whisper_is_overheard(patch):
    _overheard(patch, e.Whispered)


def a_will_is_read_too_soon(patch):
    _overheard(patch, e.WillWritten)


def a_night_skip_is_counted_aloud(patch):
    _overheard(patch, e.SkippedNight)


def a_conversion_is_told_to_an_outsider(patch):
    _overheard(patch, e.Joined)


def a_hidden_status_is_told(patch):
    _overheard(patch, e.StatusGained)


def the_mafia_hear_the_cult(patch):
    def with_the_mafia(audience, channel):
        return hearers(audience, channel) | hearers(audience, channel.replace("#cult", "#mafia"))

    hearers = Audience._hearers
    patch.setattr(Audience, "_hearers", with_the_mafia)


HIDDEN = {"deck_shown": False}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "observer", "roles", "keys"),
    [
        (claims_go_by_the_draw, "citizen", "mayor mafia", HIDDEN),
        (the_police_wait_only_if_the_draw_could_mislead, "police", "driver mafia", HIDDEN),
        (a_secret_ballot_is_seen, "citizen", "", {}),
        (a_whisper_is_overheard, "citizen", "", {}),
        (a_will_is_read_too_soon, "citizen", "", {}),
        (a_night_skip_is_counted_aloud, "citizen", "", {}),
        (a_conversion_is_told_to_an_outsider, "survivor", "leader leader", {}),
        (a_hidden_status_is_told, "citizen", "arsonist", {}),
        (the_mafia_hear_the_cult, "mafia", "leader", {}),
    ],
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant, observer, roles, keys):
    plant(monkeypatch)
    runs = (HouseTwins(tmp_path, observer, n, *roles.split(), **keys).play() for n in range(12))
    with pytest.raises(Leak):
        list(runs)
