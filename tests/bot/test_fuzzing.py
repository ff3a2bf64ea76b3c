import pytest

from mafia_irc.bot.commands import request
from tests.bot.fuzzer import RULE_SETS, Fuzzer

STEPS = 900


@pytest.mark.parametrize("seed", range(len(RULE_SETS)))
def test_no_line_logs_a_fault_or_gets_a_malformed_answer(tmp_path, seed):
    seen = Fuzzer(tmp_path, seed).run(STEPS).seen
    assert min(seen["vote"], seen["prompt"], seen["error"]) > 0, "no game was played"


def test_a_planted_fault_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(request, "tidy", lambda text: text.encode("latin-1").decode("latin-1"))
    with pytest.raises(AssertionError, match="UnicodeEncodeError"):
        Fuzzer(tmp_path, 0).run(STEPS)
