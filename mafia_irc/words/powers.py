"""The words for powers and statuses. They go by the ability, never by someone's present role."""

from mafia_irc.game import events as e
from mafia_irc.game.effects import STATUSES
from mafia_irc.game.roles import ABILITIES
from mafia_irc.game.rule_sets import TRIAL
from mafia_irc.game.spec import Ability, When
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, Phase, Role, Told
from mafia_irc.words.catalogue import Text, _, join, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import A_ROLE, ROLE, name_of, names_of

_COMMANDS = {
    "act": _("!act"),
    "kill": _("!kill"),
    "heal": _("!heal"),
    "check": _("!check"),
    "ignite": _("!ignite"),
}
BLOCKED = _("You were blocked tonight, so your choice came to nothing.")
DISAGREED = _("The mafia did not agree on a victim, so there was no attack.")


def usage(ability: Ability) -> Text:
    return join(" ", [_COMMANDS[ability.command], *[_("NAME")] * ability.count])


def named(view: State, targets: tuple[int, ...]) -> dict[str, str | None]:
    """As the values of a sentence."""
    target, second, *_rest = *(view.names[seat] for seat in targets), None, None
    return {"target": target, "second": second}


# Choices


def choice(view: State, actor: int, power: str, reader: int | None) -> News:
    """That choice as it stands, for the actor or another of their team."""
    targets, nick, count, needed = view.choice(actor, power), view.names[actor], 0, 0
    ability, whom = ABILITIES[power], named(view, targets or ())
    if power == ATTACK:
        count = list(view.attack_votes.values()).count(targets[0]) if targets else 0
        needed = view.attack_needs
    if targets is None and actor == reader:
        text = _("You attack nobody.") if power == ATTACK else _("You choose nobody tonight.")
    elif targets is None and power == ATTACK:
        text = _("{nick} chooses nobody to attack.", nick=nick)
    elif targets is None:
        text = _("{nick} does not use their own power tonight.", nick=nick)
    elif power == ATTACK:
        text = sentences(_(ability.words.chosen, **whom), _chosen_by(view, actor, count, needed))
    elif actor != reader:
        role, target = A_ROLE[view.roles[actor]], listing(view.names[seat] for seat in targets)
        text = _("{actor}, as {role}, chooses {target}.", actor=nick, role=role, target=target)
    elif targets == (actor,) and ability.effect.protects:
        text = _("You are guarding yourself.")
    else:
        text = _(ability.words.chosen, **whom)
    return news(
        text,
        "acted",
        actor=nick,
        **whom,
        power=power,
        passed=targets is None,
        final=targets is not None and view.chooses_once(actor, power),
        count=count,
        needed=needed,
    )


def _chosen_by(view: State, actor: int, count: int, needed: int) -> Text | None:
    nick = view.names[actor]
    if not view.partners(actor):
        return None
    if view.rules.mafia_choice == "first":
        return _("Chosen by {nick}.", nick=nick)
    return _(
        "Chosen by {nick} ({count} of {needed} needed).", nick=nick, count=count, needed=needed
    )


def choices(view: State, reader: int | None) -> list[News]:
    """All of tonight's that the reader knows of."""
    made = sorted(view.choices, key=lambda slot: (slot[0], slot[1] != ATTACK))
    return [choice(view, actor, power, reader) for actor, power in made]


def uses_text(view: State, seat: int, power: str) -> Text | None:
    """How often a limited power can still be used."""
    left = view.uses_left(seat, power)
    if left == 0:
        return _("You have used up your power as {role}.", role=A_ROLE[view.roles[seat]])
    if left == 1:
        return _("Your power has one use left.")
    return _("Your power has {count} uses left.", count=left) if left else None


def why_idle(view: State, seat: int) -> Text:
    """For someone who has nothing to choose now."""
    by_day = view.phase is not Phase.NIGHT
    held = [one for one in view.abilities(seat) if (one.when is When.DAY) == by_day]
    if not held:
        return _("As {role}, you have nothing to do at night.", role=A_ROLE[view.roles[seat]])
    ability = held[-1]
    if view.uses_left(seat, ability.id) == 0:
        return sentences(uses_text(view, seat, ability.id))
    if view.day < ability.from_day and by_day:
        return _("Your power can be used from day {day}.", day=ability.from_day)
    if view.day < ability.from_day:
        return _("Your power can be used from night {day}.", day=ability.from_day)
    if not all(map(view.is_due, held)):
        return _("Your power cannot be used tonight.")
    return _("There is nobody whom you could choose tonight.")


# Findings


def _means_not_mafia(view: State, power: str, result: str) -> bool:
    """`trial` is the game in which the police are told "citizen"."""
    sees_looks = power in ABILITIES and ABILITIES[power].effect.finds == "look"
    by_side = view.rules.police_learns == "side" and view.rules.name != TRIAL.name
    return sees_looks and by_side and result == Role.CITIZEN


def result_label(view: State, power: str, result: str) -> Text:
    return _("not mafia") if _means_not_mafia(view, power, result) else ROLE[result]


def finding(found: e.Found, view: State) -> News:
    text = finding_text(found, view)
    sees_looks = ABILITIES[found.power].effect.finds == "look"
    is_side = sees_looks and view.rules.police_learns == "side" and found.result == Role.CITIZEN
    if is_side and not _means_not_mafia(view, found.power, Role.CITIZEN):
        text = sentences(text, _("Anyone who is not mafia looks like one."))
    return news(text, "finding", **finding_fields(found, view), power=found.power)


def finding_fields(found: e.Found, view: State) -> dict[str, object]:
    names = names_of(view, found.seen)
    return {"target": view.names[found.target], "result": found.result, "names": names}


def finding_text(found: e.Found, view: State) -> Text:
    target = view.names[found.target]
    if found.result is None:
        some, none = ABILITIES[found.power].words.seen
        if not some:
            return _("Nothing can be learned of {target}.", target=target)
        return _(
            some if found.seen else none, target=target, names=listing(names_of(view, found.seen))
        )
    if _means_not_mafia(view, found.power, found.result):
        return _("{target} is not mafia.", target=target)
    return _("{target} is {role}.", target=target, role=A_ROLE[found.result])


def claim_text(claim: e.Claimed, view: State) -> Text:
    who = {"nick": view.names[claim.seat], "role": A_ROLE[claim.role]}
    if claim.target is None:
        return _("{nick} claims to be {role}.", **who)
    if claim.result is None or _means_not_mafia(view, claim.role, claim.result):
        found = e.Found(claim.seat, claim.role, claim.target, claim.result, claim.seen)
        return _("{nick} claims to be {role}: {finding}", **who, finding=finding_text(found, view))
    result = A_ROLE[claim.result]
    if claim.target == claim.seat:
        return _(
            "{nick} claims to be {role}, and that they themselves are {result}.",
            **who,
            result=result,
        )
    target = view.names[claim.target]
    return _(
        "{nick} claims to be {role}, and that {target} is {result}.",
        **who,
        target=target,
        result=result,
    )


def claim_fields(claim: e.Claimed, view: State) -> dict[str, object]:
    return {
        "nick": view.names[claim.seat],
        "role": claim.role,
        "target": name_of(view, claim.target),
        "result": claim.result,
        "names": names_of(view, claim.seen),
    }


# Statuses


def status_text(held: e.StatusGained, view: State) -> Text:
    kind = STATUSES[held.status]
    said = _(kind.words, nick=view.names[held.seat], other=name_of(view, held.other))
    return sentences(said, leave_to_defend(view)) if kind.mutes else said


def leave_to_defend(view: State) -> Text | None:
    """Said of a silencing, under rules that have a defense."""
    has_defense = view.rules.defense and not view.rules.votes_by_day
    return _("A defense is still allowed.") if has_defense else None


def status(held: e.StatusGained, view: State) -> News:
    who = {"nick": view.names[held.seat], "target": name_of(view, held.other)}
    return news(status_text(held, view), held.status, **who)


def statuses(view: State, seat: int | None = None) -> list[e.StatusGained]:
    """Those of a seat, or with none the public ones, that still matter."""
    return [
        held
        for held in view.statuses
        if (held.told is Told.EVERYONE if seat is None else held.seat == seat)
        and held.told is not Told.NOBODY
        and held.seat in view.alive
        and (held.other is None or held.other in view.alive)
    ]


def badges(view: State, seat: int) -> list[Text]:
    """A word or two for each of a seat's public statuses."""
    return [_(STATUSES[held.status].badge) for held in statuses(view) if held.seat == seat]


def standing(view: State, seat: int) -> list[Text]:
    """The reader's own statuses, and what they have used of their powers."""
    used = (uses_text(view, seat, power) for holder, power in view.left if holder == seat)
    return [
        *(status_text(held, view) for held in statuses(view, seat)),
        *(text for text in used if text),
    ]


def result_text(night: int, told: e.Found | e.Blocked, view: State) -> Text:
    what = finding_text(told, view) if isinstance(told, e.Found) else _("You were blocked.")
    return sentences(_("Night {day}:", day=night), what)
