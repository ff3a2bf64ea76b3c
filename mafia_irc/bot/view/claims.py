"""Claiming a role, true or not, and reporting a finding. It is the same for every player."""

from mafia_irc.bot.view.blocks import (
    Block,
    Control,
    Title,
    box,
    button,
    colour,
    control,
    emblem,
    form,
    role_name,
    select,
    sheet,
)
from mafia_irc.game.state import Claimable, State
from mafia_irc.words import powers
from mafia_irc.words.catalogue import _


def claim_sheet(game: State) -> Control:
    roles = game.roles_in_play
    reports = {role: _report(game, role, can) for role in roles if (can := game.claimable(role))}
    finders = box("div.grid", *(_with_role(role, sheet=one) for role, one in reports.items()))
    first = next(iter(reports.values())) if len(reports) == 1 else sheet(_("Speaking as"), finders)
    return sheet(
        _("Claim a role"),
        box("p", _("Tell the table what you are. It need not be true.")),
        reports and button(_("Report a finding…"), sheet=first),
        box("div.grid", *(_with_role(role, f"claim {role}") for role in roles)),
    )


def _with_role(role: str, *run: str, **more: object) -> Block:
    label = box("span", emblem(role), role_name(role))
    return box(f"span.{colour(role)}", button(label, *run, **more))


def _report(game: State, role: str, could: Claimable) -> Control:
    players = [(str(seat + 1), game.names[seat]) for seat in could.about]
    if could.names:
        answer = control("several", label=_("Whom you saw"), options=players, none="nobody")
    else:
        results = ((one, Title(powers.result_label(game, role, one))) for one in could.results)
        answer = select(_("Finding"), results)
    return sheet(
        role_name(role), form(f"claim {role}", _("Report"), select(_("Player"), players), answer)
    )
