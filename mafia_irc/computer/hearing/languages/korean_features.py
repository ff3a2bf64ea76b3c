"""The forms of Korean words: how they are typed, and where they end a clause."""

import re
from collections.abc import Mapping

from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in

NEGATED = range(-3, 2)  # the places, counted from a negation, of the senses that it bears on

_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_SYLLABLES = range(ord("가"), ord("힣") + 1)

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
    "찐경(?!찰)": "진경",
    f"{_START}[찐짭맞홀](?=의사|경찰)": r"\g<0> ",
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


def parts(before: str, after: str) -> bool:
    """Does a clause end at the space between these?"""
    if before.endswith(",") or _OPENS.match(after):
        return True
    if _LEADS_ON.search(before) and not all(map(seats_in, (before, after))):
        return False  # one thought, with one subject
    is_a_verb = _A_VERB.search(before[-5:]) and not _NO_VERB.search(before[-5:])
    return bool(is_a_verb) and not _GOES_ON.match(after)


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
