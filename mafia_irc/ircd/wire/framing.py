"""From a stream of bytes to lines."""

import re

from mafia_irc.limits import WIRE_BYTES

# What telnet sends unasked: a command such as "interrupt", or WILL or DO and an option.
_TELNET = re.compile(rb"(?:\xff(?:[\xec-\xee\xf1-\xf9]|[\xfb\xfd][\x00-\x09\x0e-\x28]))++")
_BACKSPACE, _CTRL_U = b"\xff\xf7", b"\xff\xf8"
_DO_TIMING_MARK = b"\xff\xfd\x06"
WILL_TIMING_MARK = b"\xff\xfb\x06"

_KEPT = WIRE_BYTES + 2  # enough of an overlong line to show that it is one, even without its CR
_ONE_LINE = re.compile(rb"[^\0\n\xff]{0,%d}\r\n" % WIRE_BYTES).fullmatch


class Framer:
    """Lines end in LF, CRLF or telnet's CR NUL. Of an overlong one, only the start is kept."""

    __slots__ = ("owes_timing_mark", "unfinished", "wasted")

    def __init__(self) -> None:
        self.unfinished = b""
        self.owes_timing_mark = False
        """After Ctrl-C, telnet shows nothing more until it is sent `WILL_TIMING_MARK`."""
        self.wasted = 0
        """How many of the bytes last fed are in no line, or in none yet."""

    def feed(self, data: bytes) -> list[bytes]:
        self.owes_timing_mark, self.wasted = False, 0
        if not self.unfinished and _ONE_LINE(data):  # as nearly always
            return [data[:-2]]
        size, data = len(data), self.unfinished + data
        if 0xFF in data:
            self.owes_timing_mark = _DO_TIMING_MARK in data
            data = _TELNET.sub(b"", data.replace(_BACKSPACE, b"\b").replace(_CTRL_U, b"\x15"))
        *ended, rest = data.replace(b"\r\0", b"\n").split(b"\n")
        self.unfinished = rest[:_KEPT]
        lines = [line[:_KEPT].removesuffix(b"\r") for line in ended]
        self.wasted = max(0, size - sum(len(line) + len(b"\r\n") for line in lines))
        return lines
