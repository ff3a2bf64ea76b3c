"""Claiming a role, true or not, and reporting a finding. It is the same for every role."""

from mafia_irc.bot.view.blocks import (
    Control,
    box,
    button,
    colour,
    emblem,
    form,
    role_name,
    select,
    sheet,
)
from mafia_irc.game.state import State
from mafia_irc.words.catalogue import _


def claim_sheet(game: State) -> Control:
    roles = game.roles_in_play
    buttons = (
        box(
            f"span.{colour(role)}",
            button(box("span", emblem(role), role_name(role)), f"claim {role}"),
        )
        for role in roles
    )
    finders = [role for role in roles if (could := game.claimable(role)) and could.results]
    players = [(seat + 1, nick) for seat, nick in enumerate(game.names)]
    results = dict.fromkeys(["mafia", "citizen", *roles])
    report = form(
        "claim",
        _("Report"),
        select(_("Speaking as"), ((role, role_name(role)) for role in finders)),
        select(_("Player"), players),
        select(_("Finding"), ((role, role_name(role)) for role in results)),
    )
    return sheet(
        _("Claim a role"),
        box("p", _("Tell the table what you are. It need not be true.")),
        box("div.grid", *buttons),
        finders and box("p", _("Or report a finding.")),
        finders and report,
    )
