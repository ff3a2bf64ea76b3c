"""Seats, rooms, lines and records belong to a player, and never to a name or a connection."""

import pytest

from mafia_irc import limits
from tests.bot.harness import FIVE, Guest, Heard
from tests.ircd.resuming import RESUMES, Device, dial, events, sasl

PASSWORD = "open sesame"
HOME, AWAY = "192.0.2.1", "192.0.2.2"


def log_in(club, name, password=PASSWORD, capabilities="message-tags"):
    lines = f"NICK {name}", "USER u 0 * :u", *sasl(name, password)
    return Guest(dial(club.irc, *lines, capabilities=f"sasl {capabilities}"), name, "#lobby")


def on_the_page(club, nick):
    """A guest who can resume, and their device."""
    device = Device(club.irc, nick)
    return Guest(device.client, nick, "#lobby"), device


def is_refused(lines):
    return [params[:2] for params in lines.params("FAIL")] == [["RESUME", "BAD_KEY"]]


def open_private_room(guest):
    guest.room = guest.do("!new", "Moderator").events("room")[-1]["room"]
    return guest.room


def test_a_logout_leaves_a_guest_with_nothing_of_the_accounts(club):
    (ann, device), bo = on_the_page(club, "ann"), club.guest("bo")
    ann.do(f"!register {PASSWORD}")
    room = open_private_room(ann)
    others = club.guests("cy", "di", "ed", "flo", room=room)
    club.begin([ann, *others], FIVE.values())
    ann.do("!leave")
    bo.send("PRIVMSG ann :for the account")
    account_key = device.key
    device.client.send("PRIVMSG Moderator :!logout")
    device.read()

    assert device.key != account_key
    assert "for the account" not in device.resume(counts=False).text
    ann.use(device.client)
    assert ann.do("!replay 1", "Moderator").errors == ["no_such_game"]
    assert ann.do("!mine", "Moderator").events("mine") == [{"rows": []}]
    assert ann.do("!log", "Moderator").events("log") == []
    assert is_refused(dial(club.irc, f"RESUME {account_key}").read())

    bo.do(f"!register {PASSWORD}")
    ann.do(f"!login bo {PASSWORD}", "Moderator")
    assert bo.do("!mine").events("mine") == [{"rows": []}]
    (mine,) = log_in(club, "ann").do("!mine", "Moderator").events("mine")
    assert mine["rows"] == [{"room": room, "owner": True, "game": None}]


@pytest.mark.parametrize("restart", [False, True])
def test_a_new_password_voids_every_other_key(club, restart):
    ann, *_ = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    thief = Device(club.irc, "ann", *sasl("ann", PASSWORD))
    old = ann.key
    ann.do(f'!password "{PASSWORD}" "a better one"')
    assert (thief.client.is_gone, ann.key != old) == (True, True)
    assert "password has been changed" in thief.read().params("ERROR")[0][0]
    club = club.restarted() if restart else club
    assert is_refused(thief.resume(irc=club.irc))
    assert club.guest("zed").do(f"!rejoin {old}").errors == ["bad_key"]
    assert club.rejoin(ann).status["you"]["role"] == "mafia"


def test_a_new_password_takes_back_a_seat_that_its_key_gave_away(club):
    ann, *_ = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    thief = club.rejoin(ann)
    owner = log_in(club, "ann")
    owner.do(f'!password "{PASSWORD}" "a better one"', "Moderator")
    assert (thief.client.is_gone, owner.status["you"]["role"]) == (True, "mafia")


def test_registering_keeps_ones_own_games_and_takes_nobody_elses(club):
    ann, bo, *_ = club.start(**FIVE)
    ann.do("!leave")
    ann.send("QUIT")
    assert "ann has won 0 of 1" in bo.do("!stats ann").prose
    namesake = club.guest("ann")
    for player in (namesake, bo):
        player.do(f"!register {PASSWORD}")
    assert [bo.do(f"!stats {nick}").events("stats")[0]["games"] for nick in ("ann", "bo")] == [0, 1]


def test_a_client_left_on_at_home_shares_the_seat_with_a_phone(club):
    ann, bo, *_ = club.start(**FIVE)
    ann.do(f"!register {PASSWORD}")
    phone = log_in(club, "ann")
    for _ in range(3):
        ann.drop()
        club.advance(10)
        ann = log_in(club, "ann")
    phone.read()
    ann.do("from home")
    bo.do("to both")
    assert phone.read().prose == "from home\nto both"
    assert phone.do("!skip").errors == bo.everything.events("presence") == []


def test_a_ninth_connection_is_refused_and_throws_nobody_off(club):
    ann = club.guest("ann")
    ann.do(f"!register {PASSWORD}")
    devices = [ann, *(log_in(club, "ann") for _ in range(limits.CONNECTIONS_PER_PLAYER - 1))]
    assert club.guest("zed").do(f"!login ann {PASSWORD}").errors == ["too_many_connections"]
    assert not any(device.client.is_gone for device in devices)


@pytest.mark.parametrize("restart", [False, True])
def test_the_device_that_a_seat_key_left_behind_is_told_and_stays_out(club, restart):
    ann, device = on_the_page(club, "ann")
    club.begin([ann, *club.guests("bo", "cy", "di", "ed")], FIVE.values())
    device.read()
    club.rejoin(ann)
    club = club.restarted() if restart else club
    back = Heard(device.resume(irc=club.irc))
    assert [seat["fate"] for seat in back.events("seat")] == ["moved"]
    assert ["#lobby"] not in back.params("JOIN")


def test_a_seat_key_gives_no_account_and_the_game_counts_for_whoever_was_dealt_in(club):
    ann, bo, *_ = players = club.guests(*FIVE)
    bo.do(f"!register {PASSWORD}")
    club.begin(players, FIVE.values())
    holder = club.rejoin(bo)
    assert holder.do("!logout").errors == ["not_logged_in"]
    ann.do("!leave")
    assert "bo has won 1 of 1" in ann.do("!stats bo").prose


@pytest.mark.parametrize("restart", [False, True])
def test_a_living_players_second_tab_cannot_read_the_dead(club, restart):
    ann = club.guest("ann", address=HOME)
    *_, ed = others = club.guests("bo", "cy", "di", "ed")
    club.begin([ann, *others], FIVE.values())
    ed.do("!leave")
    club = club.restarted() if restart else club
    tab, friend = club.guest("tab", address=HOME), club.guest("friend", address=AWAY)
    refusal = tab.do("!watch")
    assert (refusal.errors, "same address" in refusal.prose) == (["not_member"], True)
    friend.do("!watch")
    friend.do("ann is the mafia", "#dead")
    assert "is the mafia" in friend.do("!log").prose
    assert "is the mafia" not in tab.do("!log").prose + tab.everything.prose


def test_a_spectator_leaves_the_dead_when_a_living_player_comes_from_their_address(club):
    ann, *_ = club.start(**FIVE)
    tab = club.guest("tab", address=HOME)
    tab.do("!watch")
    assert "#dead" in tab.channels
    club.guest("guest", address=HOME).do(f"!rejoin {ann.key}")
    assert "#dead" not in tab.channels


def test_each_device_has_its_own_key_and_is_shown_no_others(club):
    ann, phone = on_the_page(club, "ann")
    ann.do(f"!register {PASSWORD}")
    laptop = Device(club.irc, "guest")
    laptop.ask(f"PRIVMSG Moderator :!login ann {PASSWORD}")
    assert laptop.key not in phone.resume(counts=False).text
    assert phone.key not in laptop.resume(counts=False).text
    assert (phone.client.is_gone, laptop.client.is_gone) == (False, False)


def test_of_too_many_keys_the_longest_unused_is_void(club):
    ann, first = on_the_page(club, "ann")
    ann.do(f"!register {PASSWORD}")
    devices = [first]
    for _ in range(limits.KEYS_PER_PERSON):
        first.resume()
        devices.append(Device(club.irc, "ann", *sasl("ann", PASSWORD)))
        devices[-1].drop()
    assert [is_refused(device.resume()) for device in devices[:3]] == [False, True, False]


def test_an_accounts_key_lasts_90_days(club):
    ann, device = on_the_page(club, "ann")
    ann.do(f"!register {PASSWORD}")
    device.ask("QUIT")
    club.irc.date_offset += limits.ACCOUNT_KEY_LASTS - 1
    assert events(device.resume(), "account") == [{"type": "account", "name": "ann"}]
    device.ask("QUIT")
    club.irc.date_offset += limits.ACCOUNT_KEY_LASTS + 1
    assert is_refused(device.resume())


def test_the_key_of_a_guest_who_owns_a_room_outlasts_quit_and_the_day(club):
    ann, device = on_the_page(club, "ann")
    room = open_private_room(ann)
    device.ask("QUIT")
    club = club.restarted(after=limits.PRIVATE_ROOM_LASTS - 1)
    assert device.resume(irc=club.irc).params("JOIN") == [[room]]


def test_an_old_key_is_no_way_into_a_room_that_has_been_locked_since(club):
    bo, (ann, device) = club.guest("bo", "#den"), on_the_page(club, "ann")
    ann.send("JOIN #den")
    device.drop()
    club.advance(club.settings.rejoin_grace + 1)
    bo.send("MODE #den +i")
    assert ["#den"] not in device.resume().params("JOIN")


def test_whoever_logs_in_by_a_reset_password_reads_no_earlier_talk(club):
    ann, bo, *_ = club.start(**FIVE)
    bo.do(f"!register {PASSWORD}")
    bo.do("said before")
    operator = club.guest("op", "#den")
    club.irc.server.find("op").modes = "o"
    assert operator.do("!reset bo").errors == ["in_game"]
    ann.do("!leave")
    ann.send("PRIVMSG bo :said before, in private")
    (reset,) = operator.do("!reset bo").events("reset")
    snoop = log_in(club, "bo", reset["password"], RESUMES)
    snoop.do("!log", "Moderator")
    assert snoop.last("account") == {"name": "bo"}
    assert "said before" not in snoop.everything.prose
