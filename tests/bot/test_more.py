"""Events that are too big for a tag."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from mafia_irc.bot.continuation import EVENT_BYTES, EVENT_TAG, as_tags
from mafia_irc.ircd.wire.message import encode_tags


def merge(whole, fields, earlier):
    """As docs/events.md tells a client to."""
    for key, value in fields.items():
        if isinstance(value, list):
            whole[key] = value + whole[key] if earlier else whole[key] + value
        elif isinstance(value, dict):
            merge(whole[key], value, earlier)
        else:
            whole[key] = value


def joined(events):
    whole = []
    for event in events:
        if event["type"] == "more":
            assert event["of"] == whole[-1]["type"]
            merge(whole[-1], event["fields"], event["earlier"])
        else:
            whole.append(event)
    return whole


NAMES = st.sampled_from([f"{letter * 18}{n}" for letter in "a철\\𠀀" for n in range(16)])
BALLOTS = st.dictionaries(NAMES, NAMES | st.none(), max_size=16)
EVENTS = st.fixed_dictionaries(
    {
        "type": st.just("recap"),
        "day": st.integers(0, 50),
        "votes": BALLOTS,
        "claims": st.lists(st.fixed_dictionaries({"nick": NAMES}), min_size=10, max_size=90),
        "history": st.lists(st.fixed_dictionaries({"votes": BALLOTS}), max_size=5),
        "you": st.fixed_dictionaries({"nick": NAMES, "findings": BALLOTS, "to": st.lists(NAMES)}),
    }
)


@settings(max_examples=60)
@given(EVENTS)
def test_each_part_fits_and_together_they_are_the_event(event):
    parts = as_tags(event)
    assert max(len(encode_tags(tags)) for tags in parts) <= EVENT_BYTES
    assert joined([json.loads(tags[EVENT_TAG]) for tags in parts]) == [event]


def test_an_event_that_fits_is_sent_whole():
    event = {"type": "story", "alive": ["a" * 36] * 100, "claims": [{}] * 16}
    assert [json.loads(tags[EVENT_TAG]) for tags in as_tags(event)] == [event]


def test_long_names_and_many_claims_all_arrive_in_tags_of_a_legal_size(club):
    names = [letter * 20 for letter in "가나다라마바사아"]
    players = [club.guest(name, capabilities="message-tags server-time") for name in names]
    old_client = club.guest("old", capabilities="")
    club.begin(players, [])
    made = [(nick, target) for nick in names for target in names[:5]]
    for nick, target in made:
        players[names.index(nick)].do(f"!claim police {target} mafia")
    players[0].do("!status")
    for player in players[:5]:
        player.do("!abort")
    heard = players[0].everything
    assert max(len(line.split(" ")[0].encode()) for line in heard if line[0] == "@") <= 1 + 4094
    told = {event["type"]: event for event in joined(heard.tagged)}
    for kind in ("recap", "story"):
        assert [(claim["nick"], claim["target"]) for claim in told[kind]["claims"]] == made
    assert "…" not in old_client.everything.text
