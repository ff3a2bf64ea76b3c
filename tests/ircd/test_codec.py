from itertools import pairwise

import irctokens
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafia_irc.ircd.wire.framing import Framer
from mafia_irc.ircd.wire.message import Message, encode, encode_tags, parse, wrap
from mafia_irc.limits import WIRE_BYTES


def texts(without, **sizes):
    return st.text(st.characters(codec="utf-8", exclude_characters=without), **sizes)


words = texts("\0\r\n ", min_size=1, max_size=10).filter(lambda word: word[0] != ":")
tags = st.dictionaries(
    st.sampled_from(["time", "+typing", "example.com/event"]),
    st.text("a ;:\\\r\n=s철", max_size=12),
    max_size=3,
)
commands = st.sampled_from(["PRIVMSG", "001", "CAP"])


@given(tags, commands, st.lists(words, max_size=5), texts("\0\r\n", max_size=40))
def test_the_codec_round_trips_and_agrees_with_irctokens(tags, command, middle, last):
    line = (encode_tags(tags) + encode("a!b@c", command, [*middle, last])).decode()[:-2]
    theirs = irctokens.tokenise(line)
    assert parse(line) == Message(command, [*middle, last], tags)
    assert (theirs.command, theirs.params, theirs.tags or {}) == (command, [*middle, last], tags)


@given(tags, commands, st.lists(words, max_size=5))
def test_what_irctokens_writes_is_read_alike(tags, command, params):
    line = irctokens.build(command, params, source="a!b@c", tags=tags).format()
    assert parse(line) == Message(command, params, tags)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("privmsg   #a   :  b :c ", Message("PRIVMSG", ["#a", "  b :c "])),
        (
            "@a=1;a=2;b;c=\\ :x  TOPIC #a :",
            Message("TOPIC", ["#a", ""], {"a": "2", "b": "", "c": ""}),
        ),
        ("MODE #a\tb +n ", Message("MODE", ["#a\tb", "+n"])),
        (":source.only", Message("")),
        ("@", Message("")),
    ],
)
def test_odd_lines(line, message):
    assert parse(line) == message


@given(st.lists(texts("", max_size=300) | st.text("\r\n\0 :철", max_size=300), max_size=4))
def test_any_parameters_make_one_whole_line_of_at_most_512_bytes(params):
    line = encode("server", "NOTICE", params)
    assert len(line) <= 512
    assert line.endswith(b"\r\n")
    assert not set(line[:-2].decode()) & set("\0\r\n")


@given(st.text("ab 철😃", max_size=80), st.integers(4, 20))
def test_wrapping_fits_and_loses_only_spaces(text, size):
    pieces = wrap(text, size)
    assert all(0 < len(piece.encode()) <= size for piece in pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


def test_wrapping_prefers_a_space():
    assert wrap("one two three", 7) == ["one two", "three"]


chunks = st.sampled_from([b"\n", b"\r", b"\r\n", "철".encode(), b"a" * 3000, b"\xff\xfd\x06", b" "])


@given(st.lists(chunks, max_size=20).map(b"".join), st.lists(st.integers(0, 9000), max_size=8))
def test_how_a_stream_is_split_does_not_change_the_lines_that_fit(data, cuts):
    framer, lines = Framer(), []
    for start, end in pairwise([0, *sorted(cuts), len(data) + 9000]):
        lines += framer.feed(data[start:end])
        assert len(framer.unfinished) <= WIRE_BYTES + 2

    def fitting(lines):
        return [line if len(line) <= WIRE_BYTES else None for line in lines]

    assert fitting(lines) == fitting(Framer().feed(data))
