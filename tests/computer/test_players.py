from dataclasses import replace

import pytest

from bench.computers.table import NAMES
from mafia_irc.computer import players
from mafia_irc.computer.dialogue import answer_queue
from mafia_irc.computer.speech.phrasebook import Phrasebook
from mafia_irc.computer.speech.remarks import AGAINST, Point, Remark
from mafia_irc.computer.speech.repertoire import POINT_OF
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC, PARLOUR, TRIAL
from mafia_irc.game.terms import Phase, Role
from tests.computer.table import Table

PERSON = 0
SEVEN = "CCCDPMM"
WITH_A_PARTNER = "MMCCCDP"


@pytest.fixture
def remarks(monkeypatch):
    """Each seat that has spoken, with what it meant."""
    made, word = [], Phrasebook.word

    def noting(self, seat, speech, state, to=None):
        made.extend((seat, remark) for remark in speech)
        return word(self, seat, speech, state, to)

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


# Playing in time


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
    first = table.state.attack_votes[5]
    table.play(m.Leave((first,)))
    table.wait(9)
    assert table.state.attack_votes[5] != first


def test_held_they_have_no_timers_and_released_they_carry_on():
    table = Table(SEVEN, [PERSON])
    table.jump_to(Phase.VOTE)
    table.wait(5)
    table.computer_players.hold()
    table.computer_players.overhear(PERSON, "Bo is mafia")
    table.play(m.Claim(PERSON, Role.DOCTOR))
    assert table.clock.getDelayedCalls() == [table.timer]
    table.wait(24)
    table.computer_players.release()
    table.wait(0.9)
    assert table.state.undecided == (PERSON,)


def test_stopped_they_stay_stopped():
    table = Table(SEVEN, [PERSON])
    table.computer_players.stop()
    table.computer_players.release()
    assert table.clock.getDelayedCalls() == [table.timer]


def test_a_table_with_no_computer_players_has_no_timers():
    table = Table(SEVEN, people=range(7))
    table.computer_players.overhear(PERSON, "who is mafia?")
    table.computer_players.overhear_plot(5, "Bo?")
    assert table.clock.getDelayedCalls() == [table.timer]


# Talk with people


@pytest.mark.parametrize("line", ["bo is mafia", "@Bo[bot], you liar", "Bo가 마피아야"])
def test_the_accused_answers(remarks, line):
    table = after_the_round_of_talk()
    table.computer_players.overhear(PERSON, line)
    table.wait(1)
    assert table.said == []
    table.wait(4)
    assert {(1, Remark(Point.DENY, PERSON)), (1, Remark(Point.RETORT, PERSON))} & set(remarks)


def test_a_persons_accusation_draws_votes():
    def votes_for_bo(seed, line):
        table = after_the_round_of_talk(seed=seed)
        table.computer_players.overhear(PERSON, line)
        table.jump_to(Phase.VOTE)
        table.wait(25)
        return list(table.state.votes.values()).count(1)

    accused, unnamed = (sum(votes_for_bo(s, line) for s in range(20)) for line in ("Bo", "well"))
    assert accused > 2 * unnamed


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rushed", [False, True])
def test_whoever_is_voted_for_without_a_word_claims_before_the_rest_vote(seed, rushed):
    table, doctor = Table(WITH_A_PARTNER, [0, 1, 2], rules=PARLOUR, seed=seed), 5
    table.wait(40)
    table.moves.clear()
    for person in (0, 1, 2):
        table.play(m.Vote(person, doctor))
        if rushed:
            table.play(m.Skip(person))
    table.wait(20)
    first = next(move for _, move in table.moves if isinstance(move, m.Vote) or move.seat == doctor)
    assert first == m.Claim(doctor, Role.DOCTOR)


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
        told.computer_players.overhear(PERSON, line)
    typed.play(m.Claim(PERSON, Role.POLICE, 1, Role.MAFIA))
    assert told.computer_players.record.histories == typed.computer_players.record.histories
    assert (
        told.computer_players.record.odds.suspicion()
        == typed.computer_players.record.odds.suspicion()
    )


def test_a_guess_beside_a_claim_is_no_finding():
    table = Table(SEVEN, [PERSON])
    table.computer_players.overhear(PERSON, "I'm the cop, and I think Bo is mafia")
    history = table.computer_players.record.histories[PERSON]
    assert (history.role, history.reports) == (Role.POLICE, ())


@pytest.mark.parametrize("seed", range(5))
def test_they_break_a_long_silence_but_twice_at_most(seed):
    table = after_the_round_of_talk(rules=replace(CLASSIC, day=900), seed=seed)
    table.run_until(Phase.VOTE)
    assert len(table.said) in (1, 2)


def test_a_flood_of_accusations_gets_few_answers():
    table = after_the_round_of_talk()
    for _ in range(400):
        table.computer_players.overhear(PERSON, "Bo, Cy, Dot and Eve are all mafia?")
        table.wait(0.25)
    assert (
        len(table.said)
        <= answer_queue.ANSWERS_PER_PHASE * len(table.computers) + players.PROMPTS_PER_DAY
    )


# With a person as partner


def test_it_suggests_a_target_and_attacks_it_only_late():
    table = at_night(WITH_A_PARTNER)
    table.wait(20)
    assert 1 not in table.state.choices
    table.wait(9)
    (suggestion,) = table.plotted
    assert NAMES[table.state.attack_votes[1]] in suggestion.english


@pytest.mark.parametrize("rules", [CLASSIC, TRIAL])
@pytest.mark.parametrize("target", [2, 3])
def test_it_attacks_whom_its_partner_names(rules, target):
    table = at_night(WITH_A_PARTNER, rules=rules)
    table.wait(16)
    table.computer_players.overhear_plot(PERSON, f"let's get {NAMES[target]}")
    table.wait(13)
    assert table.state.attack_votes[1] == target


@pytest.mark.parametrize("rules", [CLASSIC, TRIAL])
def test_it_spares_whom_its_partner_rules_out(rules):
    table = at_night(WITH_A_PARTNER, rules=rules)
    table.wait(16)
    (suggested,) = (s for s in range(2, 7) if NAMES[s] in table.plotted[0].english)
    table.computer_players.overhear_plot(PERSON, f"no, not {NAMES[suggested]}")
    table.wait(13)
    assert table.state.attack_votes[1] != suggested


@pytest.mark.parametrize("target", [2, 3])
def test_it_makes_up_a_majority_even_at_the_last_moment(target):
    table = at_night(WITH_A_PARTNER, rules=TRIAL)
    table.wait(29.5)
    table.play(m.Act(PERSON, (target,)))
    table.wait(0.45)
    assert table.state.attack_votes[1] == target


def test_computer_mafia_alone_say_nothing_in_their_channel():
    table = Table(SEVEN, rules=TRIAL)
    table.run_until()
    assert table.made(m.Act)
    assert table.plotted == []


def test_a_finding_is_reported_before_anyone_names_a_suspect():
    for seed in range(10):
        table = Table("CCCCDPMM", [PERSON], seed=seed)
        table.absorb([e.Found(5, "police", 7, Role.MAFIA)])
        table.jump_to(Phase.DAY, 2)
        table.wait(20)
        reported = next(time for time, move in table.moves if move.seat == 5)
        naming = (s for s in table.said if AGAINST & {POINT_OF[p.english] for p in s.text.parts})
        assert reported < next(naming).time
