"""What to type now. Each function takes the reader's own view of the game."""

from mafia_irc.game.spec import Ability, When
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, Phase
from mafia_irc.words import powers
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import duration, names_of, numbered


def instruction(view: State) -> Text:
    """The same for everyone."""
    accused = listing(names_of(view, view.accused))
    match view.phase:
        case Phase.DAY if view.rules.votes_by_day:
            how = _(
                "Talk it over, and type !vote NAME or !abstain. {needed} votes decide it at once.",
                needed=view.yes_needed,
            )
            otherwise = _("Otherwise the leader is executed when time is up, or all type !skip.")
            return sentences(how, otherwise if view.rules.decision == "plurality" else None)
        case Phase.DAY:
            return _("Talk it over, and type !skip when you are ready to vote.")
        case Phase.VOTE:
            return _("Type !vote NAME (or a number) to accuse someone, or !abstain.")
        case Phase.DEFENSE:
            return _("Only {accused} may speak, and can finish with !skip.", accused=accused)
        case Phase.FINAL_VOTE:
            return _("Type !vote NAME again, or !abstain. Whoever has most votes is executed.")
        case Phase.VERDICT:
            return _(
                "Type !yes to execute {accused}, or !no. It takes {needed} yes votes.",
                accused=accused,
                needed=view.yes_needed,
            )
    return sentences(_("The room is silent until dawn."), _("It comes sooner if all type !skip."))


def prompt(view: State, seat: int, ability: Ability) -> News:
    power = ability.id
    targets, final = view.targets(seat, power), view.chooses_once(seat, power)
    usage = powers.usage(ability)
    parts: list[Text | None] = [
        _(ability.words.prompt, usage=usage, targets=numbered(view, targets))
    ]
    if power != ATTACK:
        recalled = ability.effect.recalls
        own = (s for s in powers.statuses(view, seat) if recalled and s.status == recalled.id)
        parts += [powers.status_text(held, view) for held in own]
        parts.append(powers.uses_text(view, seat, power))
        parts.append(None if final else _("You can change your mind until dawn, or !pass."))
    elif view.partners(seat):
        parts.append(
            _("The first choice is final. Talk first, with !m TEXT.")
            if final
            else _("More than half of you must agree. Talk with !m TEXT.")
        )
    return news(
        sentences(*parts),
        "prompt",
        power=power,
        targets=names_of(view, targets),
        count=ability.count,
        final=final,
        command=ability.command,
        left=view.uses_left(seat, power),
    )


def unused_abilities(view: State, seat: int) -> list[Ability]:
    """Those that the seat has yet to make up its mind about tonight."""
    decided = {power == ATTACK for actor, power in view.choices if actor == seat}
    return [
        ability
        for ability in view.usable(seat)
        if ability.when is not When.DAY
        and (ability.id == ATTACK) not in decided
        and not view.choice_is_final(seat, ability.id)
    ]


def has_something_to_do(view: State, seat: int) -> bool:
    if view.phase is Phase.NIGHT:
        return bool(unused_abilities(view, seat))
    if view.is_voting:
        return view.has_ballot(seat) and seat not in view.votes and seat not in view.verdicts
    return seat in view.skippers and seat not in view.skips


def next_step(view: State, seat: int | None) -> Text:
    if seat is None or seat not in view.alive:
        return _("Only the living can talk here and make moves.")
    if view.phase is not Phase.NIGHT:
        return lines(instruction(view), *(prompt(view, seat, a).text for a in view.usable(seat)))
    unused = [prompt(view, seat, ability).text for ability in unused_abilities(view, seat)]
    return lines(*unused) if unused else instruction(view)


def reminder(view: State, seat: int, seconds: float) -> News:
    text = sentences(_("{time} left.", time=duration(seconds)), next_step(view, seat))
    return news(text, "reminder", seconds=seconds)
