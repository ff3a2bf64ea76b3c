"""The story of a finished game, a line for each day and night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mafia_irc.bot.text import narration
from mafia_irc.bot.text.catalogue import Text, _, sentences
from mafia_irc.bot.text.reports import latest
from mafia_irc.bot.text.vocabulary import ROLE, ballots, name_of, tally
from mafia_irc.bot.text.voice import News, news
from mafia_irc.game.events import Event
from mafia_irc.game.rules import Role
from mafia_irc.game.state import State
from mafia_irc.game.story import Chapter, chapters


def retell(game: int, events: Sequence[Event], final: State, *, claims: bool) -> Iterator[News]:
    """`claims` says whether the words include them; the events always do."""
    for chapter in chapters(events):
        claimed = latest(chapter.claims)
        actions = sorted(chapter.choices.items())
        saved = name_of(final, chapter.saved)
        parts = [
            *(narration.claim_text(claim, final) for claim in claimed if claims),
            *(_action(chapter, final, actor, target) for actor, target in actions),
            *votes_of(chapter, final),
            _("{nick} was saved.", nick=saved) if saved else None,
            *(narration.death_text(death, final) for death in chapter.deaths),
        ]
        text = sentences(
            _("Night {day}:", day=chapter.day)
            if chapter.night
            else _("Day {day}:", day=chapter.day),
            *(parts if any(parts) else [_("Nothing happened.")]),
        )
        yield news(
            text,
            "story",
            game=game,
            day=chapter.day,
            night=chapter.night,
            votes=ballots(final, chapter.votes, {}),
            decision=ballots(final, chapter.final_votes, chapter.verdicts),
            claims=[narration.claim_fields(claim, final) for claim in claimed],
            actions=[
                {
                    "actor": final.names[actor],
                    "role": final.roles[actor],
                    "target": final.names[target],
                    "result": chapter.findings.get(actor),
                }
                for actor, target in actions
            ],
            saved=saved,
            deaths=[
                narration.death_fields(replace(death, role=final.roles[death.seat]), final)
                for death in chapter.deaths
            ],
        )


def votes_of(chapter: Chapter, state: State) -> Iterator[Text]:
    if votes := ballots(state, chapter.votes, {}):
        yield _("Votes: {votes}.", votes=tally(votes))
    if decision := ballots(state, chapter.final_votes, chapter.verdicts):
        yield _("Decision: {votes}.", votes=tally(decision))


def _action(chapter: Chapter, final: State, actor: int, target: int) -> Text:
    who = {"actor": final.names[actor], "target": final.names[target]}
    if final.roles[actor] is Role.MAFIA:
        return _("{actor} chose to attack {target}.", **who)
    if final.roles[actor] is Role.DOCTOR:
        return _("{actor} guarded {target}.", **who)
    return _("{actor} checked {target} ({result}).", **who, result=ROLE[chapter.findings[actor]])
