"""The forms of Korean words: how they are typed, where they end a clause, and what endings mean."""

import re
from collections.abc import Mapping
from itertools import pairwise

from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in

NEGATED = range(-3, 2)  # the places, counted from a negation, of the senses that it bears on

_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_SYLLABLES = range(ord("가"), ord("힣") + 1)
# Each syllable without its last consonant, which is what a verb's endings change.
_OPEN = {code: code - (code - ord("가")) % len(_FINALS) for code in _SYLLABLES}

PAST = "".join(map(chr, _SYLLABLES[_FINALS.index("ㅆ") :: len(_FINALS)]))
# The forms in ㄹ of the verbs that a game needs, as in 찍을게 and 갈까.
_WILL = "[을할갈릴볼낼굴일칠쏠달깔줄될올실몰썰를꿀질밀둘뺄탈길킬힐울걸쓸살알럴쩔떨닐]"
_START, _END = "(?<![가-힣])", "(?![가-힣])"
_AFTER_A_PRONOUN = "왜|진짜|시민|맢|마피아|아[니님]|찍|의심|믿|직업|누구|뭐|경찰|의사"

SPELLINGS = {
    f"{_START}넘{_END}": "너무",
    f"{_START}걍": "그냥",
    f"{_START}낼{_END}": "내일",
    f"{_START}젤{_END}": "제일",
    f"{_START}겜": "게임",
    f"{_START}글[고구]{_END}": "그리고",
    f"{_START}먼(?= ?[소솔말데])": "뭔",
    f"{_START}머(?=[야임냐했해함에예지래라여]|{_END})|(?:머|{_START}모)(?=[야임냐해]{_END})": "뭐",
    "어캄|어카[냐지죠]|어떻해": "어떡해",
    "어떡게|어캐|어뜨케": "어떻게",
    "암것": "아무것",
    "누규": "누구",
    "됌": "됨",
    "[갠괸]찮|괜춘": "괜찮",
    "마[퍄파]아?|마피야": "마피아",
    "찐경": "진경",
    "힐러": "의사",
    "노맢|노마피아": "시민",
    f"^경크 (?={SEAT})": "조결 ",
    r"(?<=[가-힣])[용욤염](?<![소내이조사]용)(?=\W*$)": "요",
    r"(?<=[세에예네데어아])여(?=\W*$)": "요",
    f"(?<=[라다냐])구(?=요|{_END})": "고",
    f"(?<=[겠했있없같좋니])[당닷]{_END}": "다",
    f"슴다{_END}": "습니다",
    f"(?<=[{PAST}맞])제{_END}": "지",
    f"자나{_END}": "잖아",
    "같[애어]": "같아",
    "(?<=[거걸]) ?아니까": " 알고 있으니까",  # "since I know", and no negation
    "(?<=[을할를])꺼": "거",
    f"(?<={_WILL})께": "게",
    f"(?<={SEAT}) ?[님씨]": "님",
    f"(?<=[가-힣])(?={SEAT})": " ",
    "(?<=[야요돼까래]) 아님 ": " 아니면 ",
    f"{_START}([나난너넌저])(?={_AFTER_A_PRONOUN})": r"\1 ",
    f"(?<={SEAT})이?나(?= [가-힣])": "를",  # a particle, and not "I"
    # An echo of what was asked, as in "나? 시민인데", is the subject of what follows.
    rf"^({SEAT}님?|[나저어엥응네잉]|[내제]가|[내제] ?직업)(?:이?요)?\?+(?= [가-힣])": r"\1",
}

QUESTION = (
    rf"(?:(?<!아)냐|나요|[인한건은닌런된는]가요?|(?:{_WILL}|[습입합됩십]니)까요?|[야돼] 아니면 .*"
    r"|맞[지죠나]"
    rf"|[거건][지죠]|어때요?|어떰|어떤데|[신인]가요|[{PAST}없되않하]나|[{PAST}거없]니)$"
    rf"|(?:누[구가굴군](?!가[는가]? )|어떻게|어케|{_START}(?:어느|왜(?!냐)|몇(?! ?번을)|언제"
    r"|어[디딨]|얼마나"
    r"|뭔(?!가))"
    r"|(?<!그래 )(?<![지아음] )(?<!^)뭐(?! 어[쩔차])|^뭐(?!야 | 어[쩔차]| 일단| 그[래럼냥]))"
    r"(?!든|라도|나 |니까)(?!.*(?:모르|몰라|[든건] |[어아]도 (?![돼되됨될괜])))"
)

# A clause ends with its verb. These endings lead on to another.
_LEADS_ON = re.compile(
    r"(?:[는은인한던건닌른린운런긴]데|니까|지만|길래|[가-힣]고|[해어아여라워져려]서)$"
)
_A_VERB = any_of(
    _LEADS_ON.pattern,
    r"(?:잖아|거든|[네죠듯냐줘셈봐돼]|[가-힣][요자다]|더라|[해어아여]라|구나|[ㅋㅎㅠㅜㄱㄷ]{2}"
    r"|ㅠ)$",
    rf"(?:[{PAST}같없않좋싫맞][어아음지]|[함됨옴봄뜸]|아님|[걸몰달]림|[가-힣]임|[거이니나]야"
    rf"|{_WILL}[게까래걸])$",
    r"(?:[이거맞하되]지|[가-힣]{2}해|찍어|뽑아|죽여|믿어|몰라|지 ?마|[죽찍믿]음|[라어나]감"
    r"|[티냄새] ?남)$",
)
_NO_VERB = re.compile(
    rf"(?:{SEAT}\S{{0,3}}|아이고|[라다려말냐자빼]고|보니까|따라서"
    r"|[혼각남여타숫마의존망적시해격]자|[보둘셋마부두게려]다|[게책]임|[필중]요|[너니쟤걔얘]네"
    rf"|[대위인]해서?|{_START}[네봐]|거봐)$"
)
_OPENS = re.compile(r"(?:근데|그럼|그래서|그러니까|그니까|그리고|암튼|아무튼|그래야) ")
_GOES_ON = re.compile(
    r"같[아은네다음지]|싶|아니면 (?!.*[자게]$)|있[어는다음네으]|없[어는다음네]|않"
    r"|[하한함했해](?![나루필표명번쪽])"
    r"|생각[해하함했]"
    rf"|[봐줘봄]|보[이여임자는]|주[세라]|그[런렇래랬](?![야서 ])|마[세라요셈]|마{_END}"
    r"|말[자고아죠]|맙|못[하해했]"
    r"|[ㅋㅎㅠㅜㄷ]+$"
)

# What a clause does, by its last ending. The first that fits wins.
_MOODS = re.compile(
    r"(?:(?P<forbids>[지진](?:마|마라|마세|마셈|말자|말죠|맙시다|말아[줘봐]|말아주세)"
    r"|면안[돼됨되]지?)"
    r"|(?P<guesses>듯|듯한데|듯함|같[아음다네]|같[은던]데|같습니다|[나가]봐|[나가]보[네다]|나본데"
    r"|지도"
    rf"|겠[지네죠]|{_WILL}걸|수도(?:있\w+)?|느낌(?:이야|임)?)"
    r"|(?P<proposes>자|자고|자니까|(?<![거이맞])죠|시다|ㄱ|고고|야(?:돼|됨|함|해|지|겠\w|됩니다"
    r"|합니다))"
    r"|(?P<requests>줘|주라|주세|줄래|주실래|봐|봐라|보세|[하으]세|셈|부탁\w{0,4}|좀)"
    rf"|(?P<promises>{_WILL}(?:게|래|거[야임예]|테니까)|겠(?:습니다|음|어)|[간한는]다)"
    rf"|(?P<wonders>{_WILL}까|[인은한닌건]가|려나)"
    r"|(?P<quotes>(?:[아이사찰민]래|[한는하]대|[라다자](?:네|는데|던데|더라)))"
    r"|(?P<reminds>잖아|잖음|거든|[라다]고|[라다]니까|[라다]며)"
    rf"|(?P<reports>네|더라|더라고|던데|구나|군|[{PAST}][어음다지]|[{PAST}]는데)"
    r"|(?P<explains>니까|[해어아여라]서|길래|때문에?))$"
)
_TOKEN = re.compile(rf"{SEAT}|-?\w+|[,?]")
_A_PARTICLE = (
    "(?=(?:[가는를도랑만요임은이을]|한테|에게?|부터|이?야|이?[예에]요|인데|보고)?(?![가-힣]))"
)
_PRONOUNS = [
    (re.compile(f"{_START}(?:{typed})"), mark)
    for typed, mark in {
        f"[난전]{_END}": "I는",
        f"[날절]{_END}": "I를",
        f"넌{_END}": "U는",
        f"[나저내제]{_A_PARTICLE}": "I",
        f"(?:너|니|네(?=가)|당신|본인){_A_PARTICLE}": "U",
        f"(?:걔|쟤|얘|[그저] ?사람|[그저]분){_A_PARTICLE}": "H",
    }.items()
]
_IF_ONE_IS = re.compile(r"([@IU])[이가]?(?:마피아|시민|®|진경)(?:이?라?|이었으|였으)면")
_POLITENESS = re.compile(r"(?<=\w\w)요(?=\W*$)|[ㅋㅎ]{2,}")


def parts(before: str, after: str) -> bool:
    """Does a clause end at the space between these?"""
    if before.endswith(",") or _OPENS.match(after):
        return True
    if _LEADS_ON.search(before) and not all(map(seats_in, (before, after))):
        return False  # one thought, with one subject
    is_a_verb = _A_VERB.search(before[-5:]) and not _NO_VERB.search(before[-5:])
    return bool(is_a_verb) and not _GOES_ON.match(after)


def spelling(plain: str) -> dict[str, float]:
    letters = re.sub(r"[^\w@®]", "", _POLITENESS.sub("", plain))
    pairs = {a + b: 0.7 for a, b in pairwise(f"^{letters}$")}
    opened = {f"{a}-{b}": 0.5 for a, b in zip(letters, letters[1:].translate(_OPEN), strict=False)}
    mood = _MOODS.search(letters[-8:])
    ending = {f"{mood.lastgroup}{'@' * ('@' in letters)}": 1.0} if mood else {}
    supposed = {f"if {who}": 1.5 for who in _IF_ONE_IS.findall(letters)}
    return dict.fromkeys(letters, 0.7) | pairs | opened | ending | supposed


def senses(sense_of: Mapping[str, str], plain: str) -> list[str]:
    found, at, get = [], 0, sense_of.get
    while at < len(plain):
        for size in (4, 3, 2, 1):
            if sense := get(plain[at : at + size]):
                found.append(sense)
                break
        at += size
    return found


def words(clause: str) -> list[str]:
    """With I, U and H for the speaker, the listener and a third player, apart from particles."""
    for pronoun, mark in _PRONOUNS:
        clause = pronoun.sub(mark, clause)
    return _TOKEN.findall(re.sub(rf"(?<={SEAT}|[IUH])(?=[가-힣])", " -", clause))


def forms(sense_of: Mapping[str, str], word: str) -> list[str]:
    if word[0] == "-":
        return [word[:4], word[:2], word.removeprefix("-님").removeprefix("-")[:1] + "-"]
    return [f"{word[:2]}~", f"~{word[-2:]}", f"~{word[-1]}", *senses(sense_of, word)]
