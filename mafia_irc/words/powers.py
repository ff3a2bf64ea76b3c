"""The words for night powers. They go by a power's effect, so a role needs none of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.spec import Effect, Power
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, Role
from mafia_irc.words.catalogue import N_, Text, _, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import A_ROLE, name_of, names_of


class Wording(NamedTuple):
    verb: str  # for a button
    ask: str  # for a page, where the targets are tapped
    prompt: str
    chosen: str
    deed: str  # in the story


WORDING: Mapping[Effect, Wording] = {
    Effect.BLOCK: Wording(
        N_("Block"),
        N_("Choose someone to block"),
        N_("Type {usage} to block one of: {targets}."),
        N_("You are blocking {target}."),
        N_("{actor} blocked {target}."),
    ),
    Effect.FRAME: Wording(
        N_("Frame"),
        N_("Choose someone to frame"),
        N_("Type {usage} to frame one of: {targets}."),
        N_("You are framing {target}."),
        N_("{actor} framed {target}."),
    ),
    Effect.GUARD: Wording(
        N_("Guard"),
        N_("Choose someone to guard"),
        N_("Type {usage} to guard one of: {targets}."),
        N_("You are guarding {target}."),
        N_("{actor} guarded {target}."),
    ),
    Effect.INTERCEPT: Wording(
        N_("Shield"),
        N_("Choose someone to shield with your life"),
        N_("Type {usage} to shield one of: {targets}."),
        N_("You are shielding {target}."),
        N_("{actor} shielded {target}."),
    ),
    Effect.MARK: Wording(
        N_("Mark"),
        N_("Choose someone to die with you"),
        N_("Type {usage} to mark one of: {targets}."),
        N_("You are marking {target}."),
        N_("{actor} marked {target}."),
    ),
    Effect.ATTACK: Wording(
        N_("Attack"),
        N_("Choose someone to attack"),
        N_("Type {usage} to attack one of: {targets}."),
        N_("The target is {target}."),
        N_("{actor} attacked {target}."),
    ),
    Effect.INVESTIGATE: Wording(
        N_("Investigate"),
        N_("Choose someone to investigate"),
        N_("Type {usage} to investigate one of: {targets}."),
        N_("You investigate {target}."),
        N_("{actor} checked {target}."),
    ),
    Effect.IDENTIFY: Wording(
        N_("Identify"),
        N_("Choose whose role to learn"),
        N_("Type {usage} to learn the role of one of: {targets}."),
        N_("You are asking after the role of {target}."),
        N_("{actor} asked after the role of {target}."),
    ),
    Effect.TRACK: Wording(
        N_("Follow"),
        N_("Choose someone to follow"),
        N_("Type {usage} to follow one of: {targets}."),
        N_("You are following {target}."),
        N_("{actor} followed {target}."),
    ),
    Effect.WATCH: Wording(
        N_("Keep watch"),
        N_("Choose someone to watch"),
        N_("Type {usage} to watch one of: {targets}."),
        N_("You are watching {target}."),
        N_("{actor} watched {target}."),
    ),
    Effect.REVEAL: Wording(
        N_("Reveal"),
        N_("Choose someone to reveal at dawn"),
        N_("Type {usage} to reveal one of: {targets}."),
        N_("You are revealing {target}."),
        N_("{actor} chose to reveal {target}."),
    ),
}
_USAGE = {
    "act": _("!act NAME"),
    "kill": _("!kill NAME"),
    "heal": _("!heal NAME"),
    "check": _("!check NAME"),
}
BLOCKED = _("You were blocked tonight, so your choice came to nothing.")


def usage(power: Power) -> Text:
    return _USAGE[power.command]


def power_of(view: State, seat: int, power: str | None = None) -> Power:
    held = view.power(seat, power)
    assert held, "asked of a seat that has one"
    return held


def choice(view: State, actor: int, power: str, reader: int | None) -> News:
    """That choice as it stands, for the actor or another of the mafia."""
    target, count, needed = view.choice(actor, power), 0, 0
    if power == ATTACK:
        count = list(view.choices.values()).count(target) if target is not None else 0
        needed = 1 if view.chooses_once(actor, power) else len(view.mafia) // 2 + 1
    names = {"actor": view.names[actor], "target": name_of(view, target)}
    effect = power_of(view, actor, power).effect
    if target is None:
        text = _("{nick} chooses nobody to attack.", nick=names["actor"])
        if power != ATTACK:
            text = _("{nick} does not use their own power tonight.", nick=names["actor"])
        if actor == reader:
            text = _("You attack nobody.") if power == ATTACK else _("You choose nobody tonight.")
    elif power == ATTACK:
        text = _attack(view, actor, target, count, needed)
    elif actor == reader == target and effect is Effect.GUARD:
        text = _("You are guarding yourself.")
    elif actor == reader:
        text = _(WORDING[effect].chosen, **names)
    else:
        text = _("{actor}, as {role}, chooses {target}.", role=A_ROLE[power], **names)
    final = target is not None and view.chooses_once(actor, power)
    return news(text, "acted", **names, power=power, final=final, count=count, needed=needed)


def choices(view: State, reader: int | None) -> list[News]:
    """All of tonight's that the reader knows of."""
    actors = {*view.choices, *view.second_choices, *(seat for seat, _second in view.passes)}
    return [
        choice(view, actor, power, reader)
        for actor in sorted(actors)
        for power in view.powers(actor)
        if view.choice(actor, power) is not None or view.has_passed(actor, power)
    ]


def _attack(view: State, actor: int, target: int, count: int, needed: int) -> Text:
    text, nick = _(WORDING[Effect.ATTACK].chosen, target=view.names[target]), view.names[actor]
    if not view.partners(actor):
        return text
    if view.rules.mafia_choice == "first":
        return sentences(text, _("Chosen by {nick}.", nick=nick))
    by = _("Chosen by {nick} ({count} of {needed} needed).", nick=nick, count=count, needed=needed)
    return sentences(text, by)


def finding(found: e.Found, view: State) -> News:
    text, role = finding_text(found, view), view.roles[found.police]
    misleads = power_of(view, found.police, role).effect is Effect.INVESTIGATE
    if misleads and view.rules.police_learns == "side" and found.result == Role.CITIZEN:
        text = sentences(text, _("Anyone who is not mafia looks like one."))
    return news(text, "finding", **finding_fields(found, view), power=role)


def finding_fields(found: e.Found, view: State) -> dict[str, object]:
    names = names_of(view, found.seen)
    return {"target": view.names[found.target], "result": found.result, "names": names}


def finding_text(found: e.Found, view: State) -> Text:
    target, seen = view.names[found.target], listing(names_of(view, found.seen))
    if found.result is not None:
        return _("{target} is {role}.", target=target, role=A_ROLE[found.result])
    if power_of(view, found.police, view.roles[found.police]).effect is Effect.TRACK:
        if not found.seen:
            return _("{target} visited nobody.", target=target)
        return _("{target} visited {names}.", target=target, names=seen)
    if not found.seen:
        return _("Nobody else visited {target}.", target=target)
    return _("{target} was visited by {names}.", target=target, names=seen)


def mark_text(view: State, seat: int) -> Text:
    return _("Your mark is on {target}.", target=view.names[view.marks[seat]])


def spent_text(view: State, seat: int) -> Text:
    return _("You have used your one power as {role}.", role=A_ROLE[view.roles[seat]])


def why_idle(view: State, seat: int) -> Text:
    """For someone who has nothing to choose tonight."""
    power = view.power(seat)
    if power is None:
        return _("As {role}, you have nothing to do at night.", role=A_ROLE[view.roles[seat]])
    if seat in view.spent:
        return spent_text(view, seat)
    if view.day < power.first_night:
        return _("Your power can be used from night {day}.", day=power.first_night)
    return _("There is nobody whom you could choose tonight.")
