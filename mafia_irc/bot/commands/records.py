"""Questions about finished games."""

from mafia_irc.bot.commands.parsing import bare, whole_number
from mafia_irc.bot.commands.request import Request, command
from mafia_irc.bot.text.catalogue import _, listing, sentences
from mafia_irc.bot.text.refusals import Code, Denied
from mafia_irc.bot.text.retelling import retell
from mafia_irc.bot.text.vocabulary import OUTCOME, ROLE, cast_list
from mafia_irc.game.state import fold
from mafia_irc.ircd.names import fold_name


@command("stats", "전적", usage=_("!stats [NAME]"), summary=_("games and wins, by role"))
def stats(request: Request) -> None:
    typed = bare(request.text.split()[0]) if request.text else request.person.nick
    records = request.hall.services.journal.records(fold_name(typed))
    if not records:
        request.answer(_("Nobody has finished a game under that name."))
        return
    by_role = listing(
        _("{wins} of {games} as {role}", role=ROLE[role], **records[role]._asdict())
        for role in ROLE
        if role in records
    )
    games, wins = map(sum, zip(*records.values(), strict=True))
    request.answer(
        _(
            "{nick} has won {wins} of {games}: {by_role}.",
            nick=typed,
            wins=wins,
            games=games,
            by_role=by_role,
        )
    )


@command(
    "replay", "다시보기", usage=_("!replay [GAME]"), summary=_("a finished game, with its secrets")
)
def replay(request: Request) -> None:
    journal, table = request.hall.services.journal, request.table_if_any
    if request.words:
        game = whole_number(bare(request.words[0]).removeprefix("#"))
    else:
        game = journal.last_finished(
            table.room.name if table else None, fold_name(request.person.nick)
        )
    if game is None or not journal.is_finished(game):
        text = _("There is no such finished game. Each game's number is given when it ends.")
        raise Denied(Code.NO_SUCH_GAME, text)
    events = journal.events(game)
    final = fold(events)
    assert final.winner
    roles = cast_list(final.names, [final.roles[seat] for seat in range(len(final.names))])
    heading = _("Game {game}, with {rules} rules.", game=game, rules=final.rules.name)
    request.answer(sentences(heading, roles))
    for chapter in retell(game, events, final, claims=True):
        request.answer(chapter)
    request.answer(OUTCOME[final.winner])
