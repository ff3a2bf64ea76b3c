"""The game's limits, and the rule keys.

A key is declared once, as a field of `Rules`. The settings, `!set`, `!rules`, the page's form and
the docs' table all read `KEYS`.
"""

# ruff: noqa: RUF009 (each of those calls makes a `field`)

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from mafia_irc.game.terms import N_, Phase, Role

MIN_SEATS = 5
MAX_SEATS = 16
QUIET_ROUNDS_FOR_A_DRAW = 3
PAUSE_SECONDS = 300
EXTENSION_SECONDS = 60
EXTENSIONS_PER_DAY = 2
HOUR = 3600
LONGEST_PHASE = 14 * 24 * HOUR

# Together these bound what one game stores.
LAST_DAY = 50
CLAIMS_PER_PLAYER = 30
CHANGES_PER_PHASE = 20  # of one player's vote or night choices
CHANGES_PER_GAME = 200
NOTES_PER_PHASE = 20  # one player's whispers and wills
NOTES_PER_GAME = 200
NOTE_BYTES = 300
PAUSES_PER_GAME = 30
STAND_INS_PER_PLAYER = 10
SUBSTITUTES_PER_SEAT = 10

Recipe = Mapping[str, int]
"""How many of each slot, such as `doctor` or `any town`. `decks.py` reads the slots."""
Deck = Recipe | tuple[Recipe, ...]
"""A recipe, or several of which one is drawn."""
Seconds = int | float


class Choice(NamedTuple):
    value: bool | str
    label: str  # the word for it, which people may type in their language
    says: str  # the rule, in a sentence


class Key(NamedTuple):
    """Its texts are sentences of the catalogue."""

    kind: Literal["seconds", "number", "choice", "deck", "rows"]
    label: str
    meaning: str = ""  # where no choices say it
    choices: tuple[Choice, ...] = ()
    least: int = 0
    most: int = 0
    always_said: bool = False  # by `!rules`, even at its default
    name: str = ""
    field: str = ""

    def of(self, rules: "Rules") -> Any:
        return getattr(rules, self.field)


def _key(default: object, key: Key) -> Any:
    return field(default_factory=lambda: default, metadata={"key": key})


def _seconds(default: int, label: str, meaning: str, least: int = 1) -> Any:
    return _key(default, Key("seconds", label, meaning, least=least, most=LONGEST_PHASE))


def _choice(label: str, *choices: Choice, always_said: bool = False) -> Any:
    """The first choice is the default."""
    return _key(choices[0].value, Key("choice", label, choices=choices, always_said=always_said))


def _on(says: str) -> Choice:
    return Choice(True, N_("on"), says)


def _off(says: str) -> Choice:
    return Choice(False, N_("off"), says)


def standard_row(players: int) -> Recipe:
    """The first four roles, with about a quarter of the table in the mafia."""
    mafia = 1 + (players >= 7) + (players >= 11) + (players >= 15)
    police = int(players >= 6)
    citizens = players - mafia - 1 - police
    return {Role.CITIZEN: citizens, Role.MAFIA: mafia, Role.DOCTOR: 1, Role.POLICE: police}


def with_citizens(recipe: Recipe, players: int) -> Recipe:
    """Those slots, and citizens for the rest."""
    return {**recipe, Role.CITIZEN: recipe.get(Role.CITIZEN, 0) + players - sum(recipe.values())}


def recipes_in(deck: Deck) -> tuple[Recipe, ...]:
    return deck if isinstance(deck, tuple) else (deck,)


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`. Change them with `keys.lay`, which checks the result."""

    name: str = "classic"
    day: Seconds = _seconds(180, N_("day"), N_("How long the day lasts."), least=0)
    vote: Seconds = _seconds(30, N_("vote"), N_("How long the first vote lasts."))
    defense: Seconds = _seconds(
        30, N_("defense"), N_("How long the accused may speak. 0 leaves it out."), least=0
    )
    final_vote: Seconds = _seconds(
        30, N_("final vote"), N_("How long the final vote or the verdict lasts.")
    )
    night: Seconds = _seconds(30, N_("night"), N_("How long the night lasts."))
    decision: str = _choice(
        N_("decision"),
        Choice("revote", N_("revote"), N_("A final vote decides who is executed.")),
        Choice("verdict", N_("verdict"), N_("The accused is executed if more than half say yes.")),
        Choice(
            "majority",
            N_("majority"),
            N_("Votes are cast during the day, and it takes more than half to execute."),
        ),
        Choice(
            "plurality",
            N_("plurality"),
            N_(
                "Votes are cast during the day. More than half execute at once, and otherwise the "
                "leader is executed when time is up."
            ),
        ),
        always_said=True,
    )
    tie: str = _choice(
        N_("tie"),
        Choice("lot", N_("lot"), N_("A tie is settled at random.")),
        Choice("nobody", N_("nobody"), N_("A tie executes nobody.")),
    )
    ballots: str = _choice(
        N_("ballots"),
        Choice("open", N_("open"), N_("Everyone sees each vote.")),
        Choice("secret", N_("secret"), N_("Ballots are secret, and only the count is told.")),
    )
    talk_while_voting: bool = _choice(
        N_("talk while voting"),
        _on(N_("Talk goes on during votes.")),
        _off(N_("Votes are silent.")),
    )
    opening: str = _choice(
        N_("opening"),
        Choice("day", N_("day"), N_("The game begins by day.")),
        Choice("night", N_("night"), N_("The game begins with night 0.")),
        Choice(
            "quiet_night",
            N_("quiet night"),
            N_("The game begins with night 0, when nobody can attack."),
        ),
    )
    mafia_choice: str = _choice(
        N_("mafia choice"),
        Choice("first", N_("first"), N_("The mafia's first choice is final.")),
        Choice(
            "majority", N_("majority"), N_("More than half of the mafia must agree on an attack.")
        ),
        always_said=True,
    )
    mafia_talk: str = _choice(
        N_("mafia talk"),
        Choice("night", N_("night"), N_("The mafia can plot only at night.")),
        Choice("always", N_("always"), N_("The mafia can also plot by day.")),
    )
    police_learns: str = _choice(
        N_("police learns"),
        Choice("role", N_("role"), N_("The police learn the exact role.")),
        Choice("side", N_("side"), N_("The police learn only whether someone is mafia.")),
        always_said=True,
    )
    announce_save: bool = _choice(
        N_("announce save"), _off(N_("Saves are kept secret.")), _on(N_("Saves are announced."))
    )
    reveal_on_death: bool | str = _choice(
        N_("reveal on death"),
        _off(N_("The dead keep their roles secret.")),
        _on(N_("Roles are shown at death.")),
        Choice("side", N_("side"), N_("Only sides are shown at death.")),
    )
    doctor_self: bool = _choice(
        N_("doctor self"),
        _on(N_("The doctor may guard themselves.")),
        _off(N_("The doctor cannot guard themselves.")),
    )
    doctor_repeat: bool = _choice(
        N_("doctor repeat"),
        _on(N_("The doctor may guard the same player two nights running.")),
        _off(N_("The doctor cannot guard the same player two nights running.")),
    )
    wills: bool = _choice(
        N_("wills"),
        _off(N_("There are no wills.")),
        _on(N_("A player's will is read out when they die.")),
    )
    whispers: bool = _choice(
        N_("whispers"),
        _off(N_("There is no whispering.")),
        _on(N_("The living can whisper by day, and the room sees to whom.")),
    )
    decoys: bool = _choice(
        N_("decoys"),
        _off(N_("Only those with a power choose at night.")),
        _on(N_("Whoever has nothing to choose at night is asked whom they suspect.")),
    )
    pace: str = _choice(
        N_("pace"),
        Choice("live", N_("live"), N_("Everyone plays at the same time.")),
        Choice("slow", N_("slow"), N_("The game is slow: come and go, and your seat is kept.")),
    )
    idle: Seconds = _seconds(
        24 * HOUR,
        N_("idle"),
        N_(
            "In a slow game, the daytime after which a player who has done nothing in public is "
            "prodded. After twice that, their seat is open."
        ),
    )
    absent: str = _choice(
        N_("absent"),
        Choice("leave", N_("leave"), N_("Anyone who is away too long is out of the game.")),
        Choice("computer", N_("computer"), N_("A computer plays for anyone who is away too long.")),
    )
    deck_shown: bool = _choice(
        N_("deck shown"),
        _on(N_("Everyone is told which roles were dealt.")),
        _off(N_("Only the recipe is told, and not what was drawn from it.")),
    )
    roles: Mapping[int, Deck] = _key(
        {players: standard_row(players) for players in range(MIN_SEATS, 9)},
        Key("rows", N_("rows"), N_("What is dealt to each number of players.")),
    )
    given_seats: int | None = _key(
        None,
        Key(
            "number",
            N_("seats"),
            N_("How many can play. Where it is not given, the largest row sets it."),
            least=MIN_SEATS,
            most=MAX_SEATS,
            name="seats",
        ),
    )
    fixed_deck: Deck | None = _key(
        None,
        Key(
            "deck",
            N_("deck"),
            N_("What is dealt to any number of players, in place of the rows."),
            name="deck",
        ),
    )
    fewest: int = MIN_SEATS
    """How many players the deck needs. Any more, up to `seats`, can play too."""

    @property
    def seats(self) -> int:
        return self.given_seats or max(self.roles)

    @property
    def is_slow(self) -> bool:
        return self.pace == "slow"

    @property
    def votes_by_day(self) -> bool:
        """Then there is no other phase before night."""
        return self.decision in ("majority", "plurality")

    def nearest_size(self, players: int) -> int:
        """Of the games that these rules can deal."""
        return min(max(players, self.fewest), self.seats)

    def seconds(self, phase: Phase) -> float:
        seconds: float = getattr(self, Phase.FINAL_VOTE if phase is Phase.VERDICT else phase)
        return seconds

    def recipes(self, players: int) -> tuple[Recipe, ...]:
        """One of these is drawn for that many."""
        if self.fixed_deck is not None:
            return tuple(with_citizens(recipe, players) for recipe in recipes_in(self.fixed_deck))
        return recipes_in(self.roles.get(players) or standard_row(players))


_DECLARED = (
    key._replace(name=key.name or held.name, field=held.name)
    for held in fields(Rules)
    if (key := held.metadata.get("key"))
)
KEYS: Mapping[str, Key] = {key.name: key for key in _DECLARED}


class Unplayable(ValueError):
    """Why a key cannot be so. `sentence` is in the catalogue, and a value `role` is an id."""

    def __init__(self, key: str, reason: str, **values: object) -> None:
        self.key = key
        self.sentence = reason
        self.values = values
        self.reason = reason.format(**values)
        super().__init__(f"{key}: {self.reason}")
