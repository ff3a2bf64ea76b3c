import pytest

from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.moves import Reason
from mafia_irc.game.terms import Phase
from mafia_irc.words.retelling import retell
from tests.roles.harness import NAMES, Game, night, refusal


def votes(game, **cast):
    return [game.play(m.Vote, voter, target) for voter, target in cast.items()][-1]


@pytest.mark.parametrize("decision", ["majority", "plurality"])
def test_more_than_half_execute_at_once_and_night_follows(decision):
    game = Game(6, ann="mafia", decision=decision)
    assert votes(game, ann="flo", bo="flo", cy="flo").deaths == ()
    game.play(m.Unvote, "cy")
    assert votes(game, di="flo").deaths == ()
    assert votes(game, ed="flo").deaths == ("flo",)
    assert game.state.phase is Phase.NIGHT


def test_more_than_half_who_abstain_end_the_day():
    game = Game(5, ann="mafia", decision="plurality")
    votes(game, ed="ann")
    assert [game.play(m.Abstain, name).spared for name in NAMES[:3]] == [None, None, "abstained"]


@pytest.mark.parametrize(("decision", "deaths"), [("majority", ()), ("plurality", ("cy",))])
def test_a_skip_by_all_brings_the_deadline_when_only_plurality_executes(decision, deaths):
    game = Game(5, ann="mafia", decision=decision)
    votes(game, ann="cy")
    assert [game.play(m.Skip, name) for name in NAMES[:5]][-1].deaths == deaths
    assert game.state.phase is Phase.NIGHT


def test_a_death_voids_votes_and_the_count_is_checked_again():
    game = Game(8, ann="mafia", decision="majority")
    votes(game, ann="hal", bo="hal", cy="hal", di="hal", ed="gus")
    assert game.leave("gus").deaths == ("gus", "hal")


@pytest.mark.parametrize(("tie", "count"), [("lot", 1), ("nobody", 0)])
def test_a_tie(tie, count):
    assert (
        len(Game(ann="mafia", decision="plurality", tie=tie).vote(bo="cy", cy="bo").deaths) == count
    )


def test_of_a_secret_ballot_the_room_learns_who_voted_and_the_count():
    game = Game(ann="mafia", decision="plurality", ballots="secret")
    game.vote(ann="cy", bo="cy", cy="bo")
    assert game.told("ann", e.Voted) == [e.Voted(0, 2, secret=True)]
    assert game.told(None, e.Voted | e.VotedInSecret | e.Tallied) == [
        *map(e.VotedInSecret, range(3)),
        e.Tallied({1: 1, 2: 2}),
    ]


@pytest.mark.parametrize(("opening", "refused"), [("night", None), ("quiet_night", "no_action")])
def test_a_game_can_open_with_night_0(opening, refused):
    game = Game(ann="mafia", bo="police", cy="vigilante", opening=opening)
    assert (game.state.phase, game.state.day) == (Phase.NIGHT, 0)
    assert refusal(game.kill, "ann", "di") == refusal(game.act, "cy", "ed") == refused
    assert game.act("bo", "ann").findings == {"bo": "mafia"}
    game.dawn()
    assert (game.state.phase, game.state.day) == (Phase.DAY, 1)


def test_a_death_can_show_only_a_side():
    game = Game(ann="mafia", bo="spy", reveal_on_death="side")
    game.execute("bo")
    assert game.told(None, e.Died) == [e.Died(1, "executed", None, "mafia")]


def test_a_doctor_can_be_kept_from_guarding_someone_twice_running():
    game = night(ann="mafia", bo="doctor", doctor_repeat=False)
    game.act("bo", "cy")
    assert refusal(game.next_night().act, "bo", "cy") is Reason.BAD_TARGET
    assert refusal(game.next_night().act, "bo", "cy") is None


def test_the_last_will_is_read_as_plain_text_after_its_writer_dies():
    game = Game(ann="mafia", wills=True)
    game.play(m.Will, "bo", "first")
    game.play(m.Will, "bo", "it was\r\n\x1b\x01ann")
    assert refusal(game.play, m.Will, "bo", "가" * 101) is Reason.BAD_TEXT
    assert game.told("cy", e.WillWritten | e.WillRead) == []
    game.execute("bo")
    assert game.told(None, e.WillRead) == [e.WillRead(1, "it was ann")]


def test_a_whisper_reaches_two_by_day_and_the_room_sees_whom():
    game = Game(ann="mafia", whispers=True)
    game.play(m.Whisper, "bo", "cy", "psst")
    assert [name for name in NAMES[:9] if game.told(name, e.Whispered)] == ["bo", "cy"]
    assert game.told(None, e.WhisperSeen) == [e.WhisperSeen(1, 2)]
    refused = [refusal(game.play, m.Whisper, "bo", "cy", "psst") for _ in range(20)]
    assert refused == [None] * 19 + [Reason.TOO_MANY_NOTES]
    assert refusal(game.until(Phase.NIGHT).play, m.Whisper, "cy", "bo", "hi") is Reason.WRONG_PHASE


def test_wills_and_whispers_are_off_by_default():
    game = Game(ann="mafia")
    assert refusal(game.play, m.Will, "bo", "hi") is Reason.RULE_OFF
    assert refusal(game.play, m.Whisper, "bo", "cy", "hi") is Reason.RULE_OFF


def test_dawn_comes_once_all_the_living_have_skipped_and_nobody_is_told_who_has():
    game = night(5, ann="mafia")
    game.kill("ann", "bo")
    assert [game.play(m.Skip, name).deaths for name in NAMES[:5]] == [()] * 4 + [("bo",)]
    assert game.told("cy", e.SkippedNight | e.Requested) == [e.SkippedNight(2)]


def test_a_decoy_is_for_whoever_has_nothing_to_choose_and_does_nothing():
    game = night(ann="mafia", bo="mafia", cy="watcher", di="blocker", decoys=True)
    assert refusal(game.use, "cy", "suspect", "ann") is Reason.NO_ACTION
    assert refusal(game.use, "bo", "suspect", "ed") is Reason.NO_ACTION
    game.kill("ann", "ivy")
    for guesser in ("bo", "ed"):
        game.use(guesser, "suspect", "flo")
    game.act("cy", "flo")
    game.act("di", "ed")
    dawn = game.dawn()
    assert (dawn.findings, dawn.blocked) == ({"cy": ()}, ())
    assert [choice.actor for choice in game.told("ann", e.Acted)] == [0]


def test_the_story_tells_who_guessed_best():
    game = Game(ann="mafia", decoys=True)
    for guesses in ({"bo": "ann", "cy": "ann", "di": "bo"}, {"bo": "ann", "cy": "di"}):
        game.next_night()
        for guesser, target in guesses.items():
            game.use(guesser, "suspect", target)
    game.execute("ann")
    *earlier, last = retell(1, game.events, game.state, claims=False)
    assert "p3 suspected p1." in earlier[1].text.render("en")
    assert last.event["guessed_best"] == ["p1"]
    assert last.text.render("en").endswith("The best guesser: p1 (2 right).")
