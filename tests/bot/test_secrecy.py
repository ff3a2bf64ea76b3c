"""The secrecy promise, on the real server and moderator."""

from dataclasses import replace

import pytest

from mafia_irc.bot import moderator, permissions
from mafia_irc.bot.tables.audience import Audience
from mafia_irc.game import engine, events, flow
from mafia_irc.game.rules import Phase
from mafia_irc.game.views import Views
from mafia_irc.ircd.model import Channel
from mafia_irc.ircd.server import Server
from tests.bot.chatter import ALL_COMMANDS
from tests.bot.harness import DOCTOR, MAFIA, SEVEN
from tests.bot.twin_games import OBSERVERS, Leak, Twins

SEEDS = range(5)


def play_twins(folder, observer):
    for seed in SEEDS:
        (place := folder / f"{observer}{seed}").mkdir()
        yield Twins(place, observer, seed).play()


@pytest.mark.parametrize("observer", OBSERVERS)
def test_two_games_that_differ_only_in_secrets_look_the_same(tmp_path, observer):
    runs = list(play_twins(tmp_path, observer))
    assert len(set().union(*(run.sent for run in runs))) == len(ALL_COMMANDS)
    assert sum(run.state.day > 1 for run in runs) >= len(SEEDS) - 1


def hidden_channels_are_listed(patch):
    patch.setattr(Channel, "is_visible_to", lambda channel, user: True)
    found = Server.channel_for

    def through_anyone(server, user, name):
        return found(server, user, name) or server.find("Moderator").channels.get(name)

    patch.setattr(Server, "channel_for", through_anyone)


def night_ends_when_the_mafia_have_chosen(patch):
    def settle(turn):
        if turn.state.phase is Phase.NIGHT and flow.attack_target(turn.state) is not None:
            flow.close_phase(turn)
        else:
            flow.settle(turn)

    patch.setattr(engine, "settle", settle)


def a_mistyped_command_is_relayed(patch):
    real = moderator.looks_like_a_command
    patch.setattr(
        moderator, "looks_like_a_command", lambda text: real(text) and "!kil " not in text
    )


def a_save_is_announced(patch):
    emit = flow.Turn.emit

    def emit_with_save(turn, event):
        if isinstance(event, events.Dawn) and event.dead is None:
            event = replace(event, saved=flow.attack_target(turn.state))
        emit(turn, event)

    patch.setattr(flow.Turn, "emit", emit_with_save)


def status_is_made_from_the_truth(patch):
    patch.setattr(Views, "of", lambda views, seat: views.truth)


def the_dead_hear_the_mafia(patch):
    place = Audience.place

    def place_in_both(audience, seat):
        place(audience, seat)
        if audience.players[seat] in audience.dead.members:
            audience._set_member(audience.players[seat], audience.mafia, True)

    patch.setattr(Audience, "place", place_in_both)


def a_refusal_depends_on_a_role(patch):
    judge = permissions.judge

    def judge_by_role(hall, person, target):
        place = hall.services.registry.living(target)
        if place and place.views.truth.roles[place.seat] in (MAFIA, DOCTOR):
            raise permissions.not_mafia()
        return judge(hall, person, target)

    patch.setattr(permissions, "judge", judge_by_role)


@pytest.mark.parametrize(
    ("plant", "observer"),
    [
        (hidden_channels_are_listed, "elsewhere"),
        (night_ends_when_the_mafia_have_chosen, "citizen"),
        (a_mistyped_command_is_relayed, "spectator"),
        (a_save_is_announced, "citizen"),
        (status_is_made_from_the_truth, "police"),
        (the_dead_hear_the_mafia, "dead"),
        (a_refusal_depends_on_a_role, "doctor"),
    ],
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant, observer):
    plant(monkeypatch)
    with pytest.raises(Leak):
        list(play_twins(tmp_path, observer))


def test_roles_go_out_in_seat_order_whatever_they_are(club, monkeypatch):
    order, send = [], Server.send

    def note(server, sender, readers, channel, text, tags=None):
        if tags and '"type":"role"' in str(*tags.values()):
            order.extend(reader.nick for reader in readers)
        send(server, sender, readers, channel, text, tags)

    monkeypatch.setattr(Server, "send", note)
    club.start(**dict(zip(SEVEN, sorted(SEVEN.values()), strict=True)))
    assert order == list(SEVEN)
