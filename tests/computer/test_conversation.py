"""What they answer, read from what they say at a table."""

from dataclasses import replace

import pytest

from bench.computers import conversation as bench
from bench.computers.conversation import NAMES, TalkTable
from mafia_irc.computer import players
from mafia_irc.computer.speech.remarks import Point
from mafia_irc.computer.stance import Stances
from mafia_irc.game import events as e
from mafia_irc.game.rule_sets import BUILT_IN, CLASSIC
from mafia_irc.game.terms import Cause, Phase, Role
from tests.computer.table import spelled_out

SAM, CLEO, PIA, FINN, JUNO, LOLA, NELL, OTTO = range(8)
LONG_DAYS = replace(CLASSIC, day=900)


@pytest.fixture
def no_claims(monkeypatch):
    monkeypatch.setattr(players, "claims", lambda mind: [])


def table_of(roles="CDCPCMMC", language="en", rules=LONG_DAYS, seed="0"):
    table = TalkTable(spelled_out(roles), rules, seed, language)
    table.wait(50)
    return table


def second_day(*events, **options):
    """Pia voted for Finn and Cleo for Sam, Nell was executed, and Otto was killed."""
    table = table_of(**options)
    secret = table.state.rules.ballots == "secret"
    votes = [e.Voted(PIA, FINN, secret), e.Voted(CLEO, SAM, secret), e.Voted(SAM, NELL, secret)]
    table.absorb([e.PhaseBegan(Phase.VOTE, 1), *votes, e.Died(NELL, Cause.EXECUTED)])
    table.absorb([e.PhaseBegan(Phase.NIGHT, 1), *events, e.Dawn((OTTO,))])
    table.absorb([e.Died(OTTO, Cause.KILLED), e.PhaseBegan(Phase.DAY, 2)])
    table.wait(40)
    return table


def answer(table, line, seat=CLEO):
    return next(said for said in table.say(line) if said.seat == seat)


def suspect_of(table, seat):
    return table.computer_players.record.chatter.suspects.get(seat)


@pytest.mark.parametrize(
    ("line", "point", "words"),
    [
        ("Cleo, how many mafia are left?", Point.ENEMIES_AT_MOST, ["2"]),
        ("Cleo, who is alive?", Point.ALIVE, ["6", "Sam, Pia, Finn, Juno, Lola and m"]),
        ("Cleo, who died last night?", Point.KILLED, ["Otto"]),
        ("Cleo, who was executed?", Point.EXECUTED, ["Nell"]),
        ("Cleo, who did Pia vote for?", Point.VOTED_FOR, ["Pia", "Finn"]),
        ("Cleo, who did you vote for?", Point.I_VOTED, ["Sam"]),
        ("Cleo, who voted for Finn?", Point.VOTERS, ["Pia"]),
        ("Cleo, was Nell mafia?", Point.WAS_UNKNOWN, ["Nell"]),
        ("Cleo, was Otto mafia?", Point.WAS_NO_ENEMY, ["Otto"]),
        ("Cleo, is there a soldier?", Point.NOT_IN_THE_DECK, []),
        ("Cleo, what day is it?", Point.DAY, ["2"]),
        ("Cleo, what do you think of Otto?", Point.WAS_NO_ENEMY, ["Otto"]),
        ("Cleo, vote for Otto with me", Point.GONE, ["Otto"]),
    ],
)
def test_a_fact(line, point, words):
    said = answer(second_day(), line)
    assert said.points == [point]
    assert all(word in said.text.render("en") for word in words)


def test_a_role_is_explained_with_its_side():
    said = answer(second_day(), "Cleo, what does the doctor do?")
    assert said.points == [Point.CARD, Point.ROLE_SIDE]
    assert all(word in said.text.render("en") for word in ("guard someone", "town"))


def test_a_secret_ballot_stays_secret():
    table = second_day(rules=replace(LONG_DAYS, ballots="secret"))
    for line in "Cleo, who did you vote for?", "Cleo, Pia voted for Finn":
        assert answer(table, line).points == [Point.VOTES_SECRET]


def test_a_hidden_deck_stays_hidden():
    table = table_of(rules=replace(LONG_DAYS, deck_shown=False))
    for line in "how many mafia are there?", "what roles are there?", "is there a cop?":
        assert answer(table, f"Cleo, {line}").points == [Point.DECK_HIDDEN]


@pytest.mark.parametrize("roles", ["CDCPCMMC", "CMCPCDMC", "CCDPCMMC"])
@pytest.mark.usefixtures("no_claims")
def test_whatever_its_role_it_declines_says_why_and_gives_in(roles):
    table = table_of(roles)
    assert answer(table, "Cleo, what's your role?").points == [Point.NOT_TELLING]
    assert answer(table, "why not?").points == [Point.LISTENING]
    assert "citizen" in answer(table, "come on, what are you?").text.render("en")


@pytest.mark.usefixtures("no_claims")
def test_a_doctor_who_has_claimed_tells_its_night_and_a_liar_keeps_to_a_story():
    table = second_day(e.Acted(CLEO, "doctor", (JUNO,)))
    assert answer(table, "Cleo, who did you protect?").points == [Point.NIGHT_SECRET]
    table.absorb([e.Claimed(CLEO, Role.DOCTOR), e.Claimed(LOLA, Role.DOCTOR)])
    table.wait(10)
    assert answer(table, "Cleo, who did you protect last night?").about == "Juno"
    first, again = (answer(table, "Lola, who did you save?", LOLA) for _ in range(2))
    assert first.points[0] in (Point.GUARDED, Point.CHOSE_MYSELF)
    assert (first.points, first.about) == (again.points, again.about)
    assert first.about != "Otto"


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Cleo, Pia voted for Finn", [Point.THAT_IS_SO]),
        ("Cleo, Pia voted for Juno", [Point.NOT_SO, Point.VOTED_FOR]),
        ("Cleo, Pia claimed doctor", [Point.NOT_SO, Point.NOT_CLAIMED]),
        ("Cleo, you voted for me", [Point.TRUE_BUT, Point.BACK_THEN, Point.ONLY_A_GUESS]),
        ("Cleo, Pia defended Juno", [Point.NOT_SO, Point.NEVER_SAID, Point.VOTED_FOR]),
        ("Cleo, you say you are the doctor. You are mafia", [Point.NOT_SO, Point.I_NEVER_CLAIMED]),
        ("가온님, 나래가 어제 다솜 찍었잖아요", [Point.THAT_IS_SO]),
        ("가온 너 의사라며. 너 마피아지", [Point.NOT_SO, Point.I_NEVER_CLAIMED]),
    ],
)
@pytest.mark.usefixtures("no_claims")
def test_an_argument_is_checked_against_the_record(line, points):
    assert answer(second_day(language="en" if line.isascii() else "ko"), line).points == points


@pytest.mark.parametrize(
    "line",
    [
        "Lola is not the doctor, I am",
        "the doctor is me",
        "의사 나야",
        "마루 의사 아니야 내가 의사야",
    ],
)
def test_a_counter_claim_is_heard(line):
    table = table_of(language="en" if line.isascii() else "ko")
    table.say(line)
    assert table.computer_players.record.histories[SAM].role == Role.DOCTOR


def test_to_dispute_a_claim_is_not_to_report_a_finding():
    table = second_day()
    table.say("Lola is not the cop, I am")
    history = table.computer_players.record.histories[SAM]
    assert (history.role, history.reports) == (Role.POLICE, ())


def test_a_suspicion_and_a_claim_can_be_taken_back():
    table = table_of()
    table.say("I'm the doctor. I think it's Pia")
    assert table.say("never mind")[-1].points == [Point.TAKEN_BACK]
    assert suspect_of(table, SAM) is None
    assert table.computer_players.record.histories[SAM].role == Role.DOCTOR
    table.wait(10)
    assert table.say("ok I lied, I'm not the doctor")[0].points == [Point.OWNED_UP]
    assert table.computer_players.record.histories[SAM].role == Role.CITIZEN


def test_asked_for_its_vote_it_may_agree_or_refuse_and_votes_as_it_said():
    agreed = []
    for seed in map(str, range(12)):
        table = table_of(seed=seed)
        said = answer(table, "Cleo, please vote for Pia with me")
        assert said.points[0] in (Point.WILL_VOTE, Point.RECONSIDER, Point.WONT_VOTE)
        agreed.append(said.points[0] is not Point.WONT_VOTE)
        table.absorb([e.PhaseBegan(Phase.VOTE, 1)])
        table.wait(25)
        assert table.state.votes[CLEO] == PIA or not agreed[-1]
    assert 0 < sum(agreed) < len(agreed)


def test_pronouns_and_follow_ups_keep_to_the_thread():
    table = table_of()
    assert answer(table, "Cleo, what do you think of Pia?").about == "Pia"
    assert answer(table, "and you, Finn?", FINN).about == "Pia"
    table.say("she is lying")
    assert suspect_of(table, SAM) == PIA


@pytest.mark.parametrize("follow_up", ["and finn?", "and finn"])
@pytest.mark.usefixtures("no_claims")
def test_a_bare_name_is_asked_the_last_question_or_takes_the_place_of_its_subject(follow_up):
    table = second_day()
    table.say("cleo what did you do last night")
    assert answer(table, follow_up, FINN).points == [Point.NIGHT_SECRET]
    table.say("cleo what do you think of pia")
    assert answer(table, follow_up).about == "Finn"


@pytest.mark.parametrize(
    "line",
    [
        "cleo what do you think of finn",
        "cleo why finn",
        "cleo are you voting finn",
        "cleo vote finn with me",
        "cleo dont vote finn",
    ],
)
@pytest.mark.usefixtures("no_claims")
def test_whomever_it_suspects_it_stands_by_its_own_finding(line, monkeypatch):
    monkeypatch.setattr(Stances, "suspect", lambda stances, mind, urged=None: LOLA)
    table = second_day()
    table.absorb([e.Claimed(CLEO, Role.POLICE, FINN, Role.MAFIA)])
    table.wait(10)
    said = answer(table, line)
    assert (said.points[0], said.about) == (Point.REPORT, "Finn")
    assert (CLEO, FINN) not in table.computer_players.record.defenses


@pytest.mark.usefixtures("no_claims")
def test_a_question_about_a_claim_goes_to_whoever_made_it():
    table = second_day()
    table.absorb([e.Claimed(LOLA, Role.POLICE, FINN, Role.CITIZEN)])
    table.wait(10)
    table.say("hi cleo")
    assert answer(table, "any results?", LOLA).points == [Point.REPORT]
    assert answer(table, "why didnt you say so sooner", LOLA).points == [Point.CLAIMED_UNDER_FIRE]


def test_to_agree_with_someone_is_to_name_their_suspect_and_to_ask_for_agreement_is_not():
    table = table_of()
    suspects = table.computer_players.record.chatter.suspects
    leader = next(seat for seat in suspects if suspects[seat] != SAM)
    table.say("does anyone agree?")
    assert SAM not in suspects
    table.say(f"{NAMES['en'][leader]} is right")
    assert suspects[SAM] == suspects[leader]


def test_asked_to_choose_between_two_it_speaks_of_both():
    words = answer(table_of(), "Cleo, Pia or Finn?").text.render("en")
    assert "Pia" in words
    assert "Finn" in words


def test_everyone_answers_a_question_to_everyone():
    table = table_of("CDCPCMM")
    before = len(table.said)
    table.say("everyone, who are you voting for?")
    table.wait(6)
    assert sorted(said.seat for said in table.said[before:]) == table.computers


@pytest.mark.parametrize(
    "line",
    ["Cleo, how are you?", "Cleo, qwerty", "Cleo, who won the cup?", "Cleo, who painted Guernica?"],
)
def test_small_talk_and_nonsense_get_no_name(line):
    words = answer(second_day(), line).text.render("en")
    assert not any(name in words for name in NAMES["en"][1:])


def test_asked_the_same_again_and_again_it_never_repeats_a_sentence():
    table = table_of()
    answers = [said for _ in range(10) for said in table.say("Cleo, what day is it?")]
    assert [Point.ALREADY] in [said.points for said in answers]
    assert bench.repeats(table) == 0


def test_a_request_to_be_guarded_reaches_only_whoever_was_asked():
    table = table_of()
    assert answer(table, "Cleo, protect me tonight").points == [Point.MIGHT_GUARD]
    minds = table.computer_players._minds
    assert [seat for seat in minds if SAM in minds[seat].asked_to_name.values()] == [CLEO]


def test_a_line_to_another_person_is_left_to_them():
    table = table_of()
    table.absorb([e.Substituted(PIA, computer=False)])
    assert table.say("Pia, what's your role?") == []


@pytest.mark.slow
@pytest.mark.parametrize("language", NAMES)
def test_the_lines_for_tuning_get_the_right_kind_of_answer(language):
    verdicts = [bench.judge(*line) for line in bench.labelled("tuning") if line[0] == language]
    assert verdicts.count("right") > 0.9 * len(verdicts)
    assert verdicts.count("wrong") < 0.03 * len(verdicts)


@pytest.mark.slow
def test_in_whole_games_few_lines_change_a_mind_and_none_is_repeated():
    tables = [bench.played(rules, str(n), True) for rules in BUILT_IN.values() for n in range(12)]
    turns = [not bench.TURNS.isdisjoint(said.points) for table in tables for said in table.said]
    assert 0 < sum(turns) < len(turns) / 10
    assert sum(map(bench.repeats, tables)) == 0


@pytest.mark.parametrize("line", ["{}, which cop is real", "{}아 경찰 두 명인데 누가 진짜야?"])
@pytest.mark.usefixtures("no_claims")
def test_asked_which_claim_is_true_it_speaks_of_the_claimants(line):
    language = "en" if line.isascii() else "ko"
    table, names = second_day(language=language), NAMES[language]
    assert answer(table, line.format(names[CLEO])).points[0] is not Point.PUZZLED
    table.absorb([e.Claimed(FINN, Role.POLICE), e.Claimed(LOLA, Role.POLICE)])
    table.wait(10)
    said = answer(table, line.format(names[CLEO]))
    assert said.points[0] in (Point.REAL_ONE, Point.TORN)
    assert {*said.text.parts[0].values.values()} == {names[FINN], names[LOLA]}
    assert answer(table, line.format(names[LOLA]), LOLA).points == [Point.TOOK_MY_ROLE]


def test_a_remark_on_a_player_whose_drift_is_unclear_gets_a_view_of_them_and_accuses_nobody():
    table = table_of()
    table.say("hi")
    (said,) = table.say("cleo was humming a tune")
    assert said.about == "Cleo"
    assert suspect_of(table, SAM) is None


def test_what_follows_an_accusation_is_taken_for_its_reason():
    table = table_of()
    table.say("Pia is sus")
    (said,) = table.say("the tone of that message")
    assert said.points[-1] in (Point.GLAD, Point.NOT_ENOUGH)


@pytest.mark.usefixtures("no_claims")
def test_its_opinion_of_a_claimant_agrees_with_its_suspicion_of_the_rival(monkeypatch):
    monkeypatch.setattr(Stances, "suspect", lambda stances, mind, urged=None: LOLA)
    table = second_day()
    table.absorb([e.Claimed(FINN, Role.DOCTOR), e.Claimed(LOLA, Role.DOCTOR)])
    table.wait(10)
    said = answer(table, "Cleo, why do you trust Finn?")
    assert (said.points, said.about) == ([Point.REAL_ONE, Point.HUNCH], "Finn")


@pytest.mark.parametrize(
    ("line", "point"),
    [
        ("cleo did u just copy the others", Point.OWN_MIND),
        ("cleo who else do u suspect", Point.NEXT_WORST),
        ("why would they go and kill otto", Point.MOTIVE_UNKNOWN),
        ("somebody is setting me up here", Point.MAYBE_FRAMED),
        ("if i die tonight go look at pia", Point.WILL_REMEMBER),
        ("im not claiming so dont ask", Point.ROLES_CAN_WAIT),
        ("we gotta stop splitting the vote", Point.STICK_TOGETHER),
        ("no thats not what i meant", Point.MY_MISTAKE),
        ("cleo how sure are u about that", Point.NOT_SURE),
        ("nobody here ever listens to me", Point.ALL_EARS),
        ("cleo you voted for me. why", Point.BACK_THEN),
        ("nice we got one", Point.PLEASED),
        ("anyone want some pizza", Point.NOT_NOW),
    ],
)
@pytest.mark.usefixtures("no_claims")
def test_table_talk_gets_an_answer_of_its_own(line, point):
    assert second_day().say(line)[0].points[0] is point


def test_only_one_of_them_says_that_a_player_is_dead():
    assert [said.points for said in second_day().say("everyone vote nell")] == [[Point.GONE]]


@pytest.mark.parametrize("seed", "0123")
@pytest.mark.usefixtures("no_claims")
def test_whoever_is_addressed_answers_first_and_within_two_seconds(seed):
    table = table_of(seed=seed)
    asked = table.clock.seconds()
    first = table.say("Cleo, I think Pia is mafia")[0]
    assert first.seat == CLEO
    assert first.time <= asked + 2


@pytest.mark.usefixtures("no_claims")
def test_a_newer_line_drops_a_bystanders_answer_and_a_late_one_says_that_it_is():
    table = table_of()
    table.computer_players.overhear(SAM, "Pia is mafia")
    late, fresh = table.say("Cleo, what day is it?")
    assert (late.seat, late.points[0]) == (PIA, Point.EARLIER)
    assert (fresh.seat, fresh.points) == (CLEO, [Point.DAY])


@pytest.mark.usefixtures("no_claims")
def test_the_accused_protests_once_a_day():
    table = table_of()
    lines = ["Pia is mafia", "Pia is lying", "Pia you are mafia"]
    heard = [[said.points[0] for said in table.say(line) if said.seat == PIA] for line in lines]
    assert heard[0] in ([Point.DENY], [Point.RETORT])
    assert heard[1:] == [[], [Point.AGREE_TO_DIFFER]]


@pytest.mark.parametrize("role", ["cupid", "mafia"])
@pytest.mark.usefixtures("no_claims")
def test_whoever_claims_cupid_names_two(role):
    acts = [e.Acted(CLEO, "cupid", (PIA, FINN))] * (role == "cupid")
    table = second_day(*acts, roles=["C", role, *"CPCMMC"])
    table.absorb([e.Claimed(CLEO, "cupid")])
    table.wait(10)
    first = answer(table, "Cleo, what did you do last night?")
    table.absorb([e.PhaseBegan(Phase.NIGHT, 2), e.Dawn(()), e.PhaseBegan(Phase.DAY, 3)])
    table.wait(40)
    later = answer(table, "Cleo, what did you do last night?")
    assert first.points == later.points == [Point.CHOSE_TWO]
    assert first.text == later.text


@pytest.mark.usefixtures("no_claims")
def test_a_follow_up_goes_to_whoever_has_yet_to_answer():
    table = table_of()
    table.say("hi Finn")
    table.computer_players.overhear(SAM, "Cleo, who do you suspect?")
    assert [said.seat for said in table.say("why?")] == [CLEO, CLEO]
