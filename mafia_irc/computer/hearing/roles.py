"""The names of roles in a line, and a role that the speaker claims in plain words."""

import re

from mafia_irc.computer.hearing.marks import SEAT, any_of
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Role, Side
from mafia_irc.words.catalogue import LANGUAGES, render

_WORDS = {
    word.casefold(): spec.id
    for spec in ROLES.values()
    for word in (*spec.aliases, *(render(language, spec.name) for language in LANGUAGES))
}
_LONGEST_FIRST = sorted(_WORDS, key=len, reverse=True)
_ANY = "|".join(map(re.escape, _LONGEST_FIRST))
ENEMY = "|".join(re.escape(word) for word in _LONGEST_FIRST if is_damning(_WORDS[word]))
FRIEND = "|".join(re.escape(w) for w in _LONGEST_FIRST if ROLES[_WORDS[w]].side is Side.TOWN)
_CLAIM = any_of(
    r"(?<!if )(?<!think )(?<!say )(?<!said )\b(?:i'?m|i am|i claim|my role is) "
    rf"(?:(?:the|an?|your|real|really|actually|actual|just) )*({_ANY})(?![\w']| ?\?)",
    rf"(?:^|[,.!] )({_ANY}) here\b",
    rf"(?:^| )(?:나|난|내가|나는|저|전|제가|저는) ?(?:사실 |진짜 )*({_ANY})"
    r"(?:이야|야|이다|다|임|이에요|에요|예요|입니다|인데|이고|고|이거든|거든|이?라고|이?요)?"
    r"(?![가-힣?]| ?아[니냐님닌닙])",
    rf"^({_ANY})(?:입니다|인데|이에요|예요)",
)
_CHECKED = any_of(
    rf"\bi (?:have |just )?(?:checked|investigated) {SEAT}",
    rf"(?:내가|제가|어젯?밤에?) {SEAT}\S* 조사(?:했|해 ?[봤보])",
)


def claimed_role(line: str) -> str | None:
    if found := _CLAIM.search(line):
        return _WORDS[found[found.lastindex or 0]]
    return Role.POLICE if _CHECKED.search(line) else None
