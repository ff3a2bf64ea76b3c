"""One file for each thing that a power can do: its stage, what it does, its statuses and words."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

from mafia_irc.game.moment import Status

_T = TypeVar("_T")


def declared_in(package: str, kind: type[_T]) -> list[_T]:
    """The values of that type in a package's files."""
    files = iter_modules(import_module(package).__path__)
    modules = [import_module(f"{package}.{file.name}") for file in files]
    return [one for module in modules for one in vars(module).values() if isinstance(one, kind)]


STATUSES = {status.id: status for status in declared_in(__name__, Status)}
