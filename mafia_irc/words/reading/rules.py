"""Rule keys and their values, at the table or in the settings, in any language."""

import re
from collections import Counter
from collections.abc import Mapping

from mafia_irc.game import keys
from mafia_irc.game.rules import Rules, Unplayable
from mafia_irc.words.catalogue import N_, _, join
from mafia_irc.words.reading.decks import read_deck
from mafia_irc.words.reading.numbers import read_number
from mafia_irc.words.reading.roles import read_role
from mafia_irc.words.reading.text import MOST_QUOTED, bare, spellings, squeezed, tidy
from mafia_irc.words.reading.times import read_seconds
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

_KEYS = spellings(
    {
        **{key: key for key in keys.KEYS},
        "final_vote": N_("final vote"),
        "decision": N_("decision"),
        "talk_while_voting": N_("talk while voting"),
        "mafia_choice": N_("mafia choice"),
        "mafia_talk": N_("mafia talk"),
        "police_learns": N_("police learns"),
        "announce_save": N_("announce save"),
        "reveal_on_death": N_("reveal on death"),
        "doctor_self": N_("doctor self"),
        "absent": N_("absent"),
        "seats": N_("seats"),
        "deck": N_("deck"),
    }
)
_CHOICES = spellings(
    {
        "revote": N_("revote"),
        "verdict": N_("verdict"),
        "first": N_("first"),
        "majority": N_("majority"),
        "night": N_("night"),
        "always": N_("always"),
        "role": N_("role"),
        "side": N_("side"),
        "leave": N_("leave"),
        "computer": N_("computer"),
        keys.STANDARD: N_("standard"),
    }
)
_SWITCH = {
    **dict.fromkeys(spellings({"true": N_("on"), "yes": N_("yes")}), True),
    **dict.fromkeys(spellings({"false": N_("off"), "no": N_("no")}), False),
}
_ROW = re.compile(r"roles[. ]?(\d{1,9})\b:?(.*)")


def key_named(typed: str) -> str:
    """What is no key comes back as it is, to be refused with the others' names."""
    return _KEYS.get(squeezed(bare(typed)), typed)


def read_switch(text: str) -> bool | None:
    return _SWITCH.get(squeezed(bare(text)))


def read_value(key: str, given: object) -> object:
    """As `keys.lay` takes it, which judges whatever cannot be read. Raises `Denied`."""
    if key == "roles" and isinstance(given, dict):
        return {players: _deck(row) for players, row in given.items()}
    if not isinstance(given, str):
        return _deck(given) if key == "deck" else given
    text, kind = tidy(given).strip(), keys.KEYS.get(key)
    value: object = _CHOICES.get(squeezed(bare(text)))
    if key == "deck" and value != keys.STANDARD:
        value = read_deck(text)
    elif kind is bool:
        value = read_switch(text)
    elif kind is int:
        value = read_number(text)
    elif kind is float and (value := read_seconds(text)) is None:
        why = _("expected a time such as 90, 2 min or 6 h, not {given}", given=text[:MOST_QUOTED])
        raise Denied(Code.BAD_ARGUMENT, why)
    return given[:MOST_QUOTED] if value is None else value


def _deck(given: object) -> object:
    """In words, or as a table of counts."""
    if isinstance(given, str):
        return read_deck(given)
    if not isinstance(given, dict):
        return given
    deck: Counter[str] = Counter()
    for name, count in given.items():
        slot, number = read_role(tidy(name).split()), read_value("seats", count)
        if type(number) is not int:
            return {slot: count}
        deck[slot] += number
    return dict(deck)


def set_key(rules: Rules, text: str) -> Rules:
    """ "day 90", "final vote = 1 min" or "roles.9 mafia 2, citizen 7". Raises `Denied`."""
    words = tidy(text).replace("=", " ").split()
    if row := _ROW.fullmatch(" ".join(words)):
        return _lay(rules, {"roles": {row[1]: read_deck(row[2])}})
    # The longest run of words that names a key.
    size = next((n for n in (3, 2) if squeezed("".join(words[:n])) in _KEYS), 1)
    key = key_named(bare("".join(words[:size]))[:MOST_QUOTED])
    return _lay(rules, {key: read_value(key, " ".join(words[size:]))})


def set_deck(rules: Rules, text: str) -> Rules:
    return _lay(rules, {"deck": read_value("deck", text)})


def _lay(rules: Rules, values: Mapping[str, object]) -> Rules:
    """Raises `Denied`, with the reason that the settings file would be given."""
    try:
        return keys.lay(rules, values)
    except Unplayable as error:
        told = {k: ROLE[str(v)] if k == "role" else v for k, v in error.values.items()}
        reason = join(": ", [error.key, _(error.sentence, **told)])
        raise Denied(Code.BAD_ARGUMENT, reason) from None
