"""Plans that are made with a person in a team's channel, and kept."""

from dataclasses import replace

import pytest

from bench.computers.table import NAMES
from mafia_irc.computer.speech.remarks import Point
from mafia_irc.computer.speech.repertoire import LINES, POINT_OF
from mafia_irc.game import events as e
from mafia_irc.game import moves as m
from mafia_irc.game.rule_sets import CLASSIC, TRIAL
from mafia_irc.game.terms import Phase, Role
from tests.computer.table import Table

ADA, BO, CY, DOT, EVE = range(5)
MAFIA = "MMCCCCDP"
CULT = ["citizen", "leader", "citizen", "citizen", "citizen", "citizen", "doctor", "mafia"]


def at_night(roles=MAFIA, **options):
    table = Table(roles, [ADA], **options)
    table.jump_to(Phase.NIGHT)
    table.wait(5)
    return table


def plot(table, line):
    table.computer_players.overhear_plot(ADA, line)
    table.wait(4)
    return table.plotted[-1].english


def points(table):
    """Of the last line in the channel."""
    return [POINT_OF[part.english] for part in table.plotted[-1].text.parts]


def votes_of(table, seat):
    return [vote.target for vote in table.made(m.Vote) if vote.seat == seat]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "line", ["let's vote Dot tomorrow", "내일 Dot 찍자", "dot started it so we pin it on him"]
)
def test_a_plan_for_tomorrows_vote_is_kept_and_is_not_tonights_target(line, seed):
    table = at_night(seed=seed)
    plot(table, "kill Cy")
    assert "Dot" in plot(table, line)
    table.run_until(Phase.DEFENSE)
    assert [act.targets for act in table.made(m.Act) if act.seat == BO][-1] == (CY,)
    assert set(votes_of(table, BO)) == {DOT}


@pytest.mark.parametrize(
    "line",
    ["Dot healed himself last night, can he do it twice in a row?", "의사 이틀 연속 자힐 돼?"],
)
def test_a_question_about_a_rule_gets_the_rule(line):
    table = at_night()
    plot(table, line)
    assert points(table) == [Point.THE_RULE]


def test_it_votes_for_its_partner_if_they_ask():
    table = at_night()
    plot(table, "vote me tomorrow")
    table.run_until(Phase.DEFENSE)
    assert votes_of(table, BO) == [ADA]


@pytest.mark.parametrize("seed", range(3))
def test_a_target_agreed_by_day_is_attacked_that_night(seed):
    table = Table(MAFIA, [ADA], rules=TRIAL, seed=seed)
    plot(table, "let's kill Dot tonight")
    table.jump_to(Phase.NIGHT)
    table.wait(28)
    assert table.state.attack_votes[BO] == DOT


@pytest.mark.parametrize("line", ["you claim doctor", "네가 의사인 척해"])
def test_it_makes_the_claim_that_was_agreed(line):
    table = at_night()
    assert "doctor" in plot(table, line)
    table.run_until(Phase.VOTE)
    assert m.Claim(BO, Role.DOCTOR) in table.made(m.Claim)


def test_a_claim_that_is_only_planned_is_not_yet_public():
    table = at_night()
    plot(table, "I'll claim doctor")
    assert table.computer_players.record.histories == {}


def test_it_tells_its_partner_the_truth_and_its_reasons():
    table = at_night(["mafia", "godfather", *"CCCCDP"])
    (target,) = (name for name in NAMES if name in table.plotted[0].english)
    assert target in plot(table, "why?")
    assert "godfather" in plot(table, "what's your role?")


def test_it_says_when_a_final_choice_has_been_made():
    table = at_night()
    table.play(m.Act(ADA, (CY,)))
    assert "Cy" in plot(table, "no wait, kill Dot")


def test_nothing_said_there_changes_when_or_how_the_town_is_spoken_to():
    def next_day(lines):
        table = at_night()
        for line in lines:
            table.computer_players.overhear_plot(ADA, line)
        table.wait(10)
        table.jump_to(Phase.DAY, day=2)
        table.wait(60)
        return table.said

    talk = ["hi", "what's your role?", "who died?", "why?", "who's the cop", "who is dangerous"]
    talk += ["dot seems sharp", "who do we push tomorrow", "if im caught vote me", "am i sus"]
    assert next_day([]) == next_day(talk) != []


def test_a_leader_converts_whom_its_cultist_names():
    table = Table(CULT, [ADA], rules=replace(CLASSIC, night=60))
    table.jump_to(Phase.NIGHT)
    table.computer_players.hold()
    table.play(m.Act(BO, (ADA,)))
    table.play(m.TimeUp())
    table.computer_players.release()
    table.jump_to(Phase.NIGHT, day=3)
    assert "Dot" in plot(table, "let's recruit Dot")
    table.wait(50)
    assert table.state.choice(BO, "leader") == (DOT,)


@pytest.mark.parametrize("line", ["follow my lead tomorrow", "내일 나 따라와"])
@pytest.mark.parametrize("target", [CY, DOT])
def test_asked_to_follow_it_votes_for_whomever_its_partner_accuses(line, target):
    table = at_night()
    plot(table, line)
    plot(table, "kill Eve")
    table.run_until(Phase.DAY)
    table.wait(45)
    table.computer_players.overhear(ADA, f"{NAMES[target]} is sus")
    table.run_until(Phase.DEFENSE)
    assert votes_of(table, BO) == [target]


@pytest.mark.parametrize("line", ["nah someone else", "걔 말고 딴애"])
def test_asked_for_another_target_it_names_one(line):
    table = at_night()
    (first,) = (name for name in NAMES if name in table.plotted[0].english)
    answer = plot(table, line)
    assert len({name for name in NAMES if name in answer} - {first}) == 1


def test_news_of_someone_is_no_plan_until_it_is_agreed():
    table = at_night()
    plot(table, "Dot가 너 찍던데")
    assert "Dot" in plot(table, "그래 걔로 하자")
    table.run_until(Phase.DAY)
    assert [act.targets for act in table.made(m.Act) if act.seat == BO][-1] == (DOT,)


@pytest.mark.parametrize(
    "line",
    [
        "cy is harmless get dot",
        "cy votes with us, take dot",
        "cy can wait a night, rather dot first",
    ],
)
def test_of_two_who_are_named_it_takes_the_one_that_is_meant(line):
    table = at_night()
    assert "Dot" in plot(table, line)


def test_asked_who_attacks_it_offers_to_and_does():
    table = at_night()
    plot(table, "kill Cy")
    assert plot(table, "u wanna send it in or should i") in LINES[Point.I_WILL_ACT]
    table.run_until(Phase.DAY)
    assert [act.targets for act in table.made(m.Act) if act.seat == BO][-1] == (CY,)


@pytest.mark.parametrize(
    ("line", "point"),
    [
        ("ok and tmrw dont defend me too hard itll look bad", Point.WILL_KEEP_APART),
        ("why did u vote me", Point.KEPT_APART),
        ("what do we tell them if they ask", Point.ADVISE_CALM),
        ("ill defend you", Point.THANKS_PARTNER),
        ("너 오늘 진짜 들킬뻔했다", Point.WILL_BE_CAREFUL),
    ],
)
def test_talk_of_how_to_act_is_not_taken_for_a_target(line, point):
    table = at_night()
    plot(table, line)
    assert points(table)[-1] is point


def attacked(table):
    table.run_until(Phase.DAY)
    return [act.targets for act in table.made(m.Act) if act.seat == BO][-1][0]


@pytest.mark.parametrize(
    "line",
    [
        "dot seems smart tbh",
        "dot was talking about police so maybe him",
        "if dot claims cop we have a problem",
        "Dot가 경찰 얘기 하던데 걔 아닐까",
    ],
)
@pytest.mark.parametrize(("answer", "target"), [("yeah", DOT), ("no", CY)])
def test_it_asks_whether_a_remark_names_the_target(line, answer, target):
    table = at_night()
    plot(table, "kill Cy")
    question = plot(table, line)
    assert "Dot" in question
    assert question.endswith("?")
    plot(table, answer)
    assert attacked(table) == target


@pytest.mark.parametrize(
    "line",
    [
        "kill cy tonight and vote dot tomorrow",
        "hit cy and blame it on dot tomorrow",
        "오늘 밤 Cy 죽이고 내일 Dot 찍자",
    ],
)
def test_one_line_can_plan_both_the_night_and_the_vote(line):
    table = at_night()
    plot(table, line)
    assert attacked(table) == CY
    table.run_until(Phase.DEFENSE)
    assert set(votes_of(table, BO)) == {DOT}


def test_it_does_not_attack_tomorrows_scapegoat():
    table = at_night()
    (first,) = (name for name in NAMES if name in table.plotted[0].english)
    plot(table, f"let's vote {first} tomorrow")
    assert NAMES[attacked(table)] != first


@pytest.mark.parametrize("line", ["cy or dot?", "cy and dot both have heat pick one"])
def test_given_a_choice_it_makes_it(line):
    table = at_night()
    answer = plot(table, line)
    target = attacked(table)
    assert target in (CY, DOT)
    assert NAMES[target] in answer


def test_the_reason_for_a_vote_is_not_its_target():
    assert "Cy" in plot(at_night(), "Cy 몰아가자 Dot가 이미 찍었으니까")


def test_a_line_that_it_misses_gets_a_nod_and_no_recital_of_the_plan():
    table = at_night()
    plot(table, "kill Cy")
    plot(table, "so it goes")
    assert "Cy" not in table.plotted[-1].english
    assert attacked(table) == CY


@pytest.mark.parametrize(
    "line",
    [
        "Dot 치면 너무 티나",
        "if dot claims cop kill him",
        "no use hitting dot",
        "we could do dot but doc is prob on him",
        "Dot 치는건 별로",
        "Dot가 투표 얘기하는거 보니까 좀 치는듯",
        "Dot가 너 의심하더라",
        "Dot 따라가자",
        "Dot 몰라",
        "어제 Dot 죽이자고 했잖아",
        "they will vote dot anyway",
        "did you kill dot",
        "why kill dot",
        "ill try and get them off you",
    ],
)
def test_what_is_only_supposed_or_doubted_does_not_change_the_target(line):
    table = at_night()
    plot(table, "kill Cy")
    plot(table, line)
    assert Point.PLAN_VOTE not in points(table)
    assert attacked(table) == CY


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        (["yep him"], DOT),
        (["응 걔"], DOT),
        (["yeah go for it"], DOT),
        (["ㅇㅇ 죽이자"], DOT),
        (["yep im toast"], CY),
        (["yeah no"], CY),
        (["ok who is the doc"], CY),
        (["dont claim", "ok"], CY),
        (["의사 없으니까 무조건 들어가겠지", "좋아"], CY),
    ],
)
def test_a_yes_is_to_what_it_said_last(lines, target):
    table = at_night()
    for line in ["kill Cy", "dot seems smart tbh", *lines]:
        plot(table, line)
    assert attacked(table) == target


@pytest.mark.parametrize("line", ["kill dot tonight and dont claim", "whos alive? kill dot"])
def test_an_order_is_kept_whatever_else_the_line_holds(line):
    table = at_night()
    plot(table, "kill Cy")
    plot(table, line)
    assert attacked(table) == DOT


@pytest.mark.parametrize(
    "lines",
    [
        ["then we vote dot and its gg", "u good with that?"],
        ["Dot은 Eve가 의심하잖아 남겨놔"],
        ["if cy survives vote him tomorrow", "ok"],
    ],
)
def test_talk_of_tomorrow_leaves_tonight_as_it_was(lines):
    table = at_night()
    for line in ["kill Cy", *lines]:
        plot(table, line)
    assert attacked(table) == CY


# Plans that hang on an "if"


def claims_of(table, seat):
    return [claim for claim in table.made(m.Claim) if claim.seat == seat]


def next_day(*lines, roles=MAFIA, seed=0):
    table = at_night(roles, seed=seed)
    for line in ("kill Eve", *lines):
        plot(table, line)
    table.jump_to(Phase.DAY, day=2)
    return table


@pytest.mark.parametrize(
    "line",
    [
        "if they come for you just say ur the doc",
        "claim doc if you get pushed",
        "몰리면 의사라고 해",
    ],
)
def test_a_claim_for_when_it_is_accused_is_made_then_and_not_before(line):
    table = next_day(line, roles="MMCCCCDC")
    table.wait(60)
    assert claims_of(table, BO) == []
    table.jump_to(Phase.DEFENSE, 2, (BO,))
    table.wait(15)
    assert claims_of(table, BO) == [m.Claim(BO, Role.DOCTOR)]


@pytest.mark.parametrize("line", ["if someone claims doc counter them", "의사 나오면 맞의 나가"])
def test_it_counters_the_claim_that_it_was_told_to(line):
    table = next_day(line)
    table.wait(60)
    assert claims_of(table, BO) == []
    table.play(m.Claim(DOT, Role.DOCTOR))
    table.wait(15)
    assert claims_of(table, BO) == [m.Claim(BO, Role.DOCTOR)]


@pytest.mark.parametrize(
    "line", ["if anyone claims doc we kill them", "누가 의사라고 하면 걔 죽이자"]
)
@pytest.mark.parametrize(("then", "target"), [("ok", DOT), ("no, kill cy", CY)])
def test_whoever_makes_the_claim_is_that_nights_target_until_it_is_told_otherwise(
    line, then, target
):
    table = next_day(line)
    table.absorb([e.Claimed(DOT, Role.DOCTOR)])
    table.jump_to(Phase.NIGHT, day=2)
    table.wait(5)
    assert points(table) == [Point.TONIGHT]
    plot(table, then)
    assert attacked(table) == target


@pytest.mark.parametrize("line", ["if she survives vote her", "Eve 안 죽으면 내일 Eve 몰자"])
@pytest.mark.parametrize("seed", range(2))
def test_it_votes_for_a_target_who_survived(line, seed):
    table = next_day(line, seed=seed)
    table.run_until(Phase.DEFENSE)
    assert set(votes_of(table, BO)) == {EVE}


@pytest.mark.parametrize("line", ["if she lives try again", "안 죽으면 또 치자"])
def test_it_attacks_again_a_target_who_survived(line):
    table = next_day(line)
    table.jump_to(Phase.NIGHT, day=2)
    table.wait(5)
    assert points(table) == [Point.TONIGHT]
    assert attacked(table) == EVE


@pytest.mark.parametrize("line", ["if im caught just vote me", "나 걸리면 그냥 나 찍어"])
@pytest.mark.parametrize("is_caught", [False, True])
def test_it_votes_against_its_partner_only_once_they_are_caught(line, is_caught):
    table = next_day("vote cy tomorrow", line)
    table.absorb([e.Claimed(DOT, Role.POLICE, ADA, Role.MAFIA)] * is_caught)
    table.jump_to(Phase.VOTE, day=2)
    table.wait(25)
    assert votes_of(table, BO) == [ADA if is_caught else CY]


@pytest.mark.parametrize("line", ["if dot votes you vote him back", "Dot가 경찰이면 죽이자"])
def test_it_says_when_it_cannot_keep_an_if(line):
    table = at_night()
    plot(table, "kill Cy")
    plot(table, line)
    assert points(table)[0] is Point.CANNOT_KEEP
    assert attacked(table) == CY


# Holding up its end


def test_asked_not_to_it_does_not_give_up_a_partner_who_is_lost():
    def votes(*lines):
        table = next_day(*lines)
        table.absorb(
            [
                e.Claimed(7, Role.POLICE, ADA, Role.MAFIA),
                e.Revealed(7, Role.POLICE, "reporter", "report"),
            ]
        )
        table.jump_to(Phase.VOTE, day=2)
        table.wait(25)
        return votes_of(table, BO)

    assert votes() == [ADA]
    assert votes("dont vote me") not in ([], [ADA])


def test_asked_to_split_the_vote_it_keeps_to_its_half():
    table = next_day("you vote cy tomorrow and ill vote dot")
    table.jump_to(Phase.VOTE, day=2)
    table.play(m.Vote(ADA, DOT))
    table.wait(25)
    assert votes_of(table, BO) == [CY]


@pytest.mark.parametrize(
    ("line", "who", "result"),
    [
        ("claim cop and say dot is mafia", DOT, Role.MAFIA),
        ("경찰이라고 하고 Dot 마피아라고 해", DOT, Role.MAFIA),
        ("say you checked me and im clean", ADA, Role.CITIZEN),
    ],
)
def test_it_reports_the_finding_that_was_agreed(line, who, result):
    table = next_day(line)
    table.wait(60)
    assert claims_of(table, BO) == [m.Claim(BO, Role.POLICE, who, result)]


def own_choice(table, power):
    table.wait(table.seconds_left - 1)
    return table.state.choice(BO, power)[0]


@pytest.mark.parametrize("seed", range(3))
def test_it_says_how_it_will_use_its_own_power_and_does_so(seed):
    table = at_night(["mafia", "framer", *"CCCCDP"], seed=seed)
    assert points(table) == [Point.WILL_USE]
    assert NAMES[own_choice(table, "framer")] in table.plotted[-1].english


@pytest.mark.parametrize("seed", range(5))
def test_it_announces_no_use_of_its_power_that_the_rules_forbid(seed):
    table = at_night(["mafia", "blackmailer", *"CCCCDP"], seed=seed)
    last = own_choice(table, "blackmailer")
    table.run_until(Phase.DAY)
    table.jump_to(Phase.NIGHT, 2)
    table.wait(5)
    announced = table.plotted[-1].english
    assert NAMES[last] not in announced
    assert NAMES[own_choice(table, "blackmailer")] in announced


@pytest.mark.parametrize(
    ("role", "line"),
    [("framer", "frame {}"), ("madam", "{} 막아줘"), ("spy", "use your power on {}")],
)
@pytest.mark.parametrize("who", [CY, DOT])
def test_it_takes_a_request_about_its_power_even_after_choosing(role, line, who):
    table = at_night(["mafia", role, *"CCCCDP"], rules=replace(TRIAL, night=100))
    table.wait(60)
    assert table.state.choice(BO, role)
    plot(table, line.format(NAMES[who]))
    assert own_choice(table, role) == who


@pytest.mark.parametrize(
    ("line", "point", "word"),
    [
        ("who do u think the cop is", Point.GUESS_ONTO_US, "Dot"),
        ("경찰 누구 같아?", Point.GUESS_ONTO_US, "Dot"),
        ("whos the doctor", Point.CLAIMED, "Fay"),
        ("제일 위험한 애 누구야", Point.THREAT_CLAIMS, "Fay"),
        ("how many do we need to win", Point.TO_WIN, "4"),
        ("몇명 더 죽여야 이겨", Point.TO_WIN, "4"),
        ("am i sus", Point.ONTO_YOU, "Dot"),
        ("what about eve", Point.SCAPEGOAT, "Eve"),
    ],
)
def test_its_opinions_rest_on_the_record(line, point, word):
    table = Table(MAFIA, [ADA])
    table.absorb([e.Claimed(5, Role.DOCTOR)])
    for speaker, suspect in (DOT, ADA), (CY, EVE):
        table.computer_players.record.note_accusation(speaker, suspect)
    table.jump_to(Phase.NIGHT)
    table.wait(5)
    assert word in plot(table, line)
    assert points(table)[0] is point


def test_it_tells_of_an_attack_that_failed_and_can_try_again():
    table = at_night()
    table.computer_players.hold()
    for move in m.Act(ADA, (DOT,)), m.Act(6, (DOT,)), m.TimeUp():
        table.play(move)
    table.computer_players.release()
    table.jump_to(Phase.NIGHT, day=2)
    table.wait(5)
    assert points(table)[0] is Point.WITHSTOOD
    plot(table, "same target")
    assert attacked(table) == DOT


@pytest.mark.parametrize("seed", range(3))
def test_the_spy_who_has_found_the_police_suggests_the_target(seed):
    table = Table(["mafia", "mafia", "spy", *"CCCCCDP"], [ADA], seed=seed)
    table.absorb([e.Found(CY, "spy", 9, Role.POLICE)])
    table.jump_to(Phase.NIGHT)
    table.wait(table.seconds_left - 1)
    assert set(table.state.attack_votes.values()) == {9}


def test_a_yes_to_nothing_in_particular_is_told_the_target():
    table = at_night()
    plot(table, "kill Cy")
    plot(table, "what day is it?")
    assert "Cy" in plot(table, "sounds good go for it")


# Whole sentences, and lines with several thoughts

FAY = 5


def with_an_outed_doctor():
    table = Table(MAFIA, [ADA], rules=replace(CLASSIC, doctor_self=True))
    table.absorb([e.Claimed(FAY, Role.DOCTOR)])
    table.jump_to(Phase.NIGHT)
    table.wait(5)
    return table


def suggested(table):
    return next(seat for seat in range(2, 8) if NAMES[seat] in table.plotted[-1].english)


@pytest.mark.parametrize(
    "line",
    [
        "Fay is the doctor, so shouldn't we get rid of her first? Or will she protect herself?",
        "do we hit fay or leave her for later",
        "kill fay?",
        "Fay 칠까요 피할까요",
        "Fay 님이 의사라는데 그분부터 없애야 하는 거 아닌가요?",
    ],
)
def test_weighing_a_guarded_target_aloud_gets_advice_and_is_no_order(line):
    table = with_an_outed_doctor()
    plot(table, "kill Cy")
    assert "Cy" in plot(table, line)
    assert points(table) == [Point.MAY_BE_GUARDED, Point.INSTEAD]
    assert attacked(table) == CY


@pytest.mark.parametrize("line", ["should we kill dot or is that too obvious", "Dot 칠까 말까"])
@pytest.mark.parametrize(
    ("is_onto_us", "view", "target"), [(True, Point.TOO_OBVIOUS, CY), (False, Point.NO_RISK, DOT)]
)
def test_whether_a_kill_is_too_obvious_rests_on_the_record(line, is_onto_us, view, target):
    table = at_night()
    table.computer_players.record.note_accusation(DOT, BO if is_onto_us else EVE)
    plot(table, "kill Cy")
    plot(table, line)
    assert points(table)[0] is view
    plot(table, "ok")
    assert attacked(table) == target


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("If she is likely to be guarded then let's not waste it. We'll go with Dot.", DOT),
        ("if the doc is on fay lets hit dot", DOT),
        ("if you think dot is a problem lets kill her", DOT),
        ("if fay is the doc kill her", FAY),
        ("네 Fay가 의사면 먼저 잡죠", FAY),
        ("Fay한테 힐 갈거 같으면 Dot 치자", DOT),
        ("의사가 Fay 지키면 날리는 거니까 Dot로 하자", DOT),
    ],
)
def test_an_if_that_gives_a_reason_is_no_condition(line, target):
    table = with_an_outed_doctor()
    plot(table, "kill Cy")
    plot(table, line)
    assert attacked(table) == target


@pytest.mark.parametrize(
    "line",
    [
        "Yes please, Dot.",
        "true. dot then",
        "Dot sounds fine to me.",
        "im good with dot",
        "Actually, could we make it Dot instead?",
        "아무튼 Dot 님 좋습니다.",
        "그럼 힐 피해서 Dot 가요. Eve는 내일 왜 안 죽었냐고 몰면 됨",
    ],
)
def test_a_name_that_is_approved_of_is_the_target(line):
    table = at_night()
    plot(table, "kill Cy")
    plot(table, line)
    assert attacked(table) == DOT


@pytest.mark.parametrize("line", ["yeah dot", "ㅇㅇ Dot"])
def test_repeating_tomorrows_vote_does_not_make_it_tonights_target(line):
    table = at_night()
    for one in "kill Cy", "vote Dot tomorrow", line:
        plot(table, one)
    assert attacked(table) == CY


@pytest.mark.parametrize(
    "line",
    [
        "Yes, let's do that, and then we can both vote for Eve.",
        "That's fine with me. Good luck tomorrow!",
        "All right, let's do as you say.",
        "ㅇㅇ 그러고 내일 Eve 찍자",
        "네 말씀하신 대로 할게요",
    ],
)
def test_a_firm_yes_counts_whatever_follows_it(line):
    table = at_night()
    for one in "kill Cy", "should we kill dot or not", line:
        plot(table, one)
    assert attacked(table) == DOT


@pytest.mark.parametrize(
    "line", ["fine go with the one you first said", "그럼 처음 말씀하신 분으로 해 주세요."]
)
def test_it_goes_back_to_its_first_suggestion(line):
    table = at_night()
    first = suggested(table)
    plot(table, "someone else")
    plot(table, "ok")
    plot(table, line)
    assert attacked(table) == first


@pytest.mark.parametrize("line", ["nah the other one", "아니 다른 쪽"])
def test_the_other_one_is_of_the_two_that_it_was_given(line):
    table = at_night()
    plot(table, "cy or dot?")
    first = suggested(table)
    plot(table, line)
    assert {first, attacked(table)} == {CY, DOT}


@pytest.mark.parametrize(
    ("line", "second"),
    [
        ("Take Dot. Could you defend me tomorrow if she accuses me?", Point.WILL_STAND_BY),
        ("네, Dot 님으로 해요. 내일 제가 의심받으면 좀 도와주세요.", Point.WILL_STAND_BY),
        ("Kill Dot. Could you tell them tomorrow that I am a citizen?", Point.WILL_CLEAR_YOU),
        ("Dot 님으로 할게요. 저를 시민이라고 말씀해 주실 수 있을까요?", Point.WILL_CLEAR_YOU),
        ("kill dot. how many more do we need?", Point.TO_WIN),
        ("Dot 치자. 몇명 더 죽여야 이겨?", Point.TO_WIN),
        ("dot it is. ill send it", Point.GO_AHEAD),
    ],
)
def test_the_second_thought_in_a_line_is_answered_too(line, second):
    table = at_night()
    plot(table, line)
    assert (points(table)[0], points(table)[-1]) == (Point.FOLLOW, second)
    assert attacked(table) == DOT


def test_a_veto_that_hints_at_another_is_asked_about_them():
    table = at_night()
    assert "Dot" in plot(table, "Leave Cy alone. I find Dot rather frightening.")
    assert points(table) == [Point.PLAN_SPARE, Point.DO_YOU_MEAN]


@pytest.mark.parametrize("seed", range(4))
def test_a_hint_that_it_has_asked_about_stands_if_they_do_not_answer(seed):
    table = at_night(seed=seed)
    plot(table, "Leave Cy alone. I find Dot rather frightening.")
    assert attacked(table) == DOT


def test_a_question_is_answered_however_often_it_is_asked():
    table = at_night()
    plot(table, "kill Cy")
    for _ in range(4):
        plot(table, "who do u think the cop is")
        assert points(table) == [Point.GUESS]


@pytest.mark.parametrize(
    ("accused", "point"), [(BO, Point.THREAT_ONTO_ME), (ADA, Point.THREAT_ONTO_US)]
)
def test_it_speaks_of_itself_as_me(accused, point):
    table = at_night()
    table.computer_players.record.note_accusation(DOT, accused)
    plot(table, "what about dot")
    assert points(table)[0] is point


@pytest.mark.parametrize("line", ["the doc came out so kill her", "의사 떴네 걔 치자"])
def test_she_is_whoever_came_out_in_that_role(line):
    table = with_an_outed_doctor()
    plot(table, "kill Cy")
    plot(table, line)
    assert attacked(table) == FAY


@pytest.mark.parametrize("line", ["cy or dot? leaning dot", "Cy 아니면 Dot? 난 Dot쪽"])
@pytest.mark.parametrize("seed", range(3))
def test_a_choice_that_the_speaker_goes_on_to_make_is_an_order(line, seed):
    table = at_night(seed=seed)
    plot(table, line)
    assert attacked(table) == DOT


def test_warned_once_a_partner_may_have_their_way():
    table = with_an_outed_doctor()
    plot(table, "kill fay?")
    plot(table, "can we kill fay anyway?")
    assert attacked(table) == FAY


@pytest.mark.parametrize("seed", range(3))
def test_a_choice_is_only_among_those_that_it_offers(seed):
    table = at_night(seed=seed)
    first = suggested(table)
    one, other, *_ = (seat for seat in range(2, 8) if seat != first)
    plot(table, f"{NAMES[one]} or {NAMES[other]} imo, {NAMES[first]} is harmless")
    assert attacked(table) in (one, other)


def test_asked_why_one_and_not_another_it_offers_the_other():
    table = at_night()
    plot(table, "kill Cy")
    assert "Dot" in plot(table, "why cy and not dot?")
    assert points(table)[-1] is Point.DO_YOU_MEAN


@pytest.mark.parametrize(
    "line", ["의사는 경찰 지킬 테니까 Dot 죽이면 끝나요", "Dot 치면 우리 이김"]
)
def test_an_attack_that_is_said_to_win_is_an_order(line):
    table = at_night()
    plot(table, "kill Cy")
    plot(table, line)
    assert attacked(table) == DOT


def test_a_yes_with_a_reason_takes_up_the_offer():
    table = at_night()
    plot(table, "kill Cy")
    plot(table, "why cy and not dot?")
    plot(table, "ya dot voted for you even after the claim, gotta be the cop")
    assert attacked(table) == DOT


@pytest.mark.parametrize("seed", range(5))
def test_asked_for_a_target_as_night_falls_it_suggests_only_one(seed):
    table = Table(MAFIA, [ADA], seed=seed)
    table.jump_to(Phase.NIGHT)
    plot(table, "who should we kill?")
    table.wait(5)
    said = [POINT_OF[part.english] for line in table.plotted for part in line.text.parts]
    assert said.count(Point.PROPOSE) == 1
