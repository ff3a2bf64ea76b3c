"""Ignoring and reporting: on a player's sheet, and in the menu for someone who has no seat."""

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Lasting,
    Parts,
    button,
    control,
    form,
    hint,
    sheet,
)
from mafia_irc.bot.view.scene import Scene, Viewer
from mafia_irc.people.names import fold_name
from mafia_irc.words.catalogue import _, join

TITLE = _("Ignore or report someone")

_IGNORE, _UNIGNORE, _REPORT = _("Ignore"), _("Stop ignoring"), _("Report")
_NAME, _REASON = control("text", label=_("Their name")), control("text", label=_("Reason"))
_WHAT_IS_SENT = hint(_("The server's operators get your reason, and the last talk that you heard."))


def parts(viewer: Viewer, scene: Scene | None) -> Parts:
    others = (
        tuple((s.nick, s.computer) for s in scene.sitters if s.nick != viewer.nick) if scene else ()
    )
    return {
        "conduct": Lasting((others, viewer.ignored), lambda: _on_a_sheet(others, viewer.ignored)),
        "sheet/conduct": Lasting(viewer.ignored, lambda: _in_the_menu(viewer.ignored_nicks())),
    }


def _on_a_sheet(others: tuple[tuple[str, bool], ...], ignored: frozenset[object]) -> list[Block]:
    unheard = [nick for nick, _is_computer in others if fold_name(nick) in ignored]
    report = sheet(_REPORT, _WHAT_IS_SENT, form("report", _REPORT, _REASON))
    return [
        button(
            _IGNORE, "ignore", among=[nick for nick, _is_computer in others if nick not in unheard]
        ),
        button(_UNIGNORE, "unignore", among=unheard),
        button(
            _REPORT, sheet=report, among=[nick for nick, is_computer in others if not is_computer]
        ),
    ]


def _in_the_menu(names: list[str]) -> Control:
    undo = [button(join(": ", [_UNIGNORE, name]), f"unignore {name}") for name in names]
    report = sheet(_REPORT, _WHAT_IS_SENT, form("report", _REPORT, _NAME, _REASON))
    ignore = sheet(_IGNORE, form("ignore", _IGNORE, _NAME))
    return sheet(TITLE, button(_IGNORE, sheet=ignore), button(_REPORT, sheet=report), *undo)
