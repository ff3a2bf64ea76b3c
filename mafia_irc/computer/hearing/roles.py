"""The names of roles in a line, and a role that the speaker claims in plain words."""

import re

from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in
from mafia_irc.computer.reasoning.claim_history import is_damning
from mafia_irc.game.roles import ROLES
from mafia_irc.game.terms import Role, Side
from mafia_irc.words.catalogue import LANGUAGES, render

_WORDS = {
    word.casefold(): spec.id
    for spec in ROLES.values()
    for word in (*spec.aliases, *(render(language, spec.name) for language in LANGUAGES))
}
_COMMON = {Role.MAFIA, Role.POLICE, Role.DOCTOR, Role.CITIZEN}
_LONGEST_FIRST = sorted(_WORDS, key=len, reverse=True)
_ANY = "|".join(map(re.escape, _LONGEST_FIRST))
ENEMY = "|".join(re.escape(word) for word in _LONGEST_FIRST if is_damning(_WORDS[word]))
FRIEND = "|".join(re.escape(w) for w in _LONGEST_FIRST if ROLES[_WORDS[w]].side is Side.TOWN)
_NAMED = re.compile(rf"(?<![a-z가-힣])({_ANY})(?:s?(?![a-z]))")
_ADVERBS = r"(?:(?:the|an?|your|real|actual|just|only|true|plain|simple|still|legit"
_ADVERBS += r"|(?:real|actual|literal|honest|serious|genuine|definite)ly) )*"
_ME = r"(?:나|난|내가|나는|저|전|제가|저는|나도|저도)"
_AM = r"이?야|이?다|임|이?에요|예요|입니다|인데요?|이?거든요?|이?요"
_CLAIM = any_of(
    r"(?<!if )(?<!think )(?<!say )(?<!said )(?<!pretend )(?<!ould )(?<!can )"
    r"\b(?:i'?m|i am|i claim|my role is) "
    rf"{_ADVERBS}({_ANY})(?![\w']| ?\?)",
    rf"(?:^|[,.!] )({_ANY}) here\b(?! ?\?)",
    rf"\b({_ANY})(?: is|\? that'?s|\? it'?s) (?:actually |really )?me\b(?! ?\?)",
    rf"(?:not|n'?t|can'?t be|cannot be) {_ADVERBS}({_ANY})\W+(?:because |since )?i am\W*$",
    rf"(?:^|(?<!{SEAT}[이가]) ){_ME} ?(?:(?:사실|진짜|그냥|바로|평범한|일반|선량한|찐|직업은?) ?)*"
    rf"({_ANY})(?:{_AM}|이?고요?|이?라서|이?라(?:고요?)?(?! [하한할해했치생])|(?:이?라|이)?니까요?"
    r"|(?:이었|였)[어음다]요?| ?맞[아음다습고]\w*)(?![가-힣?])",
    rf"(?:^| ){_ME} ?({FRIEND})인데요?\?",
    # With no verb, it is as often an object: "나 마피아 찾았어".
    rf"(?:^|(?<!{SEAT}[이가]) ){_ME} ?(?:(?:사실|진짜|그냥|찐) ?)*({_ANY})"
    rf"(?=[ ㄱ-ㅣ]*(?:$|[.,!~;])| (?:{SEAT}|어[제젯]|밤에|조결|자힐|첫날))",
    rf"^(?:[ㄱ-ㅣ]+ |사실 )?({FRIEND})(?:입니다|인데요?|이에요|예요|임|이?요)(?![가-힣?])(?!.*왜)",
    rf"(?<![가-힣])({_ANY})[은는이가]? ?(?:사실 |바로 )?(?:(?:나야|나다|나임|나라고|나거든|저예요"
    r"|나고|저이?고|저에요|저요|접니다|저입니다|저임|여기 ?있[음어다습]\w*)(?![가-힣?])"
    r"|(?:난데|나인데|[전저]인?데요)(?![가-힣]))",
    rf"(?<![가-힣])({_ANY})[이가]? 아[니냐님닌]\S* (?:나야|나다|나임|저예요|접니다|내가 진짜)",
)
_OPENING_CLAIM = any_of(
    rf"\b(?:(?:i'?m|i am) {_ADVERBS}(?:{FRIEND})|(?:{FRIEND}) here)(?= )",
    rf"(?:^| ){_ME} ?(?:{FRIEND})(?:이야|야|임|이에요|예요|입니다)?(?= (?!아[니냐님닌닙]))",
)
_LOOKED = r"(?:조사 ?(?:했|함|해 ?[봤보])|깠|까 ?[봤보])[가-힣]*+"
_LOOKED += r"(?<!잖아|다며|다고|더라)(?!\?| 뭐| 어[때땠떻])"
_CHECKED = any_of(
    rf"(?:^|\bi )(?:have |just )?(?:checked|investigated) {SEAT}",
    rf"(?:내가|제가|^나|^저|어젯?밤에?|^어제|^밤에|^첫날) {SEAT}(?![이가] )\S* {_LOOKED}",
    rf"^{SEAT}님?[을를]? {_LOOKED}(?<=[데니까])",
    rf"^(?:[내제] ?)?(?:조결|조사 ?결과)[은는]? {SEAT}\S* ?(?:맢|{_ANY})(?![^ ]*\?)",
    rf"(?:^| ){_ME} ?[진홀]경(?:{_AM}|이라?고|이라니까)?(?![가-힣?])",
    r"^맞경(?=입니다|이요|임|이에요| ?나[가갑왔]| ?[칩친]|[.!]*$)",
)
_GUARDED = any_of(
    rf"\bi (?:protected|saved|healed|guarded) (?:{SEAT}|myself)",
    rf"(?:내가|제가|어젯?밤에?|^어제) {SEAT}(?![이가])\S*(?: 님\S*)? (?:살렸|지켰"
    r"|힐 ?[했함줬줌])(?!\S*\?)",
    rf"(?:^| ){_ME} (?:어제 |어젯밤에? )?자힐 ?[했함](?!\S*\?)",
)
_OWN_CHECK = any_of(
    rf"(?<!{SEAT} )(?<!he )(?<!u )(?<!cop )(?<!who )\b(?:checked|investigated|peeked at) ({SEAT})",
    rf"(?<!{SEAT}[이가] )(?<!님이 )({SEAT})님?[을를]? (?:조사|확인|깠|까 ?[봤보]|봤)"
    r"(?![^.?]*(?:\?|잖아|다며|대요?\b))",
    rf"^(?:[내제] ?)?(?:조결|조사 ?결과)[은는]? ({SEAT})(?!.*\?)",
)
_RESULT = re.compile(
    rf"(?P<not>\bnot |n'?t )?(?:an? |the )?(?:(?P<bad>{ENEMY}|맢|guilty|scum|\bred\b|\bmaf\b)"
    rf"|{FRIEND}|innocent|clean|clear|green|town)(?P<no>[가는이은]? ?아[니냐님닌닙])?"
)
_DISPUTED = any_of(
    rf"({SEAT})(?: is|'s)? ?(?:not|isn'?t|can'?t be|cannot be) {_ADVERBS}(?:{FRIEND})",
    rf"({SEAT}) ?\S* (?:{FRIEND})[이가]? 아[니냐님닌닙]",
)
# Words that are put in another's mouth, or denied.
_QUOTED = any_of(
    r"\b(?:any(?:one|body)|some(?:one|body)|who(?:ever)?|didn'?t|never|not)\b[^.,?!]{0,30}"
    r"\b(?:says?|said|saying|shouts?|goes)(?: that)? [\"']?i(?:'?m| am)\b",
    rf"{_ME} [^.,?!]{{1,16}}(?:[다야요]|라고|라는)\W* ?"
    r"(?:(?:하|할|싶)\S* ?(?:분|사람)|[게건] 아[니냐])",
)
_DISOWNED = any_of(
    rf"\bi(?:'?m| am) (?:\w+ )?not {_ADVERBS}({_ANY})\b",
    rf"(?:^| ){_ME} (?:사실 )?({_ANY})[이가]? 아[니냐님닌닙]",
)


def _role_in(found: re.Match[str] | None) -> str | None:
    return _WORDS[found[found.lastindex or 0]] if found else None


def claimed_role(line: str) -> str | None:
    implied, line = {Role.POLICE: _CHECKED, Role.DOCTOR: _GUARDED}, _QUOTED.sub("", line)
    return _role_in(_CLAIM.search(line)) or next(
        (role for role, deed in implied.items() if deed.search(line)), None
    )


def findings(line: str) -> dict[int, bool]:
    """Whom the speaker says that they checked, and whether they found an enemy."""
    found = {}
    for check in _OWN_CHECK.finditer(line):
        name = check[check.lastindex or 0]
        rest = re.split(rf"(?!{name}){SEAT}", line[check.end() :])[0]
        if result := _RESULT.search(rest):
            found[seats_in(name)[0]] = bool(result["bad"]) is not bool(
                result["not"] or result["no"]
            )
    return found


def apart_from_a_claim(line: str) -> str:
    """Run on with no stop, as in "im cop Ada is mafia", the role would seem to be Ada's."""
    return _OPENING_CLAIM.sub(",", line)


def disowned_role(line: str) -> str | None:
    return _role_in(_DISOWNED.search(line))


def named_roles(line: str) -> list[str]:
    return [_WORDS[word] for word in _NAMED.findall(line)]


def named_role(line: str) -> str | None:
    """The first, but any other before the mafia, which most lines speak of."""
    return min(named_roles(line), key=lambda role: role == Role.MAFIA, default=None)


def disputed(line: str) -> list[int]:
    """Who is said not to hold a role. That is no finding on them."""
    return seats_in("".join(found[found.lastindex or 0] for found in _DISPUTED.finditer(line)))


def plain_roles(line: str, enemy: str, citizen: str) -> str:
    """With those two words for any enemy and for a citizen, and ® for any other role."""

    def plain(found: re.Match[str]) -> str:
        role = _WORDS[found[1]]
        return enemy if is_damning(role) else citizen if role == Role.CITIZEN else "®"

    return _NAMED.sub(plain, line)


def rare_roles_as(line: str, enemy: str, other: str) -> str:
    """With one of those for any role but the classic four."""

    def plain(found: re.Match[str]) -> str:
        role = _WORDS[found[1]]
        return found[0] if role in _COMMON else enemy if is_damning(role) else other

    return _NAMED.sub(plain, line)
