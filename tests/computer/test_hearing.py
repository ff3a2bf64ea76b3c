import pytest

from mafia_irc.bot.computers.hearing import Heard, familiar_names, hear
from mafia_irc.game.rules import Role

NAMES = ["Ada[bot]", "Bo2[bot]", "철수", "Killer", "민"]
ADA, BO, CHULSOO, KILLER, MIN = range(5)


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
    ],
)
def test_trust(line):
    assert hear(line, NAMES) == Heard(trusted=(ADA,))


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("Ada and Bo are mafia", Heard(accused=(ADA, BO))),
        ("Ada, I think Bo2 is mafia", Heard(accused=(BO,), addressed=(ADA,))),
        ("Ada is clean but Bo is sus", Heard(accused=(BO,), trusted=(ADA,))),
        ("Ada 말고 철수를 찍자", Heard(accused=(CHULSOO,), trusted=(ADA,))),
        ("Ada, who is mafia?", Heard(addressed=(ADA,), asks=True)),
        ("Ada님은 왜 철수 의심해요", Heard(addressed=(ADA, CHULSOO), asks=True)),
        ("Ada, I'm not mafia", Heard(addressed=(ADA,))),
        ("누가 마피아야", Heard(asks=True)),
        ("hello Killer", Heard(addressed=(KILLER,), greets=True)),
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
    assert hear(line, NAMES) == heard


def test_a_persons_name_wins_over_a_computers_short_one():
    names = ["ada", "Ada[bot]", "Bo[bot]"]
    assert hear("Ada is mafia", names).accused == (0,)
    assert hear("Ada[bot] is mafia", names).accused == (1,)
    assert familiar_names(names) == ["ada", "Ada[bot]", "Bo"]
