"""Using a role's powers, by night or by day."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from mafia_irc.bot.commands.player_names import Nobody, exact_player, find_player
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.game import moves as m
from mafia_irc.game.effects.guess import DECOY
from mafia_irc.game.effects.mark import MARK
from mafia_irc.game.engine import is_time_for
from mafia_irc.game.spec import Ability
from mafia_irc.game.terms import ATTACK, Phase
from mafia_irc.words import powers, prompts
from mafia_irc.words.cards import true_power
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied, explain
from mafia_irc.words.vocabulary import A_ROLE

Suits = Callable[[Ability], bool]

_BETWEEN_TWO = frozenset({"", "and", "with", "to", "&", "+", "그리고"})
_KOREAN_AND = re.compile(r"(?:이?랑|하고|[와과])$")


def _is_the_usual(ability: Ability) -> bool:
    return ability.command != "ignite"


def _kills(ability: Ability) -> bool:
    return ability.count == 1 and (ability.kills or ability.effect is MARK)


def _protects(ability: Ability) -> bool:
    return any(effect.protects for effect in ability.effects)


def _learns(ability: Ability) -> bool:
    return ability.effect.finds is not None


# What each word promises. `!act` promises nothing, so it suits any power.
_PROMISES = {"heal": _protects, "치료": _protects, "check": _learns, "조사": _learns}


def _meant(request: Request, suits: Suits) -> Ability | None:
    """Their own rather than their team's, unless the word is for killing."""
    view, seat = request.view, request.seat
    held = [ability for ability in view.abilities(seat) if suits(ability)]
    if DECOY in held:
        if DECOY in view.usable(seat):
            return DECOY
        held.remove(DECOY)
    if suits is not _kills:
        held.sort(key=lambda ability: ability.id == ATTACK)
    return held[0] if held else None


def _picks(request: Request, suits: Suits) -> list[str]:
    """A power that names nobody is offered on its own player, whose name it also takes."""
    view, seat, ability = request.view, request.seat, _meant(request, suits)
    if not ability or request.match.paused or ability not in view.usable(seat):
        return []
    if view.choice_is_final(seat, ability.id):
        return []
    return request.names(view.targets(seat, ability.id) if ability.count else [seat])


def _is_final(request: Request, suits: Suits) -> bool:
    ability = _meant(request, suits)
    return ability is not None and request.view.chooses_once(request.seat, ability.id)


def _declared(suits: Suits) -> dict[str, Any]:
    picks, final = partial(_picks, suits=suits), partial(_is_final, suits=suits)
    return {"who": Who.LIVING, "picks": picks, "final": final, "harmful": True}


def _use(request: Request, suits: Suits) -> None:
    view, seat, ability = request.view, request.seat, _meant(request, suits)
    is_time = is_time_for(view, m.Act, seat)
    if not ability:  # waiting would not help, whatever the phase
        reason = m.Reason.NO_ACTION if is_time else m.Reason.WRONG_PHASE
        if any(held is not DECOY for held in view.abilities(seat)):
            raise Denied(reason, true_power(view, seat))
        text = _("As {role}, you have no power to use.", role=A_ROLE[view.roles[seat]])
        raise Denied(reason, text, prompts.next_step(view, seat))
    if not is_time:
        raise explain(m.Reason.WRONG_PHASE, view, seat)
    if ability not in view.usable(seat):
        raise explain(m.Reason.NO_ACTION, view, seat)
    try:
        targets = _named(request, ability)
    except Nobody:
        request.play(m.Pass(seat, ability.id))
    else:
        request.play(m.Act(seat, targets, ability.id))


def _is_own_name(request: Request) -> bool:
    try:
        return request.player() == request.seat
    except Nobody:
        raise
    except Denied:
        return False


def _named(request: Request, ability: Ability) -> tuple[int, ...]:
    view, seat, words = request.view, request.seat, request.words
    choosable = view.targets(seat, ability.id)
    find = partial(find_player, names=view.names, alive=choosable, own_seat=seat)
    if not ability.count and (not words or _is_own_name(request)):
        return ()
    if ability.count == 1 and words:
        return (find(words),)
    if ability.count == 2:
        two = [word for word in re.split(r"[ ,]", " ".join(words)) if word not in _BETWEEN_TWO]
        if two and exact_player(two[0], view.names) is None:
            two[0] = _KOREAN_AND.sub("", two[0])
        named = tuple(find([word]) for word in two[:3])
        if len(set(named)) == len(named) == 2:
            return named
        if named:
            ask = prompts.prompt(view, seat, ability).text
            raise Denied(Code.BAD_ARGUMENT, _("Name two different players."), ask)
    how = _("Type it like this: {usage}", usage=powers.usage(ability))
    raise Denied(
        Code.BAD_ARGUMENT, prompts.prompt(view, seat, ability).text if ability.count else how
    )


@command(
    *("act", "heal", "check", "능력", "치료", "조사"),
    usage=_("!act PLAYER"),
    summary=_("use your role's power; some name two players, or none"),
    **_declared(_is_the_usual),
)
def act(request: Request) -> None:
    _use(request, _PROMISES.get(request.called, _is_the_usual))


@command(
    "kill",
    "공격",
    usage=_("!kill PLAYER"),
    summary=_("choose the mafia's attack, or your own if your role has one"),
    **_declared(_kills),
)
def kill(request: Request) -> None:
    _use(request, _kills)


def _ignites(ability: Ability) -> bool:
    return not _is_the_usual(ability)


@command(
    "ignite",
    "점화",
    usage=_("!ignite"),
    summary=_("set fire to everyone who is doused"),
    who=Who.LIVING,
    offered=lambda request: bool(_picks(request, _ignites)),
    harmful=True,
)
def ignite(request: Request) -> None:
    _use(request, _ignites)


@command(
    "pass",
    "패스",
    usage=_("!pass [kill|act]"),
    summary=_("choose nobody tonight, taking back a choice that is not final"),
    who=Who.LIVING,
    when={Phase.NIGHT},
    offered=lambda request: request.could(m.Pass(request.seat)),
)
def pass_(request: Request) -> None:
    named = request.commands.get(bare(request.words[0])) if request.words else None
    if request.words and named not in (act, kill, ignite):
        raise request.misuse()
    ability = _meant(request, _kills if named is kill else _is_the_usual) if named else None
    request.play(m.Pass(request.seat, ability.id if ability else None))
