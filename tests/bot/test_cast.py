from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bench.stage import NAMES
from mafia_irc.bot.computers import cast
from mafia_irc.bot.computers.phrasebook import Phrasebook
from mafia_irc.computer.remarks import Point, Remark
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rules import BALLOTS, CLASSIC, TRIAL, Phase, Role
from mafia_irc.game.state import State, apply
from tests.computer.stage import LETTERS, Table

PERSON = 0
SEVEN = "CCCDPMM"
WITH_A_PARTNER = "MMCCCDP"


@pytest.fixture
def remarks(monkeypatch):
    """Each seat that has spoken, with what it meant."""
    made, word = [], Phrasebook.word

    def noting(self, seat, speech, state):
        made.extend((seat, remark) for remark in speech)
        return word(self, seat, speech, state)

    monkeypatch.setattr(Phrasebook, "word", noting)
    return made


def after_the_round_of_talk(roles=SEVEN, **options):
    table = Table(roles, [PERSON], **options)
    while len(table.said) < len(table.computers):
        table.step()
    table.said.clear()
    return table


def at_night(roles, **options):
    table = Table(roles, [PERSON], **options)
    table.jump_to(Phase.NIGHT)
    return table


# Secrecy


class Replay(Table):
    """The public events are a recording's. What the cast does in public is only noted."""

    def attempt(self, move):
        if isinstance(move, m.Act):
            return super().attempt(move)
        self.moves.append((self.clock.seconds(), move))
        return True

    def restart_timer(self):
        self.deadline = self.clock.seconds() + self.state.rules.seconds(self.state.phase)

    @property
    def seconds_left(self):
        return self.deadline - self.clock.seconds()

    def run(self):
        for day in (1, 2):
            self.wait(20)
            self.cast.overhear(PERSON, "Bo is mafia. Cy, what do you think?")
            self.absorb([e.Claimed(PERSON, Role.CITIZEN)])
            self.wait(100)
            self.absorb([e.Requested("skip", PERSON, 1, 7)])
            for phase, accused in (Phase.VOTE, ()), (Phase.DEFENSE, (1,)), (Phase.NIGHT, ()):
                self.wait(30)
                self.jump_to(phase, day, accused)
            self.wait(5)
            if self.state.may_plot(PERSON):
                self.cast.overhear_plot(PERSON, "who?")
            self.wait(25)
            self.absorb([e.Dawn(None, None), e.PhaseBegan(Phase.DAY, day + 1)])
        return self

    def timetable(self):
        public = [(time, move) for time, move in self.moves if isinstance(move, m.Vote | m.Skip)]
        return [(time, move.seat, type(move)) for time, move in public]


def deals(count):
    return ["".join(Random(seed).sample(SEVEN, 7)) for seed in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_when_they_talk_vote_and_skip_does_not_depend_on_the_roles(seed):
    tables = [Replay(roles, [PERSON], seed=seed).run() for roles in [WITH_A_PARTNER, *deals(6)]]

    def turns_to_speak(table):
        # To explain a turned vote goes with the vote, whose time is compared below.
        voting = {(time, seat) for time, seat, kind in table.timetable() if kind is m.Vote}
        return [(ln.time, ln.seat) for ln in table.said if (ln.time, ln.seat) not in voting]

    assert len(tables[0].timetable()) > 20
    assert tables[0].plotted
    for table in tables[1:]:
        assert table.timetable() == tables[0].timetable()
        assert turns_to_speak(table) == turns_to_speak(tables[0])


@pytest.mark.parametrize("seed", range(3))
def test_the_words_for_a_given_stand_do_not_depend_on_the_roles(monkeypatch, seed):
    """Each reasons as its role would, and then takes a stand that is the same for every role."""

    def stand(mind):
        reason(mind)
        return 1 + (mind.seat + mind.view.day) % 6

    reason = cast.prime_suspect
    monkeypatch.setattr(cast, "prime_suspect", stand)
    monkeypatch.setattr(cast, "ballot", lambda mind: m.Vote(mind.seat, stand(mind)))
    tables = [Replay(roles, [PERSON], seed=seed).run() for roles in [WITH_A_PARTNER, *deals(6)]]
    assert len(tables[0].said) > 15
    assert all(table.said == tables[0].said for table in tables)


def test_a_claim_comes_at_the_same_moment_whether_it_is_true_or_false():
    def first_counter(roles, seed):
        table = Replay(roles, [PERSON], seed=seed)
        table.jump_to(Phase.DAY, day=2)
        table.absorb([e.Claimed(PERSON, Role.POLICE, 1, Role.MAFIA)])
        table.wait(60)
        return next((t for t, move in table.moves if type(move) is m.Claim and move.seat == 1), 0)

    times = [(first_counter("CPCCDMM", s), first_counter("CMCCDPM", s)) for s in range(10)]
    both = [(true, false) for true, false in times if false]
    assert both
    assert all(true == false for true, false in both)


# Playing in time


def random_rules(rng):
    players = rng.randint(5, 12)
    mafia = rng.randint(1, (players - 1) // 2)
    town = rng.choices("CDP", [rng.random() for _ in range(3)], k=players - mafia)
    roles = "".join(rng.sample([*town, *"M" * mafia], players))
    seconds = rng.choice([0.01, 0.3, 3, 30])
    return roles, replace(
        CLASSIC,
        day=rng.choice([0, seconds]),
        defense=rng.choice([0, seconds]),
        **dict.fromkeys(["vote", "final_vote", "night"], seconds),
        **{
            key: getattr(rng.choice([CLASSIC, TRIAL]), key)
            for key in ("decision", "mafia_choice", "mafia_talk", "police_learns", "announce_save")
        },
        **{k: rng.random() < 0.5 for k in ("talk_while_voting", "reveal_on_death", "doctor_self")},
        roles={players: {role: roles.count(letter) for letter, role in LETTERS.items()}},
    )


def lie(table, seat, rng):
    state, anyone = table.state, rng.randrange(len(table.state.names))
    line = rng.choice(["{} is mafia", "I trust {}", "{}?", "hi", "I'm the doctor", "not {}"])
    if state.may_speak(seat):
        table.cast.overhear(seat, line.format(NAMES[anyone]))
    if state.may_plot(seat):
        table.cast.overhear_plot(seat, line.format(NAMES[anyone]))
    moves = [
        m.Claim(seat, rng.choice(list(Role)), anyone, rng.choice([None, *Role])),
        m.Claim(seat, rng.choice(list(Role))),
        *(m.Vote(seat, anyone), m.Judge(seat, anyone % 2 == 0), m.Abstain(seat)),
        *(m.Act(seat, anyone), m.Skip(seat)),
    ]
    with suppress(m.Refusal):
        table.play(m.Leave((seat,)) if rng.random() < 0.02 else rng.choice(moves))


@pytest.mark.parametrize("seed", range(80))
def test_they_make_every_move_legally_and_in_time_under_any_rules_among_liars(seed):
    rng = Random(seed)
    roles, rules = random_rules(rng)
    people = rng.sample(range(len(roles)), rng.randint(0, 3))
    table = Table(roles, people, rules, seed)
    while not table.state.winner:
        for seat in people:
            if not table.state.winner and rng.random() < 0.3:
                lie(table, seat, rng)
        if not table.state.winner:
            table.step()

    assert table.refused == []
    assert table.clock.getDelayedCalls() == []
    assert not any("None" in line.english for line in table.said + table.plotted)
    state, cut_short = State(), False
    for event in table.events:
        if isinstance(event, e.PhaseBegan | e.Dawn) and not cut_short:
            assert idlers(state, event) == []
        if isinstance(event, e.PhaseBegan | e.Spared):
            cut_short = getattr(event, "reason", None) == "accused_left"
        state = apply(state, event)


def idlers(state, closing):
    computers = [seat for seat in state.computers if seat in state.alive]
    if state.phase in BALLOTS:
        executed = state.deaths[-1:] and state.deaths[-1].cause == "executed"
        # An execution voids the votes on the executed.
        over = executed and closing.phase is Phase.NIGHT
        return [] if over else [seat for seat in computers if seat in state.undecided]
    if isinstance(closing, e.Dawn):
        able = [s for s in computers if state.targets(s) and not state.choice_is_final(s)]
        return [seat for seat in able if seat not in state.choices]
    return []


def test_they_skip_only_once_the_person_has():
    table = after_the_round_of_talk()
    table.wait(100)
    assert table.made(m.Skip) == []
    table.play(m.Skip(PERSON))
    table.wait(4)
    assert table.state.phase is Phase.VOTE


def test_an_early_skip_hurries_them_but_each_has_its_say():
    table = Table(SEVEN, [PERSON])
    table.play(m.Skip(PERSON))
    table.run_until(Phase.VOTE)
    assert sorted(line.seat for line in table.said) == table.computers
    assert table.clock.seconds() < 12


def test_they_vote_again_when_their_target_leaves():
    table = Table(SEVEN + "C", [PERSON, 7])
    table.jump_to(Phase.VOTE, day=2)
    table.play(m.Claim(7, Role.MAFIA))
    table.play(m.Vote(PERSON, 7))
    table.wait(22)
    assert sum(table.state.votes[seat] == 7 for seat in table.computers) > 1
    table.play(m.Leave((7,)))
    table.wait(7)
    assert table.state.undecided == (PERSON,)


def test_the_mafia_choose_again_when_their_target_leaves():
    table = Table("CCCDPM", people=range(5))
    table.jump_to(Phase.NIGHT)
    table.wait(20)
    first = table.state.choices[5]
    table.play(m.Leave((first,)))
    table.wait(9)
    assert table.state.choices[5] != first


def test_held_they_have_no_timers_and_released_they_carry_on():
    table = Table(SEVEN, [PERSON])
    table.jump_to(Phase.VOTE)
    table.wait(5)
    table.cast.hold()
    table.cast.overhear(PERSON, "Bo is mafia")
    table.play(m.Claim(PERSON, Role.DOCTOR))
    assert table.clock.getDelayedCalls() == [table.timer]
    table.wait(24)
    table.cast.release()
    table.wait(0.9)
    assert table.state.undecided == (PERSON,)


def test_stopped_they_stay_stopped():
    table = Table(SEVEN, [PERSON])
    table.cast.stop()
    table.cast.release()
    assert table.clock.getDelayedCalls() == [table.timer]


def test_a_table_with_no_computer_players_has_no_timers():
    table = Table(SEVEN, people=range(7))
    table.cast.overhear(PERSON, "who is mafia?")
    table.cast.overhear_plot(5, "Bo?")
    assert table.clock.getDelayedCalls() == [table.timer]


# Company


@pytest.mark.parametrize("line", ["bo is mafia", "@Bo[bot], you liar", "Bo가 마피아야"])
def test_the_accused_answers(remarks, line):
    table = after_the_round_of_talk()
    table.cast.overhear(PERSON, line)
    table.wait(1)
    assert table.said == []
    table.wait(4)
    assert (1, Remark(Point.DENY, PERSON)) in remarks


def test_a_persons_accusation_draws_votes():
    def votes_for_bo(seed, line):
        table = after_the_round_of_talk(seed=seed)
        table.cast.overhear(PERSON, line)
        table.jump_to(Phase.VOTE)
        table.wait(25)
        return list(table.state.votes.values()).count(1)

    accused, unnamed = (sum(votes_for_bo(s, line) for s in range(20)) for line in ("Bo", "well"))
    assert accused > 2 * unnamed


def test_a_claim_during_a_vote_makes_them_think_again():
    table = Table("PCCCDMM", [PERSON, 5, 6])
    table.jump_to(Phase.VOTE, day=2)
    table.wait(19)
    overlooked = next(s for s in (1, 2, 3) if s not in table.state.votes.values())
    table.play(m.Claim(PERSON, Role.POLICE, overlooked, Role.MAFIA))
    table.wait(10)
    assert list(table.state.votes.values()).count(overlooked) == 3


@pytest.mark.parametrize(
    "lines",
    [
        ["I'm the cop, Bo is mafia"],
        ["i am police", "Bo is mafia"],
        ["I checked Bo last night. He's mafia"],
        ["저 경찰인데 Bo가 마피아예요"],
    ],
)
def test_a_claim_in_plain_words_weighs_as_the_command_does(lines):
    told, typed = (Table(SEVEN, [PERSON]) for _ in range(2))
    for table in (told, typed):
        table.jump_to(Phase.DAY, day=2)
    for line in lines:
        told.cast.overhear(PERSON, line)
    typed.play(m.Claim(PERSON, Role.POLICE, 1, Role.MAFIA))
    assert told.cast.record.stories == typed.cast.record.stories
    assert told.cast.record.odds.suspicion() == typed.cast.record.odds.suspicion()


def test_a_guess_beside_a_claim_is_no_finding():
    table = Table(SEVEN, [PERSON])
    table.cast.overhear(PERSON, "I'm the cop, and I think Bo is mafia")
    story = table.cast.record.stories[PERSON]
    assert (story.role, story.reports) == (Role.POLICE, ())


@pytest.mark.parametrize("seed", range(5))
def test_they_break_a_long_silence_but_twice_at_most(seed):
    table = after_the_round_of_talk(rules=replace(CLASSIC, day=900), seed=seed)
    table.run_until(Phase.VOTE)
    assert len(table.said) in (1, 2)


def test_a_flood_of_accusations_gets_few_answers():
    table = after_the_round_of_talk()
    for _ in range(400):
        table.cast.overhear(PERSON, "Bo, Cy, Dot and Eve are all mafia?")
        table.wait(0.25)
    assert len(table.said) <= cast.ANSWERS_PER_PHASE * len(table.computers) + cast.PROMPTS_PER_DAY


# With a person as partner


def test_it_suggests_a_target_and_attacks_it_only_late():
    table = at_night(WITH_A_PARTNER)
    table.wait(20)
    assert 1 not in table.state.choices
    table.wait(9)
    (suggestion,) = table.plotted
    assert NAMES[table.state.choices[1]] in suggestion.english


@pytest.mark.parametrize("rules", [CLASSIC, TRIAL])
@pytest.mark.parametrize("target", [2, 3])
def test_it_attacks_whom_its_partner_names(rules, target):
    table = at_night(WITH_A_PARTNER, rules=rules)
    table.wait(16)
    table.cast.overhear_plot(PERSON, f"let's get {NAMES[target]}")
    table.wait(13)
    assert table.state.choices[1] == target


@pytest.mark.parametrize("rules", [CLASSIC, TRIAL])
def test_it_spares_whom_its_partner_rules_out(rules):
    table = at_night(WITH_A_PARTNER, rules=rules)
    table.wait(16)
    (suggested,) = (s for s in range(2, 7) if NAMES[s] in table.plotted[0].english)
    table.cast.overhear_plot(PERSON, f"no, not {NAMES[suggested]}")
    table.wait(13)
    assert table.state.choices[1] != suggested


@pytest.mark.parametrize("target", [2, 3])
def test_it_makes_up_a_majority_even_at_the_last_moment(target):
    table = at_night(WITH_A_PARTNER, rules=TRIAL)
    table.wait(29.5)
    table.play(m.Act(PERSON, target))
    table.wait(0.45)
    assert table.state.choices[1] == target


def test_computer_mafia_alone_say_nothing_in_their_channel():
    table = Table(SEVEN, rules=TRIAL)
    table.run_until()
    assert table.made(m.Act)
    assert table.plotted == []
