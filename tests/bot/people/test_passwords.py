"""Passwords as people type them, as they are stored, and where they must not go."""

import hashlib
from contextlib import closing

import apsw
import pytest
from twisted.internet.defer import Deferred

from mafia_irc.bot.commands.dispatch import BY_NAME
from mafia_irc.people import passwords
from tests.bot.harness import Club
from tests.bot.people.test_accounts import by_sasl, logs_in, registered

REAL_HASHER = passwords.HASHER


def scrypt_of(password):
    key = hashlib.scrypt(password.encode(), salt=bytes(16), n=2**14, r=8, p=1, dklen=32)
    return f"scrypt${bytes(16).hex()}${key.hex()}"


def stored(club, query, *values):
    with closing(apsw.Connection(str(club.database.path))) as sql, sql:
        return sql.execute(query, values).fetchone()


def with_old_hash(club, password):
    registered(club).send("QUIT")
    stored(club, "UPDATE accounts SET password = ?", scrypt_of(password))


@pytest.mark.parametrize("way", ["PRIVMSG #lobby :!register", "PRIVMSG NickServ :REGISTER"])
@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("sesame ann@example.org", "sesame"),
        ("open sesame <ann@example.org>", "open sesame"),
        ('"open sesame" ann@example.org', "open sesame"),
        ("ann@example.org", "ann@example.org"),
        ('"sesame sesame"', "sesame sesame"),
        ("“열려라 참깨”", "열려라 참깨"),
        ("'don’t stop'", "don't stop"),
        ("＂ｓｅｓａｍｅ＂", "sesame"),
        ('6"nail', '6"nail'),
        ("correct horse battery staple", "correct horse battery staple"),
    ],
)
def test_the_password_is_what_its_owner_takes_it_to_be(club, way, typed, password):
    ann = club.guest("ann")
    assert ann.ask(f"{way} {typed}").events("account") == [{"name": "ann"}]
    assert logs_in(club, "ann", password)


@pytest.mark.parametrize(
    "typed",
    [
        "hunter22 hunter22",
        "hunter22 hunetr22",
        "hunter22 hunter22 ann@example.org",
        "open sesame open sesame",
        '"open sesame" "open sesame"',
        "ann@example.org hunter22",
        "hunter22 ann",
        "PASSWORD hunter22",
    ],
)
def test_what_could_be_more_than_the_password_registers_nothing(club, typed):
    assert club.guest("ann").do(f"!register {typed}").errors == ["bad_argument"]
    assert stored(club, "SELECT count(*) FROM accounts") == (0,)


def test_quotes_mean_the_same_everywhere(club):
    ann = club.guest("ann")
    ann.ask('REGISTER * * :"open sesame"')
    for line in ('!login ann "open sesame"', "!login ann open sesame", "!login ann ‘open sesame’"):
        ann.do("!logout")
        assert ann.do(line).events("account") == [{"name": "ann"}]
    assert ann.do('!password "open sesame" "barley"').errors == []
    assert ann.do("!password barley 'rye bread'").errors == []
    assert logs_in(club, "ann", '"rye bread"')
    again = by_sasl(club, "ann", "rye bread")
    assert again.do('!unregister "rye bread"').events("account")[-1] == {"name": None}


def test_the_servers_password_and_an_operators_take_quotes_too(tmp_path):
    operators = {"new": passwords.hash_password("열쇠"), "old": scrypt_of("ｋｅｙ")}
    club = Club(tmp_path, server={"password": "open sesame", "operators": operators})
    ann = club.irc.connect()
    assert "001" in ann.ask('PASS :"open sesame"', "NICK ann", "USER u 0 * :u").codes
    assert ann.ask('OPER new "열쇠"').codes[0] == "381"
    assert ann.ask("OPER old ｋｅｙ").codes[0] == "381"
    assert ann.ask("OPER old lock").codes == ["464"]


@pytest.mark.parametrize("password", ["sesame", '"open sesame"', "don’t stop"])
def test_an_old_hash_works_and_is_renewed_at_login(club, password):
    with_old_hash(club, password)
    assert not logs_in(club, "ann", "mistaken")
    assert stored(club, "SELECT password FROM accounts") == (scrypt_of(password),)
    assert logs_in(club, "ann", password)
    assert stored(club, "SELECT password FROM accounts")[0].startswith("$argon2id$")
    assert logs_in(club, "ann", password)


def test_a_password_for_one_login_is_still_that_once_renewed(club):
    with_old_hash(club, "sesame")
    stored(club, "UPDATE accounts SET logins_left = 1")
    assert [logs_in(club, "ann", "sesame") for _try in range(2)] == [True, False]


def test_a_crowd_is_hashed_one_at_a_time_and_a_renewal_turns_none_away(club):
    with_old_hash(club, "sesame")
    running = []

    def offload(work, *given):
        running.append(Deferred().addCallback(lambda _: work(*given)))
        return running[-1]

    club.irc.offload = offload
    crowd = [by_sasl(club, "ann", "sesame", address=f"192.0.2.{n}") for n in range(1, 4)]
    while running:
        assert len(running) == 1
        running.pop().callback(None)
        club.advance(0)
    assert all("903" in visitor.everything.codes for visitor in crowd)


def test_hashes_are_made_at_owasps_figures_and_none_may_ask_for_much_more_memory():
    hashed = REAL_HASHER.hash("sesame")
    assert hashed.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert passwords.check_password("sesame", hashed)
    assert not passwords.is_password_hash(hashed.replace("19456", "4194304"))


@pytest.mark.parametrize("way", ["PRIVMSG NickServ :IDENTIFY", "PRIVMSG Moderator :!login"])
def test_a_stranger_who_registers_a_passwords_first_word_keeps_nobody_out(club, way):
    for nick, password in (("ann", "maple sugar pie"), ("Maple", "sugar pie")):
        owner = club.guest(nick)
        owner.do(f"!register {password}")
        owner.send("QUIT")
    back = club.guest("someone")
    back.ask("NICK ann")
    assert back.ask(f"{way} maple sugar pie").events("account") == [{"name": "ann"}]


@pytest.mark.parametrize("name", ["Mary Ann", '"mary ann"', "Mary_Ann"])
def test_a_name_that_was_given_with_a_space_can_be_typed_so(club, name):
    for nick in ("Mary_Ann", "Mary"):
        owner = club.guest(nick)
        owner.do(f"!register sugar pie{len(nick)}")
        owner.send("QUIT")
    back = club.guest("someone")
    assert not back.do(f"!login {name} sugar pie4").events("account")
    assert back.do(f"!login {name} sugar pie8").events("account") == [{"name": "Mary_Ann"}]


def test_someone_who_was_refused_one_name_can_log_in_as_another(club):
    registered(club).send("QUIT")
    bo = club.guest("bo")
    bo.do("!register sesame")
    bo.do("!logout")
    bo.ask("NICK ann")
    assert bo.ask("NS IDENTIFY bo sesame").events("account") == [{"name": "bo"}]


SLIPS = [
    "login ann two words",
    "Log in ann two words",
    "logn ann sesame",
    "ｌｏｇｉｎ ann sesame",
    'login ann "two words"',
    "register ann sesame",
    "register two words",
    "register sesame ann@example.org",
    "regsiter sesame",
    "register my pass4word",
    "REGISTER * * sesame",
    "identify maple sugar pie",
    "id hunter22",
    "pass hunter22",
    "password oldone newone",
    'password "old one" "new one"',
    "set password sesame",
    "unregister two words",
    " /msg NickServ password OLD NEW",
    "//msg nickserv set password x",
    "msg nickserve drop ann x",
    "PRIVMSG NickServ :IDENTIFY x",
    "ns ghost ann x",
    "oper op PW",
    "/oper op sesame",
    "/quote PASS hunter22",
    "AUTHENTICATE AGFubgBzZXNhbWU=",
    "로그인 철수 열려라 참깨야",
    "가입 열려라 참깨야",
    "비번 옛날비밀번호 새비밀번호",
]
TALK = [
    "register to vote, people",
    "register first, then play",
    "login is broken",
    "login doesn't work for me",
    "identify yourself",
    "identify the killer",
    "password reset please",
    "pass tonight",
    "drop the subject",
    "logic says otherwise",
    "opera is boring",
    "NickServ is slow today",
    "로그인 어떻게 하는 거예요?",
    "가입 했는데 로그인이 안 돼요",
    "비번 까먹었어요 ㅠㅠ",
]


def secret_for(command):
    return " https://discord.com/api/webhooks/1/abc" if "notify" in command.names else " hunter22"


@pytest.mark.parametrize(
    "slip", SLIPS + [name + secret_for(c) * c.arity for name, c in BY_NAME.items() if c.secret]
)
def test_a_password_typed_as_talk_is_held_back_and_its_writer_told(club, slip):
    ann, bo = club.guests("ann", "bo")
    bo.read()
    assert ann.do(slip).errors
    assert bo.read() == []


@pytest.mark.parametrize("talk", TALK)
def test_talk_about_logging_in_is_talk(club, talk):
    ann, bo = club.guests("ann", "bo")
    ann.do(talk)
    assert talk in bo.read().text
