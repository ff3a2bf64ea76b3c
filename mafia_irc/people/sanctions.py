"""Who is banned, and who is muted."""

from mafia_irc.people.names import fold_name
from mafia_irc.people.player import Player
from mafia_irc.store.conduct.sanctions import Kind, Sanction, SanctionRows


class Sanctions:
    """They are in memory too, so they hold while the disk does not work."""

    def __init__(self, rows: SanctionRows) -> None:
        self._rows, self._clock = rows, rows.database.clock
        self.reload()

    def __bool__(self) -> bool:
        return bool(self._all)

    def reload(self) -> None:
        self._keep(self._rows.all())

    def in_force(self) -> list[Sanction]:
        return [sanction for sanction in self._all if self._is_in_force(sanction)]

    def find(self, kind: Kind, *marks: int | str) -> Sanction | None:
        """On any of these: a player's id, a cloak or a folded name."""
        found = (sanction for mark in marks for sanction in self._by_mark.get((kind, mark), ()))
        return next(filter(self._is_in_force, found), None)

    def mute_of(self, player: Player) -> Sanction | None:
        return self.find("mute", player.id, player.cloak, fold_name(player.nick))

    def add(self, sanction: Sanction) -> None:
        """This and `lift` raise `StorageError`, and then nothing has changed."""
        self._rows.add(sanction)
        self._keep([*(other for other in self._all if other[:2] != sanction[:2]), sanction])

    def lift(self, sanction: Sanction) -> None:
        self._rows.remove(sanction)
        self._keep([other for other in self._all if other is not sanction])

    def prune(self) -> None:
        self._rows.prune()
        self._keep(self.in_force())

    def _is_in_force(self, sanction: Sanction) -> bool:
        return sanction.until is None or sanction.until > self._clock()

    def _keep(self, sanctions: list[Sanction]) -> None:
        """A ban may never end, so it takes in a name only if it has no address to go by."""
        self._all = sanctions
        self._by_mark: dict[tuple[Kind, int | str], list[Sanction]] = {}
        for sanction in sanctions:
            marks: list[int | str] = [*sanction.cloaks.split()]
            if sanction.kind == "mute" or not marks:
                marks.append(fold_name(sanction.nick))
            for mark in (sanction.player, *marks):
                self._by_mark.setdefault((sanction.kind, mark), []).append(sanction)
