"""What a line means in a team's channel, where that is not what it would mean in the room."""

from mafia_irc.computer.hearing.team.phrases import pattern
from mafia_irc.computer.hearing.topics import Topic

_POWERS = r"(?:fram|block|roleblock|silenc|blackmail|spy|check|clean|control|investigat)"
_KOREAN_POWERS = "(?:능력|누명|모함|프레임|막[을아았]|유혹|협박|조사|청소|조종)"
_I = r"(?<![가-힣])(?:[나난날저전]|[내제]가|[나저][는를도])"
_YOU = r"(?<![가-힣])(?:[너넌널]|[니네]가|너[는를도])"
_THEY = r"\b(?:they|everyone|people|town)\S* (?:\w+ ){0,2}"
_SO = r"(?:\w+ ){0,2}"

# The first that fits wins.
_TOPICS = {
    Topic.RECAP: (
        r"\b(?:recap|remind me|what did we (?:say|agree|decide)|same plan|still on)\b",
        r"\b(?:plan|who\b.*) again\W*$",
        r"기로 ?(?:했|한)|정리(?:하|해| ?좀)|계획.*뭐였|누구였지|그대로.*\?",
    ),
    Topic.WHY_VOTED: (
        r"\bwhy(?:'?d| did(?:n'?t)?| would| were) (?:you|u) (?:not )?(?:vot|accus|push|help"
        "|defend"
        r"|back|go)",
        r"왜.*(?:찍었|뽑았|투표했|몰았|의심했|도와|변호|찍음|찍은)",
    ),
    Topic.WHY_HID: (
        r"\bwhy did ?n'?t (?:you|u) (?:claim|counter|cc)",
        r"\bwhy(?:'?d| did| would) (?:you|u) (?:claim|say|counter|fake)",
        r"왜.*(?:라고 ?했|맞경|사칭)",
    ),
    Topic.STORY: (
        r"\b(?:have|got) a (?:claim|story|cover)",
        r"\b(?:will|are|r) (?:you|u) (?:gonna |going to )?(?:claim|say|fake)",
        rf"{_YOU} .*(?:뭐라고|사칭|뭐로).*(?:거야|건데|거임|래)",
    ),
    Topic.WHY_CHOSE: (
        r"\bwhy\b.*\b(?:choose|pick|recruit|convert)\w* me\b",
        r"왜 [나날저절]\S* (?:골|포섭|포교|데려)",
    ),
    Topic.FOR_LATER: (
        r"\b(?:avenge me|without me|(?:win|finish|do) (?:this|it) alone|up to you now)",
        r"복수해|혼자 (?:이겨|해야)|[너넌]\S* 살아[야남]|뒤를? ?부탁",
    ),
    Topic.TEAM: (
        r"\bhow many of us\b|우리 ?몇 ?명(?!.*[더면])",
        r"\bwho\b.*\b(?:our (?:team|side)|with us|in the cult)",
        r"\b(?:just|only) (?:us|the two of us|(?:you|u) and me|me and (?:you|u))\b",
        r"(?:우리 ?[편팀]|신도).*누구|우리 ?둘(?:뿐|이야|만|밖에|이 ?[다끝])",
    ),
    Topic.FINDINGS: (
        r"\bwhat(?: did| have|'?d) (?:you|u) (?:find|found|learn|get|see)",
        r"\bany (?:results?|info|intel)\b|\b(?:you|u) (?:find|learn) anything",
        r"결과.*(?:뭐|어때|어떻|나왔|\?)|알아낸|뭐 ?나왔",
    ),
    Topic.WHOM_TO_CHECK: (
        r"\bshould i (?:frame|block|silence|blackmail|check)",
        rf"\bwho (?:should|do|shall) i {_POWERS}|\bmy (?:power|ability)\b",
        rf"{_I} .*(?:누[구굴].*{_KOREAN_POWERS}|{_KOREAN_POWERS}.*누구)|[내제] 능력",
    ),
    Topic.NIGHT: (
        r"\bwho gets (?:framed|blocked)",
        r"\b(?:your|ur) (?:block|frame|check)\b",
        rf"\bwho\b.*\b(?:you|u) (?:gonna |going to |wanna )?{_POWERS}",
        r"\b(?:your|ur) (?:power|ability|action)\b",
        rf"^(?!.*®).*(?:누[구굴].*{_KOREAN_POWERS}|능력.*(?:누구|뭐|어디|쓸|썼))",
    ),
    Topic.NO_KILL: (
        r"\bunlucky|운 ?없",
        r"\bhow did (?:@|s?he) (?:live|survive)|^blocked|got lucky|힐이",
        r"\b(?:kill|hit|attack) (?:\w+ )?(?:fail|did ?n'?t|got (?:block|stop|sav))",
        r"\b(?:nobody|no one) died|\bsurvived\b|\bgot (?:saved|healed|protected)|\b® saved",
        r"\b(?:did|is) ?n'?t (?:\S+ )?(?:die|dead)\b|\bwe missed|(?:why|how)\b.*"
        "(?:@|he) .*alive",
        "안 ?죽(?:었|[음네냐지어])|살았|살렸|막혔|막힘|실패(?!하면)|힐 ?(?:받았|들어갔|당했|먹)",
    ),
    Topic.WHOM_TO_GUARD: (
        r"\bdoctor(?:'?s|'ll)?\b.*\b(?:on|protect|sav|heal|guard|cover)(?:e|s|es|ing)?\b",
        r"\b(?:be|is|the|probably) (?:protected|guarded|healed)|\bself.?(?:heal|sav|protect)",
        r"의사.*(?:붙|살[리릴]|지[키킬]|힐|보호|막)|힐 ?(?:받|들어|갈|할|각)|자힐|막[히힐]",
    ),
    Topic.RISK: (
        r"\b(?:is|isn'?t|won'?t) that (?:smart|wise|look|risky|obvious)",
        r"\btoo (?:obvious|risky)|\bpoints? (?:\w+ )?(?:at|to) (?:me|you|u|us)\b|\bbad idea",
        r"\b(?:kill\w*|dies|hit\w*)\b.*\b(?:obvious|know it|suspect (?:me|you|u|us)"
        "|looks? bad)",
        r"(?:죽[이으]|치)[면는].*(?:티 ?[나날남]|의심|위험|들[키킬]|별로|뻔)",
    ),
    Topic.SHOULD_CLAIM: (
        r"\b(?:should|do|can|shall) (?:i|we) (?:\w+ )?(?:claim|fake|counter|cc|say i)",
        r"\bwhat (?:role )?(?:should|do) i (?:claim|fake|say i)",
        r"(?:직업|사칭|맞경|®(?:이?라고|인 ?척)).*(?:[할갈까깔]까|해야 ?[돼되하할]\S*\?)|뭐로 "
        "(?:사칭|나가)",
    ),
    Topic.STAKES: (
        r"\bhow (?:many more|close|(?:are|r) we (?:doing|looking)|many (?:\w+ ){0,2}"
        r"(?:we|us)\b)",
        r"\b(?:are|r) we (?:winning|ahead|losing)|\bwe (?:\w+ )?win\b|\bone more\b",
        r"\b(?:parity|majority|almost there|our (?:odds|chances))\b",
        "몇 ?(?:명|번|밤|턴).*(?:더|면)|(?:우리|면|어떻게) .*이[기길긴겨]|[한두] ?(?:명|번)만"
        "|면 끝",
        "승산|유리|불리|과반|우리 몇|상황 ?어",
    ),
    Topic.DANGER: (
        r"\bwho (?:suspects|is (?:onto|on to)) us|\bthe one who|\bsomeone smart",
        r"누가 우리|의심[한하]는? ?(?:애|사람|놈)",
        r"\bwho\b.*\b(?:danger|threat|worr|scar|smart|problem|careful|watch out)",
        r"\bany (?:threats?|reads?)\b|\b(?:the )?(?:smart|loud|dangerous)\w* one",
        "누[구가굴].*(?:위험|위협|무서|잘 ?[하해]|조심|거슬)|(?:위험|위협|무서|조심|거슬).*누구",
    ),
    Topic.OWN_HEAT: (
        r"\b(?:you|u) (?:look|looked|seem) (?:bad|sus)|\balmost got (?:you|u)\b",
        r"\bturning on (?:you|u)\b|\b(?:you|u) got (?:\w+ ){0,3}(?:votes|heat)",
        r"^[너넌] 표",
        rf"\b(?:you'?re|you are|u r|are (?:you|u)) {_SO}(?:sus|safe|ok|in trouble|next|cooked"
        r"|screwed|getting)",
        r"\b(?:suspects?|suspecting|onto|on to|sus of|after|heat on) (?:you|u)\b",
        rf"{_YOU} .*(?:의심|몰[리릴렸]|위험|찍[히혔힐])",
    ),
    Topic.HEAT: (
        rf"\b(?:am i|are we|do i (?:look|seem)|(?:you|u) think i'?m|was i) {_SO}(?:sus|safe|ok"
        "|good"
        r"|in trouble|clear|fine|obvious)",
        r"\b(?:suspects?|suspecting|onto|on to|sus of|after) (?:me|us)\b.*\?|\bhow do "
        "(?:i|we) look",
        rf"(?:{_I}|우리) .*(?:의심|티 ?[나났남]|괜찮|안전|수상).*\?",
    ),
    Topic.COVER: (
        r"^help\W*$|@ got me\b|\bneed a story|^살려줘|말 ?맞[추춰]",
        r"\bway out\b|\bi (?:almost|nearly) (?:slip|blew|got)|\bconfess",
        r"들켰|^[나저] 어떡",
        rf"\bi'?m {_SO}(?:screwed|cooked|dead|done|toast|next|caught|sus|in trouble|scared"
        "|nervous"
        r"|lynched|hanged|voted)",
        rf"{_THEY}(?:suspects?|onto|on to|on|after|hang|lynch|vote) me\b",
        r"\b(?:found|check(?:ed|s)|outed|caught|exposed) me\b|\b(?:win|finish|do) "
        r"(?:this|it) alone|\bwhat (?:do|should) i (?:say|tell)",
        rf"{_I} .*(?:들[킨켰킬]|걸[린렸릴]|망[했한함]|의심|몰[리릴렸]|죽을|달[리릴]|위험)",
        r"뭐라고? ?(?:하지|해야|할까|말해)|(?<![가-힣])[나날저] 조사[하했]",
    ),
    Topic.SUPPORT: (
        r"\bheat off (?:you|u)\b|시선 ?돌[려릴]",
        r"\bwant me to (?:defend|help|back)|쳐줄까",
        r"\bi(?:'?ll| will| can|'?m gonna)? (?:defend|cover for|cover|help|back|got) "
        r"(?:you|u)\b",
        r"(?:변호|실드|쉴드|커버|도와|감싸).*(?:줄게|드릴게|칠게)",
    ),
    Topic.EASY: (
        r"\b(?:you|u) lead\b|[니네]가 (?:리드|주도|먼저)",
        r"\b(?:what about|and|plan for) tomorrow\W*$|\bwith the crowd|내일은\W*$|대세",
        r"\bwho\b.*\b(?:eas(?:y|iest)|scapegoat|(?:mis)?lynch|hang|blame|pin|push|most sus)",
        r"\bwho (?:do|are) they (?:suspect|after|voting)|\bi(?:'?ll| will) "
        r"(?:follow|vote with) (?:you|u)\b",
        "누[구가굴].*(?:만만|몰|뒤집어|의심 ?받|희생양)|(?:만만|몰기|몰 ?만|의심 ?받).*누구"
        "|따라갈게",
    ),
    Topic.WHO_IS_REAL: (
        r"\b(?:who|which|any (?:idea|guess|clue)|find|where|wonder)\b.*\b®\b",
        r"\b®\b.*(?:\bwho\b|any idea|hiding|out there)",
        r"®.*(?:누[구굴군가]|어디|찾|숨)|누[구가].*®",
    ),
    Topic.HOW_TO_PLAY: (
        r"\bi'?m (?:in the cult|a cultist)|신도[야인예]",
        r"\bfirst time\b|\bnever (?:been|played)|\bdo i (?:need|have) to do|\bwhat do i do\b"
        "(?! to)",
        rf"처음|{_I} 뭐 ?(?:하면|해야)",
    ),
    Topic.PLAN: (
        r"\bwhat now\b|[맘마]음?대로",
        r"\b(?:either|both) (?:is|are|works)|\bthe \w+ one\W*$|둘 ?다 (?:괜찮|좋|상관)|"
        r"(?:애|사람)으?로\W*$",
        r"\b(?:quiet\w*|silent|random|boring) (?:one|guy|person)|\bsomeone (?:random|quiet)",
        r"\banyone (?:works|is fine)",
        r"(?:조용한|말 ?없는) ?(?:애|사람|놈)|아무나",
    ),
    Topic.HELLO: (
        r"^(?:hi|hey|hello|yo|sup)\b(?: \w+)?\W*$",
        r"^(?:\S+ )?(?:안녕|ㅎㅇ|하이|반가)|잘 ?부탁",
    ),
    Topic.WHO_ACTS: (
        r"까먹지|넣어 ?줘",
        r"\b(?:you|u) (?:do|send) it\b|\bboth (?:have|need) to",
        "[니네]가 (?:해|쏴|넣어)$",
    ),
    Topic.BE_CAREFUL: (
        r"\bdon'?t (?:mess|screw|blow)|[너넌] .*티 ?[내나]",
        r"\b(?:chill|calm down|(?:be )?careful|talk less|talking too much)\b",
        "^(?!.*(?:®|@)).*조심",
    ),
    Topic.PRAISE: (
        r"\b(?:did (?:good|great|well)|hanged a|lynched a)\b|\bi was (?:the|an?) ®",
        "시민 [달죽보]|원래 ®",
    ),
}
TOPICS = [(topic, pattern(*alike)) for topic, alike in _TOPICS.items()]
# Where nothing else is made of a line.
OF_A_TARGET = pattern(
    r"\b(?:kill|hit|take out|recruit|convert|target|whoever|care|who)\b",
    "누[구굴]|치자|죽이|죽여|포섭|포교",
)
