"""What they said, promised and planned outlasts a restart of the real server."""

from dataclasses import replace

import pytest

from mafia_irc.computer import recall
from mafia_irc.computer.speech.phrasebook import familiar_names, sentences_in
from mafia_irc.game.rule_sets import CHAOS, CLASSIC
from mafia_irc.game.terms import Role
from mafia_irc.words.catalogue import sentences
from tests.bot.harness import Club

LONG = replace(CLASSIC, name="long", day=600, night=120)


class Solo:
    def __init__(self, folder, role, seed=0, rules=LONG):
        self.club = Club(folder, rule_set=rules, seed=seed)
        self.ann = self.club.guest("ann")
        self.ann.do(f"!solo {rules.name} {role}")
        self.ann.room = self.ann.last("room")["room"]
        self.names = familiar_names(self.state.names)
        self.wait(50)

    @property
    def state(self):
        return self.club.match(self.ann.room).state

    @property
    def record(self):
        return self.club.match(self.ann.room)._computers.wake().record

    def wait(self, seconds):
        """What the computers say meanwhile."""
        for _ in range(seconds):
            self.club.advance(1)
        said = (line for line in self.ann.read().parsed if line.command == "PRIVMSG")
        return [line.params[-1] for line in said if "[bot]" in line.source]

    def say(self, line):
        self.ann.do(line)
        return self.wait(8)

    def restart(self):
        self.club.database.flush()
        self.club = self.club.restarted()
        self.ann = self.club.rejoin(self.ann)


def test_no_sentence_of_the_day_is_said_again(tmp_path):
    game = Solo(tmp_path, "citizen")
    question = f"{game.names[1]}, what day is it?"
    said = [line for _ in range(3) for line in game.say(question)]
    game.restart()
    said += [line for _ in range(3) for line in game.say(question)]
    sentences = [sentence for line in said for sentence in sentences_in(line)]
    assert len(set(sentences)) == len(sentences) >= 6


def test_of_a_long_talk_only_the_claims_and_the_latest_lines_of_people_are_heard_again():
    def line(person, text):
        return recall.Line(0, "ann", person, True, sentences(text))

    kept = [line(0, "i am the doctor"), line(None, "It's Bo.")]
    latest = [line(0, "hm")] * recall.LINES_HEARD_AGAIN
    assert [*recall.in_order([], [line(0, "hello"), *kept, *latest])] == [*kept, *latest]


def test_suspects_and_claims_in_plain_words_are_as_they_were(tmp_path):
    game = Solo(tmp_path, "citizen")
    game.say(f"im the doctor and i think its {game.names[2]}")
    for _ in range(2):
        game.say(f"{game.names[1]} what is your role")
    before = game.record
    assert (before.histories[0].role, before.chatter.suspects[0]) == (Role.DOCTOR, 2)
    game.restart()
    assert game.record is not before
    assert game.record.histories == before.histories
    assert game.record.chatter.suspects == before.chatter.suspects


def test_a_promise_is_still_a_promise(tmp_path):
    def promises():
        return game.club.match(game.ann.room)._computers.wake()._stances._promises

    game = Solo(tmp_path, "citizen")
    for seat in range(1, 6):
        game.say(f"{game.names[seat]}, vote {game.names[6]} with me")
    made = promises()
    game.restart()
    assert promises() == made != set()


@pytest.mark.parametrize("seed", range(3))
def test_a_nights_plans_are_kept(tmp_path, seed):
    game = Solo(tmp_path, "mafia", seed, replace(LONG, opening="night", night=600))
    (partner,) = game.state.teammates(0)
    victim, scapegoat = [seat for seat in range(1, 7) if seat != partner][seed : seed + 2]
    for line in f"kill {game.names[victim]}", f"vote {game.names[scapegoat]} tomorrow":
        assert game.say(f"!m {line}")
    assert game.say("!m you claim doctor")
    game.restart()
    game.wait(500)
    assert game.state.attack_votes[partner] == victim
    game.club.until("day", game.ann.room)
    game.wait(50)
    assert game.record.chatter.suspects[partner] == scapegoat
    assert game.record.apparent_role(partner) == Role.DOCTOR


def test_a_yes_and_a_plan_that_hangs_on_an_if_are_kept(tmp_path):
    game = Solo(tmp_path, "mafia", 0, replace(LONG, opening="night", night=600))
    (partner,) = game.state.teammates(0)
    suggested = game.club.match(game.ann.room)._computers.wake()._minds[partner].partner_wants
    victim = next(seat for seat in range(1, 7) if seat not in (partner, suggested))
    for line in f"{game.names[victim]} seems sharp", "yeah", "if im caught just vote me":
        assert game.say(f"!m {line}")
    game.restart()
    game.wait(500)
    assert game.state.attack_votes[partner] == victim
    (plan,) = game.club.match(game.ann.room)._computers.wake()._plotting._plans.values()
    assert [(one.seat, one.who) for one in plan.provisos] == [(partner, 0)]


@pytest.mark.parametrize("seed", range(3))
def test_the_target_that_it_suggested_stands(tmp_path, seed):
    game = Solo(tmp_path, "mafia", seed, replace(LONG, opening="night", night=600))
    (suggestion,) = (
        line for line in game.ann.everything if "[bot]!" in line and "G #mafia" in line
    )
    game.restart()
    game.wait(500)
    (target,) = game.state.attack_votes.values()
    assert game.names[target] in suggestion.partition("#mafia")[2]


def test_a_whisper_is_answered_once_and_not_in_the_same_words_afterwards(tmp_path):
    def answers():
        game.ann.do(f"!whisper {game.names[1]} what day is it")
        game.wait(8)
        whispers = game.ann.everything.events("whispered")
        return [one["text"] for one in whispers if one["target"] == "ann"]

    game = Solo(tmp_path, "citizen", rules=replace(CHAOS, name="wild", day=600))
    (first,) = answers()
    game.restart()
    assert len(set(answers()) - {first}) == 1
