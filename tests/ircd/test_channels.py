import pytest


@pytest.fixture
def ann(irc):
    """The operator of #a."""
    return irc.client("ann", "#a")


@pytest.fixture
def bob(irc, ann):
    return irc.client("bob")


def test_joining_shows_the_topic_and_the_members(ann, bob):
    ann.send("TOPIC #a :hello")
    lines = bob.ask("JOIN #A")
    assert lines.codes == ["JOIN", "332", "333", "353", "366"]
    assert lines.params("353") == [["bob", "=", "#a", "@ann bob"]]


def test_a_channel_ends_with_its_last_member(irc, ann):
    ann.send("JOIN #b,#c", "PART #a", "JOIN 0")
    assert irc.server.channels == {}


@pytest.mark.parametrize(
    ("mode", "code", "invitation_helps"),
    [("+i", "473", True), ("+l 1", "471", True), ("+k s3", "475", False), ("+b BOB", "474", False)],
)
def test_modes_that_keep_people_out(ann, bob, mode, code, invitation_helps):
    ann.send(f"MODE #a {mode}")
    assert bob.ask("JOIN #a").codes == [code]
    ann.send("INVITE bob #a")
    assert bob.ask("JOIN #a").codes[0] == ("JOIN" if invitation_helps else code)
    assert bob.ask("PART #a", "JOIN #a").codes[-1] == code
    ann.send(f"MODE #a -{mode[1:]}")
    assert bob.ask("JOIN #a").codes[0] == "JOIN"


def test_each_key_goes_with_its_channel_and_only_members_read_it(ann, bob):
    ann.send("MODE #a +k s3")
    assert bob.ask("MODE #a").params("324") == [["bob", "#a", "+ntk", "*"]]
    assert bob.ask("JOIN #b,#a x,s3").params("JOIN") == [["#b"], ["#a"]]
    assert bob.ask("MODE #a").params("324") == [["bob", "#a", "+ntk", "s3"]]


def test_a_ban_on_a_cloak_outlasts_a_new_name(irc, ann):
    bob = irc.client("bob", address="192.0.2.1")
    ann.send(f"MODE #a +b *@{irc.server.find('bob').host}")
    assert bob.ask("NICK cy", "JOIN #a").codes == ["NICK", "474"]


@pytest.mark.parametrize("mode", ["+m", "+b bob"])
def test_a_voice_overrides_silence(ann, bob, mode):
    bob.send("JOIN #a")
    ann.send(f"MODE #a {mode}")
    assert bob.ask("PRIVMSG #a :hi").codes == ["404"]
    ann.ask("MODE #a +v bob")
    bob.send("PRIVMSG #a :hi")
    assert ann.read().params("PRIVMSG") == [["#a", "hi"]]


def test_outsiders_speak_only_without_n(ann, bob):
    assert bob.ask("PRIVMSG #a :hi").codes == ["404"]
    ann.ask("MODE #a -n")
    bob.send("PRIVMSG #a :hi")
    assert ann.read().codes == ["PRIVMSG"]


@pytest.mark.parametrize("line", ["MODE #a +m", "MODE #a +o bob", "KICK #a ann", "TOPIC #a :x"])
def test_what_only_an_operator_may_do(ann, bob, line):
    bob.send("JOIN #a")
    assert bob.ask(line).codes == ["482"]
    ann.send("MODE #a +o bob")
    assert set(bob.ask(line).codes) <= {line.split()[0]}


@pytest.mark.parametrize(
    ("modes", "code"),
    [
        ("+z", "472"),
        ("+l -1", "696"),
        ("+l ²", "696"),
        ("+k :a b", "696"),
        ("+k " + "k" * 33, "696"),
        ("+b " + "b" * 129, "696"),
        ("+o", "461"),
        ("+o bob", "441"),
        ("+o nobody", "401"),
    ],
)
def test_bad_modes(ann, bob, modes, code):
    assert ann.ask(f"MODE #a {modes}").codes == [code]


def test_only_real_changes_are_told(ann):
    assert ann.ask("MODE #a +ns-t+l 05").params("MODE") == [["#a", "+s-t+l", "5"]]


def test_long_changes_are_told_one_by_one_and_not_cut(ann):
    masks = [letter * 118 + "!*@*" for letter in "abcd"]
    lines = ann.ask(f"MODE #a +bbbb {' '.join(masks)}")
    assert lines.params("MODE") == [["#a", "+b", mask] for mask in masks]


@pytest.mark.parametrize("channels", ["#a", "#a,#a"])
def test_kicking_several(irc, ann, bob, channels):
    bob.send("JOIN #a")
    irc.client("cy", "#a")
    kicks = ann.ask(f"KICK {channels} bob,cy :out").params("KICK")
    assert kicks == [["#a", "bob", "out"], ["#a", "cy", "out"]]
    assert bob.ask("PART #a").codes == ["442"]


def test_a_secret_channel_is_not_shown_to_outsiders(ann, bob):
    ann.send("MODE #a +s")
    assert not {"319", "322", "352", "353"} & {
        *bob.ask("WHOIS ann", "LIST", "WHO #a", "NAMES #a").codes
    }
    assert {"319", "322", "352", "353"} <= {
        *ann.ask("WHOIS ann", "LIST", "WHO #a", "NAMES #a").codes
    }


def test_the_invisible_are_found_by_name_or_by_neighbours(ann, bob):
    ann.send("MODE ann +i")
    assert bob.ask("WHO a*", "NAMES #a").codes == ["315", "366"]
    assert bob.ask("WHO ann").codes == ["352", "315"]
    assert "1 users and 1 invisible" in bob.ask("LUSERS").text
    bob.send("JOIN #a")
    assert bob.ask("WHO a*").codes == ["352", "315"]


def test_user_modes(ann, bob):
    assert ann.ask("MODE ann +Bo").params("MODE") == [["ann", "+B"]]
    assert ann.ask("MODE ann", "MODE ann +z", "MODE bob +i").codes == ["221", "501", "502"]
    assert "335" in bob.ask("WHOIS ann").codes


@pytest.mark.parametrize(
    ("terms", "names"),
    [("", "#a #b"), ("#B", "#b"), (">1", "#a"), ("!*a", "#b"), ("C>1", "#a"), ("T<1", "#b")],
)
def test_list_conditions(irc, ann, bob, terms, names):
    irc.advance(120)
    bob.send("JOIN #a,#b", "TOPIC #b :new")
    assert [params[1] for params in bob.ask(f"LIST {terms}").params("322")] == names.split()


def test_names_follow_the_capabilities(irc, ann):
    ann.send("MODE #a +v ann")
    cy = irc.client("cy", capabilities="multi-prefix userhost-in-names")
    assert cy.ask("NAMES #a").params("353")[0][3] == "@+" + irc.server.find("ann").prefix
    assert ann.ask("NAMES #a").params("353")[0][3] == "@ann"


def test_names_of_several_channels_end_once(ann):
    ann.send("JOIN #b")
    assert ann.ask("NAMES #a,#none,#b").codes == ["353", "353", "366"]


def test_many_long_names_take_several_lines(irc, ann):
    nicks = ["가" * 19 + chr(ord("가") + n) for n in range(20)]
    for nick in nicks:
        irc.client(nick, "#a")
    assert " ".join(p[3] for p in ann.ask("NAMES #a").params("353")).split() == ["@ann", *nicks]


def test_ison_and_userhost(irc, ann, bob):
    bob.send("AWAY :out")
    assert ann.ask("ISON nobody :BOB ann").params("303") == [["ann", "bob ann"]]
    host = irc.server.find("bob").host
    assert ann.ask("USERHOST bob").params("302") == [["ann", f"bob=-bob@{host}"]]
