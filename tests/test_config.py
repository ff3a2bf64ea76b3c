import codecs
import re
import tomllib
from dataclasses import fields, replace
from ipaddress import ip_network
from pathlib import Path
from random import Random

import pytest

from mafia_irc import config
from mafia_irc.config import Listener, Mistake
from mafia_irc.game.decks import draw
from mafia_irc.game.rule_sets import BUILT_IN, CLASSIC, TRIAL
from mafia_irc.game.terms import Role
from mafia_irc.ircd.settings import ServerSettings
from mafia_irc.limits.settings import Limits
from mafia_irc.people.passwords import hash_password
from mafia_irc.table.room import RoomSettings

ROOT = Path(__file__).parents[1]
SAMPLE = (ROOT / "conf" / "mafia.toml").read_text()


@pytest.fixture
def load(tmp_path):
    def load(text="", **flags):
        path = tmp_path / "etc" / "mafia.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        flags = {name.replace("_", "-"): value for name, value in flags.items()}
        return config.load(path, flags, tmp_path)

    return load


def test_the_defaults(tmp_path):
    found = config.load(None, {}, tmp_path)
    assert found.server == ServerSettings(config.machine_name(), "", "en", Limits(20000, 32, 4))
    assert found.rooms == RoomSettings("#lobby", "#*", "classic", 180, 120)
    assert found.data_dir.name == "mafia-irc"
    assert [(one.name, one.address, one.is_default) for one in found.listeners] == [
        ("tls", 6697, True),
        ("plain", 6667, True),
        ("https", 8697, True),
        ("http", 8667, True),
    ]


def test_the_sample_file_changes_nothing_as_shipped(load):
    assert load(SAMPLE) == load("")


def test_the_sample_file_shows_the_true_defaults(load):
    found, defaults = load(re.sub(r"(?m)^#(?=\w)", "", SAMPLE)), load("")
    chosen = tuple(replace(listener, is_default=False) for listener in defaults.listeners)
    assert found == replace(defaults, listeners=chosen)


def test_the_sample_file_has_every_key(load):
    text = re.sub(r"(?m)^#(?=\w)|^# e\.g\. ", "", SAMPLE)
    assert load(text).rooms.rule_sets["quick"].seats == 9
    keys = {key for table in tomllib.loads(text).values() for key in table}
    kinds = (config.Config, ServerSettings, Limits, RoomSettings)
    sections = {"server", "rooms", "limits", "listeners", "operators", "rule_sets"}
    expected = {field.name for kind in kinds for field in fields(kind)} - sections
    assert keys - {"quick"} == expected | set(config.LISTENERS)


def test_a_file_from_notepad_reads_like_any_other(load):
    text = '[server]\npassword = "비밀"\n[rooms]\nlobby = "#대기실"\n'
    assert load(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()) == load(text)
    assert load(text).rooms.lobby == "#대기실"


def test_words_and_ports_as_people_type_them(load):
    found = load('server.language = "KO. "\nlisten.http = "Off"', tls=" ７０００", rules="Ｔrial.")
    assert (found.server.language, found.rooms.rules) == ("ko", "trial")
    assert found.listeners[0] == Listener("tls", 7000)
    assert "http" not in [listener.name for listener in found.listeners]


def test_flags_override_the_file(load):
    found = load('server.language = "ko"\nlisten.tls = 1', language="en", tls="tcp6:2")
    assert (found.server.language, found.listeners[0].address) == ("en", "tcp6:2")


def test_paths_are_relative_to_where_they_were_written(load, tmp_path):
    found = load('server.data_dir = "data"\nlisten.certificate = "~/c.pem"', private_key="k.pem")
    assert found.data_dir == tmp_path / "etc" / "data"
    assert found.certificate == Path.home() / "c.pem"
    assert found.private_key == tmp_path / "k.pem"


def test_networks_origins_and_operators(load):
    hashed = hash_password("secret")
    found = load(f"""
        limits.exempt = ["10.1.2.3/8", "::1"]
        listen.origins = ["HTTPS://Chat.example.org/"]
        operators.ann = "{hashed}"
    """)
    assert found.server.limits.exempt == (ip_network("10.0.0.0/8"), ip_network("::1/128"))
    assert found.origins == ("https://chat.example.org",)
    assert found.server.operators == {"ann": hashed}


def test_rule_sets_build_on_each_other_in_any_order(load):
    sets = load("""
        [rules.Big]
        base = "quick"
        roles.9 = { citizen = 6, mafia = 3 }
        [rules.quick]
        base = "trial"
        day = 0.5
    """).rooms.rule_sets
    assert sets["quick"] == replace(TRIAL, name="quick", day=0.5)
    assert (sets["big"].day, sets["big"].decision, sets["big"].seats) == (0.5, "verdict", 9)
    assert draw(sets["big"], 9, Random(0)) == [Role.CITIZEN] * 6 + [Role.MAFIA] * 3
    assert sets["big"].recipes(8) == CLASSIC.recipes(8)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_rule_set_can_be_altered(load, name):
    altered = load(f"[rules.{name}]\nday = 900").rooms.rule_sets[name]
    assert altered == replace(BUILT_IN[name], day=900)


def test_the_settings_read_values_as_commands_do(load):
    found = load("""
        server = { language = "한국어", registration = "off" }
        rooms = { rejoin_grace = "3m", idle_seat = "1분 30초" }
        limits.connections = "20,000"
        [rules.typed]
        day = "6h"
        "final vote" = "1 min 30 s"
        reveal_on_death = "yes"
        deck = "a doctor and 2 mafia"
        roles.5 = { Mafia = 1, cop = 1, "시민" = 2, villagers = "1" }
    """)
    assert (found.server.language, found.server.registration) == ("ko", False)
    assert (found.rooms.rejoin_grace, found.rooms.idle_seat) == (180, 90)
    assert found.server.limits.connections == 20_000
    plain = load("""
        [rules.typed]
        day = 21600
        final_vote = 90
        reveal_on_death = true
        deck = { doctor = 1, mafia = 2 }
        roles.5 = { mafia = 1, police = 1, citizen = 3 }
    """)
    assert found.rooms.rule_sets == plain.rooms.rule_sets


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[sever]", "sever: unknown key; did you mean server?"),
        ("server.Langauge = 1", "server.Langauge: unknown key; did you mean language?"),
        ("tls = 1", "tls: unknown key; expected it under [listen]"),
        ("server.rules = 'trial'", "server.rules: unknown key; expected it under [rooms]"),
        ("rules = 'trial'", 'rules: expected a table, not "trial"'),
        ("limits.zzz = 1", "limits.zzz: unknown key; expected one of connections, "),
        ("server = 1", "server: expected a table, not 1"),
        ("server.name = 'a b'", "server.name: expected a host name"),
        ("server.language = 'fr'", 'server.language: expected "en" or "ko"'),
        ("server.data_dir = ''", "server.data_dir: expected a path"),
        ("listen.tls = 70000", "listen.tls: expected a port number"),
        ("listen.tls = -1", "listen.tls: expected a port number"),
        ("listen.tls = false", '"off", not false'),
        ("listen.origins = ['example.org']", "listen.origins: expected a list of origins"),
        ("listen.certificate = 'c.pem'", "expected both listen.certificate"),
        ("rooms.lobby = 'lobby'", "rooms.lobby: expected a short channel name"),
        ("rooms.lobby = '#Dead'", "other than #mafia, #cult, #dead"),
        (f"rooms.lobby = '#{'가' * 20}'", "rooms.lobby: expected a short channel name"),
        (
            "rooms.rules = 'quick'",
            'rooms.rules: expected "classic" or "trial" or "party" or "intrigue" or "chaos"',
        ),
        ("rooms.capacity = 15", "rooms.capacity: expected a whole number from 16 to"),
        ("rooms.idle_seat = nan", "rooms.idle_seat: expected seconds from 0 to 86400"),
        ("rooms.rejoin_grace = 'soon'", "rooms.rejoin_grace: expected seconds"),
        ("rooms.rejoin_grace = '2 days'", "rooms.rejoin_grace: expected seconds from 0 to"),
        ("rules.q.day = '1:30'", 'rules.q.day: That could mean "1 min 30 s" or "1 h 30 min"'),
        ("rules.q.deck = 'mafia spy'", 'rules.q.deck: That could mean "spy" or "mafia, spy"'),
        ("rules.q.deck = {god = 1}", "no role called god. Did you mean godfather?"),
        ("rules.q.deck = {mafia = true}", "rules.q.deck.mafia: expected a whole number"),
        ("rules.q = {day = 1, Day = 2}", "rules.q.Day: day is given twice"),
        ("limits.connections = true", "limits.connections: expected a whole number"),
        ("limits.lines_per_second = 0", "limits.lines_per_second: expected a number from 0.1"),
        ("limits.exempt = '::1'", "limits.exempt: expected a list"),
        ("limits.exempt = [1]", "limits.exempt: expected a list of addresses"),
        (
            "rules.q.base = 'x'",
            'rules.q.base: expected "classic" or "trial" or "party" or "intrigue" or "chaos" '
            'or "forum" or "parlour" or "q", not "x"',
        ),
        ("rules.a.base = 'b'\nrules.b.base = 'a'", "rules.a.base: expected a set that is not"),
        ("rules.q.nigth = 1", "rules.q.nigth: unknown key; did you mean night?"),
        ("rules.q.day = -1", "rules.q.day: expected 0 to 1209600 seconds"),
        (f"rules.q.day = 1{'0' * 400}", "rules.q.day: expected seconds"),
        ("rules.q.decision = 'coin'", 'rules.q.decision: expected "revote", "verdict", "maj'),
        ("rules.q.doctor_self = 1", "rules.q.doctor_self: expected true or false, not 1"),
        ("rules.q.roles.5 = {mafia = 1}", "rules.q.roles.5: the roles add up to 1, not 5"),
        ("rules.q.roles.5 = {wolf = 5}", "rules.q.roles: There is no role called wolf."),
        ("rules.q.roles.five = {}", "rules.q.roles: expected a number of players"),
        ("rules.'two words'.day = 1", "rules: expected a name of one word"),
        ("rules.q.day = 1\nrules.Q.day = 2", "rules.Q: expected a name that differs"),
        ("[server\n", "expected TOML: "),
        ("server.name = 'x'".encode("utf-16"), "save the file as UTF-8"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_names_the_file_the_key_and_what_was_expected(load, tmp_path, text, message):
    with pytest.raises(Mistake, match=re.escape(message)) as caught:
        load(text)
    assert str(caught.value).startswith(f"{tmp_path}/etc/mafia.toml: ")


@pytest.mark.parametrize("text", ["server.password = 271828", "operators.ann = '271828'"])
def test_a_mistake_never_repeats_a_password(load, text):
    with pytest.raises(Mistake, match="expected") as caught:
        load(text)
    assert "271828" not in str(caught.value)


def test_a_mistake_in_a_flag_names_the_flag(load):
    with pytest.raises(
        Mistake, match=r'^--rules: expected "classic" or "trial" or .* or "parlour", not "x"$'
    ):
        load(rules="x")


def test_something_must_listen(load):
    with pytest.raises(Mistake, match="at least one listener"):
        load(**dict.fromkeys(config.DEFAULT_PORTS, "off"))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('server.password = "open\u00a0sesame"', "U+00A0 NO-BREAK SPACE"),
        ('server.password = "open\u200bsesame"', "U+200B ZERO WIDTH SPACE"),
        ('limits.exempt = ["10.0.0.1\u200e"]', "U+200E LEFT-TO-RIGHT MARK"),
        ("server.password = “sesame”", "U+201C LEFT DOUBLE QUOTATION MARK"),
        ('server.password = "열려라”\n', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ('server.password = "열려라”', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ("\n[rooms]\nidle_seat\u00a0= 5", "U+00A0 NO-BREAK SPACE"),
        ("rooms.idle_seat ＝ 5", "U+FF1D FULLWIDTH EQUALS SIGN"),
        ("rooms.idle_seat = ５", "U+FF15 FULLWIDTH DIGIT FIVE"),
    ],
)
def test_a_character_that_passes_for_another_is_named(load, text, named):
    with pytest.raises(Mistake, match=re.escape(named)) as refusal:
        load(text)
    assert "sesame" not in str(refusal.value)


def test_a_password_may_hold_joined_emoji(load):
    assert load('server.password = "👩\u200d💻 ë"').server.password == "👩\u200d💻 ë"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://mafia.example.org", "https://mafia.example.org/"),
        (" HTTPS://example.org:8443/Mafia/ ", "https://example.org:8443/Mafia/"),
    ],
)
def test_the_pages_address_ends_in_a_slash(load, typed, url):
    assert load(f'server.url = "{typed}"').server.url == url


@pytest.mark.parametrize("typed", ["example.org", "javascript://x", "https://x/#room", "https://"])
def test_the_pages_address_is_a_web_address(load, typed):
    with pytest.raises(Mistake, match=r"server\.url: expected the page's address"):
        load(f'server.url = "{typed}"')
