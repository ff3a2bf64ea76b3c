"""The gist of a line that no pattern fits, from its telling words in any order."""

from mafia_irc.computer.hearing import english_topics, korean_topics
from mafia_irc.computer.hearing.topics import Topic

ENGLISH = english_topics.TOPICS.with_entries(
    (
        Topic.RULE,
        r"\b(?:tie[ds]?|draw<end>|happens (?:if|when)|allowed|how many votes|majority"
        r"|(?:change"
        r"|take back) my vote)\b",
    ),
    (Topic.STAKES, r"\b(?:we|town) (?:will )?lose\b|\blast chance|\b[lm]ylo\b|\bcan we afford"),
    (Topic.WHO_IS_REAL, r"\bone of (?:you|them|those)\b.*\b(?:lying|fake)"),
    (Topic.OPINION, r"\byou (?:still )?(?:on|after|against|suspect\w*) (me|@).*\?"),
    (Topic.BACKERS, r"\bwho\b.*\b(?:wants?|against|after|on|for|think\w*) <who>"),
    (
        Topic.LEADING,
        r"\b(?:count|who are we (?:on|going)|the most|score|standings?|consensus|leading|ahead"
        r"|everyone (?:on|going"
        r"|think\w*)"
        r"|where (?:are )?we (?:at|stand)|we (?:decid|agree|settl)\w+)\b.*\?",
    ),
    (Topic.ROLE, r"\byour?\b.*\b(?:<role>|special|side|team|®|citizen)\b.*\?"),
    (Topic.ROLE, r"\b(?:anyone|everyone|all)\b.*\b(?:claim|reveal)\b"),
    (Topic.NIGHT, r"\b(?:you|your)\b.*\b(?:night|<check>\w*|<guard>\w*|result|visit\w*)\b.*\?"),
    (
        Topic.SPEAK_UP,
        r"\byou (?:still )?(?:there|here|awake|alive|afk)\b|\bto say\b.*\?|\byour turn\b",
        r"\byou\b.*\bnot (?:yet )?(?:picked|named|chosen|said|decided)",
    ),
    (
        Topic.WHY,
        r"^\W*(?:(?:wait|what|huh|who|um+|uh+)\W+)*(me)\?",
        r"\b(?:why|how come)\b.*\b(?:you|your)\b|\bwhy\b.*(@|\bme\b)",
        r"\byou (?:sure|mean)\b|\bwhat changed|\bdo not (?:get it|understand|follow)",
        r"\byou (?:said|were on|wanted) (@)",
        r"\bhow (?:is|am|does) (@|i|that|this)\b",
    ),
    (
        Topic.VOTE_FOR,
        r"\b(?:let us|we (?:should|can|could)|we) (?:get|do|go|take|try|pick)<at> (@)",
    ),
    (Topic.VOTE_FOR, r"\b(?:with you|agree|same) (?:on|about) (@)"),
    (Topic.VOTE_FOR, r"\b(?:want to|let us|join|help|up|votes?)\b.*\b(?:on|against) (@)"),
    (Topic.FOLLOW_ME, r"\byou\b.*\b(?:with (?:me|us)|on board)\b.*\?"),
    (Topic.VOTE, r"\byou\b.*\b(?:for|on) (@).*\?", r"\byour?\b.*\b(?:<vote>|pick\w*)\b.*\?"),
    (Topic.PLAN, r"\b(?:we|i)\b.*\b(?:<vote>|pick|choose|do now|start)\b.*\?"),
    (
        Topic.SUSPECT,
        r"\b(?:mafia|sus|suspect\w*|suspicious|reads?|leads?)\b.*\?",
        r"\bwho\b.*\b(?:you|your|else|instead|then)\b.*\?",
    ),
    (
        Topic.UNSURE,
        r"<start>(?:nobody|no one|none|nothing|not)(?: yet| so far| much)?<end>",
        r"\b(?:could be anyone|still (?:thinking|deciding|reading)|torn|confused|undecided)\b",
    ),
    (Topic.PLEA, r"\b(?:i|me|my)\b.*\b(?:town|citizen|innocent|helping|honest|truth|mistake)\b"),
    (
        Topic.AGREE,
        r"^(?:o?k )?(?:do it|go (?:for it|ahead)|true|exactly|facts|yup|yeah?|yes|fine|sure"
        r"|for sure|fair point|good idea"
        r"|bet)\b(?!.*(?:\b(?:but|not)\b|@))",
    ),
)

KOREAN = korean_topics.TOPICS.with_entries(
    (Topic.RULE, r"동[표점률]|과반|(?:하|나오|되|죽으)면(?:어떻게|어케)[돼되됨]|표.{0,3}바꿀수"),
    (Topic.BACKERS, r"누가<about><at>(?:몰|밀|지목)"),
    (
        Topic.LEADING,
        r"누[가구].{0,6}(?:몰[리려림]|유력|많)|대세|여론|분위기.{0,3}(?:어|누)|누구로(?:정|모)",
    ),
    (Topic.STAKES, r"(?:틀리|잘못\w*|못잡으)면.*(?:지는|져|진다|끝|망)|마지막기회"),
    (Topic.WHO_IS_REAL, r"둘중.*(?:구라|거짓|가짜)"),
    (Topic.CLAIMS, r"^®.*<ask>"),
    (Topic.ROLE, r"(?:<role>|특직|특수|®|시민).*<ask>|<role>.{0,3}(?:까자|밝히자|깝시다)"),
    (
        Topic.SPEAK_UP,
        r"가만히|억울.*<ask>|할말|^@[아야]?(?:거기)?(?:있|계)[어냐니세].*<ask>|잠수|아직안정",
    ),
    (
        Topic.WHY,
        r"^[엥헐아뭐잉]*(I)(?:요|를|가|보고)?\?",
        r"<start>[은는이가도]?왜|왜.*(?:따라|몰|편|바[꾸꿔꿨]|갈아)|뭐(?:땜|때문)",
        r"뭔(?:소리|말)|무슨(?:소리|말|뜻)|아까는?(@)",
    ),
    (
        Topic.VOTE_FOR,
        r"(@)<at>(?:가는|하는|찍는|다는|보내는)?걸로|(@)(?:으?로)(?:가|하[자죠]|정|통일|몰)",
    ),
    (Topic.VOTE_FOR, r"(@)<at>안(?:달|찍|뽑|보내)으?면"),
    (Topic.PLAN, r"(?:I|우리).*(?:<vote>|뭐하|뭐해).*<ask>"),
    (Topic.VOTE, r"<vote>.*<ask>"),
    (Topic.SUSPECT, r"<bad>.*<ask>|(?:@|U)[은는]?누구|누구(?:같|생각|로|픽)"),
    (Topic.UNSURE, r"딱히|아직.{0,4}없|^아직|애매|반반|감이?안|정보가?없"),
    (Topic.PLEA, r"I.*(?:시민|결백|착한|믿어)|숨[은긴]거|기권한[건거]"),
    (
        Topic.AGREE,
        r"<start>(?:ㄹㅇ|맞[네음지]|그치|그니까|그러네|좋[네습아]|ㅇㅋ|ㅇㅇ|오케"
        r"|그래(?![도서]))(?!.*(?:근데|안|@))|걔로(?:하|가)",
    ),
)
