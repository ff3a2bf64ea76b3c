"""The parts that are one person's: what to do now, what they may tap, and their secrets."""

from mafia_irc.bot.view import board, conduct, group_chat, offers, secrets, setup, slow
from mafia_irc.bot.view.blocks import Control, Lasting, Parts, button, control
from mafia_irc.bot.view.scene import Scene, Viewer
from mafia_irc.game.state import State
from mafia_irc.game.teams import CULT, MAFIA_TEAM
from mafia_irc.game.terms import Phase
from mafia_irc.table.log import DEAD_CHANNEL
from mafia_irc.words import powers, prompts
from mafia_irc.words.catalogue import Text, _, listing, sentences
from mafia_irc.words.vocabulary import names_of

NAMES_WAITED_FOR = 3

_PANES = {
    MAFIA_TEAM.channel: {"name": _("Mafia only"), "invitation": _("Talk with the mafia")},
    CULT.channel: {"name": _("Cult only"), "invitation": _("Talk with the cult")},
    DEAD_CHANNEL: {"name": _("Graveyard"), "invitation": _("Talk with the dead")},
}


def turn(viewer: Viewer, scene: Scene | None) -> Parts:
    """The parts that their own vote changes."""
    game, seat = viewer.game, viewer.seat
    moves = offers.moves(viewer, scene)
    if scene and game and seat is not None and seat in game.alive and not scene.is_paused:
        picks = [*_vote(viewer, game, seat), *secrets.picks(game, seat)]
        return {"prompt": _in_play(game, seat), "picks": picks, "moves": moves}
    return {"prompt": {"text": _prompt(viewer, scene)}, "picks": None, "moves": moves}


def parts(viewer: Viewer, scene: Scene | None) -> Parts:
    """All the others."""
    game, seat, may = viewer.game, viewer.seat, viewer.legal.commands
    own: Parts = {
        "you": {"turn": viewer.turn, "key": viewer.seat_key, "bound": "new" not in may},
        "panes": [_pane(viewer, scene, channel) for channel in viewer.legal.speak],
        **offers.sheets(viewer, scene),
        **conduct.parts(viewer, scene),
    }
    if not scene:
        return own
    own["others"] = offers.over_others(viewer, scene)
    if "set" in may:
        own["sheet/setup"] = setup.panel(viewer, scene)
    if "ping" in may or "set" in may:
        powers = "ping" in may, "set" in may
        own["sheet/chat"] = Lasting(powers, lambda: group_chat.panel(*powers))
    if "fill" in may:
        own["vacancy"] = button(_("Add a computer"), f"fill {len(scene.sitters) + 1}", icon="plus")
    own["clock"] = board.clock(scene)
    own.update(board.wills(scene, viewer))
    if game and scene.game and seat is not None:
        own["card"] = secrets.card(game, seat)
        own["known"] = secrets.tags(game, seat, scene.game)
        own["learned"] = secrets.news(game, seat, scene.latest_events(seat))
    return own


def _pane(viewer: Viewer, scene: Scene | None, channel: str) -> Control:
    is_room = scene is not None and channel == scene.room
    silence = viewer.legal.speak[channel]
    is_secret = channel in _PANES and channel != DEAD_CHANNEL
    is_night = viewer.game is not None and viewer.game.phase is Phase.NIGHT
    return {
        "channel": channel,
        "name": _("Room") if is_room else channel,
        "invitation": _("Say something"),
        **_PANES.get(channel, {}),
        "silence": silence and silence.news.text,
        "secret": is_secret,
        "suggested": is_night if is_secret else channel == DEAD_CHANNEL,
    }


def _vote(viewer: Viewer, game: State, seat: int) -> list[Control]:
    if "vote" not in viewer.legal.commands:
        return []
    among = [game.names.index(nick) for nick in viewer.legal.picks["vote"]]
    chosen = [on for on in [game.votes.get(seat)] if on is not None]
    return [control("pick", label=_("Vote for"), run="vote", among=among, takes=1, chosen=chosen)]


def _prompt(viewer: Viewer, scene: Scene | None) -> Text | None:
    """For someone who has no move to make in a game."""
    if not scene:
        return _("You are not in a room.")
    if why := slow.prompt(viewer, scene):
        return why
    if not scene.game:
        return _between_games(viewer, scene)
    if scene.is_paused:
        return _("The game is paused.")
    if viewer.seat is None:
        return _("A game is under way. You can watch, or find a free table.")
    return _("You are out of the game. Watch, and talk in the graveyard.")


def _between_games(viewer: Viewer, scene: Scene) -> Text | None:
    sitters = scene.sitters
    own = next((sitter for sitter in sitters if sitter.nick == viewer.nick), None)
    if not own and viewer.nick in scene.waiting:
        return _("The table is full. You are in line for a seat.")
    if not own:
        return _("You are watching this table.")
    if (count := scene.rules.fewest - len(sitters)) > 0:
        if "fill" in viewer.legal.commands:
            return _(
                "A game needs {count} more. Send friends the link, or let computers fill in.",
                count=count,
            )
        return _(
            "A game needs {count} more. Send friends the link, or ask {name} to add computers.",
            count=count,
            name=scene.host,
        )
    if not own.ready:
        return _("The game starts when everyone is ready.")
    late = [sitter.nick for sitter in sitters if not sitter.ready]
    if len(late) > NAMES_WAITED_FOR:
        return _("Waiting for {count} players.", count=len(late))
    return _("Waiting for {names}.", names=listing(late)) if late else None


def _in_play(game: State, seat: int) -> Control:
    """`masked` stands in while the role is hidden, and is the same for every role."""
    if game.phase is not Phase.NIGHT:
        is_talk = game.phase is Phase.DAY and not game.is_voting
        is_due = not is_talk and prompts.has_something_to_do(game, seat)
        return {"text": _by_day(game, seat), "due": is_due}
    return {
        "text": secrets.with_nothing_to_choose(game, seat),
        "masked": _("Show your role to see what you can do tonight."),
        "note": _("You are ready for dawn.") if seat in game.skips else None,
        **(_covered(game) if game.rules.decoys else {}),
    }


def _covered(game: State) -> Control:
    """Around one table, everyone is seen to pick one of the living and to confirm it."""
    ask = _("Pick a player. Hold your card to see what that does.")
    look = {"label": _("Pick"), "run": "cover", "prompt": ask, "final": True, "due": True}
    return {
        "cover": control("pick", among=game.alive, **look),
        "masked": _("Your choice is in. Hold your card to see it."),
    }


def _by_day(game: State, seat: int) -> Text:
    names = listing(names_of(game, game.accused))
    if game.phase is Phase.DEFENSE and seat in game.accused:
        return _("You are accused. Defend yourself!")
    if game.phase is Phase.DEFENSE:
        return _("Hear the accused: {names}.", names=names)
    if not (game.has_ballot(seat) if game.is_voting else game.may_speak(seat)):
        bound = (held for held in powers.statuses(game) if held.seat == seat)
        return sentences(*(powers.status_text(held, game) for held in bound))
    if not game.is_voting:
        return _("Talk it over. Who is the mafia?")
    if game.phase is Phase.DAY:
        how = _("Your vote is in.") if seat in game.voted else _("Pick the player to execute.")
        return sentences(how, _("{count} votes decide it at once.", count=game.yes_needed))
    if seat in game.voted:
        return _("Your vote is in. You can change it until everyone has voted.")
    if game.phase is Phase.VERDICT:
        count = game.yes_needed
        return _("Should {name} be executed? It takes {count} votes.", name=names, count=count)
    if game.phase is Phase.VOTE:
        return _("Pick the player you want to accuse.")
    return _("Pick the player to execute.")
