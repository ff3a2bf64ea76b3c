"""The story of a finished game, a line for each day and night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.game.events import Deed, Died, Event, Found
from mafia_irc.game.spec import Effect
from mafia_irc.game.state import State
from mafia_irc.game.story import Chapter, chapters
from mafia_irc.words import narration, powers
from mafia_irc.words.catalogue import Text, _, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.reports import distinct
from mafia_irc.words.vocabulary import A_ROLE, ROLE, ballots, by_name, name_of, names_of, tally

CLAIMS_TOLD = 16


class _Action(NamedTuple):
    actor: int
    power: str
    effect: Effect
    target: int
    deed: Deed | None  # what came of it, if that was stored


def retell(game: int, events: Sequence[Event], final: State, *, claims: bool) -> Iterator[News]:
    return (tell(game, chapter, final, claims=claims) for chapter in chapters(events))


def tell(game: int, chapter: Chapter, final: State, *, claims: bool) -> News:
    """`claims` says whether the words include them; the event always does."""
    claimed, actions = distinct(chapter.claims), _actions(chapter, final)
    saved = name_of(final, chapter.saved)
    parts = [
        *(narration.claim_text(claim, final) for claim in claimed[-CLAIMS_TOLD:] if claims),
        *(_action(action, chapter, final) for action in _in_telling_order(actions, chapter)),
        *votes_of(chapter, final),
        _("{nick} was saved.", nick=saved) if saved and not chapter.deeds else None,
        *(_death(death, chapter, final) for death in chapter.deaths),
        *(narration.reveal_text(r, final) for r in chapter.reveals if r.how != "armour"),
    ]
    text = sentences(
        _("Night {day}:", day=chapter.day) if chapter.night else _("Day {day}:", day=chapter.day),
        *(parts if any(parts) else [_("Nothing happened.")]),
    )
    return news(
        text,
        "story",
        game=game,
        day=chapter.day,
        night=chapter.night,
        votes=ballots(final, chapter.votes, {}),
        decision=ballots(final, chapter.final_votes, chapter.verdicts),
        claims=[narration.claim_fields(claim, final) for claim in claimed],
        actions=[_action_fields(action, chapter, final) for action in actions],
        attacks=[
            {
                "actor": final.names[deed.actor],
                "target": final.names[deed.target],
                "victim": name_of(final, deed.victim),
                "outcome": deed.outcome,
            }
            for deed in chapter.deeds
            if deed.effect == Effect.ATTACK
        ],
        saved=saved,
        deaths=[
            {
                **narration.death_fields(replace(death, role=final.roles[death.seat]), final),
                "by": name_of(final, chapter.avengers.get(death.seat)),
            }
            for death in chapter.deaths
        ],
        reveals=[narration.reveal_fields(reveal, final) for reveal in chapter.reveals],
    )


def votes_of(chapter: Chapter, state: State) -> Iterator[Text]:
    weights = by_name(state, chapter.weights)
    if votes := ballots(state, chapter.votes, {}):
        yield _("Votes: {votes}.", votes=tally(votes, weights))
    if decision := ballots(state, chapter.final_votes, chapter.verdicts):
        yield _("Decision: {votes}.", votes=tally(decision, weights))


def _actions(chapter: Chapter, final: State) -> list[_Action]:
    deeds = {(deed.actor, deed.power): deed for deed in chapter.deeds}
    actions = []
    for actor in sorted({*chapter.choices, *chapter.second_choices}):
        chosen = (chapter.choices.get(actor), chapter.second_choices.get(actor))
        for power, target in zip(final.powers(actor), chosen, strict=False):
            if target is not None:
                deed = deeds.get((actor, power))
                effect = deed.effect if deed else powers.power_of(final, actor, power).effect
                actions.append(_Action(actor, power, Effect(effect), target, deed))
    return actions


def _in_telling_order(actions: list[_Action], chapter: Chapter) -> list[_Action]:
    """Causes before their consequences."""
    order = list(Effect)
    return sorted(actions, key=lambda act: order.index(act.effect)) if chapter.deeds else actions


def _finding(action: _Action, chapter: Chapter, final: State) -> Found | None:
    actor = action.actor
    if actor not in chapter.findings or action.power != final.roles[actor]:
        return None
    return Found(actor, action.target, chapter.findings[actor], chapter.seen.get(actor, ()))


def _action_fields(action: _Action, chapter: Chapter, final: State) -> dict[str, object]:
    found = _finding(action, chapter, final)
    return {
        "actor": final.names[action.actor],
        "role": final.roles[action.actor],
        "power": action.power,
        "effect": action.effect,
        "target": final.names[action.target],
        "result": found and found.result,
        "names": names_of(final, found.seen if found else ()),
        "blocked": action.deed is not None and action.deed.outcome == "blocked",
    }


def _action(action: _Action, chapter: Chapter, final: State) -> Text:
    who = {"actor": final.names[action.actor], "target": final.names[action.target]}
    deed, found = action.deed, _finding(action, chapter, final)
    done = _(powers.WORDING[action.effect].deed, **who)
    if action.actor == action.target and action.effect is Effect.GUARD:
        if deed and deed.outcome == "blocked":
            return _("{actor} chose themselves, but was blocked.", actor=who["actor"])
        return _("{actor} guarded themselves.", actor=who["actor"])
    if found and found.result:
        return _("{actor} checked {target} ({result}).", **who, result=ROLE[found.result])
    if found:
        return sentences(done, powers.finding_text(found, final))
    if action.effect is Effect.ATTACK:
        if deed and deed.victim is not None:
            return sentences(done, *_consequences(deed, deed.victim, final))
        chose = _("{actor} chose to attack {target}.", **who)
        return sentences(chose, _("The attack was blocked.") if deed else None)
    if deed is None:  # the game ended before dawn, or had only the first four roles
        return done if final.has_only_the_first_roles else _("{actor} chose {target}.", **who)
    if deed.outcome == "blocked":
        return _("{actor} chose {target}, but was blocked.", **who)
    return sentences(done, _("They did not live to tell it.") if deed.outcome == "died" else None)


def _consequences(attack: Deed, victim: int, final: State) -> Iterator[Text]:
    nick, role = final.names[victim], A_ROLE[final.roles[victim]]
    if victim != attack.target:
        yield _("The attack fell on {nick} instead.", nick=nick)
    match attack.outcome:
        case "guarded":
            yield _("{nick} was saved.", nick=nick)
        case "immune":
            yield _("Attacks do not kill {role}.", role=role)
        case "armour":
            yield _("As {role}, {nick} lived through it this once.", role=role, nick=nick)


def _death(death: Died, chapter: Chapter, final: State) -> Text:
    if (by := chapter.avengers.get(death.seat)) is None:
        return narration.death_text(death, final)
    return _("{actor} took {target} along.", actor=final.names[by], target=final.names[death.seat])
