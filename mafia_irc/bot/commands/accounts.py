"""The commands for accounts. The server keeps those, so each is only passed on."""

from mafia_irc.bot.commands.request import Request, Who, command
from mafia_irc.bot.voice import as_news
from mafia_irc.ircd.client import Client
from mafia_irc.ircd.commands import nickserv
from mafia_irc.people.answers import Action, Answer
from mafia_irc.words.catalogue import _


@command(
    "register",
    "가입",
    "등록",
    usage=_("!register PASSWORD"),
    summary=_("keep your name with a password, and get a rating"),
    offered=lambda request: not request.person.has_account,
    secret=True,
)
def register(request: Request) -> None:
    _pass_on(request, Action.REGISTER)


@command(
    "login",
    "로그인",
    usage=_("!login NAME PASSWORD"),
    summary=_("take the name that you have registered, with its seat"),
    offered=lambda request: not request.person.has_account,
    secret=True,
    admits=True,
)
def login(request: Request) -> None:
    _pass_on(request, Action.LOGIN)


def _is_logged_in(request: Request) -> bool:
    return request.person.has_account


@command(
    "logout",
    "로그아웃",
    usage=_("!logout"),
    summary=_("go on as a guest"),
    offered=lambda request: (
        _is_logged_in(request) and not request.hall.registry.living(request.person.id)
    ),
    irrevocable=True,
)
def logout(request: Request) -> None:
    _pass_on(request, Action.LOGOUT)


@command(
    "password",
    "비밀번호",
    "비번",
    usage=_("!password OLD NEW"),
    summary=_("change your password, and log your other devices out"),
    offered=_is_logged_in,
    secret=True,
)
def password(request: Request) -> None:
    _pass_on(request, Action.PASSWORD)


@command(
    "unregister",
    "탈퇴",
    usage=_("!unregister PASSWORD"),
    summary=_("erase your account, name, talk and addresses"),
    offered=_is_logged_in,
    secret=True,
    irrevocable=True,
)
def unregister(request: Request) -> None:
    _pass_on(request, Action.UNREGISTER)


@command(
    "reset",
    "초기화",
    usage=_("!reset NAME"),
    summary=_("give an account a password for one login"),
    who=Who.OPERATOR,
    irrevocable=True,
)
def reset(request: Request) -> None:
    _pass_on(request, Action.RESET)


def _pass_on(request: Request, action: Action) -> None:
    asker, client = request.asker, request.person.device
    assert isinstance(client, Client)

    def tell(answer: Answer) -> None:
        asker.voice.whisper(client.user, asker.place, as_news(answer))

    asker.answered = True  # it will be, once the password has been hashed
    usage = request.command.usage.render(request.person.language)
    nickserv.ask(client, action, request.text, usage, tell)
