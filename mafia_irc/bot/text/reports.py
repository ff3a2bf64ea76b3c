"""Where a game stands, and what its rules are. Told from the reader's own view."""

from collections.abc import Collection, Sequence
from dataclasses import fields

from mafia_irc.bot.text import narration, prompts
from mafia_irc.bot.text.catalogue import Text, _, lines, listing, sentences
from mafia_irc.bot.text.vocabulary import PHASE, ROLE, aside, ballots, duration, names_of, tally
from mafia_irc.bot.text.voice import News, news
from mafia_irc.game.events import Claimed
from mafia_irc.game.rules import BALLOTS, MIN_SEATS, Phase, Rules
from mafia_irc.game.state import State

# Keeps an event within the size of an IRC tag.
CLAIMS_REPORTED = 16


def latest(claims: Sequence[Claimed]) -> list[Claimed]:
    """The most recent claims, each once."""
    return list(dict.fromkeys(reversed(claims)))[:CLAIMS_REPORTED][::-1]


def time_left(view: State, seconds: float, paused: bool) -> Text:
    when = {
        Phase.DAY: _("Day {day}:", day=view.day),
        Phase.NIGHT: _("Night {day}:", day=view.day),
    }.get(view.phase, _("Day {day}, {phase}:", day=view.day, phase=PHASE[view.phase]))
    left = _("{time} left.", time=duration(seconds))
    return sentences(when, left, _("The game is paused.") if paused else None)


def votes_so_far(view: State) -> Text:
    cast = ballots(view, view.votes, view.verdicts)
    return sentences(
        _("Votes: {votes}.", votes=tally(cast)) if cast else None,
        _("Yet to vote: {names}.", names=listing(names_of(view, view.undecided))),
    )


def status(room: str | None, view: State, seat: int | None, seconds: float, paused: bool) -> News:
    you, about_you = None, None
    if seat is not None:
        found = {finding.target: finding.result for finding in view.findings}
        findings = {view.names[target]: found[target] for target in sorted(found)}
        you = {
            "nick": view.names[seat],
            "role": view.roles[seat],
            "partners": names_of(view, view.partners(seat)),
            "findings": findings,
        }
        learned = listing(aside(name, ROLE[result]) for name, result in findings.items())
        about_you = sentences(
            prompts.identity(view, seat),
            None if seat in view.alive else _("You are dead."),
            _("Your findings: {findings}.", findings=learned) if findings else None,
        )
    return news(
        lines(sentences(time_left(view, seconds, paused), narration.living(view)), about_you),
        "status",
        room=room,
        phase=view.phase,
        day=view.day,
        seconds=seconds,
        paused=paused,
        alive=names_of(view, view.alive),
        accused=names_of(view, view.accused),
        votes=ballots(view, view.votes, view.verdicts),
        you=you,
    )


def status_between_games(room: str | None, text: Text) -> News:
    nothing = {"day": 0, "seconds": 0, "paused": False, "alive": [], "accused": [], "votes": {}}
    return news(text, "status", room=room, phase="lobby", **nothing, you=None)


def recap(view: State, seat: int | None, away: Collection[int]) -> News:
    claims = latest(view.claims)
    text = lines(
        sentences(
            prompts.next_step(view, seat),
            *(narration.choice_text(view, *choice) for choice in sorted(view.choices.items())),
            _("Away: {names}.", names=listing(names_of(view, away))) if away else None,
        ),
        votes_so_far(view) if view.phase in BALLOTS else None,
        sentences(*(narration.claim_text(claim, view) for claim in claims[-3:]))
        if claims
        else None,
    )
    return news(
        text,
        "recap",
        votes=ballots(view, view.votes, view.verdicts),
        deaths=[narration.death_fields(death, view) for death in view.deaths],
        claims=[narration.claim_fields(claim, view) for claim in claims],
        choices={view.names[by]: view.names[on] for by, on in sorted(view.choices.items())},
        final=seat is not None and view.choice_is_final(seat),
        skips=names_of(view, view.skips),
        aborts=names_of(view, view.aborts),
        away=names_of(view, away),
    )


def roll_call(view: State, away: Collection[int]) -> Text:
    deaths = {death.seat: death for death in view.deaths}

    def entry(seat: int, name: str) -> Text:
        death = deaths.get(seat)
        return aside(
            f"{seat + 1} {name}",
            _("dead") if death else None,
            ROLE[death.role] if death and death.role else None,
            _("accused") if seat in view.accused else None,
            _("away") if seat in away else None,
            _("computer") if seat in view.computers else None,
        )

    return _("Players: {players}.", players=listing(entry(*row) for row in enumerate(view.names)))


def rules_event(text: Text, rules: Rules) -> News:
    keys = {key.name: getattr(rules, key.name) for key in fields(rules)}
    return news(text, "rules", seats=rules.seats, **keys)


def rules_in_words(rules: Rules) -> Text:
    by_verdict = rules.decision == "verdict"
    skipped = Phase.FINAL_VOTE if by_verdict else Phase.VERDICT
    times = listing(
        sentences(PHASE[phase], duration(rules.seconds(phase)))
        for phase in Phase
        if phase is not skipped and rules.seconds(phase)
    )
    return lines(
        _(
            "Rules: {name}, for {fewest} to {most} players. Times: {times}.",
            name=rules.name,
            fewest=MIN_SEATS,
            most=rules.seats,
            times=times,
        ),
        sentences(
            _("The accused is executed if more than half say yes.")
            if by_verdict
            else _("A final vote decides who is executed, and a lot settles a tie."),
            None if rules.talk_while_voting else _("Votes are silent."),
            _("Roles are shown at death.") if rules.reveal_on_death else None,
        ),
        sentences(
            _("The mafia's first choice is final.")
            if rules.mafia_choice == "first"
            else _("More than half of the mafia must agree on an attack."),
            _("The mafia can also plot by day.") if rules.mafia_talk == "always" else None,
            _("The police learn the exact role.")
            if rules.police_learns == "role"
            else _("The police learn only whether someone is mafia."),
            _("Saves are announced.") if rules.announce_save else None,
            None if rules.doctor_self else _("The doctor cannot guard themselves."),
        ),
    )
