"""They die, unless something saves them."""

from typing import Literal

from mafia_irc.game import events as e
from mafia_irc.game.effects.guard import GUARDED
from mafia_irc.game.effects.intercept import SHIELDING
from mafia_irc.game.moment import Action, Moment, Stage, Status, Trait
from mafia_irc.game.spec import Effect, Pick, Words
from mafia_irc.game.terms import N_, Cause

IMMUNE = Status("immune")


def strike(moment: Moment, action: Action, target: int) -> None:
    pierces = Trait.PIERCING in moment.role(action.actor).traits
    shields = [held.seat for held in moment.having(SHIELDING) if held.other == target]
    victim = target if pierces else min(shields, default=target)
    outcome = _outcome(moment, victim, pierces)
    moment.strikes.append(e.Strike(action.actor, action.power, target, victim, outcome))
    if outcome == "killed":
        moment.deaths[victim] = Cause.KILLED
    elif outcome == "armour":
        moment.reveals.add(e.Revealed(victim, moment.roles[victim], moment.roles[victim], "armour"))


def _outcome(
    moment: Moment, victim: int, pierces: bool
) -> Literal["guarded", "immune", "armour", "killed"]:
    traits = moment.role(victim).traits
    if moment.has(GUARDED, victim) and not pierces:
        return "guarded"
    if Trait.IMMUNE in traits or moment.has(IMMUNE, victim):
        return "immune"
    worn = any(shown.seat == victim and shown.how == "armour" for shown in moment.revealed)
    return "armour" if Trait.ARMOURED in traits and not worn and not pierces else "killed"


def _attack(moment: Moment, action: Action) -> None:
    strike(moment, action, action.target)


STRIKE = Effect(
    "attack",
    Stage.ATTACK,
    _attack,
    Words(
        N_("Attack"),
        N_("Choose someone to attack"),
        N_("Type {usage} to attack one of: {targets}."),
        N_("The target is {target}."),
        N_("{actor} attacked {target}."),
    ),
    pick=Pick.PREY,
    kills="attack",
)
