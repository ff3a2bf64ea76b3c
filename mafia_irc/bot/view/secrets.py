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
from mafia_irc.game.roles import ROLES
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK
from mafia_irc.words import cards, powers, prompts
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
    if seat in game.marks:
        yield powers.mark_text(game, seat)
    if seat in game.spent:
        yield powers.spent_text(game, seat)


def card(game: State, seat: int) -> Control:
    role, known = game.roles[seat], [*_knowledge(game, seat)]
    whole = box(
        f"div.stack.card.{colour(role)}",
        box("span.emblem", emblem(role)),
        box("p", _(ROLES[role].card)),
        box("p", _(cards._goal(ROLES[role]))),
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
    found = {told.target: told.result for told in game.findings if told.result}
    known = {**found, **game.roles}
    tags = {s: [role_tag(role)] for s, role in known.items() if s != seat and s not in public.roles}
    for actor in sorted({*game.choices, *game.second_choices}):
        for power in game.powers(actor):
            if (target := game.choice(actor, power)) is not None:
                who = actor != seat and f"{game.names[actor]}: "
                tags.setdefault(target, []).append(tag("choice", who, _verb(game, actor, power)))
    return tags


def _verb(game: State, seat: int, power: str) -> Text:
    return _(powers.WORDING[powers.power_of(game, seat, power).effect].verb)


def picks(viewer: Viewer, game: State, seat: int) -> Iterator[Control]:
    """Each power that can be used now."""
    for power in prompts.usable_powers(game, seat):
        command, held = "kill" if power == ATTACK else "act", powers.power_of(game, seat, power)
        if command not in viewer.legal.commands or game.choice_is_final(seat, power):
            continue
        chosen, is_final = game.choice(seat, power), game.chooses_once(seat, power)
        once = _("You can do this only once in the game.") if held.once else None
        prompt = sentences(join("", [_(powers.WORDING[held.effect].ask), "."]), once)
        if chosen is not None:
            prompt = sentences(_chosen(game, seat, power, chosen), once)
        yield control(
            "pick",
            label=_verb(game, seat, power),
            run=command,
            prompt=prompt,
            among=game.targets(seat, power),
            takes=1,
            chosen=() if chosen is None else (chosen,),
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
