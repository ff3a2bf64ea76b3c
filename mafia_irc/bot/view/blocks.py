"""The pieces that a view is made of. They hold sentences, and get a language when encoded."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from mafia_irc.game.roles import ROLES
from mafia_irc.words.catalogue import Text
from mafia_irc.words.vocabulary import ROLE

Block = object
"""Words, a `box` or a control."""
Control = dict[str, object]
Parts = dict[str, object]


@dataclass(frozen=True, slots=True)
class Title:
    """Words that stand alone, and so begin with a capital."""

    text: Text

    def render(self, language: str) -> str:
        words = self.text.render(language)
        return words[:1].upper() + words[1:]


@cache
def _encoder(language: str) -> Callable[[object], str]:
    return json.JSONEncoder(
        ensure_ascii=False, separators=(",", ":"), default=lambda text: text.render(language)
    ).encode


class Lasting(NamedTuple):
    """A part that seldom changes. It is drawn again only when its facts are no longer equal."""

    facts: object
    draw: Callable[[], object]


class Encoded(dict[str, str]):
    """Parts as JSON. It keeps what is still true of those that it takes the place of."""

    def __init__(self, parts: Parts, language: str, old: "Encoded | None" = None) -> None:
        self._facts: dict[str, object] = {}
        for name, part in parts.items():
            if not isinstance(part, Lasting):
                self[name] = encode(part, language)
                continue
            facts = self._facts[name] = language, part.facts
            if old and old._facts.get(name) == facts:
                self[name] = old[name]
            else:
                self[name] = encode(part.draw(), language)


def lasting(build: Callable[..., object], *facts: object) -> Lasting:
    """For a part that is made of nothing but its arguments."""
    return Lasting(facts, partial(build, *facts))


def encode(part: object, language: str) -> str:
    return "null" if part is None else _encoder(language)(part)


def present(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if block]


def box(selector: str, *blocks: Block) -> Block:
    """An element, as in `box("p.hint", text)`. Empty blocks are left out."""
    return [selector, *present(blocks)]


def control(kind: str, /, **fields: object) -> Control:
    return {"is": kind, **{name: value for name, value in fields.items() if value}}


def button(label: Block, *run: str, **more: object) -> Control:
    """It sends the commands in `run`, or else opens `sheet`. With `warning`, it asks first."""
    return control("button", label=label, run=run, **more)


def select(label: Block, options: Iterable[tuple[object, Block]], value: object = None) -> Control:
    """A field of a form. Each option is what to type, and what to show."""
    rows = [(str(typed), shown) for typed, shown in options]
    return control("select", label=label, options=rows, value=None if value is None else str(value))


def form(run: str, label: Block, *fields: Control, **more: object) -> Control:
    """It sends `run`, followed by each field's value. With no label, as soon as one changes."""
    return control("form", run=run, label=label, fields=fields, **more)


def tabs(*pages: tuple[Text, Iterable[Block]]) -> Control:
    return control("tabs", pages=[(label, present(blocks)) for label, blocks in pages])


def answer(command: str) -> Control:
    """Stands for the blocks that the command is answered with. The page asks when it shows it."""
    return control("answer", to=command)


def sheet(title: Block, *body: Block, tall: bool = False) -> Control:
    return {"title": title, "body": present(body), "tall": tall}


def hint(text: Text) -> Block:
    return box("p.hint", text)


def tag(kind: str, *words: Block) -> Block:
    return box(f"span.tag.{kind}", *words)


def unseen(*words: Block) -> Block:
    """For screen readers alone."""
    return box("span.unseen", *words, " ")


def role_name(role: str) -> Block:
    """A past game may hold a role that this server has no more."""
    return Title(ROLE[role]) if role in ROLE else role


def colour(role: str) -> str:
    """The classes that give an element that role's colour."""
    return f"as-{role}.side-{ROLES[role].side if role in ROLES else 'own'}"


def emblem(role: str) -> Control:
    return control("emblem", role=role)


def role_tag(role: str) -> Block:
    return tag(f"known.{colour(role)}", emblem(role), role_name(role))
