"""Moves in a running game."""

from functools import partial

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.player_names import Nobody, find_player
from mafia_irc.bot.commands.recognition import recognise, refuse_secrets
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.game import moves as m
from mafia_irc.game.engine import PHASES_OF
from mafia_irc.game.roles import ROLES
from mafia_irc.game.spec import Effect, Side
from mafia_irc.game.terms import FIRST_FOUR, Role
from mafia_irc.words.cards import true_power
from mafia_irc.words.catalogue import _
from mafia_irc.words.reading.roles import find_claimable, role_words
from mafia_irc.words.reading.text import bare
from mafia_irc.words.refusals import Code, Denied, choosable, explain

_MAFIA = {role for role, spec in ROLES.items() if spec.side is Side.MAFIA}
_BETWEEN_CLAIMED = {"is", "님", "님은", "님이"}  # as in !claim police Bo is mafia
_WITH_A_POWER = _MAFIA | {role for role, spec in ROLES.items() if spec.power}

# What each word promises. `!act` promises nothing, so it suits any power.
_PROTECTS = {Effect.GUARD, Effect.INTERCEPT}
_LEARNS = {Effect.INVESTIGATE, Effect.IDENTIFY, Effect.TRACK, Effect.WATCH}
_KILLS = {Effect.ATTACK, Effect.MARK}
_VERBS = {"heal": _PROTECTS, "치료": _PROTECTS, "check": _LEARNS, "조사": _LEARNS}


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


def _power(request: Request, attack: bool) -> str:
    """`!kill` and `!act` differ only for a mafia with a power of their own."""
    return request.view.powers(request.seat)[0 if attack else -1]


def _suits(request: Request, attack: bool) -> bool:
    """Whether the power does what the word that they typed says."""
    effects = _KILLS if attack else _VERBS.get(request.called)
    power = request.view.power(request.seat, _power(request, attack))
    return effects is None or (power is not None and power.effect in effects)


def _targets(request: Request, attack: bool) -> list[str]:
    view, seat, power = request.view, request.seat, _power(request, attack)
    is_open = not request.match.paused and not view.choice_is_final(seat, power)
    return request.names(view.targets(seat, power) if is_open else ())


def _is_final(request: Request, attack: bool) -> bool:
    return request.view.chooses_once(request.seat, _power(request, attack))


def _choose(request: Request, attack: bool) -> None:
    view, seat, power = request.view, request.seat, _power(request, attack)
    if not _suits(request, attack):
        raise Denied(m.Reason.NO_ACTION, true_power(view.roles[seat]))
    if not view.targets(seat, power):
        raise explain(m.Reason.NO_ACTION, view, seat)
    if not request.words:
        raise request.misuse()
    try:
        target = find_player(request.words, view.names, choosable(view, seat), seat)
    except Nobody:
        request.play(m.Pass(seat, power))
    else:
        request.play(m.Act(seat, target, power))


@command(
    *("act", "heal", "check", "능력", "치료", "조사"),
    usage=_("!act PLAYER"),
    summary=_("use your role's power for tonight"),
    who=Who.LIVING,
    when=PHASES_OF[m.Act],
    roles=_WITH_A_POWER,
    picks=partial(_targets, attack=False),
    final=partial(_is_final, attack=False),
    harmful=True,
)
def act(request: Request) -> None:
    _choose(request, attack=False)


@command(
    "kill",
    "공격",
    usage=_("!kill PLAYER"),
    summary=_("choose the mafia's attack, or your own if your role has one"),
    who=Who.LIVING,
    when=PHASES_OF[m.Act],
    roles=_WITH_A_POWER,
    offered=partial(_suits, attack=True),
    picks=partial(_targets, attack=True),
    final=partial(_is_final, attack=True),
    harmful=True,
)
def kill(request: Request) -> None:
    _choose(request, attack=True)


@command(
    "pass",
    "패스",
    usage=_("!pass [kill|act]"),
    summary=_("choose nobody tonight, taking back a choice that is not final"),
    who=Who.LIVING,
    when=PHASES_OF[m.Pass],
    roles=_WITH_A_POWER,
    offered=lambda request: request.could(m.Pass(request.seat)),
)
def pass_(request: Request) -> None:
    named = request.commands.get(bare(request.words[0])) if request.words else None
    if request.words and named not in (act, kill):
        raise request.misuse()
    request.play(m.Pass(request.seat, _power(request, named is kill) if named else None))


@command(
    "m",
    "밀담",
    usage=_("!m TEXT"),
    summary=_("say something in #mafia"),
    who=Who.LIVING,
    roles=_MAFIA,
    offered=lambda request: request.view.may_plot(request.seat),
)
def plot(request: Request) -> None:
    match, text = request.match, request.text
    permissions.in_mafia(match, request.person)
    if not text:
        raise request.misuse()
    if recognise(text, request.commands, is_private=False):
        raise Denied(Code.BAD_ARGUMENT, _("That is a command. Type it on its own, without !m."))
    refuse_secrets(text, request.commands, request.hall.services)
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
    view, seat = request.view, request.seat
    # Programs that know only the first four roles are never sent another in a game of those.
    roles = FIRST_FOUR if view.has_only_the_first_roles else ROLES
    match role_words([word for word in request.words if word not in _BETWEEN_CLAIMED]):
        case [role]:
            request.play(m.Claim(seat, find_claimable(role, roles)))
        case [role, player, result]:
            own = find_claimable(role, roles)
            about = find_player([player], view.names, view.alive, seat)
            request.play(m.Claim(seat, own, about, find_claimable(result, roles)))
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
