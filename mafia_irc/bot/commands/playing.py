"""Moves in a running game."""

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.parsing import find_role
from mafia_irc.bot.commands.player_names import Nobody
from mafia_irc.bot.commands.recognition import recognise, refuse_secrets
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.text.catalogue import _
from mafia_irc.bot.text.refusals import Code, Denied
from mafia_irc.game import moves as m
from mafia_irc.game.engine import PHASES_OF
from mafia_irc.game.rules import Role


@command(
    "vote",
    "v",
    "투표",
    usage=_("!vote PLAYER"),
    summary=_("vote against a player, by name, its first letters or seat number"),
    who=Who.LIVING,
    when=PHASES_OF[m.Vote],
    offered=lambda request: not request.match.paused,
    picks=lambda request: request.names(request.view.alive),
)
def vote(request: Request) -> None:
    try:
        request.play(m.Vote(request.seat, request.player()))
    except Nobody:
        abstain.run(request)


@command(
    "abstain",
    "기권",
    usage=_("!abstain"),
    summary=_("cast no vote"),
    who=Who.LIVING,
    when=PHASES_OF[m.Abstain],
    offered=lambda request: request.could(m.Abstain(request.seat)),
)
def abstain(request: Request) -> None:
    request.play(m.Abstain(request.seat))


@command(
    "yes",
    "y",
    "찬성",
    usage=_("!yes"),
    summary=_("vote to execute the accused"),
    who=Who.LIVING,
    when=PHASES_OF[m.Judge],
    offered=lambda request: request.could(m.Judge(request.seat, guilty=True)),
)
def yes(request: Request) -> None:
    request.play(m.Judge(request.seat, guilty=True))


@command(
    "no",
    "n",
    "반대",
    usage=_("!no"),
    summary=_("vote to spare the accused"),
    who=Who.LIVING,
    when=PHASES_OF[m.Judge],
    offered=lambda request: request.could(m.Judge(request.seat, guilty=False)),
)
def no(request: Request) -> None:
    request.play(m.Judge(request.seat, guilty=False))


@command(
    *("act", "kill", "heal", "check", "능력", "공격", "치료", "조사"),
    usage=_("!act PLAYER"),
    summary=_("use your role's power for tonight"),
    who=Who.LIVING,
    when=PHASES_OF[m.Act],
    roles={Role.MAFIA, Role.DOCTOR, Role.POLICE},
    offered=lambda request: (
        not (request.match.paused or request.view.choice_is_final(request.seat))
    ),
    picks=lambda request: request.names(request.view.targets(request.seat)),
)
def act(request: Request) -> None:
    request.play(m.Act(request.seat, request.player()))


@command(
    "m",
    "밀담",
    usage=_("!m TEXT"),
    summary=_("say something in #mafia"),
    who=Who.LIVING,
    roles={Role.MAFIA},
    offered=lambda request: request.view.may_plot(request.seat),
)
def plot(request: Request) -> None:
    match, text = request.match, request.text
    permissions.in_mafia(match, request.person)
    if not text:
        raise request.misuse()
    if recognise(text, request.commands, is_private=False):
        raise Denied(Code.BAD_ARGUMENT, _("That is a command. Type it on its own, without !m."))
    refuse_secrets(text, request.commands, request.hall.services.registry)
    channel = match.audience.mafia
    request.hall.services.network.send(request.person, channel.members, channel, text)
    request.asker.answered = request.asker.place is channel
    match.cast.overhear_plot(request.seat, text)


@command(
    "skip",
    "넘기기",
    "스킵",
    usage=_("!skip"),
    summary=_("ask to end the day, or your defense, early"),
    who=Who.LIVING,
    when=PHASES_OF[m.Skip],
    offered=lambda request: request.could(m.Skip(request.seat)),
    irrevocable=True,
)
def skip(request: Request) -> None:
    request.play(m.Skip(request.seat))


@command(
    "claim",
    "주장",
    usage=_("!claim ROLE [PLAYER RESULT]"),
    summary=_("claim a role, and a finding, as in !claim police Bo mafia"),
    who=Who.LIVING,
    offered=lambda request: request.could(m.Claim(request.seat, Role.CITIZEN)),
    picks=lambda request: request.view.names,
)
def claim(request: Request) -> None:
    match request.words:
        case [role]:
            request.play(m.Claim(request.seat, find_role(role)))
        case [role, _player, result]:
            request.play(
                m.Claim(request.seat, find_role(role), request.player(1), find_role(result))
            )
        case _:
            raise request.misuse()


@command(
    "pause",
    "일시정지",
    usage=_("!pause"),
    summary=_("stop the clock"),
    who=Who.LIVING,
    offered=lambda request: request.could(m.Pause(request.seat)),
)
def pause(request: Request) -> None:
    request.play(m.Pause(request.seat))


@command(
    "resume",
    "재개",
    usage=_("!resume"),
    summary=_("end a pause"),
    who=Who.LIVING,
    offered=lambda request: request.could(m.Resume(request.seat, after=0)),
)
def resume(request: Request) -> None:
    request.match.resume(request.seat, request.asker)


@command(
    "leave",
    "나가기",
    usage=_("!leave"),
    summary=_("drop out of this game for good"),
    who=Who.LIVING_EVEN_AWAY,
    irrevocable=True,
)
def leave(request: Request) -> None:
    if not request.command.could_take(request.text):
        raise request.misuse()
    request.play(m.Leave((request.seat,)))


@command(
    "abort",
    "중단",
    usage=_("!abort"),
    summary=_("ask to call the game off; it takes more than half"),
    who=Who.LIVING,
    offered=lambda request: request.could(m.Abort(request.seat)),
    irrevocable=True,
)
def abort(request: Request) -> None:
    request.play(m.Abort(request.seat))
