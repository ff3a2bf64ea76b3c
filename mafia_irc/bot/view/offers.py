"""Buttons and forms for the commands that a person may use now.

Whether one is offered, and what it takes, comes from its declaration. A command for the living
that is not named here gets a form in the menu, drawn from its usage.
"""

from collections.abc import Iterable, Iterator, Mapping

from mafia_irc.bot.commands.request import Command, Who
from mafia_irc.bot.view import conduct, records, rules, slow
from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Parts,
    Title,
    box,
    button,
    control,
    form,
    hint,
    lasting,
    present,
    role_name,
    select,
    sheet,
)
from mafia_irc.bot.view.scene import Scene, Viewer
from mafia_irc.computer.levels import LEVELS
from mafia_irc.game.decks import SLOTS
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import MAX_SEATS, MIN_SEATS
from mafia_irc.game.state import State
from mafia_irc.game.terms import USUAL_LEVEL, Phase
from mafia_irc.table.log import DEAD_CHANNEL
from mafia_irc.words import narration
from mafia_irc.words.catalogue import Text, _, join, listing
from mafia_irc.words.slow import DEAD_BARS_A_SUB
from mafia_irc.words.vocabulary import names_of

_LABELS = {
    "abort": _("Ask to call the game off"),
    "abstain": _("Abstain"),
    "extend": _("More time"),
    "host": _("Make host"),
    "join": _("Take a seat"),
    "kick": _("Remove"),
    "leave": _("Leave the game"),
    "new": _("Open a private room"),
    "no": _("Innocent"),
    "password": _("Change the password"),
    "pause": _("Pause the game"),
    "play": _("Find a free table"),
    "ready": _("I'm ready"),
    "register": _("Keep this name"),
    "resume": _("Resume"),
    "skip": _("Go to the vote"),
    "solo": _("Play now with computers"),
    "start": _("Start without the others"),
    "unkick": _("Let back in"),
    "unready": _("Not ready"),
    "unregister": _("Delete the account"),
    "unvote": _("Undo my vote"),
    "watch": _("Give up my seat and watch"),
    "whisper": _("Whisper"),
    "will": _("My will"),
    "yes": _("Guilty"),
}
_SKIPS = {Phase.DEFENSE: _("I rest my case"), Phase.NIGHT: _("Ready for dawn")}
_WARNINGS = {
    "abort": _("Once enough players have asked, the game is stopped, and nobody wins."),
    "host": _("Only they can hand it back."),
    "kick": _(
        "They are kept out for ten minutes, and a computer takes over any seat that they have in "
        "a game. It may need the others to agree."
    ),
    "leave": _("You will be out of this game for good."),
}
_ACCOUNT = ("register", "password", "unregister")
_WRITTEN = ("whisper", "will")
_DRAWN_ELSEWHERE = {"vote", "act", "kill", "ignite", "pass", "m", "claim"}
_FIELDS = {
    "TEXT": control("text", label=_("Text")),
    "PASSWORD": control("password", label=_("Password")),
    "OLD": control("password", label=_("Password")),
    "NEW": control("password", label=_("New password"), new=True),
}


def offer(viewer: Viewer, name: str, label: Block = None, **more: object) -> Control | None:
    """A button for a command that takes no argument, if it would not be refused."""
    if name not in viewer.legal.commands:
        return None
    return button(label or _LABELS[name], name, warning=_WARNINGS.get(name), **more)


def offer_on(viewer: Viewer, name: str, nick: str, label: Block = None) -> Control | None:
    if nick not in viewer.legal.picks.get(name, ()):
        return None
    title = join(": ", [_LABELS[name], nick])
    warning, kind = _WARNINGS.get(name), "request" if label else None
    return button(label or _LABELS[name], f"{name} {nick}", title=title, warning=warning, kind=kind)


def over_others(viewer: Viewer, scene: Scene) -> list[Block]:
    """The page puts each of these on the sheet of every player whom it can name."""
    given_up = scene.game.forfeit if scene.game else ()  # their names may be spectators' now
    seated = {sitter.nick for seat, sitter in enumerate(scene.sitters) if seat not in given_up}
    picks = viewer.legal.picks
    return [
        button(_LABELS[name], name, warning=_WARNINGS[name], among=among)
        for name in ("host", "kick")
        if (among := [nick for nick in picks.get(name, ()) if nick in seated])
    ]


def moves(viewer: Viewer, scene: Scene | None) -> list[Block]:
    """The buttons under the seats: every move that is not a pick of a seat."""
    if not scene:
        return present([_find_a_table(viewer, kind="primary"), offer(viewer, "new")])
    game, seat = viewer.game, viewer.seat
    if not game:
        own = _between_games(viewer, scene)
    elif seat is not None and seat in game.alive:
        own = _in_a_game(viewer, game, seat)
    else:
        own = _watching(viewer)
    first = slow.needs_account(viewer, scene) and button(
        _LABELS["register"], sheet="register", kind="primary"
    )
    return present([first, *slow.open_seats(viewer), *own, *_requests(viewer, scene)])


def _find_a_table(viewer: Viewer, **more: object) -> Block:
    return viewer.has_lobbies and offer(viewer, "play", **more)


def _between_games(viewer: Viewer, scene: Scene) -> Iterator[Block]:
    may, rule_set = viewer.legal.commands, scene.rules
    is_seated = any(sitter.nick == viewer.nick for sitter in scene.sitters)
    is_short = "fill" in may and len(scene.sitters) < rule_set.fewest
    if is_seated and is_short:
        run = ["fill", *(["ready"] if "ready" in may else [])]
        yield button(_LABELS["solo"], *run, kind="primary")
    yield offer(viewer, "start", kind="primary")
    if is_seated:
        yield offer(viewer, "ready", kind=None if is_short else "primary")
        yield offer(viewer, "unready")
    else:
        if viewer.nick not in scene.waiting:
            label = _("Wait for a seat") if is_full(scene) else None
            yield offer(viewer, "join", label, kind="primary")
        yield _find_a_table(viewer)
    if "set" not in may:
        yield button(join(": ", [_("Rules"), rules.title(rule_set.name)]), sheet="rules")
        return
    if scene.waiting and rule_set.seats < MAX_SEATS:
        seats = min(MAX_SEATS, rule_set.seats + len(scene.waiting))
        label = _("Add seats for {names}", names=listing(scene.waiting[: seats - rule_set.seats]))
        yield button(label, f"set seats {seats}", kind="request")
    yield button(_("Set up the table"), sheet="setup", icon="sliders")


def is_full(scene: Scene) -> bool:
    """A computer gives way to a person."""
    return sum(not sitter.computer for sitter in scene.sitters) >= scene.rules.seats


def _in_a_game(viewer: Viewer, game: State, seat: int) -> Iterator[Block]:
    yield offer(viewer, "resume", kind="primary")
    verdict = game.verdicts.get(seat)
    for name, is_cast in (("yes", verdict is True), ("no", verdict is False)):
        yield offer(viewer, name, pressed=str(is_cast).lower(), count=name)
    yield offer(viewer, "unvote") or offer(viewer, "abstain", count="abstain")  # a phone is narrow
    may, is_night = viewer.legal.commands, game.phase is Phase.NIGHT
    skip = _("End the day") if game.is_voting else _SKIPS.get(game.phase)
    kind = None if is_night or game.is_voting else "primary"
    yield offer(viewer, "skip", skip, kind=kind, count="skip")
    yield "claim" in may and button(_("Claim a role"), sheet="claim")
    yield "whisper" in may and button(_LABELS["whisper"], sheet="whisper")
    yield "will" in may and is_night and button(_LABELS["will"], sheet="will")  # there is room now
    yield not game.is_voting and offer(viewer, "extend")


def _watching(viewer: Viewer) -> Iterator[Block]:
    if DEAD_CHANNEL not in viewer.legal.speak:
        watch = offer(viewer, "watch", _("Watch from the graveyard"))
        is_slow = viewer.game and viewer.game.rules.is_slow
        yield watch and {**watch, "warning": DEAD_BARS_A_SUB if is_slow else None}
    is_idle = viewer.seat is None and not (viewer.game and viewer.game.open_seats)
    yield _find_a_table(viewer, kind="primary" if is_idle else None)


def _requests(viewer: Viewer, scene: Scene) -> Iterator[Block]:
    """What others have asked for, and this person can join in."""

    def so_far(label: Text, count: int, needed: int) -> Text:
        return join(" · ", [label, _("{count} of {needed}", count=count, needed=needed)])

    if (game := scene.game) and game.aborts:
        asked = _("Call it off, as {names} asked", names=listing(names_of(game, game.aborts)))
        label = so_far(asked, len(game.aborts), game.aborts_needed)
        yield offer(viewer, "abort", label, title=_LABELS["abort"], kind="request")
    for nick, count, needed in scene.petitions:
        yield offer_on(viewer, "kick", nick, so_far(_("Remove {name}", name=nick), count, needed))


def sheets(viewer: Viewer, scene: Scene | None) -> Parts:
    """The menu, and the forms that it leads to."""
    may, picks = viewer.legal.commands, viewer.legal.picks
    forms = [command for command in may.values() if _has_a_form(command)]
    is_seated = bool(scene and not scene.game and viewer.nick not in scene.watchers)
    buttons = [
        name for name in ("extend", "pause", "abort", "leave", "watch" * is_seated) if name in may
    ]
    ways = [name for name in ("solo", "new", "play" * viewer.has_lobbies) if name in may]
    wills = viewer.game.wills if viewer.game else {}
    written = {"will": wills.get(viewer.seat, "")} if viewer.seat is not None else {}
    return {
        "menu": lasting(_menu, viewer.nick, bool(scene), forms, buttons),
        "ways": lasting(_ways, *ways),
        "sheet/solo": lasting(_solo, *viewer.rule_sets) if "solo" in may else None,
        **{
            f"sheet/{name}": lasting(_form, command, written.get(name), *picks.get(name, ()))
            for command in forms
            for name in command.names[:1]
        },
    }


def _has_a_form(command: Command) -> bool:
    name = command.names[0]
    if name in _ACCOUNT or name in _WRITTEN:
        return True
    return command.who is Who.LIVING and name not in _LABELS and name not in _DRAWN_ELSEWHERE


def _label(command: Command) -> Block:
    return _LABELS.get(command.names[0]) or Title(command.summary)


def _menu(nick: str, has_table: bool, forms: Iterable[Command], buttons: Iterable[str]) -> Control:
    leads = {form.names[0]: button(_label(form), sheet=form.names[0]) for form in forms}
    game = [
        has_table and button(_("How to play"), sheet="rules"),
        *(lead for name, lead in leads.items() if name not in _ACCOUNT),
        *(button(_LABELS[name], name, warning=_WARNINGS.get(name)) for name in buttons),
        "leave" in buttons and slow.sub_out(),
    ]
    account = [lead for name, lead in leads.items() if name in _ACCOUNT]
    record = button(_("Record and leaderboard"), sheet=records.of(nick))
    return {
        "game": present(game),
        "account": [*account, record, button(conduct.TITLE, sheet="conduct")],
    }


def _ways(*names: str) -> list[Block]:
    """For the first screen."""
    labels = {**_LABELS, "play": _("Join the lobby")}
    choose = "solo" in names and button(_("Choose a game with computers…"), sheet="solo")
    return present([*(button(labels[name], name) for name in names), choose])


def _solo(*rule_sets: str) -> Control:
    any_role = [("", _("Any")), *((role, role_name(role)) for role in SLOTS if role in ROLES)]
    seats = [("", _("As usual")), *((n, str(n)) for n in range(MIN_SEATS, MAX_SEATS + 1))]
    levels = ((word, Title(_(level.name))) for word, level in LEVELS.items())
    fields = (
        select(_("Rules"), ((name, rules.title(name)) for name in rule_sets)),
        select(_("Seats"), seats),
        select(_("Your role"), any_role),
        select(_("Computers"), levels, USUAL_LEVEL),
    )
    return sheet(_LABELS["solo"], form("solo", _("Play"), *fields))


def _form(command: Command, written: str | None, *picks: str) -> Control:
    """`written` is the text that it would replace."""
    name, label = command.names[0], _label(command)
    players = select(_("Player"), ((nick, nick) for nick in picks))
    required = [word for word in command.usage.render("en").split()[1:] if word.isalpha()]
    fields = [_FIELDS.get(word, players) for word in required]
    if name == "register":
        fields = [control("password", label=_("Choose a password"), new=True)]
    about = box("p", Title(command.summary), ".") if name in _LABELS else None
    is_new = any("new" in field for field in fields)
    no_email = hint(_("There is no email, so do not lose it.")) if is_new else None
    stands = written and box("p.known", narration.will(written).text)
    return sheet(label, about, stands, form(name, label, *fields), no_email)


def command_words(commands: Mapping[str, Command]) -> Control:
    """By these, the page knows which typed lines it may store while they wait to be sent."""
    return {
        "harmless": [name for name, command in commands.items() if not command.secret],
        "secret": [name for name, command in commands.items() if command.secret],
    }
