"""Where one thought ends and the next begins in a line with no stops, and whom each one calls."""

import re
from collections.abc import Iterator

from mafia_irc.computer.hearing.languages import korean_features
from mafia_irc.computer.hearing.loose import asked
from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
_NAMES = rf"{SEAT}(?:(?:,| and| or| n| &)? {SEAT})*"

# English begins a clause with its subject, a question word or a command.
_AUXILIARY = r"(?:is|are|r|am|was|were|has|have|had|do|does|did|can?|could|should|will|would|must)"
_AUXILIARY += r"(?:n'?t)?"
_ADVERB = r"(?:just|only|also|still|never|always|really|kinda|both|all|two|already|even|\w+ly)"
_VERB = (
    rf"(?: {_ADVERB})* (?:(?!do(?:n'?t)? ){_AUXILIARY}(?! (?:you|u|we|i|that|this|there)\b)"
    r"|won'?t|\w\w+ed|said"
    r"|went|got|gotta|gets|gonna|came|made|took|threw|knew|knows|kept|led|hid|goes"
    r"|(?:seem|look|keep|sound|feel|need|say|talk|vote|want|think|trust|like|suspect|die"
    r"|copy|echo|parrot)s?)\b"
)
_ASKING = (
    rf"(?:who|what|why|how|where|which)(?:'?s|'?d|'?re)?\b|{_AUXILIARY} (?:you|u|we|i|anyone)\b"
)
_COMMAND = (
    r"(?:get|take|hit|kill|vote|hang|go (?:after|for|with)|leave|check|help|tell|trust|spare|rather"
    rf"|convince|protect) (?:{SEAT}|(?:me|him|her|us)\b)|(?:don'?t|stop|let'?s|explain|pick one)\b"
)
_SUBJECT = (
    r"(?:i|im|ive|we|s?he|they)\b|(?:you|it|that|there)'?(?:s|re|ll)\b"
    rf"|(?:{_NAMES}|you|u|it|that|this|nobody|(?:every|some|any)(?:one|body)"
    r"|\w+ of (?:you|u|us|them)|(?:ur|your|my) \w+"
    rf"|the (?:doctor|cop|police|mafia|town|kill|claim))(?:'s\b|{_VERB})"
)
_CALLING = rf"{_NAMES},? (?:(?:you|u|ur|your)\b|{_ASKING})"
_OPENS = re.compile(
    rf"(?:but|unless|and if)\b|(?:(?:and|or|so|then|plus|now|ok) )*(?:{_SUBJECT}|{_ASKING}"
    rf"|{_COMMAND}|{_CALLING})|(?:so|then) {SEAT}"
)
# After one of these, the thought is not complete.
_LINKS = (
    "who whos who's what whats what's why how where it its it's that thats that's which if when "
    "and unless whether because cause cuz coz since before after until than like or but so then "
    "nor on for with to at about of from by over between think thinks thought say says said "
    "saying know knows bet guess feel believe doubt sure mean means reckon hope wonder see tell "
    "ask explain swear i im idk idea way reason thing things time one ones people anyone everyone "
    "someone whoever whatever second moment tomorrow today tonight come chance make makes let "
    "lets let's go we please pls plz not gonna wanna gotta maybe vote voting voted suspect trust "
    "kill get hit hang claims claimed the a an ur your my "
    "matter knew funny weird interesting feeling killing hanging sad glad "
    "defended accused pushed cleared backed dare nobody "
)
_LEADS_ON = re.compile(
    rf"(?:\b(?:{_AUXILIARY}|{_ADVERB}|{_LINKS.strip().replace(' ', '|')}|\w+'(?:ll|re|m|d)"
    rf"|(?:let|tell) (?:me|us))|(?:^|{SEAT} |{_AUXILIARY} )(?:you|u)"
    rf"|{_AUXILIARY} (?:they|s?he|it (?:you|u)))$"
)
_ENDS = re.compile(r"(?:,|\b(?:lol|lmao|imo|though))$")
_AWAITS_ITS_VERB = re.compile(rf"\b(?:who|what|how|which)\b(?!.*\b(?:{_AUXILIARY}|\w+ed)\b)")
_SUBORDINATE = re.compile(rf"(?:what|who|how|where) (?:{SEAT}|i|you|u|s?he|they) ")
_A_NOUN = re.compile(r"\b(?:the|an?)(?: \w+){1,3}$")
_RELATIVE = re.compile(r"who (?:\w+ed|\w+n'?t|never)\b")
_CONDITION = re.compile(r"\b(?:if|when|unless)\b")
_SUPPOSING = any_of(
    r"(?<!know )(?<!see )(?<!idk )(?<!sure )(?<!wonder )(?<!as )\bif\b"
    r"(?! (?:you|u) (?:ask me|want|like|can\W*$|agree))",
    r"\bunless\b|\bin case\b",
    r"(?<!그러|아니|왜냐|냐하|어쩌|하자|르자|꼽자)(?<!보)면(?:은|,)?(?:\?| )"
    r"(?!안 ?[돼되됨]|[돼되됨될좋]|어[때떨])",
)
_TO_ALL = any_of(
    r"\b(?:everyone|everybody|you all|y'?all|we all|guys|you (?:two|both)|both of you)\b",
    "다들|모두|여러분|각자|두 ?분",
)
_A_DEED_AND_ITS_TIME = re.compile(rf"{SEAT} (?:tonight|today|tomorrow)$")

_FILLER = (
    r"so|ok|okay|hey|hi|and|but|well|um+|hm+|oh|no|nah|yes|yeah|wait|guys|everyone|please|then|now"
    r"|buddy|mate|man|honestly|alright|lol|idk|again|though|too|come on|cmon|anyway|whoa|wow"
    r"|also|plus|아니|뭐|음|아|자|야|와|헐|근데|그럼|잠깐|저기|다들|여러분"
    r"|아이고|좀|너|넌|진짜|진심|제발|그냥|얘들아|어|오|하|흠|엥|아니야|[ㅋㅎㅠㅜㄷ]+"
)
_NO_THOUGHT = re.compile(
    rf"(?:(?:{SEAT}(?: ?님)?[아야은는도]?|(?:{_FILLER}|or)(?!\w))[ ,.:;!?~]*+)*+"
)
_AN_AFTERTHOUGHT = re.compile(
    rf"(?:not {SEAT}|and {SEAT} \w+n'?t|i (?:am|guess|think)|right|and why|because.*)\W*"
)
_CALLS = any_of(
    rf"^(?:(?:{_FILLER}),? )*(?!{SEAT} or )({_NAMES})(?:[,:]| (?=[a-z])(?!(?:and|or|n) {SEAT})"
    rf"(?<!(?={_VERB}|(?: {_ADVERB})* \w+(?<!th)(?:ing|[^s']s)(?<!whats)(?<!wheres)(?<!whos)"
    r"(?<!lets)(?<!thats)(?<!its)(?<!pls)(?<!thanks)\b) ))",
    rf"^({SEAT}) (?={SEAT}(?: {_ADVERB})* (?:is|was|has|\w\w+ed|said)\b)",
    rf"^({_NAMES}) (?=[나저][도는랑] |[난전] |[내제]가 |[나날저절] .*(?:지 ?마|줘|주세요))",
    rf"^({SEAT}) (?=trust me|(?:thoughts|reads|results|ideas)\b)",
    # A verb with no ending after one name is a command.
    rf"^(?:(?:{_FILLER}),? )*({SEAT}) (?=(?:just )?(?:think (?:about|again|it|for)|look at"
    r"|talk to|say (?:some|any)thing|keep talking)\b)",
    rf"^(?:(?:{_FILLER}),? )*({SEAT})(?:이| ?님)?부터 (?=(?:[가-힣]+ ){{0,2}}"
    r"(?:말|말씀|얘기|대답|해명|설명) ?(?:좀 )?(?:해(?![서도야])|하세|하시죠))",
    r"(?:, |\b(?:you|u|yet|(?<!give )(?<!on )me|thanks|idk|hi|hello|hey|enough|sorry|think|though"
    rf"|it is) )({SEAT})\W*$",
    rf"^who\b.* (?:you|u)\b.* (?:vot\w+(?: for)?|suspect|trust|pick\w*) ({SEAT})\W*$",
    r"\b(?:you|u|ur|your)\b.* (?:mafia|town|citizen|doctor|cop|police|ok|sure|lying|right|role|that"
    rf"|this|there|now|today|night|yesterday) ({SEAT})\W*$",
    rf"^wh\w+ (?:did|have|am) i\b.* (?:wrong|do|done|say|miss\w*) ({SEAT})\W*$",
    rf"^((?:{SEAT}\S* )+)(?=너[네희]|니[네들]|두 ?분|[둘셋]은 .*(?:왜|누구|의견))",
    rf"^({SEAT} ?님 {SEAT}) ?님[은도]? (?!.*(?:어[때떠떤]|어떻게|믿))"
    r"(?=.*(?:누구|어느|의견|말씀))",
    rf"({SEAT})(?:[아야],? | ?님?,? (?=(?:너|넌|니가?|네가|당신)[가는도]? ))",
    rf"^(?:(?:{_FILLER}),? )*({SEAT})(?: ?님,? | (?=.*{SEAT}.*\?)(?!.*[둘셋중]))",
    # An honorific verb has the listener for its subject.
    rf"^(?:(?:{_FILLER}),? )*({SEAT}) ?님[은도] "
    rf"(?=.*(?:세요|시[는나죠겠]|셨|실|왜.*요|{SEAT}.*\?))",
    rf"[요야] ({SEAT})(?: ?님|[아야])?\W*$",
)


def clauses(line: str, is_korean: bool) -> list[str]:
    """Each with its question mark, if it asks."""
    return [asked(part) for s in _SENTENCE_END.split(line) for part in _run_on(s, is_korean)]


def supposes(words: str) -> bool:
    """Does what they say hang on an "if"?"""
    return bool(_SUPPOSING.search(words))


def called(clause: str) -> list[int]:
    """Who is spoken to, and not of."""
    return seats_in("".join(call[call.lastindex or 0] for call in _CALLS.finditer(clause)))


def uncalled(clause: str) -> str:
    """Without the names of those who are spoken to."""
    for call in reversed([*_CALLS.finditer(clause)]):
        start, end = call.span(call.lastindex or 0)
        clause = clause[:start] + re.sub(
            "^(?:(?:이| ?님)?부터| ?님|[아야])?[,:]?", "", clause[end:]
        )
    return clause.strip()


def _run_on(sentence: str, is_korean: bool) -> Iterator[str]:
    start, has_condition = 0, False
    for space in re.finditer(" ", sentence):
        before, after = sentence[start : space.start()], sentence[space.end() :]
        if _NO_THOUGHT.fullmatch(before) or _NO_THOUGHT.fullmatch(after):
            continue
        if not (korean_features.parts if is_korean else _parts_english)(before, after):
            continue
        if _CONDITION.search(before) and not has_condition:  # what follows from it belongs to it
            has_condition = True
            continue
        yield before.rstrip(",")
        start, has_condition = space.end(), False
    yield sentence[start:]


def _parts_english(before: str, after: str) -> bool:
    if _AN_AFTERTHOUGHT.fullmatch(after) or (re.search(f"{SEAT},?$", before) and _is_list(after)):
        return False
    if _ENDS.search(before):
        return True
    is_unfinished = _LEADS_ON.search(before[-24:]) and not _A_DEED_AND_ITS_TIME.search(before)
    if is_unfinished or not _OPENS.match(after):
        return False
    if _SUBORDINATE.match(after) or (_RELATIVE.match(after) and _A_NOUN.search(before)):
        return False
    is_inverted = re.match(rf"{_AUXILIARY} ", after)
    return not (is_inverted and _AWAITS_ITS_VERB.search(before))


def _is_list(after: str) -> bool:
    return bool(
        re.match(rf"(?:and|or|n) {SEAT}(?! (?:was|flipped|turned)\b)", after)
        or re.match(rf"{_NAMES}(?:\W*$| (?:are|both)\b(?! (?:you|u)\b))", after)
    )


def is_to_all(clause: str) -> bool:
    return bool(_TO_ALL.search(clause))
