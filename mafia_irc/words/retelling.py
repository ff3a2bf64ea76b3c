"""The story of a finished game, a line for each day and night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mafia_irc.game import events as e
from mafia_irc.game.flow import leaders
from mafia_irc.game.moment import Stage
from mafia_irc.game.resolution import saved
from mafia_irc.game.roles import ABILITIES, ROLES
from mafia_irc.game.state import ClosedBallot, State
from mafia_irc.game.story import Chapter, chapters
from mafia_irc.game.terms import ATTACK, GUESS, Phase
from mafia_irc.words import narration, powers
from mafia_irc.words.catalogue import Text, _, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.reports import ballot_text, distinct
from mafia_irc.words.vocabulary import A_ROLE, ROLE, STOPPED, ballots, by_name, name_of, names_of

CLAIMS_TOLD = 16


class _Choice(NamedTuple):
    actor: int
    power: str
    targets: tuple[int, ...]
    deed: e.Deed | None  # none if it did not stand at dawn
    found: e.Found | None


def retell(game: int, events: Sequence[e.Event], final: State, *, claims: bool) -> Iterator[News]:
    return (tell(game, chapter, final, claims=claims) for chapter in chapters(events))


def tell(game: int, chapter: Chapter, final: State, *, claims: bool) -> News:
    """`claims` says whether the words include them; the event always does."""
    claimed, choices = distinct(chapter.claims), _choices(chapter)
    strikes = chapter.resolved.strikes if chapter.resolved else ()
    parts = [
        *(powers.claim_text(claim, final) for claim in claimed[-CLAIMS_TOLD:] if claims),
        *_night(choices, strikes, chapter, final),
        *_in_public(chapter, final),
        *([narration.spared_text(chapter.spared)] if chapter.spared and chapter.ballots else ()),
        *(
            _("{nick} became {role}.", nick=final.names[new.seat], role=A_ROLE[new.role])
            for new in chapter.changes
        ),
        *([STOPPED] if chapter.was_stopped else ()),
    ]
    text = sentences(
        _("Night {day}:", day=chapter.day) if chapter.night else _("Day {day}:", day=chapter.day),
        *(parts or [_("Nothing happened.")]),
        _best_guessers(chapter, final),
    )
    return news(
        text,
        "story",
        game=game,
        day=chapter.day,
        night=chapter.night,
        votes=_cast(chapter.ballots, final, (Phase.DAY, Phase.VOTE)),
        decision=_cast(chapter.ballots, final, (Phase.FINAL_VOTE, Phase.VERDICT)),
        weights=by_name(final, chapter.ballots[-1].weights if chapter.ballots else {}),
        spared=chapter.spared,
        claims=[powers.claim_fields(claim, final) for claim in claimed],
        actions=[_choice_fields(choice, chapter, final) for choice in choices],
        attacks=[
            {
                "actor": final.names[strike.actor],
                "target": final.names[strike.target],
                "victim": name_of(final, strike.victim),
                "outcome": strike.outcome,
            }
            for strike in strikes
        ],
        saved=name_of(final, saved(strikes)),
        deaths=[
            {
                **narration.death_fields(_unmasked(death, final), final),
                "by": name_of(final, chapter.avengers.get(death.seat)),
            }
            for death in chapter.deaths
        ],
        reveals=[narration.reveal_fields(reveal, final) for reveal in chapter.reveals],
        changes=[{"nick": final.names[new.seat], "role": new.role} for new in chapter.changes],
        guessed_best=names_of(final, leaders(chapter.right_guesses)),
    )


def _best_guessers(chapter: Chapter, final: State) -> Text | None:
    if not (best := leaders(chapter.right_guesses)):
        return None
    names, count = listing(names_of(final, best)), chapter.right_guesses[best[0]]
    return _("The best guesser: {names} ({count} right).", names=names, count=count)


def _cast(closed: Sequence[ClosedBallot], final: State, phases: Sequence[Phase]) -> object:
    return next((ballots(final, b.votes, b.verdicts) for b in closed if b.phase in phases), {})


def _unmasked(death: e.Died, final: State) -> e.Died:
    role = final.roles[death.seat]
    return replace(death, role=role, side=ROLES[role].side)


def _choices(chapter: Chapter) -> list[_Choice]:
    deeds = {(d.actor, d.power): d for d in chapter.resolved.deeds} if chapter.resolved else {}
    return [
        _Choice(*slot, chapter.choices[slot], deeds.get(slot), chapter.findings.get(slot))
        for slot in sorted(chapter.choices, key=lambda slot: (slot[0], slot[1] != ATTACK))
    ]


def _choice_fields(choice: _Choice, chapter: Chapter, final: State) -> dict[str, object]:
    deed, found, ability = choice.deed, choice.found, ABILITIES[choice.power]
    had = [chapter.roles[choice.actor], *(new.role for new in chapter.changes)]
    return {
        "actor": final.names[choice.actor],
        "role": next((role for role in had if ability in ROLES[role].all_abilities), had[0]),
        "power": choice.power,
        "effect": ability.effect.id,
        **powers.named(final, choice.targets),
        "reached": [final.names[seat] for seat in (deed.reached if deed else choice.targets)],
        "result": found and found.result,
        "names": names_of(final, found.seen if found else ()),
        "blocked": deed is not None and deed.outcome == "blocked",
    }


def _night(
    choices: Sequence[_Choice], strikes: Sequence[e.Strike], chapter: Chapter, final: State
) -> Iterator[Text]:
    """Causes before their consequences."""
    for stage in Stage:
        for choice in choices:
            if ABILITIES[choice.power].effect.stage is stage:
                yield from _choice_text(choice, final)
        if stage is Stage.ATTACK:
            yield from (_strike_text(strike, chapter, final) for strike in strikes)
            yield from [powers.DISAGREED] if chapter.disagreed else ()


def _choice_text(choice: _Choice, final: State) -> Iterator[Text]:
    ability, deed, found = ABILITIES[choice.power], choice.deed, choice.found
    actor, whom = final.names[choice.actor], powers.named(final, choice.targets)
    chosen = listing(final.names[seat] for seat in choice.targets)
    is_attack = ability.effect.kills == "attack" and not ability.words.strike
    is_moved = deed is not None and deed.reached != choice.targets
    parts: list[Text] = []
    if is_attack:  # its strike tells the rest
        if deed is None or is_moved:
            parts.append(_("{actor} chose to attack {target}.", actor=actor, **whom))
    elif deed and deed.outcome == "blocked":
        if choice.targets in ((), (choice.actor,)):
            yield _("{actor} chose themselves, but was blocked.", actor=actor)
        else:
            yield _("{actor} chose {target}, but was blocked.", actor=actor, target=chosen)
        return
    elif found and found.result and ability.effect.finds:
        result = powers.result_label(final, choice.power, found.result)
        parts.append(_("{actor} checked {target} ({result}).", actor=actor, **whom, result=result))
    elif deed is None and choice.targets and choice.power != GUESS:  # the game ended before dawn
        parts.append(_("{actor} chose {target}.", actor=actor, target=chosen))
    elif choice.targets == (choice.actor,):
        parts.append(_("{actor} guarded themselves.", actor=actor))
    else:
        parts.append(_(ability.words.deed, actor=actor, **whom))
        if found and found.result:
            parts.append(_("They learned the role: {role}.", role=ROLE[found.result]))
        elif found:
            parts.append(powers.finding_text(found, final))
    if deed and is_moved:
        reached = listing(final.names[seat] for seat in deed.reached)
        parts.append(_("It reached {names} instead.", names=reached))
    if deed and deed.outcome == "died":
        parts.append(_("They did not live to tell it."))
    if parts:
        yield sentences(*parts)


def _strike_text(strike: e.Strike, chapter: Chapter, final: State) -> Text:
    who = {"actor": final.names[strike.actor], "target": final.names[strike.target]}
    if strike.victim is None:
        return sentences(
            _("{actor} chose to attack {target}.", **who), _("The attack was blocked.")
        )
    words, nick = ABILITIES[strike.power].words, final.names[strike.victim]
    role = A_ROLE[chapter.roles[strike.victim]]
    return sentences(
        _(words.strike or words.deed, **who),
        _("The attack fell on {nick} instead.", nick=nick)
        if strike.victim != strike.target
        else None,
        {
            "guarded": _("{nick} was saved.", nick=nick),
            "immune": _("It could not kill {role}.", role=role),
            "armour": _("As {role}, {nick} lived through it this once.", role=role, nick=nick),
        }.get(strike.outcome),
    )


def _in_public(chapter: Chapter, final: State) -> Iterator[Text]:
    for one in chapter.in_public:
        if isinstance(one, ClosedBallot):
            yield ballot_text(one, final)
        elif isinstance(one, e.Died):
            yield _death(one, chapter, final)
        elif one.how != "armour":  # its attack has told of it
            yield narration.reveal_text(one, final)


def _death(death: e.Died, chapter: Chapter, final: State) -> Text:
    if (by := chapter.avengers.get(death.seat)) is None:
        return narration.death_text(death, final)
    return _("{actor} took {target} along.", actor=final.names[by], target=final.names[death.seat])
