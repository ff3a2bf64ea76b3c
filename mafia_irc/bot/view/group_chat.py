"""The sheet for a room's Discord or Slack webhook. The address itself is never in it."""

from mafia_irc.bot.view.blocks import Control, box, button, control, form, hint, sheet
from mafia_irc.words.catalogue import _


def panel(has_webhook: bool, may_set: bool) -> Control:
    """For between games."""
    if has_webhook:
        return sheet(
            _("Discord or Slack"),
            box("p", _("This room's public news goes to a group's chat.")),
            button(_("Call the group to a game"), "ping", kind="primary"),
            may_set and button(_("Stop sending the news"), "notify off"),
        )
    return sheet(
        _("Discord or Slack"),
        hint(_("Make a webhook in your chat's settings, and the room's public news goes there.")),
        form("notify", _("Send the news there"), control("text", label=_("The webhook's address"))),
    )
