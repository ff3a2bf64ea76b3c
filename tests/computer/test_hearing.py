import pytest

from mafia_irc.computer.hearing import Context, Heard, hear
from mafia_irc.computer.hearing.team import hear_a_partner
from mafia_irc.computer.hearing.team.orders import Order
from mafia_irc.computer.hearing.team.phrases import Want
from mafia_irc.computer.hearing.topics import Topic
from mafia_irc.computer.speech.phrasebook import familiar_names
from mafia_irc.game.terms import Role

NAMES = ["Ada[bot]", "BoBell[bot]", "철수", "Killer", "민"]
ADA, BO, CHULSOO, KILLER, MIN = range(5)


def stands_in(line):
    heard = hear(line, NAMES)
    return Heard(
        heard.accused, heard.trusted, heard.addressed, asks=heard.asks, claims=heard.claims
    )


@pytest.mark.parametrize(
    "line",
    [
        "ada is mafia",
        "Ada[bot] is MAFIA!",
        "@Ada, you are lying",
        "you're lying, Ada",
        "ＡＤＡ is sus",
        "\x02\x0304Ada\x0f is sus",
        "Ada",
        "I think it’s Ada",
        "I don't trust Ada",
        "I'm not mafia, it's Ada",
        "vote #1",
        "Ada is acting weird",
        "Ada is mafia because she voted for Bo",
        "Ada가 마피아야",
        "Ada[bot]은 수상해요",
        "ada님이 범인 같은데",
        "Ada 같아요",
        "Ada 마피아 아니야?",
        "Ada는 못 믿겠어",
        "1번이 마피아",
        "I believe Ada is mafia",
        "Ada is not a citizen",
        "Ada isn't talking so vote Ada",
        "I don't think Ada is innocent",
        "No way Ada is town",
        "I doubt Ada is the cop",
        "Ada, don't lie",
        "stop lying Ada",
        "Ada is a fake cop",
        "Ada is lying about being a citizen",
        "never trust Ada",
        "Ada can't be trusted",
        "I can't trust Ada",
        "I don't believe Ada",
        "Ada is not telling the truth",
        "I didn't vote yet but Ada is sus",
        "Ada never talks and is sus",
        "the mafia is Ada",
        "no, it's Ada",
        "no Ada is mafia",
        "I'll go with Ada",
        "Ada needs to go",
        "Ada is so sus",
        "I'm not kidding, Ada is mafia",
        "Ada 거짓말하지 마",
        "Ada 믿으면 안 돼",
        "Ada 믿지 마세요",
        "Ada 안 믿어",
        "Ada는 믿을 수가 없어",
        "Ada는 시민 아니야",
        "Ada 시민일 리가 없어",
        "Ada 말 안 해서 수상해",
        "Ada 안 찍으면 안 돼",
        "Ada 수상하지 않아?",
        "Ada가 범인 아닐까",
        "Ada가 마피아라고 믿어",
        "Ada 가짜 경찰이야",
        "난 Ada가 의심돼",
        "나는 Ada 찍을게",
        "마피아는 Ada야",
        "Ada ㄱㄱ",
        "Bo Ada 찍는거 맞지",
        "몰라 Ada 찍을래",
        "ok ada then sorry",
        "나 마피아 아니고 Ada가 마피아야",
    ],
)
def test_an_accusation(line):
    heard = hear(line, NAMES)
    assert (heard.accused, heard.trusted) == ((ADA,), ())


@pytest.mark.parametrize(
    "line",
    [
        "Ada is not mafia",
        "I trust ada",
        "don't vote for Ada",
        "it's not Ada",
        "I don't think Ada is mafia",
        "Ada는 마피아 아니야",
        "Ada 믿어요",
        "Ada 죽이지 마",
        "No way Ada is mafia",
        "I believe Ada",
        "I believe Ada is innocent",
        "I don't believe Ada is mafia",
        "I doubt Ada is mafia",
        "Ada can't be mafia",
        "Ada isn't lying",
        "Ada doesn't seem suspicious",
        "I would never vote Ada",
        "the mafia is not Ada",
        "I don't suspect Ada",
        "I don't think it's Ada",
        "I doubt it's Ada",
        "Ada is no liar",
        "let's not kill Ada",
        "Ada is telling the truth",
        "Ada는 범인 아니야",
        "Ada는 수상하지 않아",
        "Ada 안 수상해",
        "Ada 의심하지 마",
        "Ada 찍으면 안 돼",
        "Ada 마피아 아닌 것 같아",
        "Ada가 마피아일 리 없어",
        "Ada는 거짓말 안 해",
        "Ada가 마피아라고 생각 안 해",
        "Ada는 아니야",
        "Ada는 마피아 같지 않아",
        "Ada 마피아 절대 아님",
        "Ada 시민 같아",
        "난 Ada 믿어",
    ],
)
def test_trust(line):
    assert stands_in(line) == Heard(trusted=(ADA,))


@pytest.mark.parametrize(
    "line",
    [
        "I'm not sure Ada is mafia",
        "I can't believe Ada is mafia",
        "if Ada is mafia we lose",
        "Bo says Ada is mafia",
        "Ada thinks Bo is mafia",
        "Ada voted for Bo",
        "Ada will vote Bo",
        "is Ada innocent?",
        "isn't Ada a citizen?",
        "why would Ada be mafia",
        "I never said Ada is mafia",
        "Ada is mafia. Ada is not mafia",
        "Ada, vote please",
        "Ada is not here",
        "Ada, don't vote for me",
        "the mafia killed Ada",
        "Ada was killed by the mafia",
        "Ada가 마피아면 큰일이야",
        "Ada가 마피아인지 모르겠어",
        "Bo가 Ada 마피아래",
        "Ada가 Bo 찍었어",
        "Ada가 Bo를 의심해",
        "Ada가 나 의심해",
        "Ada 시민 아니야?",
        "Ada 마피아 증거 없어",
        "Ada님 저 마피아 아니에요",
        "Ada 투표 했어?",
        "마피아가 Ada 죽였어",
    ],
)
def test_when_unsure_it_hears_no_stand(line):
    heard = hear(line, NAMES)
    assert heard.accused == heard.trusted == ()


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("Ada and Bo are mafia", Heard(accused=(ADA, BO))),
        ("Ada, I think BoBell is mafia", Heard(accused=(BO,), addressed=(ADA,))),
        ("Ada is clean but Bo is sus", Heard(accused=(BO,), trusted=(ADA,))),
        ("Ada 말고 철수를 찍자", Heard(accused=(CHULSOO,), trusted=(ADA,))),
        ("it's Ada, not Bo", Heard(accused=(ADA,), trusted=(BO,))),
        ("Ada is mafia not Bo", Heard(accused=(ADA,), trusted=(BO,))),
        ("Ada is not mafia and Bo is sus", Heard(accused=(BO,), trusted=(ADA,))),
        ("Ada is clean and Bo isn't", Heard(accused=(BO,), trusted=(ADA,))),
        ("neither Ada nor Bo is mafia", Heard(trusted=(ADA, BO))),
        ("Ada는 시민이고 Bo가 마피아야", Heard(accused=(BO,), trusted=(ADA,))),
        ("Ada가 아니라 Bo가 범인", Heard(accused=(BO,), trusted=(ADA,))),
        ("Ada랑 Bo가 마피아", Heard(accused=(ADA, BO))),
        ("ㅎㅇ", Heard()),
        ("Ada, who is mafia?", Heard(addressed=(ADA,), asks=True)),
        ("Ada님은 왜 철수 의심해요", Heard(addressed=(ADA,), asks=True)),
        ("Ada, I'm not mafia", Heard(addressed=(ADA,))),
        ("누가 마피아야", Heard(asks=True)),
        ("hello Killer", Heard(addressed=(KILLER,))),
        ("I'm the cop", Heard(claims=Role.POLICE)),
        ("제가 의사예요", Heard(claims=Role.DOCTOR)),
        ("나 경찰 아니야", Heard()),
        ("Adam from Canada is mafia", Heard()),
        ("민주가 수상해", Heard()),
        ("민이 수상해", Heard(accused=(MIN,))),
        ("\ue009 is mafia", Heard()),
        ("", Heard()),
    ],
)
def test_other_lines(line, heard):
    assert stands_in(line) == heard


@pytest.mark.parametrize(
    ("line", "topic", "subject", "addressed"),
    [
        ("Ada, what do you think of Bo?", Topic.OPINION, BO, (ADA,)),
        ("who do you think it is Ada", Topic.SUSPECT, None, (ADA,)),
        ("ADA  WHY  ＢＯ？", Topic.WHY, BO, (ADA,)),
        ("Ada pls dont vote for me", Topic.SPARE, MIN, (ADA,)),
        ("why her?", Topic.WHY, KILLER, ()),
        ("Ada님 철수 어떻게 생각해요", Topic.OPINION, CHULSOO, (ADA,)),
        ("Ada 철수어떻게생각해", Topic.OPINION, CHULSOO, (ADA,)),
        ("Ada님 왜요?", Topic.WHY, None, (ADA,)),
        ("걔가 왜?", Topic.WHY, KILLER, ()),
        ("왜 다들 철수만 몰아요?", Topic.WHY, CHULSOO, ()),
        ("hang on, why is everybody ganging up on Bo?", Topic.WHY, BO, ()),
        ("Ada what would it take to change your mind", Topic.PERSUADE, None, (ADA,)),
        ("아직 말 안 한 사람 누구예요", Topic.UNDECIDED, None, ()),
        ("Ada, why is the sky blue?", Topic.OFF_TOPIC, None, (ADA,)),
    ],
)
def test_what_is_asked_of_whom_and_about_whom(line, topic, subject, addressed):
    heard = hear(line, NAMES, Context(me=MIN, you=CHULSOO, them=KILLER))
    assert (heard.topic, heard.subject, heard.addressed) == (topic, subject, addressed)


def test_a_persons_name_wins_over_a_computers_short_one():
    names = ["ada", "Ada[bot]", "Bo[bot]"]
    assert hear("Ada is mafia", names).accused == (0,)
    assert hear("Ada[bot] is mafia", names).accused == (1,)
    assert familiar_names(names) == ["ada", "Ada[bot]", "Bo"]


@pytest.mark.parametrize(
    ("line", "topic", "subject"),
    [
        ("ada who do u suspcet", Topic.SUSPECT, None),
        ("whats so bad about ada", Topic.WHY, ADA),
        ("Ada가 뭐했는데", Topic.WHY, ADA),
        ("ada thats not a reason lol", Topic.WEAK, None),
        ("Ada 감 말고 딴건 없어", Topic.WEAK, None),
        ("Ada님 넘 막 던지시는거 아닌가요", Topic.WEAK, None),
        ("ada last words?", Topic.SPEAK_UP, None),
        ("Ada님 한마디 해보세요", Topic.SPEAK_UP, None),
        ("whos the real cop then", Topic.WHO_IS_REAL, None),
        ("two cops, which one is lying", Topic.WHO_IS_REAL, None),
        ("경찰 두 명인데 누가 진짜야?", Topic.WHO_IS_REAL, None),
        ("진짜 경찰 누구임", Topic.WHO_IS_REAL, None),
        ("누가 진짜 마피아야", Topic.SUSPECT, None),
        ("who else is voting ada", Topic.BACKERS, ADA),
        ("다들 너무 빨리 정하는거 아님?", Topic.TOO_FAST, None),
        ("Ada야 너 시민 맞지", Topic.ROLE, None),
        ("doc on ada tonight pls", Topic.GUARD, ADA),
        ("back me up if they come for me", Topic.FOLLOW_ME, None),
        ("ada or bo who do we believe", Topic.WHO_IS_REAL, ADA),
        ("ada why did u wait so long to claim", Topic.WHY_HID, None),
        ("Ada님 왜 하필 저 조사했어요", Topic.WHY_CHOSE, None),
        ("Bo님은 왜 Ada 믿어요", Topic.OPINION, ADA),
        ("how do we know ur the cop", Topic.PROVE, None),
        ("so whats the count rn", Topic.LEADING, None),
        ("지금 누가 제일 몰리고있음", Topic.LEADING, None),
        ("what happens if its a tie", Topic.RULE, None),
        ("if we get this wrong we lose right", Topic.STAKES, None),
        ("meh whatever lets just get ada", Topic.VOTE_FOR, ADA),
        ("오늘 Ada 안달면 우리 짐", Topic.VOTE_FOR, ADA),
        ("거봐 내말 맞지", Topic.GLOAT, None),
        ("bo wanna team up on ada", Topic.VOTE_FOR, ADA),
        ("헐 나 한마디도 안했는데", Topic.PLEA, None),
        ("Bo는 왜 Ada", Topic.WHY, ADA),
        ("bo u still good for ada", Topic.VOTE, ADA),
        ("bo ur still with me right", Topic.FOLLOW_ME, None),
        ("bo we need all 3 votes on ada", Topic.VOTE_FOR, ADA),
        ("how many votes do we need", Topic.RULE, None),
        ("two cops which ones legit", Topic.WHO_IS_REAL, None),
        ("bo does ada add up to you", Topic.OPINION, ADA),
    ],
)
def test_a_line_as_it_is_typed_on_a_phone(line, topic, subject):
    heard = hear(line, NAMES)
    assert (heard.topic, heard.subject) == (topic, subject)


def test_a_slip_in_a_computers_name_is_forgiven_and_a_persons_is_another_word():
    assert hear("wnada is sus", ["Wanda[bot]"]).accused == (0,)
    assert hear("wandaaa is sus", ["Wanda[bot]"]).accused == (0,)
    assert hear("my brain is weird", ["Brian"]).accused == ()


@pytest.mark.parametrize(
    "line",
    [
        "im cop ada is mafia",
        "im the detective and ada came back guilty",
        "cop here ada guilty",
        "잠깐 나 경찰임 어제 Ada 봤는데 맢",
        "잠깐 스톱! 저 경찰이고 어젯밤 Ada님 조사했는데 마피아 떴어요",
        "제가 경찰입니다. 어젯밤에 Ada 님을 조사했는데 마담이라고 나왔어요.",
        "im the cop. thank you doc, checked ada and yep, mafia. called it",
    ],
)
def test_a_finding_that_runs_on_from_its_claim(line):
    heard = hear(line, NAMES)
    assert (heard.claims, heard.accused, heard.stated) == (Role.POLICE, (ADA,), (ADA,))


@pytest.mark.parametrize(
    "line", ["so ada and killer are the team. bo who did u save", "Bo 왜 하필 Ada 조사함"]
)
def test_of_those_who_are_named_only_the_one_who_is_called_is_asked(line):
    assert hear(line, NAMES).addressed == (BO,)


@pytest.mark.parametrize(
    "line",
    [
        "Ada가 갑자기 Bo 찍는 게 더 수상한데",
        "Ada님이 Bo님 모는 거 좀 이상해요",
        "Ada가 Bo를 의심하는 게 수상해",
        "Ada는 Bo만 계속 감싸는 게 쎄하다",
    ],
)
def test_a_suspicious_deed_is_held_against_its_doer(line):
    heard = hear(line, NAMES)
    assert (heard.accused, heard.addressed) == ((ADA,), ())


@pytest.mark.parametrize("line", ["Ada는 그냥 맞장구 친 거 같은데", "ada was only agreeing"])
def test_an_excuse_is_a_defence(line):
    heard = hear(line, NAMES)
    assert (heard.accused, heard.trusted) == ((), (ADA,))


@pytest.mark.parametrize(
    ("line", "called"),
    [
        ("ada think about it", (ADA,)),
        ("ada think about it, why would mafia move off you", (ADA,)),
        ("ada you gotta actually cast it", (ADA,)),
        ("ada bo you both say killer but your votes are still elsewhere", (ADA, BO)),
        ("철수부터 말해봐 그럼", (CHULSOO,)),
    ],
)
def test_a_name_before_a_command_is_a_call_and_no_charge(line, called):
    heard = hear(line, NAMES)
    assert (heard.addressed, heard.accused) == (called, ())


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("ada you gotta actually cast it", Topic.FOLLOW_ME),
        ("Ada님 찍는다면서요 표 옮겨주세요", Topic.FOLLOW_ME),
        ("Ada님 해명 좀 해주세요", Topic.SPEAK_UP),
        ("Ada님부터 말씀해 주세요", Topic.SPEAK_UP),
    ],
)
def test_a_request_for_a_vote_or_a_defence(line, topic):
    heard = hear(line, NAMES)
    assert (heard.topic, heard.addressed) == (topic, (ADA,))


@pytest.mark.parametrize(
    "line",
    [
        "아니 처음에 말한 Ada로 가자고",
        "아까 말한 Ada로 가자",
        "no go back to ada",
        "switch back to ada",
    ],
)
def test_a_partner_goes_back_to_an_earlier_target(line):
    said = hear_a_partner(line, NAMES, Context(me=MIN, you=BO, in_a_team=True))
    assert said.orders == [Order(Want.TARGET, ADA)]
