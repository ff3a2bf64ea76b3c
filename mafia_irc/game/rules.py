"""Rule sets, the game's limits, and what makes a set playable."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Literal

from mafia_irc.game.roles import ROLES
from mafia_irc.game.rows import INTRIGUE_ROWS, PARTY_ROWS, Row, standard_row, with_citizens
from mafia_irc.game.spec import N_, Goal, Knows, Side
from mafia_irc.game.terms import BALLOTS as BALLOTS
from mafia_irc.game.terms import Cause as Cause
from mafia_irc.game.terms import Phase as Phase
from mafia_irc.game.terms import Role as Role
from mafia_irc.game.terms import Winner as Winner
from mafia_irc.game.victory import winner_among

MIN_SEATS = 5
MAX_SEATS = 16
QUIET_ROUNDS_FOR_A_DRAW = 3
PAUSE_SECONDS = 300
EXTENSION_SECONDS = 60
EXTENSIONS_PER_DAY = 2
LONGEST_PHASE = 86_400

# Together these bound what one game stores.
LAST_DAY = 50
CLAIMS_PER_PLAYER = 30
CHANGES_PER_PHASE = 20  # of one player's vote or night choices
CHANGES_PER_GAME = 200
PAUSES_PER_GAME = 30
STAND_INS_PER_PLAYER = 10


def side(role: str) -> str:
    """The `winner` that a role plays for."""
    held = ROLES[role].side
    return role if held is Side.OWN else Winner(held)


def in_order(row: Row) -> dict[str, int]:
    """The roles that a row holds, in the registry's order."""
    return {role: row[role] for role in ROLES if row.get(role)}


def _cards(row: Row) -> list[str]:
    return [role for role, count in in_order(row).items() for _ in range(count)]


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`."""

    name: str = "classic"
    day: float = 180
    vote: float = 30
    defense: float = 30
    final_vote: float = 30
    night: float = 30
    decision: Literal["revote", "verdict"] = "revote"
    talk_while_voting: bool = True
    mafia_choice: Literal["first", "majority"] = "first"
    mafia_talk: Literal["night", "always"] = "night"
    police_learns: Literal["role", "side"] = "role"
    announce_save: bool = False
    reveal_on_death: bool = False
    doctor_self: bool = True
    roles: Mapping[int, Row] = field(
        default_factory=lambda: {players: standard_row(players) for players in range(MIN_SEATS, 9)}
    )
    absent: Literal["leave", "computer"] = "leave"
    given_seats: int | None = None  # the key `seats`
    fixed_deck: Row | None = None  # the key `deck`

    @property
    def seats(self) -> int:
        return self.given_seats or max(self.roles)

    @property
    def fewest(self) -> int:
        """How many players a game needs. Any more, up to `seats`, can play too."""
        if self.fixed_deck is None:
            return MIN_SEATS
        players = max(MIN_SEATS, sum(self.fixed_deck.values()))
        while winner_among(self.deck(players)) == Winner.MAFIA:
            players += 1
        return players

    def nearest_size(self, players: int) -> int:
        """Of the games that these rules can deal."""
        return min(max(players, self.fewest), self.seats)

    def seconds(self, phase: Phase) -> float:
        seconds: float = getattr(self, Phase.FINAL_VOTE if phase is Phase.VERDICT else phase)
        return seconds

    def row(self, players: int) -> Row:
        if self.fixed_deck is not None:
            return with_citizens(self.fixed_deck, players)
        return self.roles.get(players) or standard_row(players)

    def deck(self, players: int) -> list[str]:
        return _cards(self.row(players))


CLASSIC = Rules()
TRIAL = replace(
    CLASSIC,
    name="trial",
    day=60,
    defense=0,
    decision="verdict",
    talk_while_voting=False,
    mafia_choice="majority",
    mafia_talk="always",
    police_learns="side",
    announce_save=True,
)
PARTY = replace(CLASSIC, name="party", night=40, absent="computer", roles=PARTY_ROWS)
INTRIGUE = replace(PARTY, name="intrigue", police_learns="side", roles=INTRIGUE_ROWS)
BUILT_IN: Mapping[str, Rules] = {rules.name: rules for rules in (CLASSIC, TRIAL, PARTY, INTRIGUE)}


class Unplayable(ValueError):
    """Why a key cannot be so. `sentence` is in the catalogue, and a value `role` is an id."""

    def __init__(self, key: str, reason: str, **values: object) -> None:
        self.key = key
        self.sentence = reason
        self.values = values
        self.reason = reason.format(**values)
        super().__init__(f"{key}: {self.reason}")


def check_playable(rules: Rules) -> None:
    for phase in (Phase.DAY, Phase.VOTE, Phase.DEFENSE, Phase.FINAL_VOTE, Phase.NIGHT):
        seconds = rules.seconds(phase)
        if not isfinite(seconds) or not 0 <= seconds <= LONGEST_PHASE:
            reason = N_("expected 0 to {most} seconds, not {given}")
            raise Unplayable(phase, reason, most=LONGEST_PHASE, given=seconds)
        if seconds == 0 and phase not in (Phase.DAY, Phase.DEFENSE):
            raise Unplayable(phase, N_("expected more than 0 seconds, or nobody could move"))
    if rules.given_seats is not None and not MIN_SEATS <= rules.given_seats <= MAX_SEATS:
        reason = N_("expected {fewest} to {most} seats, not {given}")
        raise Unplayable("seats", reason, fewest=MIN_SEATS, most=MAX_SEATS, given=rules.given_seats)
    for players in rules.roles:
        if not MIN_SEATS <= players <= MAX_SEATS:
            reason = N_("expected rows for {fewest} to {most} players")
            raise Unplayable(f"roles.{players}", reason, fewest=MIN_SEATS, most=MAX_SEATS)
    for expected, players in enumerate(sorted(rules.roles), MIN_SEATS):
        key, row = f"roles.{players}", rules.roles[players]
        if players != expected:
            reason = N_("rows may have no gap, and roles.{players} is missing")
            raise Unplayable(key, reason, players=expected)
        _check_row(key, row, players)
    if rules.fixed_deck is not None:
        _check_counts("deck", rules.fixed_deck)
        _check_roles("deck", rules.fixed_deck)
        if rules.fewest > rules.seats:
            raise _too_few_seats(rules, sum(rules.fixed_deck.values()))


def _too_few_seats(rules: Rules, held: int) -> Unplayable:
    sizes = {"needed": rules.fewest, "seats": rules.seats}
    if held == rules.fewest:
        reason = N_("the deck holds {needed} roles, and there are only {seats} seats")
        return Unplayable("deck", reason, **sizes)
    reason = N_(
        "{count} mafia have won at the deal with fewer than {needed} players, and there are only "
        "{seats} seats"
    )
    return Unplayable("deck", reason, count=_mafia_in(rules.row(rules.fewest)), **sizes)


def _mafia_in(row: Row) -> int:
    return sum(count for role, count in row.items() if ROLES[role].side is Side.MAFIA)


def _check_row(key: str, row: Row, players: int) -> None:
    _check_counts(key, row)
    if sum(row.values()) != players:
        reason = N_("the roles add up to {count}, not {players}")
        raise Unplayable(key, reason, count=sum(row.values()), players=players)
    _check_roles(key, row)
    if winner_among(_cards(row)):
        reason = N_("{count} mafia of {players} players have won at the deal")
        raise Unplayable(key, reason, count=_mafia_in(row), players=players)


def _check_counts(key: str, row: Row) -> None:
    for role, count in row.items():
        if role not in ROLES:
            raise Unplayable(key, N_("there is no role called {given}"), given=role)
        if count < 0:
            reason = N_("expected counts of 0 or more, not {count} for {role}")
            raise Unplayable(key, reason, role=role, count=count)
        if count > MAX_SEATS:
            reason = N_("expected counts of {most} at most, not {count} for {role}")
            raise Unplayable(key, reason, role=role, count=count, most=MAX_SEATS)


def _check_roles(key: str, row: Row) -> None:
    alone = [role for role in _cards(row) if ROLES[role].goal is Goal.OUTLAST]
    if len(alone) > 1:
        reason = N_("expected one {role} at most, not {count}")
        raise Unplayable(key, reason, role=alone[0], count=len(alone))
    if not alone and not _mafia_in(row):
        raise Unplayable(key, N_("with no mafia, the town has won at the deal"))
    for role, count in row.items():
        if count == 1 and ROLES[role].knows is Knows.OWN_KIND:
            reason = N_("a lone {role} would know nobody; expected none, or 2 or more")
            raise Unplayable(key, reason, role=role)
