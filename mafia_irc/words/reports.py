"""Where a game stands, and what its rules are. Told from the reader's own view."""

from collections.abc import Collection, Mapping, Sequence

from mafia_irc.game.events import Blocked, Claimed, Found
from mafia_irc.game.keys import as_keys
from mafia_irc.game.rows import standard_row
from mafia_irc.game.rules import BUILT_IN, MIN_SEATS, Rules
from mafia_irc.game.state import State
from mafia_irc.game.terms import BALLOTS, Phase
from mafia_irc.words import cards, narration, powers, prompts
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import (
    PHASE,
    ROLE,
    aside,
    ballots,
    by_name,
    duration,
    name_of,
    names_of,
    tally,
)


def distinct(claims: Sequence[Claimed]) -> list[Claimed]:
    """Each once, in the order in which they were last made."""
    return list(dict.fromkeys(reversed(claims)))[::-1]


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
        _("Votes: {votes}.", votes=tally(cast, by_name(view, view.weights))) if cast else None,
        _("Yet to vote: {names}.", names=listing(names_of(view, view.undecided))),
    )


def status(room: str | None, view: State, seat: int | None, seconds: float, paused: bool) -> News:
    you, about_you = (None, None) if seat is None else (_you(view, seat), _about_you(view, seat))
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


def _you(view: State, seat: int) -> dict[str, object]:
    def result(day: int, told: Found | Blocked) -> dict[str, object]:
        if isinstance(told, Found):
            return {"day": day, **powers.finding_fields(told, view), "blocked": False}
        return {"day": day, "target": None, "result": None, "names": [], "blocked": True}

    return {
        "nick": view.names[seat],
        **narration.own_role(view, seat),
        "findings": by_name(view, {f.target: f.result for f in view.findings if f.result}),
        "results": [result(*night) for night in view.results],
        "spent": seat in view.spent,
        "mark": name_of(view, view.marks.get(seat)),
    }


def _about_you(view: State, seat: int) -> Text:
    learned = by_name(view, {found.target: found.result for found in view.findings})
    roles = [aside(name, ROLE[role]) for name, role in learned.items() if role]
    return sentences(
        cards.identity(view, seat),
        None if seat in view.alive else _("You are dead."),
        _("Your findings: {findings}.", findings=listing(roles)) if roles else None,
        *(
            sentences(
                _("Night {day}:", day=day),
                powers.finding_text(told, view)
                if isinstance(told, Found)
                else _("You were blocked."),
            )
            for day, told in view.results
            if isinstance(told, Blocked) or told.result is None
        ),
        powers.mark_text(view, seat) if seat in view.marks else None,
        powers.spent_text(view, seat) if seat in view.spent else None,
    )


def status_between_games(room: str | None, text: Text) -> News:
    nothing = {"day": 0, "seconds": 0, "paused": False, "alive": [], "accused": [], "votes": {}}
    return news(text, "status", room=room, phase="lobby", **nothing, you=None)


def recap(view: State, seat: int | None, away: Collection[int]) -> News:
    claims, chosen = distinct(view.claims), powers.choices(view, seat)
    offers = [] if seat is None else _night_prompts(view, seat)
    reveals = dict.fromkeys(view.reveals)
    shown = [aside(view.names[s], ROLE[view.roles[s]]) for s in sorted({r.seat for r in reveals})]
    text = lines(
        sentences(
            prompts.next_step(view, seat),
            *(choice.text for choice in chosen),
            _("Revealed: {players}.", players=listing(shown)) if shown else None,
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
        computers=names_of(view, view.computers),
        prompts=[_fields(offer) for offer in offers],
        acted=[_fields(choice) for choice in chosen],
        reveals=[narration.reveal_fields(reveal, view) for reveal in reveals],
        history=[
            {"day": day, "phase": phase, "votes": ballots(view, votes, verdicts)}
            for day, phase, votes, verdicts in view.ballots
        ],
        dawn=view.dawn and narration.dawn_fields(view.dawn, view),
        yes_needed=view.yes_needed,
        aborts_needed=view.aborts_needed,
    )


def _night_prompts(view: State, seat: int) -> list[News]:
    return [prompts.night_prompt(view, seat, power) for power in prompts.usable_powers(view, seat)]


def _fields(told: News) -> Mapping[str, object]:
    return {name: value for name, value in (told.event or {}).items() if name != "type"}


def roll_call(view: State, away: Collection[int]) -> Text:
    dead = {death.seat for death in view.deaths}
    shown = {told.seat: told.role for told in view.deaths + view.reveals if told.role}

    def entry(seat: int, name: str) -> Text:
        return aside(
            f"{seat + 1} {name}",
            _("dead") if seat in dead else None,
            ROLE[shown[seat]] if seat in shown else None,
            _("accused") if seat in view.accused else None,
            _("away") if seat in away else None,
            _("computer") if seat in view.computers else None,
        )

    return _("Players: {players}.", players=listing(entry(*row) for row in enumerate(view.names)))


def rules_event(text: Text, rules: Rules, sets: Collection[str] = BUILT_IN.keys()) -> News:
    rows = {players: standard_row(players) for players in range(MIN_SEATS, rules.seats + 1)}
    keys = {**as_keys(rules), "roles": {**rows, **rules.roles}}
    keys.update(seats=rules.seats, deck=rules.fixed_deck)
    return news(text, "rules", name=rules.name, **keys, fewest=rules.fewest, sets=list(sets))


def deck_in_words(rules: Rules, players: int = 0) -> Text:
    """What would be dealt to that many, or to as few as a game needs."""
    players = rules.nearest_size(players)
    dealt = cards.deck_list(rules.row(players))
    if rules.fixed_deck is None:
        return _("The deck for {count} players: {roles}.", count=players, roles=dealt)
    return _(
        "The deck: {roles}, and citizens for the rest. It needs {count} players.",
        roles=cards.deck_list(rules.fixed_deck),
        count=rules.fewest,
    )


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
            fewest=rules.fewest,
            most=rules.seats,
            times=times,
        ),
        sentences(
            _("The accused is executed if more than half say yes.")
            if by_verdict
            else _("A final vote decides who is executed, and a lot settles a tie."),
            None if rules.talk_while_voting else _("Votes are silent."),
            _("Roles are shown at death.") if rules.reveal_on_death else None,
            _("A computer plays for anyone who is away too long.")
            if rules.absent == "computer"
            else None,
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
        deck_in_words(rules) if rules.fixed_deck else None,
    )
