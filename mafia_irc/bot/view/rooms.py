"""A player's own rooms, for the first screen."""

from mafia_irc.bot.commands.rooms import own_rooms
from mafia_irc.bot.view import slow
from mafia_irc.bot.view.blocks import Block, box, control, encode, tag
from mafia_irc.bot.view.scene import Hall
from mafia_irc.people.names import fold_channel
from mafia_irc.words.catalogue import _, find_language
from mafia_irc.words.seating import OwnRoom
from mafia_irc.words.slow import OwnGame


def listing(hall: Hall, player: int, language: str) -> str:
    """Encoded. The page asks for it by HTTP, since at the first screen it has no connection."""
    games = {fold_channel(own.room): own for own in reversed(hall.slow_games(player))}
    rooms = [_room(row, games.get(fold_channel(row.room))) for row in own_rooms(hall, player)]
    blocks = [box("h2", _("Your rooms")), *rooms] if rooms else []
    return encode(blocks, find_language(language) or "en")


def _room(row: OwnRoom, game: OwnGame | None) -> Block:
    label = box(
        "span",
        box("bdi", row.room),
        row.owner and tag("plain", _("host")),
        *(slow.news_of(game) if game else [row.game and tag("choice", _("in a game"))]),
    )
    return control("room", name=row.room, label=label)
