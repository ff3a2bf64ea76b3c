"""What 1.1 (5546bcb) sent, stored and read, every later commit must too."""

from ipaddress import ip_network

import pytest

from mafia_irc.store.conduct.bans import Bans
from tests.ircd.resuming import dial, sasl
from tests.release.transcript import Performance, events_in, follow, settings_of

TRANSCRIPTS = ("1.1/party.txt", "1.1/intrigue.txt", "1.1/people.txt")
ROLES = """citizen mafia doctor police blocker bodyguard hunter mason medium miller politician
    reporter soldier tracker vigilante watcher framer godfather madam spy jester killer survivor"""
NEW_TYPES = """dealable deck blocked spent marked reveal extended substitute kick kicked replay
    stats top games account reset session gap seat legal"""
CAPABILITIES = """away-notify cap-notify draft/account-registration echo-message mafia-irc/legal
    mafia-irc/resume message-tags multi-prefix sasl server-time userhost-in-names"""
COMMANDS = """help 도움말 도움 status 상태 players 참가자 rooms 방목록 방 rules 규칙 roles 역할목록
    직업목록 lang 언어 rejoin 복귀 재접속 deck 구성 직업구성 덱 kick 강퇴 추방 unkick 강퇴취소
    강퇴해제 register 가입 등록 login 로그인 logout 로그아웃 password 비밀번호 비번 unregister 탈퇴
    stats 전적 top 순위 랭킹 games 지난게임 게임목록 replay 다시보기 ready 준비 unready 준비취소
    start 시작 join 참가 watch 관전 play 플레이 new 새방 방만들기 solo 혼자 혼자하기 set 설정 host
    방장 방장넘기기 fill 채우기 vote v 투표 abstain 기권 yes y 찬성 no n 반대 act heal check 능력
    치료 조사 kill 공격 pass 패스 m 밀담 skip 넘기기 스킵 claim 주장 extend 연장 시간연장 votes
    투표현황 time 시간 role 역할 직업 pause 일시정지 resume 재개 leave 나가기 abort 중단 endgame
    강제종료 reset 초기화"""


@pytest.fixture
def reopened(tmp_path):
    return Performance.of("1.1/reopened.txt", tmp_path)


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_every_released_event_is_still_sent(name, tmp_path):
    follow(name, tmp_path)


def test_the_transcripts_hold_every_role_and_every_type_that_was_new():
    events = events_in(*TRANSCRIPTS)
    assert {event["role"] for event in events if event["type"] == "role"} == set(ROLES.split())
    assert {event["type"] for event in events} >= set(NEW_TYPES.split())


def test_every_released_command_and_capability_is_still_offered(tmp_path):
    guest = Performance("1.1", tmp_path).club.guest("guest")
    assert guest.do("!help nonsense").errors
    assert [word for word in COMMANDS.split() if guest.do(f"!help {word}").errors] == []
    offered = " ".join(params[-1] for params in guest.ask("CAP LS").params("CAP"))
    assert set(CAPABILITIES.split()) <= set(offered.split())


def test_format_2_keeps_its_people_and_plays_its_running_games_to_the_end(tmp_path):
    follow("1.1/reopened.txt", tmp_path)
    ends = [event for event in events_in("1.1/reopened.txt") if event["type"] == "end"]
    assert [(end["game"], end["winner"]) for end in ends] == [(5, "town"), (6, "town")]


def test_format_2_plays_on_with_its_computer_players(reopened):
    (status, *_) = (e for e in reopened.do("rejoin solo")["solo"] if "you" in e)
    assert (status["you"]["role"], len(status["alive"])) == ("doctor", 5)
    for room in ("#party2", "#intrigue2"):
        reopened.do(f"enter {room} op{room[1]}")
        reopened.do(f"op{room[1]}> OPER op :hunter2 sesame")
        assert "end" in reopened.guests[f"op{room[1]}"].do(f"!endgame {room}").types
    (end,) = (event for event in reopened.do("wait 3000")["solo"] if event["type"] == "end")
    assert list(end["roles"].values()) == ["doctor", "mafia", "citizen", "citizen", "citizen"]


def test_format_2_keeps_its_bans_and_an_accounts_language(reopened):
    assert Bans(reopened.club.database).all() == {"192.0.2.0/24": "spam"}
    lines = "NICK owner", "USER u 0 * :u", *sasl("owner", "open sesame")
    owner = dial(reopened.club.irc, *lines, capabilities="sasl")
    assert "903" in owner.read().codes
    assert "마피아" in owner.ask("PRIVMSG Moderator :!roles mafia").text


def test_every_setting_that_was_new_is_still_read(tmp_path):
    settings = settings_of("1.1")
    assert settings.server.url == "https://mafia.example.org/play/"
    assert settings.server.registration is False
    assert settings.proxies == (ip_network("127.0.0.1"),)
    assert settings.rooms.capacity == 40
    host = Performance("1.1", tmp_path).club.guest("host")
    feast = host.do("!rules feast").events("rules")[-1]
    assert (feast["night"], feast["seats"], feast["absent"]) == (40, 12, "leave")
    assert feast["deck"] == {"mafia": 2, "medium": 1, "godfather": 1}
