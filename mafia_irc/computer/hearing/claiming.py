"""The role that a line claims, where the classifier finds a claim and no pattern does."""

import re

from mafia_irc.computer.hearing.learned.line import Clause
from mafia_irc.computer.hearing.learned.reading import Reading
from mafia_irc.computer.hearing.marks import SEAT
from mafia_irc.computer.hearing.roles import named_role
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.game.terms import Role

_DONE_BY = {"check": Role.POLICE, "guard": Role.DOCTOR, "result": Role.POLICE}


def role_meant(reading: Reading) -> str | None:
    """To tell of a check or a save is to claim the role that goes with it."""
    line = reading.line
    clauses = [reading.main, *line.clauses]
    named = [role for role in map(_own_role, clauses) if role and not is_damning(role)]
    powers = [role for role in named if role != Role.CITIZEN]
    if len(set(powers)) > 1:
        return None
    implied = [_DONE_BY[s] for one in clauses for s in one.senses if s in _DONE_BY and line.names]
    return next(iter((*powers, *implied, *named)), None)


def _own_role(clause: Clause) -> str | None:
    """One that follows a name is that player's, unless the two share it."""
    before, role = re.split(SEAT, clause.text)[0], named_role(clause.text)
    is_shared = clause.speaks_of_me and role != Role.CITIZEN and "check" not in clause.senses
    return named_role(before) or (role if is_shared else None)
