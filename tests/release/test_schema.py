"""docs/events.schema.json, against the events that the server really sends."""

import ast
import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator as Validator

import mafia_irc
from mafia_irc.game.rule_sets import BUILT_IN
from tests.bot.fuzzer import Fuzzer
from tests.bot.harness import Club, Heard
from tests.release.transcript import Performance, read
from tools import event_schema

SCHEMA = json.loads(event_schema.PATH.read_bytes())
TRANSCRIPTS = ["1.0/classic.txt", "1.0/trial.txt", "1.0/reopened.txt"]
TRANSCRIPTS += [f"1.1/{name}.txt" for name in ("intrigue", "party", "people", "reopened")]


def closed(schema):
    """What is published allows for later fields. Today's server may send none that it lacks."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    more = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(part) for key, part in schema.items()} | more


@cache
def validator(kind):
    assert kind in SCHEMA["$defs"], f"tools/event_schema.py lacks {kind}"
    return Validator({"$ref": f"#/$defs/{kind}", "$defs": closed(SCHEMA["$defs"])})


def check(events):
    """Returns their types."""
    distinct = {json.dumps(event): event for event in events}.values()
    faults = {
        f"{event['type']} {error.json_path}: {error.message}"[:300]
        for event in distinct
        for error in validator(event["type"]).iter_errors(event)
    }
    assert not faults, "\n".join(sorted(faults))
    return {event["type"] for event in distinct}


def test_the_published_file_is_current():
    assert event_schema.PATH.read_text("utf-8") == event_schema.text(), "run tools.event_schema"


def test_it_refuses_a_wrong_event_and_lets_later_releases_add_to_it():
    Validator.check_schema(SCHEMA)
    is_valid, vote = Validator(SCHEMA).is_valid, {"type": "vote", "voter": "ann", "guilty": None}
    assert is_valid(vote | {"target": "bo", "later": 1})
    assert is_valid({"type": "later"})
    assert not any(map(is_valid, (vote, vote | {"target": 2}, {"voter": "ann"})))
    with pytest.raises(AssertionError, match="later"):
        check([vote | {"target": "bo", "later": 1}])


def test_it_has_every_type_that_the_source_names():
    sources = (path.read_text("utf-8") for path in Path(mafia_irc.__file__).parent.rglob("*.py"))
    kinds = {
        node.args[1].value
        for source in sources
        if "news(" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "news"
        if isinstance(node.args[1], ast.Constant)
    }
    assert {"vote", "story"} < kinds <= set(event_schema.EVENTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_the_events_of_a_pinned_transcript(tmp_path, name):
    sent = []

    class Listener(Performance):
        def _masked(self, nick, event):
            sent.append(deepcopy(event))
            return super()._masked(nick, event)

    performance = Listener.of(name, tmp_path)
    for step in read(name):
        performance.do(step.action)
    assert "phase" in check(sent)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_events_of_an_evening_of_random_lines(tmp_path, seed):
    tagged = Heard()

    class Listener(Fuzzer):
        def _read(self, client):
            lines = super()._read(client)
            tagged.extend(line for line in lines if line.startswith("@"))
            return lines

    Listener(tmp_path, seed).run(1500)
    assert {"vote", "prompt", "legal", "error"} < check(tagged.tagged)


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_events_of_a_game_under_each_rule_set(tmp_path, rules):
    club = Club(tmp_path)
    ann = club.guest("ann")
    ann.do("!register correct horse battery", "Moderator")
    ann.do(f"!solo 9 {rules} police")
    ann.room = ann.last("room")["room"]
    match = club.match(ann.room)
    while not match.state.winner:
        for line in (
            "!will farewell",
            "!whisper 2 hello",
            "!vote 3",
            "!unvote",
            "!act 2",
            "!status",
        ):
            ann.do(line)
        club.advance(match.seconds_left + 0.001)
    for line in ("!log", "!mine", "!games", "!stats", "!replay"):
        ann.do(line)
    assert {"role", "recap", "end", "story", "log", "mine"} < check(ann.everything.tagged)


def test_the_events_of_keeping_order(tmp_path):
    club = Club(tmp_path)
    ann, bo, oper = club.guests("ann", "bo", "oper")
    club.irc.server.find("oper").modes = "o"
    bo.do("something rude")
    for line in ("!report bo rude", "!ignore bo"):
        ann.do(line)
    for line in (
        "!reports",
        "!reports 1",
        "!server",
        "!announce hi",
        "!mute bo",
        "!ban bo",
        "!bans",
    ):
        oper.do(line)
    kinds = check(event for guest in (ann, bo, oper) for event in guest.everything.tagged)
    assert {"reported", "ignoring", "report", "server", "announce", "muted", "bans"} < kinds
