"""Each game event as words and as a tag.

It is told from a reader's view of the game, so it cannot let slip what they do not know.
"""

from collections.abc import Mapping

from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import LAST_DAY, PAUSE_SECONDS, in_order
from mafia_irc.game.state import State
from mafia_irc.game.terms import Cause, Phase
from mafia_irc.words import cards, powers, prompts
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import (
    A_ROLE,
    OUTCOME,
    by_name,
    cast_list,
    duration,
    name_of,
    names_of,
    numbered,
)

_SPARED = {
    "no_votes": _("Nobody got a vote, so nobody is executed."),
    "tie": _("The vote is tied, so nobody is accused."),
    "acquitted": _("Too few said yes, so nobody is executed."),
    "accused_left": _("The accused has left, so nobody is executed."),
}
_PARDONED = _("So nobody is executed.")
_WHY_A_DRAW = {
    "quiet": _("Three rounds went by with no vote and no death."),
    "deserted": _("Everyone has left."),
    "aborted": _("The game was called off."),
    "all_dead": _("Nobody is left alive."),
    "too_long": _("A game lasts {days} days at most.", days=LAST_DAY),
}


def tell_public(event: e.Event, view: State, seconds: float, game: int) -> News:
    """`view` includes the event, and `seconds` are left in the phase."""
    names = view.names
    match event:
        case e.PhaseBegan() | e.PhaseRestarted():
            return _phase(view, seconds)
        case e.Voted() | e.Judged():
            return _vote(event.voter, view)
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
            return news(_SPARED.get(reason, _PARDONED), "spared", reason=reason)
        case e.Dawn():
            return _dawn(event, view)
        case e.Died():
            return news(_death(event, view), "death", **death_fields(event, view))
        case e.Paused() | e.Resumed():
            return _pause(event, view, seconds)
        case e.Revealed():
            return news(reveal_text(event, view), "reveal", **reveal_fields(event, view))
        case e.Extended(seat):
            text = _(
                "{nick} made the day longer. {time} left.", nick=names[seat], time=duration(seconds)
            )
            return news(text, "extended", nick=names[seat], seconds=seconds)
        case e.Substituted():
            return _substitute(event, view)
        case e.Ended():
            return _end(event, view, game)
        case e.Began():
            return deck(view, _("The game begins!"))
    raise NotImplementedError(type(event))


def tell_private(event: e.Event, view: State, reader: int, key: str | None) -> News:
    match event:
        case e.Dealt():
            return news(
                cards.role_card(view, reader, key), "role", **own_role(view, reader), key=key
            )
        case e.Acted(actor, second=second):
            return powers.choice(view, actor, view.powers(actor)[second], reader)
        case e.Found():
            return powers.finding(event, view)
        case e.Blocked():
            return news(powers.BLOCKED, "blocked")
        case e.Spent():
            return news(powers.spent_text(view, reader), "spent")
        case e.Marked(_reader, target):
            return news(powers.mark_text(view, reader), "marked", target=view.names[target])
    raise NotImplementedError(type(event))


def own_role(view: State, seat: int) -> dict[str, object]:
    theirs = by_name(view, {partner: view.roles[partner] for partner in view.partners(seat)})
    spec = ROLES[view.roles[seat]]
    return {"role": spec.id, "side": spec.side, "partners": list(theirs), "partner_roles": theirs}


def deck(view: State, lead: Text | None = None) -> News:
    held = _("In the deck: {roles}.", roles=cards.deck_list(view.deck))
    more = None if view.has_only_the_first_roles else _("Type !roles to see what they do.")
    return news(sentences(lead, held, more), "deck", roles=in_order(view.deck))


def _end(event: e.Ended, view: State, game: int) -> News:
    winners = names_of(view, event.winners)
    text = sentences(
        _WHY_A_DRAW.get(event.reason),
        OUTCOME[event.winner],
        cast_list(view.names, event.roles),
        winners_text(view),
    )
    roles = dict(zip(view.names, event.roles, strict=True))
    return news(text, "end", winner=event.winner, winners=winners, roles=roles, game=game)


def winners_text(final: State) -> Text | None:
    """With only the first four roles, the winning side says it."""
    if final.has_only_the_first_roles or not final.winners:
        return None
    return _("Winners: {names}.", names=listing(names_of(final, final.winners)))


def _substitute(event: e.Substituted, view: State) -> News:
    nick = view.names[event.seat]
    if event.kicked:
        text = _("{nick} was removed from the game, and a computer plays their seat.", nick=nick)
    elif event.computer:
        text = _("A computer plays for {nick} until they come back.", nick=nick)
    else:
        text = _("{nick} has their seat back from the computer.", nick=nick)
    return news(text, "substitute", nick=nick, computer=event.computer, kicked=event.kicked)


def reveal_fields(shown: e.Revealed, view: State) -> dict[str, object]:
    fields = {"role": shown.role, "why": shown.why, "how": shown.how, "weight": shown.weight}
    return {"nick": view.names[shown.seat], **fields}


def reveal_text(shown: e.Revealed, view: State) -> Text:
    who = {"nick": view.names[shown.seat], "role": A_ROLE[shown.role]}
    match shown.how:
        case "armour":
            return _("{nick} is {role}, and lived through an attack.", **who)
        case "pardon":
            return _(
                "{nick} is {role}, and cannot be executed. Their vote counts as {weight}.",
                weight=shown.weight,
                **who,
            )
        case "goal":
            return _("{nick} was {role}, and wanted to be executed.", **who)
    return _("News from {source}: {nick} is {role}.", source=A_ROLE[shown.why], **who)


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
    needed = view.yes_needed if view.phase is Phase.VERDICT else 0
    fields = {"alive": names_of(view, view.alive), "accused": accused, "needed": needed}
    return news(text, "phase", phase=view.phase, day=view.day, seconds=seconds, **fields)


def living(view: State) -> Text:
    return _("Alive: {names}.", names=numbered(view, view.alive))


def _vote(seat: int, view: State) -> News:
    voter, on, guilty = view.names[seat], view.votes.get(seat), view.verdicts.get(seat)
    target = name_of(view, on)
    if on is not None:
        count = view.weight(*(by for by, named in view.votes.items() if named == on))
        text = _("{voter} votes for {target} ({count}).", voter=voter, target=target, count=count)
        if on == seat:
            text = _("{voter} votes for themselves ({count}).", voter=voter, count=count)
    elif guilty is not None:
        count = view.weight(*(by for by, said in view.verdicts.items() if said is guilty))
        text = (
            _("{voter} says yes ({count}).", voter=voter, count=count)
            if guilty
            else _("{voter} says no ({count}).", voter=voter, count=count)
        )
    else:
        text = _("{voter} abstains.", voter=voter)
    return news(text, "vote", voter=voter, target=target, guilty=guilty)


def dawn_fields(dawn: e.Dawn, view: State) -> dict[str, object]:
    dead, saved = name_of(view, dawn.dead), name_of(view, dawn.saved)
    return {"dead": dead, "saved": saved, "deaths": names_of(view, dawn.deaths)}


def _dawn(event: e.Dawn, view: State) -> News:
    parts = [_("{nick} died during the night.", nick=view.names[seat]) for seat in event.deaths]
    if not parts:
        parts.append(_("Nobody died during the night."))
    if saved := name_of(view, event.saved):
        parts.append(
            _("The doctor saved {nick} from the mafia's attack.", nick=saved)
            if view.has_only_the_first_roles
            else _("The doctor saved {nick} from an attack.", nick=saved)
        )
    return news(sentences(*parts), "dawn", **dawn_fields(event, view))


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


def claim_fields(claim: e.Claimed, view: State) -> Mapping[str, object]:
    nick, target = view.names[claim.seat], name_of(view, claim.target)
    return {"nick": nick, "role": claim.role, "target": target, "result": claim.result}


def claim_text(claim: e.Claimed, view: State) -> Text:
    nick, role = view.names[claim.seat], A_ROLE[claim.role]
    if claim.result is None:
        return _("{nick} claims to be {role}.", nick=nick, role=role)
    if claim.target == claim.seat:
        return _(
            "{nick} claims to be {role}, and that they themselves are {result}.",
            nick=nick,
            role=role,
            result=A_ROLE[claim.result],
        )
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
        Cause.KILLED: _("{nick} was killed by the mafia.", nick=nick)
        if view.has_only_the_first_roles
        else _("{nick} was killed.", nick=nick),
        Cause.REVENGE: _("{nick} was marked by someone who died, and dies with them.", nick=nick),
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
