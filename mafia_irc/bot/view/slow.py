"""What the page shows besides in a slow room, and where a seat is open."""

from collections.abc import Iterator

from mafia_irc.bot.commands.substitutes import OUT
from mafia_irc.bot.view.blocks import Block, Control, box, button, tag
from mafia_irc.bot.view.scene import Scene, Viewer
from mafia_irc.words import slow
from mafia_irc.words.catalogue import Text, _, join


def part(scene: Scene) -> Control | None:
    if not (scene.game and scene.rules.is_slow):
        return None
    return {"game": scene.number, "deadline": None if scene.is_paused else scene.deadline}


def open_seats(viewer: Viewer) -> Iterator[Block]:
    """For a spectator, or for a player whose own is open."""
    if viewer.game and viewer.seat is not None and viewer.game.can_be_taken_back(viewer.seat):
        is_night = viewer.game.is_minded_overnight(viewer.seat)
        warning = _("The room is told, so it will know that you were up tonight.")
        yield button(_("Take my seat back"), "sub", warning=warning if is_night else None)
    for nick in viewer.legal.picks.get("sub", ()) if viewer.seat is None else ():
        yield button(_("Take over from {name}", name=nick), f"sub {nick}", kind="primary")


def sub_out() -> Block:
    warning = _("A computer minds your seat until someone takes it. It counts as leaving.")
    return button(_("Hand my seat to a substitute"), f"sub {OUT}", warning=warning)


def needs_account(viewer: Viewer, scene: Scene) -> bool:
    """For a seat that they could otherwise have."""
    is_open = scene.game is None or bool(scene.game.open_seats)
    return scene.rules.is_slow and is_open and viewer.seat is None and not viewer.has_account


def prompt(viewer: Viewer, scene: Scene) -> Text | None:
    """For someone who has no seat, where that needs explaining."""
    if needs_account(viewer, scene):
        return _("A seat in a slow game needs an account. Keep your name to get one.")
    if viewer.seat is None and viewer.legal.picks.get("sub"):
        return _("A seat is open. Take it, and you can read all that it has heard.")
    return viewer.why_no_seat


def news_of(game: slow.OwnGame) -> list[Block]:
    """For the first screen."""
    if not game.public:
        return [tag("choice", slow.GAME_OVER)]
    unread = game.unread and tag("choice", slow.unread(game.unread))
    return [unread, box("small.progress", join(" · ", slow.progress(game)))]
