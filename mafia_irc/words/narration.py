"""Each game event as words and as a tag.

It is told from a reader's view of the game, so it cannot let slip what they do not know.
"""

from collections.abc import Mapping

from mafia_irc.game import events as e
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import LAST_DAY, PAUSE_SECONDS
from mafia_irc.game.state import State
from mafia_irc.game.teams import TEAMS
from mafia_irc.game.terms import Cause, Phase
from mafia_irc.words import cards, powers, prompts
from mafia_irc.words.catalogue import Text, _, lines, listing, sentences
from mafia_irc.words.news import News, news
from mafia_irc.words.vocabulary import (
    A_ROLE,
    by_name,
    cast_list,
    duration,
    name_of,
    names_of,
    numbered,
    outcome,
)

_SPARED = {
    "no_votes": _("Nobody got a vote, so nobody is executed."),
    "tie": _("The vote is tied, so nobody is executed."),
    "acquitted": _("Too few said yes, so nobody is executed."),
    "accused_left": _("The accused is gone, so nobody is executed."),
    "no_majority": _("Nobody got more than half of the votes, so nobody is executed."),
    "abstained": _("More than half abstain, so nobody is executed."),
}
_PARDONED = _("So nobody is executed.")
_WHY_A_DRAW = {
    "quiet": _("Three rounds went by with no vote and no death."),
    "deserted": _("Everyone has left."),
    "all_dead": _("Nobody is left alive."),
    "too_long": _("A game lasts {days} days at most.", days=LAST_DAY),
}


def tell_public(event: e.Event, view: State, seconds: float, game: int) -> News:
    """`view` includes the event, and `seconds` are left in the phase."""
    match event:
        case e.Voted() | e.Judged():
            return _vote(event, view)
        case e.PhaseBegan() | e.PhaseRestarted():
            return _phase(view, seconds)
        case e.Requested():
            return _request(event, view)
        case e.Dawn():
            return _dawn(event, view)
        case e.Died():
            return news(_death(event, view), "death", **death_fields(event, view))
        case e.Paused() | e.Resumed():
            return _pause(event, view, seconds)
        case e.Revealed():
            return news(reveal_text(event, view), "reveal", **reveal_fields(event, view))
        case e.StatusGained():
            return powers.status(event, view)
        case e.Extended(seat):
            nick, time = view.names[seat], duration(seconds)
            text = _("{nick} made the day longer. {time} left.", nick=nick, time=time)
            return news(text, "extended", nick=nick, seconds=seconds)
        case e.Substituted():
            return _substitute(event, view)
        case e.Ended():
            return _end(event, view, game)
        case e.Began():
            return deck(view, sentences(_("The game begins!"), _programs(view)))
    return _of_the_day(event, view)


def _programs(view: State) -> Text | None:
    names = listing(view.names[seat] for seat in view.programs)
    text = _("It is not rated, because programs are playing: {names}.", names=names)
    return text if view.programs else None


def _of_the_day(event: e.Event, view: State) -> News:
    names = view.names
    match event:
        case e.VotedInSecret(voter):
            return news(_("{nick} has voted.", nick=names[voter]), "voted", nick=names[voter])
        case e.Unvoted(voter):
            text = _("{voter} takes their vote back.", voter=names[voter])
            return news(text, "unvote", voter=names[voter])
        case e.Tallied(counts):
            return news(
                counts_text(counts, view, view.phase), "tally", counts=by_name(view, counts)
            )
        case e.LotDrawn(among, seat):
            tied = names_of(view, among)
            text = _(
                "It is a tie between {names}. The lot falls on {nick}.",
                names=listing(tied),
                nick=names[seat],
            )
            return news(text, "lot", among=tied, nick=names[seat])
        case e.Spared(reason):
            return news(spared_text(reason), "spared", reason=reason)
        case e.Claimed():
            return news(powers.claim_text(event, view), "claim", **powers.claim_fields(event, view))
        case e.WhisperSeen(seat, target):
            who = {"nick": names[seat], "target": names[target]}
            return news(_("{nick} whispers to {target}.", **who), "whisper", **who)
        case e.WillRead(seat, words):
            will = {"nick": names[seat], "text": words}
            return news(_("{nick} left a will: {text}", **will), "will", **will)
    raise NotImplementedError(type(event))


def _request(event: e.Requested, view: State) -> News:
    fields = {"nick": view.names[event.seat], "count": event.count, "needed": event.needed}
    text = _("{nick} is ready to move on ({count} of {needed}).", **fields)
    if event.kind == "abort":
        asks = _("{nick} asks to call the game off ({count} of {needed}).", **fields)
        text = lines(asks, _("Type !abort if you agree.") if event.count < event.needed else None)
    return news(text, "request", kind=event.kind, **fields)


def spared_text(reason: str) -> Text:
    return _SPARED.get(reason, _PARDONED)


def counts_text(counts: Mapping[int, int], view: State, phase: Phase) -> Text:
    """Of a secret ballot."""
    rows = [(view.names[seat], count) for seat, count in counts.items()]
    if phase is Phase.VERDICT:
        return _(
            "The count: {votes}.",
            votes=_("{count} for {choice}", count=sum(counts.values()), choice=_("yes")),
        )
    votes = [
        _("{count} for {choice}", count=n, choice=name)
        for name, n in sorted(rows, key=lambda row: -row[1])
    ]
    return _("The count: {votes}.", votes=listing(votes) if votes else _("no votes"))


def tell_private(event: e.Event, view: State, reader: int) -> News:
    names = view.names
    match event:
        case e.Dealt():
            changed = _("Your role has changed.") if event.role != view.dealt[reader] else None
            return role_news(view, reader, changed)
        case e.Acted(actor, power):
            return powers.choice(view, actor, power, reader)
        case e.Found():
            return powers.finding(event, view)
        case e.Blocked():
            return news(powers.BLOCKED, "blocked")
        case e.Spent(_reader, power, left):
            text = sentences(powers.uses_text(view, reader, power))
            return news(text, "spent", power=power, left=left)
        case e.StatusGained():
            return powers.status(event, view)
        case e.Joined(seat, role):
            text = _("{nick} is now {role}, and with you.", nick=names[seat], role=A_ROLE[role])
            return news(text, "partner", nick=names[seat], role=role)
        case e.Disagreed():
            return news(powers.DISAGREED, "disagreed")
        case e.Voted() | e.Judged():
            return _vote(event, view)
        case e.SkippedNight():
            return news(_("You are ready for dawn. Nobody is told who is."), "skipped")
        case e.Whispered(seat, target, words):
            whisper = {"nick": names[seat], "target": names[target], "text": words}
            # With one name it fits a line, so no part of it can pass for the moderator's words.
            text = _("{nick} whispers: {text}", nick=names[seat], text=words)
            if seat == reader:
                text = _("You whisper to {target}: {text}", target=names[target], text=words)
            return news(text, "whispered", **whisper)
        case e.WillWritten(_reader, words):
            return will(words)
    raise NotImplementedError(type(event))


def will(words: str) -> News:
    return news(_("Your will: {text}", text=words), "willed", text=words)


def role_news(view: State, seat: int, lead: Text | None = None) -> News:
    """`cards.with_key` adds the seat key."""
    return news(
        sentences(lead, cards.role_card(view, seat)), "role", **own_role(view, seat), key=None
    )


def own_role(view: State, seat: int) -> dict[str, object]:
    theirs = by_name(view, {partner: view.roles[partner] for partner in view.partners(seat)})
    spec = ROLES[view.roles[seat]]
    return {
        "role": spec.id,
        "side": spec.side,
        "partners": list(theirs),
        "partner_roles": theirs,
        "limit": view.limits[seat] or None,
    }


def deck(view: State, lead: Text | None = None) -> News:
    text = lines(sentences(lead, cards.deck_text(view)), _("Type !roles to see what they do."))
    recipes = [cards.slots_of(recipe) for recipe in view.rules.recipes(len(view.names))]
    recipe = recipes if len(recipes) > 1 else recipes[0]
    return news(text, "deck", roles=dict(view.deck), recipe=recipe)


def _end(event: e.Ended, view: State, game: int) -> News:
    why = _WHY_A_DRAW.get(event.reason)
    return news(
        sentences(outcome(event), why, cast_list(view.names, event), winners_text(view)),
        "end",
        winner=event.winner,
        reason=event.reason,
        winners=names_of(view, event.winners),
        roles=dict(zip(view.names, event.roles, strict=True)),
        dealt=dict(zip(view.names, event.dealt, strict=True)),
        game=game,
    )


def winners_text(final: State) -> Text | None:
    names = names_of(final, final.winners)
    return _("Winners: {names}.", names=listing(names)) if names else None


def _substitute(event: e.Substituted, view: State) -> News:
    nick, was = view.names[event.seat], event.was or None
    if was:
        text = _("{nick} takes over the seat of {was}.", nick=nick, was=was)
    elif event.kicked:
        text = _("{nick} was removed from the game, and a computer plays their seat.", nick=nick)
    elif event.opened == "out":
        text = _("{nick} has given up their seat, and a computer minds it.", nick=nick)
    elif event.opened:
        text = _(
            "{nick} has been silent for too long, so a computer minds their seat. They can take "
            "it back until someone else has it.",
            nick=nick,
        )
    elif event.computer:
        text = _("A computer plays for {nick} until they come back.", nick=nick)
    else:
        text = _("{nick} has their seat back from the computer.", nick=nick)
    if event.seat in view.open_seats:
        text = sentences(text, _("A newcomer can take it with !sub {nick}", nick=nick))
    fields = {"nick": nick, "computer": event.computer, "kicked": event.kicked, "was": was}
    return news(text, "substitute", **fields)


def reveal_fields(shown: e.Revealed, view: State) -> dict[str, object]:
    fields = {"role": shown.role, "why": shown.why, "how": shown.how, "weight": shown.weight}
    return {"nick": view.names[shown.seat], **fields}


def reveal_text(shown: e.Revealed, view: State) -> Text:
    who = {"nick": view.names[shown.seat], "role": A_ROLE[shown.role]}
    match shown.how:
        case "armour":
            return _("{nick} is {role}, and lived through an attack.", **who)
        case "pardon":
            return _(
                "{nick} is {role}, and cannot be executed. Their vote counts as {weight}.",
                weight=shown.weight,
                **who,
            )
        case "office":
            return _(
                "{nick} is {role}. Their vote now counts as {weight}.", weight=shown.weight, **who
            )
        case "shot":
            return _("{nick} is {role}, and fired the shot.", **who)
        case "goal":
            return _("{nick} was {role}, and wanted to be executed.", **who)
    return _("News from {source}: {nick} is {role}.", source=A_ROLE[shown.why], **who)


def phase_opening(view: State, seconds: float) -> Text:
    time, accused = duration(seconds), names_of(view, view.accused)
    return {
        Phase.DAY: _("Day {day} begins ({time}).", day=view.day, time=time),
        Phase.VOTE: _("The vote is open ({time}).", time=time),
        Phase.DEFENSE: _("Accused: {names} ({time}).", names=listing(accused), time=time),
        Phase.FINAL_VOTE: _(
            "The final vote is open ({time}). Accused: {names}.", names=listing(accused), time=time
        ),
        Phase.VERDICT: _("The verdict is open ({time}).", time=time),
        Phase.NIGHT: _("Night {day} falls ({time}).", day=view.day, time=time),
    }[view.phase]


def _phase(view: State, seconds: float) -> News:
    opening, accused = phase_opening(view, seconds), names_of(view, view.accused)
    shows_seats = view.phase in (Phase.DAY, Phase.VOTE, Phase.FINAL_VOTE)
    text = lines(
        sentences(opening, living(view) if shows_seats else None), prompts.instruction(view)
    )
    needs_half = view.phase is Phase.VERDICT or (view.phase is Phase.DAY and view.is_voting)
    needed = view.yes_needed if needs_half else 0
    fields = {"alive": names_of(view, view.alive), "accused": accused, "needed": needed}
    return news(text, "phase", phase=view.phase, day=view.day, seconds=seconds, **fields)


def with_deadline(phase: News, deadline: float) -> News:
    return News(phase.text, {**(phase.event or {}), "deadline": round(deadline, 3)})


def living(view: State) -> Text:
    return _("Alive: {names}.", names=numbered(view, view.alive))


def _vote(event: e.Voted | e.Judged, view: State) -> News:
    seat = event.voter
    voter, on, guilty = view.names[seat], view.votes.get(seat), view.verdicts.get(seat)
    target = name_of(view, on)
    if event.secret:
        said = {True: _("yes"), False: _("no"), None: _("no one")}[guilty]
        text = _("Your secret ballot: {choice}.", choice=target or said)
    elif on is not None:
        count = view.weight(*(by for by, named in view.votes.items() if named == on))
        text = _("{voter} votes for {target} ({count}).", voter=voter, target=target, count=count)
        if on == seat:
            text = _("{voter} votes for themselves ({count}).", voter=voter, count=count)
    elif guilty is not None:
        count = view.weight(*(by for by, said in view.verdicts.items() if said is guilty))
        text = (
            _("{voter} says yes ({count}).", voter=voter, count=count)
            if guilty
            else _("{voter} says no ({count}).", voter=voter, count=count)
        )
    else:
        text = _("{voter} abstains.", voter=voter)
    return news(text, "vote", voter=voter, target=target, guilty=guilty)


def dawn_fields(dawn: e.Dawn, view: State) -> dict[str, object]:
    deaths, saved = names_of(view, dawn.deaths), name_of(view, dawn.saved)
    return {"dead": deaths[0] if deaths else None, "saved": saved, "deaths": deaths}


def _dawn(event: e.Dawn, view: State) -> News:
    parts = [_("{nick} died during the night.", nick=view.names[seat]) for seat in event.deaths]
    if not parts:
        parts.append(_("Nobody died during the night."))
    if saved := name_of(view, event.saved):
        parts.append(_("{nick} was attacked, and saved.", nick=saved))
    return news(sentences(*parts), "dawn", **dawn_fields(event, view))


def _pause(event: e.Paused | e.Resumed, view: State, seconds: float) -> News:
    nick, wait = name_of(view, event.seat), PAUSE_SECONDS - view.pause_used if view.paused else 0
    if view.paused:
        paused = _(
            "{nick} paused the game. It goes on by itself in {time}.",
            nick=nick,
            time=duration(wait),
        )
        text = lines(paused, _("Type !resume to go on sooner."))
    else:
        text = sentences(
            _("{nick} resumed the game.", nick=nick) if nick else _("The pause is over."),
            _("{time} left.", time=duration(seconds)),
        )
    return news(
        text, "pause", paused=view.paused, reason="player", nick=nick, seconds=seconds, wait=wait
    )


def death_fields(death: e.Died, view: State) -> Mapping[str, object]:
    return {
        "nick": view.names[death.seat],
        "cause": death.cause,
        "role": death.role,
        "side": death.side,
    }


def death_text(death: e.Died, view: State) -> Text:
    nick = view.names[death.seat]
    return {
        Cause.EXECUTED: _("{nick} was executed.", nick=nick),
        Cause.KILLED: _("{nick} was killed.", nick=nick),
        Cause.SHOT: _("{nick} was shot.", nick=nick),
        Cause.GRIEF: _("{nick} lost their lover, and died of grief.", nick=nick),
        Cause.REVENGE: _("{nick} was marked by someone who died, and dies with them.", nick=nick),
        Cause.LEFT: _("{nick} left the game.", nick=nick),
    }[death.cause]


def _death(death: e.Died, view: State) -> Text:
    nick = view.names[death.seat]
    text = death_text(death, view)
    if death.cause is Cause.KILLED:  # dawn has just told of it
        text = _("Without {nick}, {count} are left.", nick=nick, count=len(view.alive))
    if death.role:
        return sentences(text, _("{nick} was {role}.", nick=nick, role=A_ROLE[death.role]))
    if death.side:
        return sentences(text, _(TEAMS[death.side].member, nick=nick))
    hidden = _("Nobody can tell what {nick} was.", nick=nick)
    return sentences(text, hidden) if view.rules.reveal_on_death else text
