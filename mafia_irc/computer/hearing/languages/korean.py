"""Stands in a Korean line.

A negation comes just before its word (안 믿어) or in the endings after it (믿지 않아). One that
other words part from it has an unknown scope, and then nothing is heard.
"""

import re
from collections.abc import Iterator

from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in
from mafia_irc.computer.hearing.roles import ENEMY, FRIEND
from mafia_irc.computer.hearing.stand import Stand

_CLAUSE = any_of(
    r"(?<=[.,;:!?])(?![.!?])|근데|하지만|그러니까|그래서|그리고",
    r"(?<=몰라|아님|말고|니고|이고|하고|않고|니까|는데|한데|인데|닌데|은데|지만|해서|어서|아서|라서"
    r"|니라) ",
    rf"(?<=고) (?={SEAT})|(?<=말고)",
)
_NOTHING_ASSERTED = any_of(
    r"누구|누가|누굴|왜|어디가|뭐가|어떻게|어떡|모르|몰라|만약|는지|인지|한지|어[때떤떠]",
    rf"{SEAT}님? (?:조결|결과|말로)[은는]",
    r"(?:라|이|으|다|하|니|아|찍|믿|오|뜨|달|리|시)면(?! ?안)",
    r"[라다]고 ?(?:했|하셨|하시|해놓|하던|하네|함|한)"
    r"|(?<![을할갈낼달])[래대]요?\W*$|라며|라던|[라다]는데",
)
_OF_ONESELF = re.compile(
    r"(?:^| )(?:[나저][는를]?|[난날전절]|[내제]가|[내제] ?말[을은]?)(?= |시민|마피아)"
)
_CUES = re.compile(
    r"(?P<lie>거짓|구라|뻥|속이|발뺌|우기)"
    rf"|(?P<bad>{ENEMY}|맢|범인|수상|의심(?=스|[돼되됨]|이? ?[가간감])|가짜|짭"
    r"|이상[해한하함]|조용|sus|[쎄싸][해한하함]|냄새|찜찜|걸[려린리]|불안[해한하]|미심쩍|한패"
    r"|한통속|성급|묻어|당황|찔[리려린]|티 ?[나난남]|몰이|물타기|어색"
    r"|느낌이? ?안 ?좋|할 ?말 ?있|변명|구[려린림리]|걸림)"
    r"|(?P<against>의심|투표|찍|뽑|죽[이여일였]|처형|매달|달자|보내|가자(?![기꾸])|갑시다|가[보봅]"
    r"|잘 ?가(?![가-힣])"
    r"|몰[자아]|ㄱㄱ)"
    rf"|(?P<good>{FRIEND}|[진확][경시](?![을를한])|결백|죄 ?없음|잘못 ?없\w*|무죄"
    r""
    r"|진짜(?=[야다임예가는일 ]*(?:$|[.!]|같)|[가는] 아[니냐님닌]))"
    rf"|(?P<trust>믿(?!어 ?[줘주]|고 .*{SEAT})|신뢰|살리(?=[자죠])|살려(?!고))"
)
_NEGATION = re.compile(
    r"아[니냐님닌닐닙녜]|않|[지진] ?(?:마(?!피)|말|맙|못)|말고|없|ㄴㄴ|(?<![가-힣])[안못]"
)
# What may stand between a word and its negation: its endings, and a few light words.
_REACH = re.compile(
    rf"[가-힣]*(?: (?:{SEAT}\S*|절대|전혀|별로|진짜|정말|확실히|[거것건게수리]\S*|생각\S*"
    r"|같\S*|보\S*|[하할되]\S*|[안못]\S*|아[니냐님닌닐]\S*|않\S*))* ?"
)
_RHETORICAL = re.compile(r"(?:아[니냐님닌닙녜]|않).*\?|아닐까|아닌가|않나|않냐|아니냐")
_FORBIDDING = re.compile("[지진] ?[마말]")
# The endings with which voting or killing is asked for, promised or forbidden.
_WANTED = re.compile(
    r" ?[하해할합어아여을읍으]? ?(?:[자죠야겠줘주라셈ㄱ게래거]|시[다죠]|[세십]|버[리려]|보[자죠]|볼"
    r"|[지진] ?[마말맙않]|면 ?[안되돼됨될]|는 ?(?:게|거 ?[맞어])|고|는다|한다(?!는)|[함음중]|안 "
    r"|요?\W*$)(?!고 ?[하한했])"
)
_POINTING = re.compile(rf"{SEAT}님?(?:이?[인일] ?(?:[것거] ?같|듯|걸)| ?같|이?[네야다임지]\W*$)")
_RULED_OUT = re.compile(
    rf"{SEAT}님?이?[은는가도]? ?(?:절대 )?(?:아[니냐님닌닐닙]|말고(?!는)|빼고(?!는)"
    r"|일 ?리)"
)
_SUBJECT = re.compile(rf"{SEAT}님?(?:이|가|이가|은|는) ")
_GROUP = re.compile(rf"(?:{SEAT}님?(?:이?랑|하고|[와과]|이?나|도)? ?)+")
_A_CALL = re.compile(rf"{SEAT}님? {SEAT}")  # one is asked to vote for the other
# In "Ada가 Bo 찍는 게 수상해", what is judged is Ada's deed.
DOER = re.compile(
    rf"({SEAT}) ?님?(?:이?[가는]|[이은]) (?:[가-힣]+ ){{0,3}}"
    rf"{SEAT} ?님?이?(?:[을를만]|한테만?|에게|부터)? (?:[가-힣]+ ){{0,2}}"
    r"(?:찍|뽑|[모몰몬무문미민]|감[싸싼쌌]|편|의심|지목|투표|저격|변호|옹호|따라)[가-힣]{0,4}?"
    rf" ?(?:[게거건]|것)(?!.*{SEAT})"
)
_FACT = re.compile(rf"{ENEMY}|{FRIEND}|맢")
_SAID_OF = re.compile(
    rf"\W*$|[은는이가]? ?(?:{SEAT}(?!\S* [죽쳤치노])|아[니냐님닌닐닙]|맞|확[정실]|100|백|ㅇ|ㄴ|ㅋ)"
    r"|으?로 ?[보봄봐나떴뜸]"
    r"| ?(?:같|각|나[왔옴]|[떴뜸]|판정|편이)|[임야다네지예입였일]|[이라](?![ 랑한면]|라?[는면])"
    r"|인 ?(?:[듯데가]|[거것]|게 ?[맞확])"
)
_HEDGE = re.compile(r"같|듯|아마|생각|일까|닐까|\?")


def stands(line: str) -> Iterator[Stand]:
    for clause in _CLAUSE.split(line):
        if not _NOTHING_ASSERTED.search(clause) and (stand := _read(clause.strip())):
            yield stand


def _read(clause: str) -> Stand | None:
    # The verb comes last: in 마피아라고 믿어 it only reports the word before it.
    timers = [cue for cue in _CUES.finditer(clause) if not _is_another(cue)]
    if len(timers) > 1 and timers[-1].lastgroup in ("trust", "against") and "라고" in clause:
        timers.pop()
    if not timers:
        return _pointing(clause)
    run = next(
        (run for run in timers if run.lastgroup == "lie" or run[0] in ("가짜", "짭")), timers[-1]
    )
    before, after = clause[: run.start()], clause[run.end() :]
    groups = _GROUP.findall(before)[-1:] or _GROUP.findall(after)[:1]
    if run.lastgroup in ("lie", "bad") and (doer := DOER.search(before)):
        groups = [doer[1]]
    if _OF_ONESELF.search(_GROUP.split(before)[-1]) and not (groups and _GROUP.search(after)):
        return None
    if run.lastgroup in ("against", "trust") and _is_report(run):
        return None
    negations = _negations(before, after)
    accuses = run.lastgroup in ("lie", "bad", "against")
    if negations is None:
        return None
    # 마피아 아니야? accuses, and so does 거짓말하지 마.
    if _RHETORICAL.search(after) or (run.lastgroup == "lie" and _FORBIDDING.search(after)):
        negations -= 1
    accuses = accuses != bool(negations % 2)
    if not accuses and ("?" in after or _RHETORICAL.search(after)):
        return None
    seats = seats_in("".join(groups))
    if run.lastgroup == "against" and _A_CALL.match(clause) and seats_in(clause)[:2] == seats:
        seats = seats[1:]
    as_fact = bool(_FACT.fullmatch(run[0])) and not _HEDGE.search(clause)
    return Stand(seats, accuses, as_fact)


def _is_another(cue: re.Match[str]) -> bool:
    """Is it a role that someone else holds, as in "Ada가 시민 몰았어"?"""
    return bool(_FACT.fullmatch(cue[0])) and not _SAID_OF.match(cue.string, cue.end())


def _is_report(run: re.Match[str]) -> bool:
    """Does it tell what someone did or does, and not what the speaker wants?"""
    before, after = run.string[: run.start()], run.string[run.end() :]
    in_the_past = re.match(r"\S*? ?(?:었|았|했|냈|셨|던|더라|놓고)", after) or run[0].endswith("였")
    subject = _SUBJECT.search(before)
    by_another = subject and (seats_in(before[subject.end() :]) or _OF_ONESELF.search(before))
    is_idle = run.lastgroup == "against" and not _WANTED.match(after)
    return bool(in_the_past or by_another or is_idle)


def _negations(before: str, after: str) -> int | None:
    """How many bear on the word between these. None if one may or may not."""
    following = list(_NEGATION.finditer(after))
    if following and not _REACH.fullmatch(after[: following[-1].start()]):
        return None
    return len(following) + bool(re.search(r"(?<![가-힣])[안못] ?$", before))


def _pointing(clause: str) -> Stand | None:
    """With no word for or against: Ada 같아, Ada는 아니야."""
    if found := _RULED_OUT.search(clause):
        return Stand(seats_in(found[0]), bool(_RHETORICAL.search(clause)))
    found = _POINTING.search(clause)
    negations = _negations("", clause[found.end() :]) if found else None
    if found is None or negations is None or re.fullmatch(rf"{SEAT}야\W*", clause):  # a call
        return None
    return Stand(seats_in(found[0]), negations % 2 == 0)
