"""Where a game stands, and what its rules are. Told from the reader's own view."""

from collections.abc import Collection, Mapping, Sequence

from mafia_irc.game.effects.mark import MARKED
from mafia_irc.game.events import Blocked, Claimed, Found
from mafia_irc.game.keys import as_json, as_keys
from mafia_irc.game.rule_sets import BUILT_IN, CLASSIC
from mafia_irc.game.rules import KEYS, MIN_SEATS, Rules, recipes_in, standard_row
from mafia_irc.game.state import ClosedBallot, State
from mafia_irc.game.terms import Phase
from mafia_irc.translatable import N_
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

CLAIMS_RECALLED = 8  # in words: the event has them all


def distinct(claims: Sequence[Claimed]) -> list[Claimed]:
    """Each once, in the order in which they were last made."""
    return list(dict.fromkeys(reversed(claims)))[::-1]


def _in_brief(claims: Sequence[Claimed]) -> list[Claimed]:
    """Without one that the next by the same player says again, with a finding."""
    bare = {n for n, claim in enumerate(claims) if claim == Claimed(claim.seat, claim.role)}

    def is_said_again(n: int) -> bool:
        later = (one.role for one in claims[n + 1 :] if one.seat == claims[n].seat)
        return n in bare and next(later, None) == claims[n].role

    return [claim for n, claim in enumerate(claims) if not is_said_again(n)]


def time_left(view: State, seconds: float, paused: bool) -> Text:
    when = {
        Phase.DAY: _("Day {day}:", day=view.day),
        Phase.NIGHT: _("Night {day}:", day=view.day),
    }.get(view.phase, _("Day {day}, {phase}:", day=view.day, phase=PHASE[view.phase]))
    left = _("{time} left.", time=duration(seconds))
    return sentences(when, left, _("The game is paused.") if paused else None)


def votes_so_far(view: State) -> Text:
    cast = ballots(view, view.votes, view.verdicts)
    waiting = listing(names_of(view, view.undecided))
    return sentences(
        _("Ballots are secret.") if view.rules.ballots == "secret" else None,
        _("Votes: {votes}.", votes=tally(cast, by_name(view, view.weights))) if cast else None,
        _("Yet to vote: {names}.", names=waiting) if view.undecided else None,
    )


def ballot_text(ballot: ClosedBallot, view: State) -> Text:
    """Of a secret one, only its count while the game runs."""
    if ballot.counts is not None and not view.winner:
        return narration.counts_text(ballot.counts, view, ballot.phase)
    cast = tally(ballots(view, ballot.votes, ballot.verdicts), by_name(view, ballot.weights))
    if ballot.phase in (Phase.DAY, Phase.VOTE):
        return _("Votes: {votes}.", votes=cast)
    return _("Decision: {votes}.", votes=cast)


def votes(view: State) -> Text:
    """Those that stand, or else the latest day's."""
    if view.is_voting:
        return votes_so_far(view)
    closed = [b for b in view.ballots if b.counts is not None or view.rules.ballots == "open"]
    if not closed:
        return _("Nobody has voted yet.")
    latest = (ballot_text(ballot, view) for ballot in closed if ballot.day == closed[-1].day)
    return sentences(_("Day {day}:", day=closed[-1].day), *latest)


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

    findings = [told for _night, told in view.results if isinstance(told, Found)]
    statuses = powers.statuses(view, seat)
    return {
        "nick": view.names[seat],
        **narration.own_role(view, seat),
        "findings": by_name(view, {f.target: f.result for f in findings if f.result}),
        "results": [result(*night) for night in view.results],
        "spent": 0 in view.left.values(),
        "mark": next((name_of(view, s.other) for s in statuses if s.status == MARKED.id), None),
        "statuses": [powers.status(held, view).event for held in statuses],
        "will": view.wills.get(seat),
    }


def _about_you(view: State, seat: int) -> Text:
    roles = {
        told.target: powers.result_label(view, told.power, told.result)
        for _night, told in view.results
        if isinstance(told, Found) and told.result
    }
    learned = listing(aside(name, label) for name, label in by_name(view, roles).items())
    return sentences(
        cards.identity(view, seat),
        None if seat in view.alive else _("You are dead."),
        _("Your findings: {findings}.", findings=learned) if roles else None,
        *(
            powers.result_text(night, told, view)
            for night, told in view.results
            if isinstance(told, Blocked) or told.result is None
        ),
        *powers.standing(view, seat),
    )


def status_between_games(room: str | None, text: Text) -> News:
    nothing = {"day": 0, "seconds": 0, "paused": False, "alive": [], "accused": [], "votes": {}}
    return news(text, "status", room=room, phase="lobby", **nothing, you=None)


def recap(view: State, seat: int | None, away: Collection[int]) -> News:
    claims, chosen = distinct(view.claims), powers.choices(view, seat)
    offers = [] if seat is None else [prompts.prompt(view, seat, one) for one in view.usable(seat)]
    reveals, recalled = dict.fromkeys(view.reveals), _in_brief(claims)[-CLAIMS_RECALLED:]
    first = {s: on for s, on in view.choices.items() if on and s[1] == view.abilities(s[0])[0].id}
    shown = [aside(view.names[s], ROLE[view.roles[s]]) for s in sorted({r.seat for r in reveals})]
    text = lines(
        sentences(
            prompts.next_step(view, seat),
            *(choice.text for choice in chosen),
            _("Revealed: {players}.", players=listing(shown)) if shown else None,
            *(
                powers.status_text(held, view)
                for held in powers.statuses(view)
                if held.seat != seat
            ),
            _("Away: {names}.", names=listing(names_of(view, away))) if away else None,
        ),
        votes_so_far(view) if view.is_voting else None,
        sentences(*(powers.claim_text(claim, view) for claim in recalled)) if claims else None,
    )
    return news(
        text,
        "recap",
        votes=ballots(view, view.votes, view.verdicts),
        deaths=[narration.death_fields(death, view) for death in view.deaths],
        claims=[powers.claim_fields(claim, view) for claim in claims],
        choices=by_name(view, {by: view.names[on[0]] for (by, _power), on in first.items()}),
        final=seat is not None
        and any(view.choice_is_final(seat, a.id) for a in view.abilities(seat)[:1]),
        voted=names_of(view, view.voted),
        weights=by_name(view, view.weights),
        statuses=[powers.status(held, view).event for held in powers.statuses(view)],
        skips=names_of(view, view.skips),
        aborts=names_of(view, view.aborts),
        away=names_of(view, away),
        computers=names_of(view, view.computers),
        programs=names_of(view, view.programs),
        prompts=[_fields(offer) for offer in offers],
        acted=[_fields(choice) for choice in chosen],
        reveals=[narration.reveal_fields(reveal, view) for reveal in reveals],
        history=[
            {
                "day": ballot.day,
                "phase": ballot.phase,
                "votes": ballots(view, ballot.votes, ballot.verdicts),
                "weights": by_name(view, ballot.weights),
                "counts": ballot.counts and by_name(view, ballot.counts),
            }
            for ballot in view.ballots
        ],
        dawn=view.dawn and narration.dawn_fields(view.dawn, view),
        yes_needed=view.yes_needed,
        aborts_needed=view.aborts_needed,
    )


def _fields(told: News) -> Mapping[str, object]:
    return {name: value for name, value in (told.event or {}).items() if name != "type"}


def roll_call(view: State, away: Collection[int]) -> Text:
    dead = {death.seat for death in view.deaths}
    shown = {death.seat: cards.SIDE[death.side] for death in view.deaths if death.side}
    shown |= {told.seat: ROLE[told.role] for told in view.reveals + view.deaths if told.role}

    def entry(seat: int, name: str) -> Text:
        return aside(
            f"{seat + 1} {name}",
            _("dead") if seat in dead else None,
            shown.get(seat),
            *powers.badges(view, seat),
            _("accused") if seat in view.accused else None,
            _("away") if seat in away else None,
            _("computer") if seat in view.computers else None,
            _("program") if seat in view.programs else None,
        )

    return _("Players: {players}.", players=listing(entry(*row) for row in enumerate(view.names)))


def rules_event(text: Text, rules: Rules, sets: Collection[str] = BUILT_IN.keys()) -> News:
    rows = {players: standard_row(players) for players in range(MIN_SEATS, rules.seats + 1)}
    keys = {
        **as_keys(rules),
        "roles": {**rows, **{n: as_json(row) for n, row in rules.roles.items()}},
    }
    keys.update(seats=rules.seats, deck=rules.fixed_deck and as_json(rules.fixed_deck))
    return news(text, "rules", name=rules.name, **keys, fewest=rules.fewest, sets=list(sets))


def deck_in_words(rules: Rules, players: int = 0) -> Text:
    """What would be dealt to that many, or to as few as a game needs."""
    players = rules.nearest_size(players)
    dealt = cards.deck_list(*rules.recipes(players))
    if rules.fixed_deck is None:
        return _("The deck for {count} players: {roles}.", count=players, roles=dealt)
    return _(
        "The deck: {roles}, and citizens for the rest. It needs {count} players.",
        roles=cards.deck_list(*recipes_in(rules.fixed_deck)),
        count=rules.fewest,
    )


def rules_in_words(rules: Rules) -> Text:
    unused = {Phase.FINAL_VOTE if rules.decision == "verdict" else Phase.VERDICT}
    if rules.votes_by_day:
        unused = set(Phase) - {Phase.DAY, Phase.NIGHT}
    times = listing(
        sentences(PHASE[phase], duration(rules.seconds(phase)))
        for phase in Phase
        if phase not in unused and rules.seconds(phase)
    )
    said = [
        _(choice.says)
        for key in KEYS.values()
        for choice in key.choices
        if choice.value == key.of(rules) and (key.always_said or choice.value != key.of(CLASSIC))
    ]
    summary = (
        N_("Rules: {name}, for {fewest} to {most} players. Times: {times}.")
        if rules.fewest < rules.seats
        else N_("Rules: {name}, for {most} players. Times: {times}.")
    )
    return lines(
        _(summary, name=rules.name, fewest=rules.fewest, most=rules.seats, times=times),
        sentences(*said),
        deck_in_words(rules) if rules.fixed_deck else None,
    )
