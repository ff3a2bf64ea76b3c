"""The comparison and the recorder themselves."""

import shutil

import pytest

from tests.release import record, transcript
from tests.release.transcript import first_missing, follow, keeps


def test_an_event_may_gain_fields_but_not_change_or_change_places():
    old = {"type": "status", "paused": False, "votes": {"ann": "bo"}, "alive": ["ann"]}
    assert keeps(old, old | {"more": 1})
    for change in ({"paused": 0}, {"votes": {"ann": "bo", "bo": None}}, {"alive": ["ann", "bo"]}):
        assert not keeps(old, old | change)
    assert first_missing([{"type": "end"}, old], [old, {"type": "end"}]) == old


def test_what_is_on_offer_may_grow_but_not_shrink():
    old = {"type": "legal", "commands": ["help", "vote"], "picks": {"vote": ["ann"]}}
    assert keeps(old, old | {"commands": ["help", "new", "vote"]})
    assert keeps(old, old | {"picks": {"vote": ["ann"], "new": []}})
    for change in ({"commands": ["help"]}, {"picks": {}}, {"picks": {"vote": ["ann", "bo"]}}):
        assert not keeps(old, old | change)


def test_a_break_names_its_steps_and_only_those_chosen_are_recorded_again(tmp_path, monkeypatch):
    (tmp_path / "1.1").mkdir()
    shutil.copy(transcript.HERE / "1.1/settings.toml", tmp_path / "1.1")
    for module in (transcript, record):
        monkeypatch.setattr(module, "HERE", tmp_path)
    stale = '    ann < {"type": "gone"}'
    script = tmp_path / "1.1/short.txt"
    script.write_text(f"enter #den ann\nann: !zzzz\n{stale}\nann: !zzzz\n{stale}\n")
    with pytest.raises(AssertionError, match=r"record 1\.1/short\.txt 2 3"):
        follow("1.1/short.txt", tmp_path)
    record.main(["1.1/short.txt", "3"])
    fresh = '    ann < {"type": "error", "code": "unknown_command"}'
    assert script.read_text() == f"enter #den ann\nann: !zzzz\n{stale}\nann: !zzzz\n{fresh}\n"
