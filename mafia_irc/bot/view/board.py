"""The parts that everyone at a table is shown alike. They are worked out once for all."""

from collections.abc import Iterator, Mapping
from functools import partial

from mafia_irc.bot.view import rules, slow
from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Lasting,
    Parts,
    Title,
    box,
    control,
    hint,
    lasting,
    present,
    role_name,
    role_tag,
    sheet,
    tabs,
    tag,
    unseen,
)
from mafia_irc.bot.view.claims import claim_sheet
from mafia_irc.bot.view.scene import Scene, Sitter, Viewer
from mafia_irc.game import events as e
from mafia_irc.game.state import ClosedBallot, State
from mafia_irc.game.terms import Cause, Phase
from mafia_irc.words import cards, narration, powers, reports
from mafia_irc.words.catalogue import Text, _, join, sentences
from mafia_irc.words.vocabulary import CAUSE

ROOMY_SEATS = 8

_NEWSWORTHY = (e.Dawn, e.Died, e.Revealed, e.Spared, e.LotDrawn)
_VOTED = _("voted")
_CLAIMS = control("notes", of="claim", otherwise=hint(_("Nobody has claimed a role.")))
_BALLOTS = control("notes", of="ballot", otherwise=hint(_("Votes are kept here once they close.")))
_PHASES = {
    Phase.VOTE: _("The vote"),
    Phase.DEFENSE: _("The defense"),
    Phase.FINAL_VOTE: _("The final vote"),
    Phase.VERDICT: _("The verdict"),
}

Choice = int | bool | None
"""A seat, a verdict or an abstention."""


def parts(scene: Scene) -> Parts:
    game = scene.game
    return {
        "table": _table(scene),
        "seats": [_seat(scene, number, sitter) for number, sitter in enumerate(scene.sitters)],
        "deck": Lasting(scene.deal, partial(rules.deck_in_brief, scene)),
        "sheet/rules": Lasting(scene.deal, partial(rules.how_to_play, scene)),
        "roles": Lasting(scene.deal, partial(rules.possible_roles, scene)),
        "slow": slow.part(scene),
        **(_notes(scene, game) if game else {}),
    }


def clock(scene: Scene) -> Control | None:
    if not (game := scene.game):
        return None
    return {
        "left": scene.seconds_left,
        "length": game.rules.seconds(game.phase),
        "runs": not scene.is_paused,
        "live": not game.rules.is_slow,
    }


def phase_name(phase: Phase, day: int) -> Text:
    if phase is Phase.NIGHT:
        return _("Night {day}", day=day)
    return _PHASES.get(phase) or _("Day {day}", day=day)


def _table(scene: Scene) -> Control:
    game, label = scene.game, None
    if scene.is_private:
        label = _("Private room") if scene.is_kept else _("Solo game")
    return {
        "room": scene.room,
        "label": label or scene.room,
        "phase": game.phase if game else "lobby",
        "title": phase_name(game.phase, game.day) if game else _("The town gathers"),
        "news": sentences(*reversed([*_news(scene, game)])) if game else "",
        "crowded": (len(game.names) if game else scene.rules.seats) > ROOMY_SEATS,
        "vacant": 0 if game else scene.rules.seats - len(scene.sitters),
    }


def _news(scene: Scene, game: State) -> Iterator[Text]:
    """What came of the last phase and of this one, which the log alone would let scroll away."""
    for event in scene.latest_events():
        if isinstance(event, _NEWSWORTHY) and not _is_told_by_dawn(event):
            yield narration.tell_public(event, game, 0, 0).text


def _is_told_by_dawn(event: e.Event) -> bool:
    """And the seat's tags tell the role."""
    return isinstance(event, e.Died) and event.cause is Cause.KILLED


def _seat(scene: Scene, seat: int, sitter: Sitter) -> Control:
    game = scene.game
    tags = _game_tags(game, seat, sitter) if game else _lobby_tags(sitter, scene.host)
    return {
        "nick": sitter.nick,
        "computer": sitter.computer,
        "dead": bool(game and seat not in game.alive),
        "accused": bool(game and seat in game.accused),
        "tags": present([sitter.program and tag("plain", _("program")), *tags]),
    }


def _lobby_tags(sitter: Sitter, host: str | None) -> Iterator[Block]:
    yield sitter.nick == host and tag("plain", _("host"))
    yield sitter.away and tag("away", _("away"))
    yield sitter.ready and tag("ready", control("icon", name="done"), box("span.word", _("ready")))


def _game_tags(game: State, seat: int, sitter: Sitter) -> Iterator[Block]:
    death = next((death for death in game.deaths if death.seat == seat), None)
    yield death and tag("plain", CAUSE[death.cause])
    yield seat in game.accused and tag("accused", _("accused"))
    yield sitter.away and tag("away", _("away"))
    if not death and not sitter.computer and seat in game.computers:
        yield tag("away", _("open seat") if seat in game.open_seats else _("stand-in"))
    yield from (tag("status", badge) for badge in powers.badges(game, seat))
    if seat in game.roles:
        yield role_tag(game.roles[seat])
    if death and death.side and not death.role:
        yield tag(f"known.side-{death.side}", Title(cards.SIDE[death.side]))
    if own := [claim for claim in game.claims if claim.seat == seat]:
        yield tag("claim", unseen(_("claims")), "“", role_name(own[-1].role), "”")
    reported = {claim.seat: claim for claim in game.claims if claim.target == seat}
    for by, claim in reported.items():
        if claim.result:
            result = Title(powers.result_label(game, claim.role, claim.result))
            yield tag("claim.report", box("bdi", f"{game.names[by]}:"), " “", result, "”")


def votes(scene: Scene) -> Control | None:
    """All that a vote or a wish to move on changes for the others, so it is kept small."""
    if not (game := scene.game):
        return None
    counts: dict[int | str, int] = {}
    ballots: dict[int, Block] = dict.fromkeys(game.voters if game.is_voting else ())
    ballots.update(dict.fromkeys(game.voted_in_secret, _VOTED))
    weights = game.weights
    for voter, choice in _cast(game.votes, game.verdicts).items():
        on = _counted_under(choice)
        counts[on] = counts.get(on, 0) + weights.get(voter, 1)
        ballots[voter] = f"→ {game.names[on]}" if isinstance(on, int) else _choice(game, choice)
    if "yes" in counts and game.accused:
        counts[game.accused[0]] = counts["yes"]
    shown: dict[int | str, int | str] = {**counts}
    if len(game.skippers) > 1 and game.phase is not Phase.NIGHT:  # when nobody is told the count
        shown["skip"] = f"{len(game.skips)}/{len(game.skippers)}"
    votes: Control = {"counts": shown, "ballots": ballots, "done": sorted(game.skips)}
    if game.rules.is_slow and (cast := _cast(game.votes, game.verdicts)):
        rows = _tally(game, cast, weights)
        votes["standing"] = box("p.standing", box("span.label", _("Votes")), *rows)
    return votes


def _cast(
    votes: Mapping[int, int | None], verdicts: Mapping[int, bool | None]
) -> dict[int, Choice]:
    return {**votes, **verdicts}


def _counted_under(choice: Choice) -> int | str:
    """A seat, or the command that casts such a vote."""
    if isinstance(choice, bool):
        return "yes" if choice else "no"
    return "abstain" if choice is None else choice


def _choice(game: State, choice: Choice) -> Text | str:
    if isinstance(choice, bool):
        return _("guilty") if choice else _("innocent")
    return _("abstains") if choice is None else game.names[choice]


def _notes(scene: Scene, game: State) -> Parts:
    """Each claim and closed ballot is a part, so that the earlier ones are not sent again."""
    notes: Parts = {}
    for number, claim in enumerate(dict.fromkeys(game.claims)):
        notes[f"claim/{number}"] = Lasting((claim, game.names), partial(_claim, game, claim))
    for number, closed in enumerate(game.ballots):
        if closed.votes or closed.verdicts or closed.counts is not None:
            notes[f"ballot/{number}"] = Lasting(
                (closed, game.names), partial(_closed, game, closed)
            )
    return {
        **notes,
        "notes": lasting(_beside_the_table) if notes or game.wills else None,
        "sheet/claim": Lasting((scene.deal, game.names), partial(claim_sheet, game)),
        "sheet/notes": Lasting(scene.deal, partial(_notebook, scene)),
    }


def wills(scene: Scene, viewer: Viewer) -> Iterator[tuple[str, Control]]:
    """More notes. They are a person's own parts, since they leave out whom that person ignores."""
    if not (game := scene.game):
        return
    for seat, will in game.wills.items():
        if not viewer.ignores(seat):
            read = narration.tell_public(e.WillRead(seat, will), game, 0, 0).text
            yield f"claim/will {seat}", {"line": read, "about": {seat: read}}


def _notebook(scene: Scene) -> Control:
    marks = [hint(_("Pick a player to mark. Only you see your marks.")), control("marks")]
    pages = tabs(
        (_("Deck"), [rules.deck_in_full(scene)]),
        (_("Claims"), [_CLAIMS]),
        (_("Votes"), [_BALLOTS]),
        (_("Marks"), marks),
    )
    return sheet(_("Notes"), pages, tall=True)


def _beside_the_table() -> Block:
    return box(
        "div.notes",
        box("section", box("h3", _("Claims")), _CLAIMS),
        box("section", box("h3", _("Votes")), _BALLOTS),
    )


def _claim(game: State, claim: e.Claimed) -> Control:
    said = powers.claim_text(claim, game)
    about = sorted({claim.seat, *claim.seen, claim.seat if claim.target is None else claim.target})
    return {"line": said, "about": dict.fromkeys(about, said)}


def _closed(game: State, closed: ClosedBallot) -> Control:
    name = _("Day {day}", day=closed.day)
    if closed.phase in _PHASES:
        name = join(" · ", [name, _PHASES[closed.phase]])
    cast = _cast(closed.votes, closed.verdicts)
    rows = [*_tally(game, cast, closed.weights)] or [reports.ballot_text(closed, game)]
    return {
        "line": box("p.tally", box("span.label", name), box("span.rows", *rows)),
        "about": {by: join(" → ", [name, _choice(game, on)]) for by, on in cast.items()},
    }


def _tally(game: State, cast: Mapping[int, Choice], weights: Mapping[int, int]) -> Iterator[Block]:
    """Who chose what, the weightiest choice first."""
    voters: dict[int | str, list[int]] = {}
    for voter, choice in cast.items():
        voters.setdefault(_counted_under(choice), []).append(voter)
    counted = [(sum(weights.get(by, 1) for by in seats), seats) for seats in voters.values()]
    for count, seats in sorted(counted, key=lambda row: -row[0]):
        names = ", ".join(game.names[by] for by in seats)
        yield box("span", box("b", _choice(game, cast[seats[0]]), f" {count}"), f" ← {names}")
