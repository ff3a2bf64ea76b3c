"""What one clause says for or against players, in any language."""

from collections.abc import Sequence
from typing import NamedTuple


class Stand(NamedTuple):
    seats: Sequence[int]  # none in "you are lying", which is about whoever else the line names
    accuses: bool
    as_fact: bool = False  # "is mafia" or "is a citizen", with no hedge: fit to be a finding
