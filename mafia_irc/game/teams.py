"""The sides, each with its channel and its way to win."""

from mafia_irc.game.effects.attack import STRIKE
from mafia_irc.game.spec import Ability, Team
from mafia_irc.game.terms import ATTACK, N_, Side

TOWN = Team(
    Side.TOWN,
    name=N_("town"),
    member=N_("{nick} was with the town."),
    goal=N_("You win with the town: find the mafia, and vote them out."),
)
MAFIA_TEAM = Team(
    Side.MAFIA,
    name=N_("mafia side"),
    member=N_("{nick} was with the mafia."),
    goal=N_("You win when the mafia hold half of the votes, and nobody has a shot left."),
    channel="#mafia",
    company=N_("With you in the mafia: {names}."),
    abilities=[Ability([STRIKE], command="kill", id=ATTACK)],
)
ON_THEIR_OWN = Team(Side.OWN, name=N_("on their own"), member=N_("{nick} was on their own."))
CULT = Team(
    Side.CULT,
    name=N_("cult"),
    member=N_("{nick} was with the cult."),
    goal=N_(
        "You win when no mafia live, the cult holds half of the votes, and nobody has a shot left."
    ),
    channel="#cult",
    company=N_("With you in the cult: {names}."),
)

TEAMS = {team.id: team for team in (TOWN, MAFIA_TEAM, ON_THEIR_OWN, CULT)}
TEAM_CHANNELS = tuple(team.channel for team in TEAMS.values() if team.channel)
