"""Rule keys and their values, at the table or in the settings, in any language."""

import re
from collections import Counter
from collections.abc import Mapping

from mafia_irc.game import decks, keys
from mafia_irc.game.rules import KEYS, Rules, Unplayable
from mafia_irc.translatable import N_
from mafia_irc.words.cards import slot_name
from mafia_irc.words.catalogue import _, join
from mafia_irc.words.reading.decks import read_deck, read_slot
from mafia_irc.words.reading.numbers import read_number
from mafia_irc.words.reading.text import MOST_QUOTED, bare, spellings, squeezed, tidy
from mafia_irc.words.reading.times import read_seconds
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import duration

_KEYS = spellings({name: key.label for name, key in KEYS.items()})
_CHOICES = {
    name: spellings({one.value: one.label for one in key.choices if isinstance(one.value, str)})
    for name, key in KEYS.items()
}
_STANDARD = spellings({keys.STANDARD: N_("standard")})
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
    text, kind = tidy(given).strip(), KEYS[key].kind if key in KEYS else None
    word = squeezed(bare(text))
    value: object = None
    if kind == "deck":
        value = _STANDARD.get(word) or read_deck(text)
    elif kind == "choice":
        takes_switch = any(isinstance(choice.value, bool) for choice in KEYS[key].choices)
        value = _CHOICES[key].get(word, read_switch(text) if takes_switch else None)
    elif kind == "number":
        value = read_number(text)
    elif kind == "seconds" and (value := read_seconds(text)) is None:
        why = _("expected a time such as 90, 2 min or 6 h, not {given}", given=text[:MOST_QUOTED])
        raise Denied(Code.BAD_ARGUMENT, why)
    return given[:MOST_QUOTED] if value is None else value


def _deck(given: object) -> object:
    """In words, as a table of counts, or as a list of either."""
    if isinstance(given, list):
        return list(map(_deck, given))
    if isinstance(given, str):
        return read_deck(given)
    if not isinstance(given, dict):
        return given
    deck: Counter[str] = Counter()
    for name, count in given.items():
        slot, number = read_slot(name), read_value("seats", count)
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
        told, (name, _dot, within) = dict(error.values), error.key.partition(".")
        where = join(".", [_(KEYS[name].label), within or None]) if name in KEYS else error.key
        if error.key in KEYS and KEYS[error.key].kind == "seconds" and "most" in told:
            limits = {limit: _written(seconds) for limit, seconds in told.items()}
            reason = join(": ", [where, _("expected {least} to {most}, not {given}", **limits)])
            raise Denied(Code.BAD_ARGUMENT, reason) from None
        if name == "deck" and within.isdecimal():
            where = _("recipe {number}", number=within)
        if "role" in told:
            told["role"] = slot_name(str(told["role"]))
        reason = join(": ", [where, _(error.sentence, **told)])
        if error.sentence == decks.NO_MAFIA:  # they may have meant to change the deck that there is
            whole = _("Give every role but the citizens, as in: mafia 2, police.")
            reason = join(". ", [reason, whole])
        raise Denied(Code.BAD_ARGUMENT, reason) from None


def _written(seconds: object) -> object:
    return duration(seconds) if isinstance(seconds, int | float) and seconds > 0 else seconds
