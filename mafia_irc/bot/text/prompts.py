"""What to type now. Each function takes the reader's own view of the game."""

from mafia_irc.bot.text.catalogue import Text, _, lines, listing, sentences
from mafia_irc.bot.text.vocabulary import A_ROLE, duration, names_of, numbered
from mafia_irc.bot.text.voice import News, news
from mafia_irc.game.rules import BALLOTS, Phase, Role
from mafia_irc.game.state import State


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
                needed=len(view.alive) // 2 + 1,
            )
    return _("The room is silent until dawn.")


def night_prompt(view: State, seat: int) -> News:
    targets = view.targets(seat)
    listed = numbered(view, targets)
    text = {
        Role.MAFIA: _("Type !kill NAME to attack one of: {targets}.", targets=listed),
        Role.DOCTOR: _("Type !heal NAME to guard one of: {targets}.", targets=listed),
        Role.POLICE: _("Type !check NAME to investigate one of: {targets}.", targets=listed),
    }[view.roles[seat]]
    if view.partners(seat):
        text = sentences(
            text,
            _("The first choice is final. Talk first, with !m TEXT.")
            if view.rules.mafia_choice == "first"
            else _("More than half of you must agree. Talk with !m TEXT."),
        )
    return news(text, "prompt", targets=names_of(view, targets))


def has_something_to_do(view: State, seat: int) -> bool:
    if seat not in view.alive:
        return False
    if view.phase in BALLOTS:
        return seat in view.undecided
    if view.phase is Phase.NIGHT:
        chosen = seat in view.choices or view.choice_is_final(seat)
        return bool(view.targets(seat)) and not chosen
    return seat in view.skippers and seat not in view.skips


def next_step(view: State, seat: int | None) -> Text:
    if seat is None or seat not in view.alive:
        return _("Only the living can talk here and make moves.")
    if view.phase is Phase.NIGHT and has_something_to_do(view, seat):
        return night_prompt(view, seat).text
    return instruction(view)


def reminder(view: State, seat: int, seconds: float) -> News:
    text = sentences(_("{time} left.", time=duration(seconds)), next_step(view, seat))
    return news(text, "reminder", seconds=seconds)


def identity(view: State, seat: int) -> Text:
    partners = names_of(view, view.partners(seat))
    return sentences(
        _("You are {role}.", role=A_ROLE[view.roles[seat]]),
        _("With you in the mafia: {names}.", names=listing(partners)) if partners else None,
    )


def role_card(view: State, seat: int, key: str | None) -> Text:
    goal = {
        Role.CITIZEN: _("Find the mafia and vote them out. You have nothing to do at night."),
        Role.MAFIA: _(
            "You win when the mafia are as many as everyone else. Each night, attack with "
            "!kill NAME. Plot in secret with !m TEXT, which goes to #mafia."
        ),
        Role.DOCTOR: _(
            "Help the town vote the mafia out. Each night, guard someone with !heal NAME."
        ),
        Role.POLICE: _(
            "Help the town vote the mafia out. Each night, investigate someone with !check NAME."
        ),
    }[view.roles[seat]]
    way_back = _("If you are cut off, reconnect under any name and type: !rejoin {key}", key=key)
    return lines(sentences(identity(view, seat), goal), way_back if key else None)
