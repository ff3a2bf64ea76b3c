"""What only one seat knows and can do: its card, its findings and its choices.

All of it is worded from that seat's own view of the game.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Lasting,
    Title,
    box,
    colour,
    control,
    emblem,
    role_name,
    role_tag,
    sheet,
    tag,
)
from mafia_irc.game import events as e
from mafia_irc.game.roles import ABILITIES
from mafia_irc.game.spec import Ability, When
from mafia_irc.game.state import State
from mafia_irc.game.terms import ATTACK
from mafia_irc.words import cards, narration, powers, prompts
from mafia_irc.words.catalogue import Text, _, join, listing, sentences
from mafia_irc.words.vocabulary import A_ROLE, ROLE, aside


def _knowledge(game: State, seat: int) -> Iterator[Text]:
    """Oldest first."""
    if game.roles[seat] != game.dealt[seat]:
        yield _("You began as {role}.", role=A_ROLE[game.dealt[seat]])
    if partners := game.partners(seat):
        names = (aside(game.names[other], ROLE[game.roles[other]]) for other in partners)
        yield _("With you: {names}", names=listing(names))
    for day, told in game.results:
        found = powers.finding_text(told, game) if isinstance(told, e.Found) else powers.BLOCKED
        yield join(" · ", [_("Night {day}", day=day), found])
    yield from powers.standing(game, seat)


def card(game: State, seat: int) -> Lasting:
    known = (
        game.roles,
        game.dealt,
        game.limits,
        game.results,
        game.left,
        powers.statuses(game, seat),
    )
    return Lasting(
        (game.rules, game.names, game.drawable, game.deck, seat, known), partial(_card, game, seat)
    )


def _card(game: State, seat: int) -> Control:
    role, does, known = game.roles[seat], cards.card(game, seat), [*_knowledge(game, seat)]
    whole = box(
        f"div.stack.card.{colour(role)}",
        box("span.emblem", emblem(role)),
        box("p", does),
        box("p", cards.aim(game, seat)),
        *(box("p.known", line) for line in known),
    )
    face = [
        box("span.emblem", emblem(role)),
        box("b", role_name(role)),
        box("span.goal", does),
        *(box("span.known", line) for line in known[-1:]),
    ]
    return {
        "colour": colour(role),
        "face": face,
        "sheet": sheet(role_name(role), whole),
        "held": game.rules.decoys,
    }


def news(game: State, seat: int, latest: Iterable[e.Event]) -> Text | None:
    """What they alone have just learned, and their card does not show."""
    told: list[Text] = []
    for event in latest:
        if isinstance(event, e.Disagreed | e.Joined):
            told.append(narration.tell_private(event, game, seat).text)
        elif isinstance(event, e.Dealt) and event.role != game.dealt[seat]:
            now = _("You are {role}.", role=A_ROLE[event.role])
            told.append(sentences(_("Your role has changed."), now))
    return sentences(*reversed(told)) if told else None


def tags(game: State, seat: int, public: State) -> dict[int, list[Block]]:
    """For each of the others. A finding may be wrong or out of date, so it is drawn as one."""
    tags = {
        told.target: [_finding_tag(game, told.power, told.result)]
        for _day, told in game.results
        if isinstance(told, e.Found) and told.result and told.target not in game.roles
    }
    for other, role in game.roles.items():
        if other != seat and role != public.roles.get(other):
            tags[other] = [role_tag(role)]
    for (actor, power), targets in game.choices.items():
        who, verb = actor != seat and f"{game.names[actor]}: ", _(ABILITIES[power].words.verb)
        for place, target in enumerate(targets or (), 1):
            order = ABILITIES[power].count > 1 and f" {place}"
            tags.setdefault(target, []).append(tag("choice", who, verb, order))
    return tags


def _finding_tag(game: State, power: str, result: str) -> Block:
    label = Title(powers.result_label(game, power, result))
    return tag(f"known.{colour(result)}", control("icon", name="found"), label)


def picks(game: State, seat: int) -> Iterator[Control]:
    """Each power that can be used now. One that is used by day waits until it is turned to."""
    for held in game.usable(seat):
        power, by_day = held.id, held.when is When.DAY
        if game.choice_is_final(seat, power):
            continue
        chosen = game.choice(seat, power)
        ask = join("", [_(held.words.ask), "."]) if chosen is None else _chosen(game, seat, held)
        yield control(
            "pick",
            label=_(held.words.verb),
            run=held.command,
            prompt=sentences(ask, powers.uses_text(game, seat, power)),
            among=game.targets(seat, power),
            takes=held.count,
            chosen=chosen,
            undo=chosen is not None and f"pass {held.command}",
            final=game.chooses_once(seat, power),
            due=held in prompts.unused_abilities(game, seat),
            idle=by_day,
            secret=True,
        )


def _chosen(game: State, seat: int, held: Ability) -> Text:
    chosen = game.choice(seat, held.id)
    if not chosen:
        return powers.choice(game, seat, held.id, seat).text
    name = " → ".join(game.names[target] for target in chosen)
    if held.id != ATTACK or game.attack_needs < 2:
        return _("You chose {name}. You can still change.", name=name)
    count, needed = [*game.attack_votes.values()].count(chosen[0]), game.attack_needs
    agreed = _("{count} of {needed}", count=count, needed=needed)
    if count < needed:
        return _(
            "You chose {name} ({agreed}). There is no attack until enough of you agree.",
            name=name,
            agreed=agreed,
        )
    return _("The mafia agree on {name} ({agreed}).", name=name, agreed=agreed)


def with_nothing_to_choose(game: State, seat: int) -> Text:
    found = [told for day, told in game.results if day == game.day and isinstance(told, e.Found)]
    if found:
        return powers.finding_text(found[-1], game)
    if chosen := powers.choices(game, seat):
        return sentences(*(choice.text for choice in chosen))
    return _("Sleep, and hope to see the morning.")
