"""The secrecy promise, on the real server and moderator."""

from dataclasses import replace
from random import Random

import pytest
from prometheus_client.core import GaugeMetricFamily

from mafia_irc.bot import permissions
from mafia_irc.bot.commands import recognition, rooms
from mafia_irc.bot.delivery import Delivery
from mafia_irc.bot.moderator import Moderator
from mafia_irc.bot.view import board
from mafia_irc.game import engine, events, flow, resolution
from mafia_irc.game.folding import Views
from mafia_irc.game.moves import Reason, Refusal
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.terms import Phase, Role
from mafia_irc.ircd.model import Channel
from mafia_irc.ircd.server import Server
from mafia_irc.store.conduct.reports import Reports
from mafia_irc.store.logs import Logs, Selection, Span
from mafia_irc.table import registry
from mafia_irc.table.audience import Audience
from mafia_irc.web.status import Metrics
from mafia_irc.words.catalogue import _, sentences
from mafia_irc.words.news import News
from tests.bot.chatter import ALL_COMMANDS, name_of
from tests.bot.harness import DOCTOR, MAFIA, SEVEN
from tests.bot.secrecy.twin_games import OBSERVERS, PARTING, Leak, Twins
from tests.bot.secrecy.twin_plans import knows

SPARE_PAIRS = 3  # for an observer whose own shot or poison soon makes the outcomes part


def secrets_by_observer(seed):
    """A role for each to miss. Every role is one's, and none is told to its observer."""
    roles = list(ROLES)
    turns = (dict(zip(roles, roles[n:] + roles[:n], strict=True)) for n in range(1, len(roles)))
    fair = [turn for turn in turns if not any(map(knows, turn, turn.values()))]
    return fair[seed % len(fair)]


def play_twins(folder, observer, seed, *roles):
    (place := folder / f"{seed}{''.join(roles)}").mkdir()
    return Twins(place, observer, seed, *roles).play()


def assert_they_were_long_enough(runs):
    assert max(run.dawns for run in runs) >= 2
    unsent = set(ALL_COMMANDS).difference(*(run.sent for run in runs))
    assert set(map(name_of, unsent)) <= set(PARTING)


@pytest.mark.parametrize(
    "observer",
    [pytest.param(o, marks=[pytest.mark.slow] * (o in ROLES.keys() - {*Role})) for o in OBSERVERS],
)
def test_two_games_that_differ_only_in_secrets_look_the_same(tmp_path, pytestconfig, observer):
    runs = []
    for seed in range(pytestconfig.option.twins + SPARE_PAIRS):
        if seed >= pytestconfig.option.twins and max(run.dawns for run in runs) >= 2:
            break
        secret = secrets_by_observer(seed).get(observer) or Random(observer).choice(list(ROLES))
        runs.append(play_twins(tmp_path, observer, seed, secret))
        if observer in list(Role) or observer not in ROLES:
            runs.append(play_twins(tmp_path, observer, seed))
    assert_they_were_long_enough(runs)


class TwinsWithAStranger(Twins):
    """One whom the limits keep out of the room, and from a game of their own."""

    def __init__(self, *given):
        super().__init__(*given)
        self.strangers = [w.club.guest("kim", "#den", address="192.0.2.1") for w in self.worlds]
        for world in self.worlds:
            capacity = len(world.match.seating.present)
            world.club.hall.reconfigure(replace(world.club.settings, capacity=capacity))

    def _pry(self, commands):
        super()._pry(commands=0)
        lines = "JOIN #lobby", "PRIVMSG Moderator :!solo"
        first, second = (stranger.ask(*lines) for stranger in self.strangers)
        assert (first, first.errors) == (second, ["room_full", "too_many_games"])


def test_the_refusals_of_a_limit_are_the_same_in_both_games(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "GAMES_PER_ADDRESS", 0)
    assert TwinsWithAStranger(tmp_path, "spectator", 0).play().dawns >= 1


def hidden_channels_are_listed(patch):
    patch.setattr(Channel, "is_visible_to", lambda channel, user: True)
    found = Server.channel_for

    def through_anyone(server, user, name):
        return found(server, user, name) or server.find("Moderator").channels.get(name)

    patch.setattr(Server, "channel_for", through_anyone)


def _attacked(state):
    return state.attack_votes.get(resolution.carrier(state))


def night_ends_when_the_mafia_have_chosen(patch):
    def settle_early(turn):
        if turn.state.phase is Phase.NIGHT and _attacked(turn.state) is not None:
            flow.close_phase(turn)
        else:
            settle(turn)

    settle = flow.settle
    patch.setattr(flow, "settle", settle_early)


def a_mistyped_command_is_relayed(patch):
    def all_but_one(text, *commands, **options):
        return None if "!kil " in text else recognise(text, *commands, **options)

    recognise = recognition.recognise
    patch.setattr(recognition, "recognise", all_but_one)


def a_save_is_announced(patch):
    emit = flow.Turn.emit

    def emit_with_save(turn, *told):
        for event in told:
            if isinstance(event, events.Dawn) and not event.deaths:
                event = replace(event, saved=_attacked(turn.state))
            emit(turn, event)

    patch.setattr(flow.Turn, "emit", emit_with_save)


def status_is_made_from_the_truth(patch):
    patch.setattr(Views, "of", lambda views, seat: views.truth)


def the_dead_hear_the_mafia(patch):
    def with_the_dead(audience, channel):
        return hearers(audience, channel) | hearers(audience, "#dead")

    hearers = Audience._hearers
    patch.setattr(Audience, "_hearers", with_the_dead)


def a_refusal_depends_on_a_role(patch):
    judge = permissions.judge

    def judge_by_role(hall, person, target):
        seat = hall.registry.living_named(target)
        if seat and seat.views.truth.roles[seat.number] in (MAFIA, DOCTOR):
            raise permissions.not_in_team("#mafia")
        return judge(hall, person, target)

    patch.setattr(permissions, "judge", judge_by_role)


def _refuse_a_target_if(patch, is_special):
    require = engine._require_player

    def require_more(state, target, **how):
        require(state, target, **how)
        if state.phase is Phase.NIGHT and is_special(state, target):
            raise Refusal(Reason.BAD_TARGET)

    patch.setattr(engine, "_require_player", require_more)


def _is_under(effect):
    return lambda state, target: any(
        (ABILITIES[power].effect.id, on) == (effect, (target,))
        for (_seat, power), on in state.choices.items()
    )


def a_refusal_shows_who_is_blocked(patch):
    _refuse_a_target_if(patch, _is_under("block"))


def a_refusal_shows_who_is_framed(patch):
    _refuse_a_target_if(patch, _is_under("frame"))


def a_refusal_shows_who_is_armoured(patch):
    _refuse_a_target_if(patch, lambda state, seat: state.roles[seat] == "soldier")


def the_mafias_victim_dies_first(patch):
    resolve = resolution.night

    def in_order_of_attacker(state, rng):
        outcome = resolve(state, rng)
        order = sorted(outcome.deaths, key=lambda seat: seat != _attacked(state))
        return replace(outcome, deaths={seat: outcome.deaths[seat] for seat in order})

    patch.setattr(resolution, "night", in_order_of_attacker)


def _tell_if_a_power_is_spent(patch, kind):
    def deliver_more(audience, entry):
        text, event = entry.news
        if event and event["type"] == kind and audience._views.truth.left:
            entry = replace(entry, news=News(sentences(text, "One power is used."), event))
        deliver(audience, entry)

    deliver = Audience.deliver
    patch.setattr(Audience, "deliver", deliver_more)


def a_prompt_shows_that_a_power_is_spent(patch):
    _tell_if_a_power_is_spent(patch, "prompt")


def a_reminder_shows_that_a_power_is_spent(patch):
    _tell_if_a_power_is_spent(patch, "reminder")


def a_block_is_told_to_someone_else(patch):
    patch.setattr(events.Blocked, "is_for", lambda blocked, seat: seat in (blocked.seat, 0))


def the_log_counts_hidden_lines(patch):
    def count_all(logs, game, spans, wanted, most, **order):
        rows, _more = select(logs, game, spans, wanted, most, **order)
        return rows, select(logs, game, [Span(-1, 0)], wanted, most, **order)[1]

    select = Logs.select
    patch.setattr(Logs, "select", count_all)


def a_cursor_skips_other_peoples_lines(patch):
    def count_for_all(audience, entry):
        deliver(audience, entry)
        for person in {*audience.readers(-1)}.difference(audience.readers(entry.audience)):
            for key in person.keys:
                key.count += 1

    deliver = Audience.deliver
    patch.setattr(Audience, "deliver", count_for_all)


def everyone_waits_for_anyones_move(patch):
    def wait_together(audience, _entries):
        audience._outlet.wait_for_disk(audience.readers(-1))

    patch.setattr(Audience, "wait_for_disk", wait_together)


def the_mafias_lines_are_sent_to_whoever_was_away(patch):
    def as_anyone(delivery, reading, *rest):
        entries = reading.log.read([Span(-1, 0)], Selection())[0]
        plots = [Span(-1, e.number - 1, e.number) for e in entries if e.channel == "#mafia"]
        return after(delivery, reading._replace(spans=[*plots, *reading.spans]), *rest)

    after = Delivery._after
    patch.setattr(Delivery, "_after", as_anyone)


def mine_counts_a_games_entries(patch):
    def with_entries(hall, player):
        return own_rooms(hall, player)[: hall.tables["#lobby"].match.log.last % 2]

    own_rooms = rooms.own_rooms
    patch.setattr(rooms, "own_rooms", with_entries)


def the_view_alone_marks_who_has_chosen(patch):
    def with_the_choosers(scene):
        chosen = scene._match.state.choices if scene.game else ()
        return {"votes": votes(scene), "done": sorted(seat for seat, _power in chosen)}

    votes = board.votes
    patch.setattr(board, "votes", with_the_choosers)


def a_login_is_announced(patch):
    def announce(moderator, device, **how):
        back = News(_("{nick} is back.", nick=device.user.nick))
        moderator.hall.table_of[device.user].stage.announce(back)
        return came_back(moderator, device, **how)

    came_back = Moderator.came_back
    patch.setattr(Moderator, "came_back", announce)


def a_report_is_listed_during_its_game(patch):
    add = Reports.add
    patch.setattr(Reports, "add", lambda reports, report: add(reports, report._replace(games=())))


def a_metric_counts_writes(patch):
    def with_writes(metrics):
        yield from collect(metrics)
        yield GaugeMetricFamily("mafia_writes", "", metrics._server.database.changes)

    collect = Metrics.collect
    patch.setattr(Metrics, "collect", with_writes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "observer", "roles"),
    [
        (hidden_channels_are_listed, "elsewhere", ""),
        (night_ends_when_the_mafia_have_chosen, "citizen", ""),
        (a_mistyped_command_is_relayed, "spectator", ""),
        (a_save_is_announced, "citizen", ""),
        (status_is_made_from_the_truth, "police", ""),
        (the_dead_hear_the_mafia, "dead", ""),
        (a_refusal_depends_on_a_role, "doctor", ""),
        (a_refusal_shows_who_is_blocked, "watcher", "madam"),
        (a_refusal_shows_who_is_framed, "police", "framer"),
        (a_refusal_shows_who_is_armoured, "killer", "soldier"),
        (the_mafias_victim_dies_first, "citizen", "killer mafia vigilante"),
        (a_prompt_shows_that_a_power_is_spent, "doctor", "vigilante mafia"),
        (a_reminder_shows_that_a_power_is_spent, "bodyguard", "vigilante mafia"),
        (a_block_is_told_to_someone_else, "citizen", "blocker madam doctor"),
        (the_log_counts_hidden_lines, "citizen", ""),
        (a_cursor_skips_other_peoples_lines, "citizen", ""),
        (everyone_waits_for_anyones_move, "citizen", ""),
        (the_mafias_lines_are_sent_to_whoever_was_away, "citizen", ""),
        (mine_counts_a_games_entries, "citizen", ""),
        (the_view_alone_marks_who_has_chosen, "citizen", ""),
        (a_login_is_announced, "citizen", ""),
        (a_report_is_listed_during_its_game, "operator", ""),
        (a_metric_counts_writes, "spectator", ""),
    ],
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant, observer, roles):
    plant(monkeypatch)
    runs = (play_twins(tmp_path, observer, seed, *roles.split()) for seed in range(30))
    with pytest.raises(Leak):
        list(runs)


def test_roles_go_out_in_seat_order_whatever_they_are(club, monkeypatch):
    def note(delivery, log, entry, readers):
        order.extend(reader.nick for reader in readers if entry.is_card)
        live(delivery, log, entry, readers)

    order, live = [], Delivery.live
    monkeypatch.setattr(Delivery, "live", note)
    club.start(**dict(zip(SEVEN, sorted(SEVEN.values()), strict=True)))
    assert order == list(SEVEN)
