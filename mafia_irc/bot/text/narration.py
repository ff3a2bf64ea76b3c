"""Each game event as words and as a tag.

It is told from a reader's view of the game, so it cannot let slip what they do not know.
"""

from collections.abc import Mapping

from mafia_irc.bot.text import prompts
from mafia_irc.bot.text.catalogue import Text, _, lines, listing, sentences
from mafia_irc.bot.text.vocabulary import (
    A_ROLE,
    OUTCOME,
    ROLE,
    cast_list,
    duration,
    name_of,
    names_of,
    numbered,
)
from mafia_irc.bot.text.voice import News, news
from mafia_irc.game import events as e
from mafia_irc.game.rules import PAUSE_SECONDS, Cause, Phase, Role
from mafia_irc.game.state import State

_SPARED = {
    "no_votes": _("Nobody got a vote, so nobody is executed."),
    "tie": _("The vote is tied, so nobody is accused."),
    "acquitted": _("Too few said yes, so nobody is executed."),
    "accused_left": _("The accused has left, so nobody is executed."),
}
_WHY_A_DRAW = {
    "quiet": _("Three rounds went by with no vote and no death."),
    "deserted": _("Everyone has left."),
    "aborted": _("The game was called off."),
}


def tell_public(event: e.Event, view: State, seconds: float, game: int) -> News:
    """`view` includes the event, and `seconds` are left in the phase."""
    names = view.names
    match event:
        case e.PhaseBegan() | e.PhaseRestarted():
            return _phase(view, seconds)
        case e.Voted() | e.Judged():
            return _vote(event, view)
        case e.Requested(kind, seat, count, needed):
            fields = {"nick": names[seat], "count": count, "needed": needed}
            text = (
                _("{nick} is ready to move on ({count} of {needed}).", **fields)
                if kind == "skip"
                else _(
                    "{nick} asks to call the game off with !abort ({count} of {needed}).", **fields
                )
            )
            return news(text, "request", kind=kind, **fields)
        case e.Claimed():
            return news(claim_text(event, view), "claim", **claim_fields(event, view))
        case e.LotDrawn(among, seat):
            tied = names_of(view, among)
            text = _(
                "It is a tie between {names}. The lot falls on {nick}.",
                names=listing(tied),
                nick=names[seat],
            )
            return news(text, "lot", among=tied, nick=names[seat])
        case e.Spared(reason):
            return news(_SPARED[reason], "spared", reason=reason)
        case e.Dawn():
            return _dawn(event, view)
        case e.Died():
            return news(_death(event, view), "death", **death_fields(event, view))
        case e.Paused() | e.Resumed():
            return _pause(event, view, seconds)
        case e.Ended(winner, roles, reason):
            text = sentences(_WHY_A_DRAW.get(reason), OUTCOME[winner], cast_list(names, roles))
            return news(
                text, "end", winner=winner, roles=dict(zip(names, roles, strict=True)), game=game
            )
        case e.Began(rules=rules):
            deck = rules.roles[len(names)]
            held = (
                _("{role} x{count}", role=ROLE[role], count=deck[role])
                for role in Role
                if deck.get(role)
            )
            return News(_("The game begins! In the deck: {roles}.", roles=listing(held)))
    raise NotImplementedError(type(event))


def tell_private(event: e.Event, view: State, key: str | None) -> News:
    match event:
        case e.Dealt(seat, role, partners):
            text = prompts.role_card(view, seat, key)
            return news(text, "role", role=role, partners=names_of(view, partners), key=key)
        case e.Acted(actor, target):
            text = choice_text(view, actor, target)
            return news(text, "acted", actor=view.names[actor], target=view.names[target])
        case e.Found(target=target, result=result):
            text = _("{target} is {role}.", target=view.names[target], role=A_ROLE[result])
            if view.rules.police_learns == "side" and result is Role.CITIZEN:
                text = sentences(text, _("Anyone who is not mafia looks like one."))
            return news(text, "finding", target=view.names[target], result=result)
    raise NotImplementedError(type(event))


def _phase(view: State, seconds: float) -> News:
    time, accused = duration(seconds), names_of(view, view.accused)
    opening = {
        Phase.DAY: _("Day {day} begins ({time}).", day=view.day, time=time),
        Phase.VOTE: _("The vote is open ({time}).", time=time),
        Phase.DEFENSE: _("Accused: {names} ({time}).", names=listing(accused), time=time),
        Phase.FINAL_VOTE: _(
            "The final vote is open ({time}). Accused: {names}.", names=listing(accused), time=time
        ),
        Phase.VERDICT: _("The verdict is open ({time}).", time=time),
        Phase.NIGHT: _("Night {day} falls ({time}).", day=view.day, time=time),
    }[view.phase]
    shows_seats = view.phase in (Phase.DAY, Phase.VOTE, Phase.FINAL_VOTE)
    text = lines(
        sentences(opening, prompts.instruction(view)), living(view) if shows_seats else None
    )
    alive = names_of(view, view.alive)
    return news(
        text, "phase", phase=view.phase, day=view.day, seconds=seconds, alive=alive, accused=accused
    )


def living(view: State) -> Text:
    return _("Alive: {names}.", names=numbered(view, view.alive))


def _vote(event: e.Voted | e.Judged, view: State) -> News:
    voter, target, guilty = view.names[event.voter], None, None
    match event:
        case e.Voted(target=int(seat)):
            target, count = view.names[seat], list(view.votes.values()).count(seat)
            text = _(
                "{voter} votes for {target} ({count}).", voter=voter, target=target, count=count
            )
        case e.Judged(guilty=True | False):
            guilty = event.guilty
            count = list(view.verdicts.values()).count(guilty)
            text = (
                _("{voter} says yes ({count}).", voter=voter, count=count)
                if guilty
                else _("{voter} says no ({count}).", voter=voter, count=count)
            )
        case _:
            text = _("{voter} abstains.", voter=voter)
    return news(text, "vote", voter=voter, target=target, guilty=guilty)


def _dawn(event: e.Dawn, view: State) -> News:
    dead, saved = name_of(view, event.dead), name_of(view, event.saved)
    text = sentences(
        _("{nick} died during the night.", nick=dead)
        if dead
        else _("Nobody died during the night."),
        _("The doctor saved {nick} from the mafia's attack.", nick=saved) if saved else None,
    )
    return news(text, "dawn", dead=dead, saved=saved)


def _pause(event: e.Paused | e.Resumed, view: State, seconds: float) -> News:
    nick, wait = name_of(view, event.seat), PAUSE_SECONDS - view.pause_used if view.paused else 0
    if view.paused:
        text = _(
            "{nick} paused the game. Type !resume, or it goes on by itself in {time}.",
            nick=nick,
            time=duration(wait),
        )
    else:
        text = sentences(
            _("{nick} resumed the game.", nick=nick) if nick else _("The pause is over."),
            _("{time} left.", time=duration(seconds)),
        )
    return news(
        text, "pause", paused=view.paused, reason="player", nick=nick, seconds=seconds, wait=wait
    )


def choice_text(view: State, actor: int, target: int) -> Text:
    name = view.names[target]
    if view.roles[actor] is Role.DOCTOR:
        return _("You are guarding {target}.", target=name)
    if view.roles[actor] is Role.POLICE:
        return _("You investigate {target}.", target=name)
    text = _("The target is {target}.", target=name)
    if not view.partners(actor):
        return text
    if view.rules.mafia_choice == "first":
        return sentences(text, _("Chosen by {nick}.", nick=view.names[actor]))
    agreement = _(
        "Chosen by {nick} ({count} of {needed} needed).",
        nick=view.names[actor],
        count=list(view.choices.values()).count(target),
        needed=len(view.living(Role.MAFIA)) // 2 + 1,
    )
    return sentences(text, agreement)


def claim_fields(claim: e.Claimed, view: State) -> Mapping[str, object]:
    nick, target = view.names[claim.seat], name_of(view, claim.target)
    return {"nick": nick, "role": claim.role, "target": target, "result": claim.result}


def claim_text(claim: e.Claimed, view: State) -> Text:
    nick, role = view.names[claim.seat], A_ROLE[claim.role]
    if claim.result is None:
        return _("{nick} claims to be {role}.", nick=nick, role=role)
    return _(
        "{nick} claims to be {role}, and that {target} is {result}.",
        nick=nick,
        role=role,
        target=name_of(view, claim.target),
        result=A_ROLE[claim.result],
    )


def death_fields(death: e.Died, view: State) -> Mapping[str, object]:
    return {"nick": view.names[death.seat], "cause": death.cause, "role": death.role}


def death_text(death: e.Died, view: State) -> Text:
    nick = view.names[death.seat]
    return {
        Cause.EXECUTED: _("{nick} was executed.", nick=nick),
        Cause.KILLED: _("{nick} was killed by the mafia.", nick=nick),
        Cause.LEFT: _("{nick} left the game.", nick=nick),
    }[death.cause]


def _death(death: e.Died, view: State) -> Text:
    nick = view.names[death.seat]
    text = death_text(death, view)
    if death.cause is Cause.KILLED:  # dawn has just told of it
        text = _("Without {nick}, {count} are left.", nick=nick, count=len(view.alive))
    if death.role is None:
        return text
    return sentences(text, _("{nick} was {role}.", nick=nick, role=A_ROLE[death.role]))
