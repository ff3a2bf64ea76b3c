"""Roles, decks and rule keys as people type them, in any language."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from mafia_irc.bot.commands.parsing import bare, did_you_mean, nearest, tidy
from mafia_irc.game import keys
from mafia_irc.game.roles import ROLES
from mafia_irc.game.rules import Rules, Unplayable
from mafia_irc.words.catalogue import LANGUAGES, N_, Text, _, join, listing
from mafia_irc.words.refusals import Code, Denied
from mafia_irc.words.vocabulary import ROLE

_MOST_QUOTED = 30


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]", "", tidy(text))


def _spellings(names: Mapping[str, str]) -> dict[str, str]:
    """Each id by its own spelling, and by its name in every language."""
    translated = {
        _squeezed(_(name).render(language)): word
        for word, name in names.items()
        for language in LANGUAGES
    }
    return {**translated, **{_squeezed(word): word for word in names}}


_ROLES = {
    **{_squeezed(alias): spec.id for spec in ROLES.values() for alias in spec.aliases},
    **_spellings({spec.id: spec.name for spec in ROLES.values()}),
}
_KEYS = _spellings(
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
_CHOICES = _spellings(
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
    **dict.fromkeys(_spellings({"true": N_("on"), "yes": N_("yes")}), True),
    **dict.fromkeys(_spellings({"false": N_("off"), "no": N_("no")}), False),
}
_AMOUNT = re.compile(r"(-?\d{1,9}(?:\.\d{1,3})?) ?(?:(m|min|minutes?|분)|s|sec|seconds?|초|명|석)?")
_ROW = re.compile(r"roles[. ]?(\d{1,9})\b(.*)")
# "x2" and "2x" are counts, and so is "2명".
_TOKEN = re.compile(r"[x×*]? ?(-?\d[\d.]*)(?:x\b|명)?|([^\W\d]+?(?=x\d)|[^\W\d]+)")
_FILLERS = {"a", "an", "the", "and", "그리고"}


def _role(word: str) -> str | None:
    word = _squeezed(bare(word))
    return _ROLES.get(word) or _ROLES.get(word.removesuffix("s").removesuffix("들"))


def with_roles_joined(words: Iterable[str]) -> list[str]:
    """A role's name of two words becomes one."""
    joined: list[str] = []
    for word in words:
        if joined and _role(joined[-1] + word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def find_role(word: str) -> str:
    """Raises `Denied`, with the nearest name or all of them."""
    if role := _role(word):
        return role
    close = nearest(word, _ROLES, cutoff=0.7)
    hint = did_you_mean("", close) if close else _("Roles: {roles}.", roles=listing(ROLE.values()))
    unknown = _("There is no role called {word}.", word=word[:_MOST_QUOTED])
    raise Denied(Code.BAD_ARGUMENT, unknown, hint)


def find_claimable(word: str, roles: Collection[str]) -> str:
    if (role := _role(word)) and role in roles:
        return role
    names = listing(ROLE[role] for role in ROLES if role in roles)
    raise Denied(Code.BAD_ARGUMENT, _("A claim takes role words only: {roles}.", roles=names))


def read_deck(text: str) -> dict[str, object]:
    """ "godfather, mafia 2", "2 mafia 1 doctor" or "standard", as keys for `lay`."""
    if _CHOICES.get(_squeezed(bare(text))) == keys.STANDARD:
        return {"deck": keys.STANDARD}
    return {"deck": _counts(text)}


def _counts(text: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for part in re.split(r"[,;、+/]", tidy(text)):
        tokens = [number or word for number, word in _TOKEN.findall(part) if word not in _FILLERS]
        tokens = with_roles_joined(tokens)
        if tokens and not tokens[0][0].isalpha():  # each count is before its role
            tokens.reverse()
        while tokens:
            word = tokens.pop(0)
            if not word[0].isalpha():
                raise Denied(Code.BAD_ARGUMENT, _("Which role is {count} for?", count=word[:9]))
            role = find_role(word)
            count = tokens.pop(0) if tokens and not tokens[0][0].isalpha() else "1"
            if not re.fullmatch(r"-?\d{1,9}\.?", count):
                reason = _("expected a whole number, not {given}", given=count[:_MOST_QUOTED])
                raise Denied(Code.BAD_ARGUMENT, _reason(ROLE[role], reason))
            counts[role] += int(count.removesuffix("."))
    return dict(counts)


def read_setting(text: str) -> dict[str, object]:
    """ "day 90", "final vote = 1 min" or "roles.9 mafia 2, citizen 7", as keys for `lay`."""
    words = tidy(text).replace("=", " ").split()
    if row := _ROW.fullmatch(" ".join(words)):
        return {"roles": {row[1]: _counts(row[2])}}
    # The longest run of words that names a key.
    size = next((n for n in (3, 2) if _squeezed("".join(words[:n])) in _KEYS), 1)
    typed = bare("".join(words[:size]))
    key, value = _KEYS.get(_squeezed(typed), typed[:_MOST_QUOTED]), " ".join(words[size:])
    return read_deck(value) if key == "deck" else {key: _value(key, value.strip("\"'"))}


def _value(key: str, text: str) -> object:
    if amount := _AMOUNT.fullmatch(text):
        number = float(amount[1]) * (60 if amount[2] else 1)
        return int(number) if number.is_integer() else number
    words = _SWITCH if keys.KEYS.get(key) is bool else _CHOICES
    return words.get(_squeezed(bare(text)), text[:_MOST_QUOTED])


def lay(rules: Rules, values: Mapping[str, object]) -> Rules:
    """As the settings file would. Raises `Denied`, with the same reason."""
    try:
        return keys.lay(rules, values)
    except Unplayable as error:
        told = {k: ROLE[str(v)] if k == "role" else v for k, v in error.values.items()}
        raise Denied(Code.BAD_ARGUMENT, _reason(error.key, _(error.sentence, **told))) from None


def _reason(about: object, why: Text) -> Text:
    return join(": ", [about, why])


def set_key(rules: Rules, text: str) -> Rules:
    return lay(rules, read_setting(text))


def set_deck(rules: Rules, text: str) -> Rules:
    return lay(rules, read_deck(text))
