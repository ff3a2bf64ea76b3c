"""What only one seat knows and can do: its card, its findings and its choices.

All of it is worded from that seat's own view of the game.
"""

from collections.abc import Iterator

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    box,
    colour,
    control,
    emblem,
    role_name,
    role_tag,
    sheet,
    tag,
)
from mafia_irc.bot.view.scene import Viewer
from mafia_irc.game.events import Found
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK
from mafia_irc.words import cards, powers
from mafia_irc.words.catalogue import Text, _, join, listing, sentences
from mafia_irc.words.vocabulary import ROLE, aside


def _knowledge(game: State, seat: int) -> Iterator[Text]:
    """Oldest first."""
    if partners := game.partners(seat):
        names = (aside(game.names[other], ROLE[game.roles[other]]) for other in partners)
        yield _("With you: {names}", names=listing(names))
    for day, told in game.results:
        found = powers.finding_text(told, game) if isinstance(told, Found) else powers.BLOCKED
        yield join(" · ", [_("Night {day}", day=day), found])
    yield from powers.standing(game, seat)


def card(game: State, seat: int) -> Control:
    role, known = game.roles[seat], [*_knowledge(game, seat)]
    whole = box(
        f"div.stack.card.{colour(role)}",
        box("span.emblem", emblem(role)),
        box("p", _(ROLES[role].card)),
        box("p", cards.goal(role)),
        *(box("p.known", line) for line in known),
    )
    face = [
        box("span.emblem", emblem(role)),
        box("b", role_name(role)),
        box("span.goal", _(ROLES[role].card)),
        *(box("span.known", line) for line in known[-1:]),
    ]
    return {"colour": colour(role), "face": face, "sheet": sheet(role_name(role), whole)}


def tags(game: State, seat: int, public: State) -> dict[int, list[Block]]:
    """For each of the others."""
    found = {
        told.target: told.result
        for _day, told in game.results
        if isinstance(told, Found) and told.result
    }
    known = {**found, **game.roles}
    tags = {s: [role_tag(role)] for s, role in known.items() if s != seat and s not in public.roles}
    for (actor, power), targets in game.choices.items():
        for target in targets or ():
            who = actor != seat and f"{game.names[actor]}: "
            tags.setdefault(target, []).append(tag("choice", who, _(ABILITIES[power].words.verb)))
    return tags


def picks(viewer: Viewer, game: State, seat: int) -> Iterator[Control]:
    """Each power that can be used now."""
    for held in game.usable(seat):
        power, command = held.id, "kill" if held.id == ATTACK else "act"
        if command not in viewer.legal.commands or game.choice_is_final(seat, power):
            continue
        chosen, is_final = game.choice(seat, power), game.chooses_once(seat, power)
        once = powers.uses_text(game, seat, power)
        prompt = sentences(join("", [_(held.words.ask), "."]), once)
        if chosen:
            prompt = sentences(_chosen(game, seat, power, chosen[0]), once)
        yield control(
            "pick",
            label=_(held.words.verb),
            run=command,
            prompt=prompt,
            among=game.targets(seat, power),
            takes=held.count,
            chosen=chosen,
            undo=chosen is not None and "pass" in viewer.legal.commands and f"pass {command}",
            final=is_final,
            due=chosen is None and not game.has_passed(seat, power),
            secret=True,
        )


def _chosen(game: State, seat: int, power: str, target: int) -> Text:
    name, event = game.names[target], powers.choice(game, seat, power, seat).event or {}
    count, needed = event["count"], event["needed"]
    assert isinstance(count, int)
    assert isinstance(needed, int)
    if needed < 2:
        return _("You chose {name}. You can still change.", name=name)
    agreed = _("{count} of {needed}", count=count, needed=needed)
    if count < needed:
        return _(
            "You chose {name} ({agreed}). There is no attack until enough of you agree.",
            name=name,
            agreed=agreed,
        )
    return _("The mafia agree on {name} ({agreed}).", name=name, agreed=agreed)


def with_nothing_to_choose(game: State, seat: int) -> Text:
    found = [told for day, told in game.results if day == game.day and isinstance(told, Found)]
    if found:
        return powers.finding_text(found[-1], game)
    if chosen := powers.choices(game, seat):
        return sentences(*(choice.text for choice in chosen))
    return _("Sleep, and hope to see the morning.")
