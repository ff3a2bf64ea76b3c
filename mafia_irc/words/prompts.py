"""What to type now. Each function takes the reader's own view of the game."""

from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK, BALLOTS, Phase
from mafia_irc.words import powers
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import duration, names_of, numbered


def instruction(view: State) -> Text:
    """The same for everyone."""
    accused = listing(names_of(view, view.accused))
    match view.phase:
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
    return _("The room is silent until dawn.")


def night_prompt(view: State, seat: int, power: str) -> News:
    held, targets = powers.power_of(view, seat, power), view.targets(seat, power)
    wording, final = powers.WORDING[held.effect], view.chooses_once(seat, power)
    parts = [_(wording.prompt, usage=powers.usage(held), targets=numbered(view, targets))]
    if power == ATTACK and view.partners(seat):
        parts.append(
            _("The first choice is final. Talk first, with !m TEXT.")
            if final
            else _("More than half of you must agree. Talk with !m TEXT.")
        )
    if power != ATTACK and seat in view.marks:
        parts.append(powers.mark_text(view, seat))
    if held.once:
        parts.append(_("You can do this only once in the game."))
    if power != ATTACK and not final and not view.has_only_the_first_roles:
        parts.append(_("You can change your mind until dawn, or !pass."))
    fields = {"targets": names_of(view, targets), "final": final, "command": held.command}
    return news(sentences(*parts), "prompt", power=power, **fields)


def usable_powers(view: State, seat: int) -> list[str]:
    if view.phase is not Phase.NIGHT or seat not in view.alive:
        return []
    return [power for power in view.powers(seat) if view.targets(seat, power)]


def unused_powers(view: State, seat: int) -> list[str]:
    """Those that the seat has yet to make up its mind about tonight."""
    return [
        power
        for power in usable_powers(view, seat)
        if view.choice(seat, power) is None
        and not view.has_passed(seat, power)
        and not view.choice_is_final(seat, power)
    ]


def has_something_to_do(view: State, seat: int) -> bool:
    if seat not in view.alive:
        return False
    if view.phase in BALLOTS:
        return seat in view.undecided
    if view.phase is Phase.NIGHT:
        return bool(unused_powers(view, seat))
    return seat in view.skippers and seat not in view.skips


def next_step(view: State, seat: int | None) -> Text:
    if seat is None or seat not in view.alive:
        return _("Only the living can talk here and make moves.")
    if unused := unused_powers(view, seat):
        return lines(*(night_prompt(view, seat, power).text for power in unused))
    return instruction(view)


def reminder(view: State, seat: int, seconds: float) -> News:
    text = sentences(_("{time} left.", time=duration(seconds)), next_step(view, seat))
    return news(text, "reminder", seconds=seconds)
