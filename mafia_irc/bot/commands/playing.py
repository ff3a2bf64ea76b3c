"""Moves in a running game, other than the use of a power."""

import re

from mafia_irc.bot import permissions
from mafia_irc.bot.commands.player_names import Nobody, exact_player, find_player
from mafia_irc.bot.commands.recognition import recognise
from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.game import moves as m
from mafia_irc.game.engine import is_time_for
from mafia_irc.game.rules import MAX_SEATS
from mafia_irc.game.terms import BALLOTS, Phase, Role
from mafia_irc.words import narration
from mafia_irc.words.catalogue import LANGUAGES, _
from mafia_irc.words.reading.roles import find_claimable, role_named, role_words
from mafia_irc.words.reading.text import bare, unformatted
from mafia_irc.words.refusals import Code, Denied, explain, muted, not_in_team

_BETWEEN_CLAIMED = {  # as in !claim police Bo is mafia, or !claim tracker Bo visited Cy
    *("is", "님", "님은", "님이", "visited", "by", "was", "and")
}
_NOT_MAFIA = re.compile(rf"\b(?:{'|'.join(_('not mafia').render(code) for code in LANGUAGES)})$")


def _in_time(request: Request, kind: type[m.Play]) -> bool:
    return is_time_for(request.view, kind, request.seat)


@command(
    "vote",
    "v",
    "투표",
    usage=_("!vote PLAYER"),
    summary=_("vote against a player, by name, its first letters or seat number"),
    who=Who.LIVING,
    offered=lambda r: _in_time(r, m.Vote) and r.view.has_ballot(r.seat) and not r.match.paused,
    picks=lambda request: request.names(request.view.alive),
)
def vote(request: Request) -> None:
    if not _in_time(request, m.Vote):
        raise explain(m.Reason.WRONG_PHASE, request.view, request.seat)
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
    when={Phase.DAY, *BALLOTS},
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
    when={Phase.VERDICT},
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
    when={Phase.VERDICT},
    offered=lambda request: request.could(m.Judge(request.seat, guilty=False)),
)
def no(request: Request) -> None:
    request.play(m.Judge(request.seat, guilty=False))


@command(
    "unvote",
    "투표취소",
    usage=_("!unvote"),
    summary=_("take your vote back"),
    who=Who.LIVING,
    when={Phase.DAY, *BALLOTS},
    offered=lambda request: request.could(m.Unvote(request.seat)),
)
def unvote(request: Request) -> None:
    request.play(m.Unvote(request.seat))


@command(
    "m",
    "밀담",
    usage=_("!m TEXT"),
    summary=_("say something in your team's channel"),
    who=Who.LIVING,
    offered=lambda request: request.view.may_plot(request.seat) and not request.person.is_muted,
)
def plot(request: Request) -> None:
    match, text = request.match, request.text
    channel = request.view.channel_of(request.seat)
    if channel is None:
        raise not_in_team(None)
    permissions.judge(request.hall, request.person, channel)
    if not text:
        raise request.misuse()
    if recognise(text, request.commands, is_private=False):
        raise Denied(Code.BAD_ARGUMENT, _("That is a command. Type it on its own, without !m."))
    match.hear(request.person, channel, text)
    request.asker.answered = request.asker.place is not None and request.asker.place.name == channel


@command(
    "whisper",
    "w",
    "귓속말",
    "귓",
    usage=_("!whisper PLAYER TEXT"),
    summary=_("say something to one player; the room sees to whom"),
    who=Who.LIVING,
    picks=lambda request: request.names(_within_earshot(request)),
)
def whisper(request: Request) -> None:
    view, seat = request.view, request.seat
    if not view.rules.whispers:
        raise explain(m.Reason.RULE_OFF, view, seat)
    if len(request.words) < 2:
        raise request.misuse()
    others = [other for other in view.alive if other != seat]
    target = find_player(request.words[:1], view.names, others, seat)
    request.play(m.Whisper(seat, target, _own_words(request, request.text.split(None, 1)[-1])))


def _within_earshot(request: Request) -> list[int]:
    view, seat = request.view, request.seat
    others = [other for other in view.alive if other != seat and view.rules.whispers]
    is_free = others and not request.person.is_muted
    return others if is_free and request.could(m.Whisper(seat, others[0], ".")) else []


@command(
    "will",
    "유언",
    "유언장",
    usage=_("!will TEXT"),
    summary=_("write what is read out when you die"),
    who=Who.LIVING,
    offered=lambda request: (
        not request.person.is_muted and request.could(m.Will(request.seat, "."))
    ),
    any_phase=True,
)
def will(request: Request) -> None:
    view, seat = request.view, request.seat
    if request.text or not view.rules.wills:
        request.play(m.Will(seat, _own_words(request, request.text)))
    elif seat in view.wills:
        request.answer(narration.will(view.wills[seat]))
    else:
        raise request.misuse()


def _own_words(request: Request, text: str) -> str:
    if request.person.is_muted:
        raise muted()
    return unformatted(text)


@command(
    "skip",
    "넘기기",
    "스킵",
    usage=_("!skip"),
    summary=_("ask to end the day, the night or your defense early"),
    who=Who.LIVING,
    when=set(Phase) - BALLOTS,
    offered=lambda request: request.could(m.Skip(request.seat)),
    irrevocable=True,
)
def skip(request: Request) -> None:
    request.play(m.Skip(request.seat))


@command(
    "claim",
    "주장",
    usage=_("!claim ROLE [PLAYER RESULT]"),
    summary=_("claim a role, and a finding, as in !claim police Bo mafia or !claim tracker Bo Cy"),
    who=Who.LIVING,
    offered=lambda request: request.could(m.Claim(request.seat, Role.CITIZEN)),
    picks=lambda request: request.view.names,
)
def claim(request: Request) -> None:
    view, seat = request.view, request.seat
    typed = _NOT_MAFIA.sub(Role.CITIZEN, " ".join(request.words)).split()
    words = role_words(word for word in typed if word not in _BETWEEN_CLAIMED)
    if len(words) in (0, 2):
        raise request.misuse()
    role = find_claimable(words[0], view.roles_in_play)
    if len(words) == 1:
        request.play(m.Claim(seat, role))
        return
    about, answer = find_player(words[1:2], view.names, view.alive, seat), words[2:]
    could = view.claimable(role)
    is_a_role = role_named(answer[0]) and exact_player(bare(answer[0]), view.names) is None
    if could and could.names and not is_a_role:
        request.play(m.Claim(seat, role, about, None, _players_seen(request, answer)))
    elif len(answer) == 1:
        request.play(m.Claim(seat, role, about, find_claimable(answer[0], view.roles_in_play)))
    else:
        raise request.misuse()


def _players_seen(request: Request, words: list[str]) -> tuple[int, ...]:
    view, seat = request.view, request.seat
    try:
        find_player(words, view.names, view.alive, seat)
    except Nobody:
        return ()
    return tuple(find_player([word], view.names, view.alive, seat) for word in words[:MAX_SEATS])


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
