"""What an English sentence asks for or argues."""

import re

from mafia_irc.computer.hearing.roles import plain_roles
from mafia_irc.computer.hearing.topics import Deed, Patterns, Topic

_SPELLINGS = [
    (re.compile(rf"\b(?:{typed})(?![\w'])"), spelled)
    for typed, spelled in {
        "u|ya|y'?all|you guys|you all": "you",
        "ur": "your",
        "r": "are",
        "y": "why",
        "pl[sz]": "please",
        "wh?at'?s|wats": "what is",
        "(who|how|where|there|that|he|she|it)'?s": r"\1 is",
        "(who|what|why|how|where)'d": r"\1 did",
        "(who|what|you|they)'?re|(we)'re": r"\1\2 are",
        "(you|i|we|they)'?ve": r"\1 have",
        "(you|i|they|it)'?ll|(we|s?he)'ll": r"\1\2 will",
        "(you|i|they)'?d|(we|s?he)'d": r"\1\2 would",
        "i'?m": "i am",
        "lets|let's": "let us",
        "can'?t|cannot": "can not",
        "won'?t": "will not",
        "(do|does|did|is|are|was|were|has|have|should|would|could)n'?t": r"\1 not",
        "gonna": "going to",
        "wanna": "want to",
        "whom": "who",
        "abt|bout": "about",
        "wdyt": "what do you think",
        "wbu|hbu": "what about you",
        "idk|dunno": "i do not know",
        "anybody": "anyone",
        "townie|townsperson|civilian|bystander": "citizen",
        "maf|mafias|scum|bad guys?|baddies|murderer|culprit|impost[eo]r|mob": "mafia",
        "(?:really|actually|even|just|honestly|exactly|the hell|the heck)|(?<=we |us )all": "",
    }.items()
]


def plain(sentence: str) -> str:
    for typed, spelled in _SPELLINGS:
        sentence = typed.sub(spelled, sentence)
    return " ".join(plain_roles(sentence, "mafia", "citizen").split())


_PARTS = {
    "who": r"(@|\b(?:me|i|you|he|she|they|him|her|them)\b)",
    "name": r"(@|\b(?:he|she|they|him|her|them)\b)",
    "start": (
        r"^(?:(?:@|®|so|ok|okay|hey|hi|and|but|well|um+|hm+|oh|no|nah|yes|yeah|wait|guys|everyone"
        r"|please|then|now|alright|lol|come on|be honest|tell me|tonight|tomorrow|today)[,:]? )*"
    ),
    "end": r"(?:,? (?:@|guys|everyone|all|please|then|now|today|here|though|again|lol))*\W*$",
    "vote": r"(?:vot(?:e|ing)|lynch(?:ing)?|execut(?:e|ing)|hang(?:ing)?|eliminat(?:e|ing))",
    "at": r"(?: (?:for|against|out|off|on))*",
    "bad": r"(?:mafia|sus|suspicious|suspect|fishy|shady|guilty|evil|lying|liar)",
    "good": r"(?:citizen|innocent|clean|clear(?:ed)?|safe|honest|legit|trustworthy|good)",
    "guard": r"(?:protect|save|heal|guard)",
    "check": r"(?:check|investigate|inspect|track|watch|look into)",
    "should": r"(?:should|shall|do|can|must) (?:i|we|the ®|®)",
    "would": r"(?:(?:can|could|will|would) (?:you|we|someone) (?:please )?|let us |we should )",
    "role": r"(?:role|job|card|class|identity|alignment|power|ability)",
    "night": r"(?:last night|overnight|(?:at|in the|during the|that) night|night \d|n\d)",
    "often": r"(?:(?:has|have|had|was|were|is|are|been|being|keeps?|kept|also|only|already) )*",
}

TOPICS = Patterns(
    plain,
    _PARTS,
    (
        Topic.RETRACT,
        r"\bmy mistake|\bi misread|\btake (?:\w+ ){0,3}back\b",
        r"\b(?:never ?mind|nvm|scratch that|retract|withdraw|unclaim)\b",
        r"\bi (?:was|am) (?:wrong|mistaken|lying|joking|kidding|bluffing)|\bi lied\b|\bjk\b",
        r"\b(?:i (?:have )?|^)changed my mind|\b(?:forget|ignore|disregard) (?:that|it|what i)",
        r"\bi (?:no longer|do not) (?:suspect|think)\b.*\bany ?more|\bi no longer\b|^kidding",
    ),
    (Topic.WILL_POSE, r"\bi (?:will|am going to|can) (?:fake ?)?(?:claim|pretend|pose|say i am)"),
    (
        Topic.SHOULD_CLAIM,
        r"\b(?:should|shall) .{0,12}(?:claim|reveal|fake|bluff|pretend|come out|say (?:my|who"
        r"|what))",
    ),
    (Topic.LIE_LOW, r"<start>(?:you )?(?:do not claim|l(?:ie|ay) low|(?:stay|keep) (?:quiet|low))"),
    (
        Topic.POSE,
        r"<start>(?:<would>|you (?:should )?)?(?:fake|claim|pretend|pose"
        r"|(?<!you )say you)\b.{0,12}®",
    ),
    (
        Topic.WHO_IS_REAL,
        r"(@) or (@|me)\W.*\b(?:who|which)\b.*\b(?:believe|real|lying|trust)",
        r"\b(?:two|2) ®\W*\?|<start>which one<end>",
        r"\b(?:who|which)\b.*\b(?:(?:real|true|fake|actual) (?:®|one)|is (?:real|fake|legit)<end>)",
        r"(?:®.*\b(?:who|which)|\bwhich (?:®|one|claim|of))\b.*\b(?:lying|truth|believe|trust"
        r"|real)",
        r"\bwho is telling the truth|\b(?:who|which)\b.*\bbelieve\b.*@ or (?:@|me)",
    ),
    (
        Topic.FOLLOW_ME,
        r"<start>(?:<would>)?(?:(?:join|back|cover|follow|support) me(?: up)?|follow my (?:lead"
        r"|vote)"
        r"|(?:vote|stick|go) with me|play along|have my back)(?:<end>| (?:if|when|tomorrow|ok)\b)",
    ),
    (
        Topic.PROVE,
        r"\b(?:prove|how (?:do|can) (?:we|i) (?:know|be sure)|why should (?:we"
        r"|i) believe) (?:that )?you",
    ),
    (
        Topic.WHY_HID,
        r"\bwhy\b.*\byou\b.*\b(?:wait|hide|(?:claim|sa(?:y|id)|tell)\b.*\b(?:earlier|sooner|now"
        r"|late))",
        r"\bwhy did (?:you not|not you) (?:claim|say|tell)",
    ),
    (
        Topic.BACKERS,
        r"\b(?:anyone|they|who)\b.*\b(?:sus of|suspicious of|suspects?|on ?to) (me|us)\b",
    ),
    (
        Topic.WHY_CHOSE,
        r"\bwhy (?:did |would )?(?:not )?(?:you )?(?:not )?(?:<check>|<guard>|shoot)",
    ),
    (Topic.FRAMED, r"\bwhy would i (?!be\b)\w+.*"),
    (Topic.OPINION, r"\bwhy (?:\w+ )?you (?:\w+ )?(?:trust|believ|defend)\w* <who>"),
    (
        Topic.TOO_FAST,
        r"\bslow down|\b(?:not|no|why the|stop) rush|\b(?:this|we|you)\b.*\b(?:rushing|randomly)",
        r"\b(?:this is|going|moving|we are|deciding|bit) (?:\w+ )?too (?:fast|quick)|\bbandwagon",
        r"\bbefore (?:we|anyone) (?:talk|discuss)",
    ),
    (
        Topic.WEAK,
        r"\b(?:not (?:an? |much of an? |real )?|(?:that|it) is no |(?:dumb|bad|weak|stupid|terrible"
        r"|lame) )(?:reason|evidence|proof|argument|logic)",
        r"\bthat is (?:it\?|all\?|(?:so |pretty |kinda )?(?:weak|thin))|\bis that (?:it|all)<end>",
        r"\b(?:more than|besides|other than|only) (?:an? |your )?(?:gut|hunch|feeling|vibe|guess)",
        r"\byou are (?:only )?guessing|\bthat (?:proves|means) nothing",
    ),
    (
        Topic.SPEAK_UP,
        r"\blast words|\bdefend yourself|\byour defen[sc]e|\banything to say<end>",
        r"^(?!.*®)<start>(?:<would>)?(?:say something|speak(?: up)?|talk(?: to (?:me|us))?)<end>",
        r"\bwhy (?:are )?you (?:are )?(?:so |being )*(?:quiet|silent|not talking)",
    ),
    (Topic.WHOM_TO_CHECK, r"\bwho (?:<should>|to|do you want me to) <check>|\bshould i <check>"),
    (Topic.WHOM_TO_GUARD, r"\bwho (?:<should>|to|do you want me to) <guard>|\bshould i <guard>"),
    (
        Topic.SHOULD_ABSTAIN,
        r"\b(?:should|shall) (?:we|i) (?:abstain|skip|pass|wait|not <vote>|no.?lynch)",
        r"\bdo we (?:have|need) to <vote>|\blet us (?:abstain|not <vote><end>|no.?lynch)",
    ),
    (Topic.HOW_TO_VOTE, r"\bhow (?:<should>|to) (?:vote|cast|abstain)|\bhow does voting"),
    (
        Topic.CARD,
        r"\b(?:what|how) (?:does|do|can|is) (?:the |an? )?(?:®|mafia|citizen)(?: (?:do|work)|'s)",
        r"\bwhat is an? ®|\b(?:can|does) (?:the |an? )?® \w+|\bexplain (?:the )?®",
    ),
    (
        Topic.HOW_TO_PLAY,
        r"\bhow (?:<should>|to|do you|does (?:the )?\w+) (?:play|win|work)|\bhow does this game",
        r"\b(?:what|explain)\b.*\bthe (?:rules|goal)\b|\bi am new\b|\bfirst (?:time|game)\b",
        r"<start>help(?: me)?<end>",
    ),
    (
        Topic.TIME,
        r"\bhow (?:much time|long|many (?:sec|min))|\btime (?:is )?left",
        r"\bwhen (?:do|is) (?:we vote|the vote|night)",
    ),
    (Topic.DAY, r"\b(?:what|which) (?:day|round)\b"),
    (Topic.OWN_ROLE, r"\bwhat (?:<role> )?am i<end>|\bwhat (?:is|was) my <role>"),
    (
        Topic.WAS,
        r"\b(?:tell|know) (?:if|whether) <name> was",
        r"<start>(?:what (?:<role> )?)?was <name>(?:'s <role>| (?:an? |the )?(?:mafia|®|<good>)|"
        r"<end>)",
        r"\bdid we (?:get|catch|hit|hang|kill) (?:one|it right|a mafia|the (?:mafia|right))",
    ),
    (
        Topic.ENEMIES,
        r"\bhow many (?:in )?total|\bare we (?:winning|losing|close)|\bhow are we doing",
        r"\bhow many (?:\w+ )?(?:are there|there are)<end>",
        r"\b(?:how many|number of)\b.{0,16}\b(?:mafia|enemies|of them)|\bmafia (?:left|count)\?",
        r"\b(?:are|is) there (?:\w+ )?(?:one|two|three|\d|more|another) mafia",
    ),
    (
        Topic.ALIVE,
        r"\bhow many\b.*\b(?:alive|left|remain\w*|players|people|of us|are we)",
        r"\bwho (?:is|are) (?:still )?(?:alive|left|living|in<end>|playing|here)|\bwho remains",
    ),
    (
        Topic.EXECUTED,
        r"\bwho (?:\w+ ){1,2}(?:execut|lynch|hang|hung|vot\w+ (?:out|off))(?<=ed)",
        r"\bwho (?:was|got) (?:execut|lynch|hang|hung|eliminat|voted o)",
        r"\bwho did we (?:execute|lynch|hang|kill|eliminate|vote o)",
    ),
    (
        Topic.DEAD,
        r"\bwho (?:is|are) (?:dead|gone|out)|\bwho has (?:died|been)|\bhow many .*d(?:ie|ea)d",
    ),
    (
        Topic.KILLED,
        r"\bwho (?:died|(?:was|got) (?:killed|murdered|attacked|shot)|did (?:the mafia|they) \w+)",
        r"\bwho did we lose|\b(?:did|has|was) (?:any|some)one (?:die|killed|get killed)",
        r"\bwhat (?:happened(?! to you)|did i miss)|\bany deaths|\b(?:recap|catch me up)",
    ),
    (
        Topic.PERSUADE,
        r"\b(?:change your mind|convince you|persuade you|would it take|reconsider|(?:can"
        r"|do) i prove)",
    ),
    (Topic.SURVIVED, r"\b(?:why|how)\b.*\byou (?:are )?(?:still alive|not dead|survive)"),
    (
        Topic.UNDECIDED,
        r"\bwho (?:has not|did not|is not|never) (?:sa|talk|spok|speak|nam|answer|respon)",
        r"\bwho (?:is|has been) (?:being )?(?:quiet|silent)",
    ),
    (
        Topic.WHY_VOTED,
        r"\bwhy did you vote(?: like that| that way| how you did| yesterday)?<end>",
        r"\bwhy did (?:you not|not you) (?:follow|back|help|vote with)",
    ),
    (
        Topic.WHY,
        r"\bwhy (me)\b",
        r"\b(?:are you|you) (?:sure|certain) (?:about|it is) <name>.*\?",
        r"\bwhy\b.*\b(?:ganging up|piling|picking) on <who>",
        r"\bwhy (?:is|are|does|do) (?:everyone|we|you) (?:want to )?(?:choosing|picking|<vote>)"
        r"<at> <who>",
        r"\bwhat do you mean|\bwhat is (?:so )?(?:bad|wrong|off|weird|<bad>) (?:about|with) <who>",
        r"\bwhy would it be <who>|<start>what did (i) say|\bwhere .*\bgetting (?:this|that)",
        r"^\?+$|<start>(?:is it|is that so|seriously|for real|says who|like what|such as)<end>",
        r"^(?:wait,? )?(?:what|huh)\?*$|<start>why (?:not )?(them|they)\b",
        r"\bhow (?:sure|certain|confident) are you|<start>motive\?",
        r"\bwhy (?:the|all the) \w+ (?:for|on) <who>",
        r"\b(?:why|how come)\b.*\b(?:<vote>|voted|suspect\w*|accus\w+|pick\w*|after|blam\w+|it is"
        r"|choose|trust|against|think)<at> <who>(?! (?:think|are so))",
        r"\bwhy(?: not| is| am| would| is it)? (@|me\b|him\b|her\b|i\b)(?! (?:so|being) (?!<bad>))",
        r"\bwhat (?:\w+ ){1,3}(?:against|wrong with) <who>|\bwhat (?:did|have) (@|i|he|she) do",
        r"\bwhat makes (?:you (?:think|suspect|say) (?:it is )?)?<name>",
        r"<start>(?:how come|how so|because|based on what)(?: not| so| that| is that)?<end>",
        r"\b(?:why|how come)\b.*\b(?:sure|think|say|vot\w+|chang\w+|switch\w*|<bad>|believe)\b",
        r"\b(?:your|any|what|got|have|the) (?:\w+ )?(?:evidence|proof|reason\w*|logic|basis"
        r"|case)\b",
        r"<start>(?:evidence|proof|reasons?)\?|\bwhat makes you",
        r"\bhow (?:do|can|would) you (?:know|tell|be)",
        r"(?<!can )(?<!me )\b(?:explain|elaborate|prove it|convince me)|\bare you sure",
    ),
    (Topic.WHY, r"<start>why(?: [a-z]+){0,2}<end>"),
    (
        Topic.OPINION,
        r"\bbetween (@) and (@)|<start>(?:is it )?(@) or (@)\?",
        r"\b(?:do you|does anyone|you) (?:agree|disagree|object)\b.*\?",
        r"\b(?:do you|does anyone) (?:agree|disagree|object)<end>",
    ),
    (
        Topic.VOTE_OF,
        r"\b(?:who|how) (?:did|has|have) <who> voted?\b|\b(?:did|has) <who> (?:\w+ )?voted?\b",
        r"\bwho (?:is|was) (@) voting",
    ),
    (
        Topic.VOTERS,
        r"\bhow many votes (?:do|does|did) <who> (?:have|get)",
        r"\bwho (?:else )?voted<at> <who>",
    ),
    (
        Topic.BACKERS,
        r"\bwho (?:else )?(?:is (?:voting|going|on|against|after)|votes|suspects|wants to <vote>)"
        r"<at> <who>",
    ),
    (
        Topic.TALLY,
        r"\b(?:what|how|where) (?:\w+ ){1,2}(?:the |yesterday's )vot(?:es?|ing)\b|\bwho voted\b",
        r"\bmost votes|\bvote count|\btally\b|\bwho is (?:leading|winning the vote)",
        r"\bhow many votes(?! .*\b(?:need|take))",
    ),
    (
        Topic.NIGHT,
        r"\bwhat happened to you|\b(?:who|where) did you (?:go|act|choose|pick)\b(?! for)",
        r"\b(?:who|what|where)\b.{0,12}\byou\b.*<night>",
        r"\byour (?:night|results?|findings?|checks?)",
        r"\b(?:who|what|did|have) (?:did |have )?you (?:<guard>|<check>|investigat|visit|block"
        r"|target|find|found|learn|see\b|use|shoot|jail)",
        r"\bdid you\b.*<night>|\b(?:any|what) (?:\w+ )?(?:results?|findings?|info\w*)\b",
        r"<start>results?\?",
    ),
    (
        Topic.CLAIMS,
        r"®.{0,12}\b(?:speak up|come (?:out|forward)|step (?:up|forward)|reveal|show yourself"
        r"|say so)\b",
        r"\bwhat (?:role )?(?:did|does|has|is) (@|i|he|she)(?: claim| say (?:s?he|they)|'s <role>"
        r"|\?|$)",
        r"\b(?:did|has) <name> claim|\b(?:who|anyone)(?: has| is| else)? claim",
        r"\b(?:any|the) claims|\bwho (?:\w+ ){0,5}(?:the |our |an? )?®(?! (?:should|kill))",
        r"\bis there an? ® claim",
    ),
    (
        Topic.DECK,
        r"\b(?:what|which) (?:are the |other )?roles\b(?! (?:do|are) you)",
        r"\bwhat is the (?:setup|deck)",
        r"\b(?:is there|are there|do we have|have we got|how many) (?:an? |any )?®|\blist .*roles",
    ),
    (
        Topic.WHO_ELSE,
        r"\bwho\b.*\b(?:besides|other than|apart from|aside from) <who>",
        r"\bwho else(?:<end>| (?:do|would|are) you| (?:is|seems|looks) <bad>| could)",
    ),
    (
        Topic.SPARE,
        r"\b(?:do not|let us not|stop|should not|never) (?:<vote>|kill|pick|accus\w+|suspect\w*)"
        r"<at> <who>",
        r"\bleave <who> (?:alone|be)|<start>(?:<would>)?(?:spare|unvote|lay off) <who>",
    ),
    (
        Topic.GUARD,
        r"<start>(?:<would>|you should )?<guard> <who>|\bi need (?:protection|a heal)",
        r"^(?=.*\b(?:on me|on @|<guard>))®,? (?:please )?(?:be |stay |get )?(?:on|<guard>) <who>",
    ),
    (Topic.CHECK, r"<start>(?:<would>|you should )?<check>(?: out| on)? <who>"),
    (
        Topic.VOTE_FOR,
        r"\bare you (?:with me|in)<end>",
        r"<start>(?:everyone|all|pile) on (@)",
        r"\b(?:need|want|have) your vote (?:on|for|against) (@)",
        r"<start>(?:<would>)?(?:attack|hit|recruit|convert|take out|get rid of) <name>",
        r"<start>(?:<would>|(?:you|we) (?:should|need to|have to|must) |i (?:need|want) you to "
        r"|help me )?(?:vote|lynch|hang|execute|eliminate|kill|switch to|go (?:for|with|after)"
        r"|push|get|bus|join me(?: in voting)?|back me(?: up)?|vote with me|(?:change|move|put"
        r"|switch) your vote(?: to)?)<at> (@|me\b|him\b|her\b)",
    ),
    (
        Topic.HURRY,
        r"<start>(?:<would>)?(?:skip|hurry|move on|speed|get (?:on|to the vote))",
        r"<start>(?:<would>|ready to |time to )(?:vote|start the vote)<end>",
    ),
    (
        Topic.VOTE,
        r"\b(?:who|how|where) (?:are|will|would|do) (?:you|we) (?:\w+ ){0,3}(?:<vote>|pick\w*"
        r"|go)\b",
        r"\b(?:are|will|would) you (?:going to |planning to )?<vote><at> <who>",
        r"\b(?:who|what|where)\b.*\byour (?:vote|pick|choice)|<start>your (?:vote|pick)\b",
        r"\bwho (?:are )?you (?:going to )?<vote>|\bhave you decided|\bwho is everyone voting",
        r"<start>you (?:going to <vote>|voting)<at> <who>.*\?",
    ),
    (
        Topic.BOT,
        r"\bare you (?:bots|robots|computers|people)\b",
        r"\byou(?: are)? (?:an? )?(?:real|human|bot|robot|ai|computer|machine|person)\b(?! ®)",
    ),
    (
        Topic.HOW_ARE_YOU,
        r"\bhow (?:are you|is it going|is everyone|have you been)|\bwhat is up<end>|^sup\b",
    ),
    (
        Topic.TRUSTED,
        r"\bwho (?:\w+ ){0,3}(?:trust|believe|rule out|vouch)|\bwho is not <bad>|\bleast <bad>",
        r"\b(?:who (?:\w+ ){1,5}|is anyone |anyone )<good>\b(?! \w)",
    ),
    (
        Topic.SAME,
        r"^(?:and )?@(?:,? (?:you )?too\W*|\?+)$|^you too,? @\W*$",
        r"<start>(?:and|what about|how about) (?:you|yourself)<end>|^(?:@,? )?you<end>",
    ),
    (
        Topic.SUSPECT,
        r"\byour (?:gut|instinct)|\btell (?:me|us) something",
        r"\b(?:anyone|you) (?:know|got|have|notice\w*) anything|\bwhat do we know",
        r"\bwho (?:do|would) you (?:think|say|guess|reckon) (?:it is|is it|is (?:the )?<bad>)",
        r"\bwho (?:are you (?:<bad> of|leaning)|(?:seems|looks|feels) (?:off|weird|odd|strange"
        r"|worst))",
    ),
    (
        Topic.OPINION,
        r"<start>you (?:think|trust|believe|suspect) (@|me\b|i\b|him\b|her\b|s?he\b).*\?|^@, (@)\?",
        r"\b(?:think|thoughts?|feel\w*|opinion|reads?|take|view|make|say) (?:of|about|on) "
        r"<who>(?<!you)(?=.*\?)",
        r"\b(?:what|how(?! many)|your (?!vote)|any|thoughts)\b"
        r".*\b(?:of|about|on) (@|me\b|him\b|her\b)<end>",
        r"\b(?:do|can|should|would) (?:you|we|i) (?:still )?(?:trust|believe|suspect|like|think"
        r"(?: it is| that)?) (@|me\b|i\b|him\b|her\b|s?he\b)",
        r"<start>(?:is|am|does|do|could|can|might) (@|i|he|she) (?:\w+ ){0,3}(?:<bad>|<good>|®"
        r"|truth|ok)",
        r"\b(?:who|anyone)(?: here)? (?:trusts?|believes?) (me)\b|\bare we (?:going"
        r"|voting)<at> (@)",
        r"<start>(?:is it|could it be|and) (@)\?|\b(?:should|shall) (?:we|i) <vote><at> <name>",
    ),
    (
        Topic.ROLE,
        r"\bif you (?:are|were) (?:the |an? )?(?:mafia|®)",
        r"\b(?:confess|own up|admit it|come clean)\b|\bwhat (?:is your deal|(?:are|do) you claim)",
        r"\bare you (?:on|with) (?:our|my|the|us)\b|\bcan (?:i|we) trust you\b",
        r"\b(?:what|which)\b.{0,12}\b(?:your <role>|(?:<role>|side|team) (?:\w+ )?you)",
        r"\b(?:what|who) (?:are you|you are)<end>|\byour (?:real )?<role>s?\b|<start><role>s?\W*$",
        r"\bare you (?:an? |the |our |with the |in the |one of the |real )*(?:®|<bad>|<good>)",
        r"<start>you (?:are )?(?:an? |the )?(?:®|mafia|citizen)(?:,? @)?\?",
        r"\byou (?:have|got) an[y ]+<role>|\byou have a <role>",
        r"<start>(?:<would>|you should |time to )?(?:role ?|mass ?)?(?:claim|reveal)\b",
    ),
    (
        Topic.PLAN,
        r"\b(?:how )?can we (?:pick|choose|tell|know)|\bare we supposed to\b.*\?",
        r"\bwhat (?:<should>|to|would you|am i supposed to) do\b",
        r"\b(?:plan|advice|strategy|tips?)\b|\bwhat (?:is )?(?:now|next)\b|\bnow what",
        r"\byou (?:suggest|recommend|advise)|\bsuggestions?\b",
        r"\b(?:best|next|our|the) (?:move|play|step)\b",
        r"\bwho (?:<should>|to) (?:<vote>|kill|get|pick|hit|attack|recruit|convert)",
        r"\bwhere do we (?:start|go)|\bhow (?:should|do) we \w+",
    ),
    (
        Topic.SUSPECT,
        r"\b(?:who|which|anyone)\b(?! (?:else )?thinks? @).*\b(?:<bad>|suspects|did it|it is|is it"
        r"|it be|guess|next|eye)\b",
        r"\b(?:any|your|got an?|have an?|top) (?:\w+ )?(?:ideas?|suspects?|suspicions?|guess\w*"
        r"|leads?|thoughts|clues?|hunch\w*|reads|opinions?|theor\w+)\b",
        r"\b(?:what|who) (?:do|are) (?:you|we) (?:think\w*|reckon|say)<end>",
        r"\b(?:give \w+ a|say a) name|<start>(?:who|thoughts|ideas)(?: tonight)?<end>",
        r"\bname (?:someone|a suspect)|\bwho killed",
    ),
    (Topic.NIGHT, r"\byou\b.*<night>.*\?"),
    (Topic.CLAIMS, r"^(?!.*\bi\b)(?!.*@ (?:is|was)).*®.*\?"),
    (
        Topic.PLEA,
        r"\bi am (?:not (?:the |an? )?<bad>|innocent|clean|on your side|one of you|a good guy)",
        r"\bnot me\b|\b(?:trust|believe) me|\bwrong (?:person|guy|one|about me)|\bi swear",
        r"\bi did (?:not do|nothing)|\bi (?:have|did) not sa(?:id|y) any",
        r"\b(?:lose|regret|mistake|sorry)\b.*\b(?:<vote>|kill\w*)<at> me\b|\bi am (?:on"
        r"|with) the town",
    ),
    (Topic.HUNCH, r"\b(?:gut|hunch|a feeling|a guess|vibes?|instinct|intuition|no reason)\b"),
    (
        Topic.UNSURE,
        r"\bwhat if we are wrong|\bcan not decide|\bi do not know",
        r"\bno (?:idea|clue)|\bnot sure|\btoo (?:early|soon)|\bhard to (?:say|tell)",
    ),
    (
        Topic.DISAGREE,
        r"\bmakes no sense|<start>no,? i (?:do|am|did) not<end>",
        r"\bnot (?:much|convinc\w+|enough|buying)\b",
        r"\bthat is (?:silly|nonsense)|\bdisagree|<start>(?:pick )?(?:someone|somebody"
        r"|anyone) else<end>",
        r"\bdo not (?:agree|think so|buy)|\byou are wrong",
        r"<start>(?<!oh )(?:no|nope|nah|no way)<end>",
    ),
    (
        Topic.AGREE,
        r"@ (?:is right|has a point)|\bi am with @<end>|^sure,? why not|\bgo along\b",
        r"\bi will follow|\bworks for me|\bfine by me|\bcount me in|\blet us do (?:that|it)\b",
        r"\bi am (?:in|down|game|with you)<end>",
        r"(?:<start>|\bi (?:\w+ )?)agreed?\b|\bme too|\byou are right"
        r"|\bi think so",
        r"\bgood point|\bmakes sense|^same\b",
    ),
    (Topic.GLOAT, r"^(?:see,? )?(?:i )?(?:told you|called it|knew it|was right)"),
    (Topic.THANKS, r"\b(?:thanks?|thx|ty|cheers)\b"),
    (Topic.SORRY, r"\b(?:sorry|sry|my bad|apolog\w+|oops)\b"),
    (Topic.LUCK, r"\b(?:good (?:luck|game)|gl|hf|glhf|gg|have fun|let us (?:go|do this|win))\b"),
    (
        Topic.HELLO,
        r"\b(?:is )?anyone (?:there|here)\b|\bwhere is everyone",
        r"<start>(?:hi+|hello+|hey+|hiya|howdy|yo|greetings|(?:good )?(?:morning|evening))\b",
        r"\bto meet you",
    ),
    (
        Topic.INSULT,
        r"\b(?:idiots?|stupid|dumb|shut up|suck|useless|moron|fool|noob|hate you|annoying)\b",
    ),
    (
        Topic.PRAISE,
        r"^(?:nice|great|awesome|yay|wo+|perfect|sweet)\b(?! (?:try|to))|\b(?:that|it) worked"
        r"|\bwe got (?:one|them)",
        r"\b(?:well (?:done|played)|(?:good|nice|great) (?:job|one|work|call|catch)|love you)\b",
        r"\byou are (?:so )?(?:funny|smart|clever|great|good|nice|the best|cute|awesome)",
    ),
    (Topic.AWAY, r"\b(?:brb|afk|be right back|one (?:sec|moment)|gtg)\b|^(?:hold|hang) on<end>"),
    (Topic.LAUGH, r"\b(?:lol+|lmao|rofl|(?:ha|he){2,}h?|xd)\b|[😂🤣]"),
    (
        Topic.SIGH,
        r"\bwent (?:badly|wrong|well)|\bwe are (?:doomed|screwed|in trouble)|\bnot good\b",
        r"\buh oh\b|\b(?:ugh+|sigh|oh no|damn|wow|omg|oof|dang|(?:messed|screwed) up|yikes|rip"
        r"|poor)\b",
        r"\b(?:is|am) (?:so )?(?:hard|tough|confus\w+|lost|scared|nervous|tricky)",
    ),
    (
        Topic.OKAY,
        r"<start>(?:ok|okay|k|yes|yeah|yep|sure|fine|alright|right|cool|hm+|i see|got it|fair"
        r"(?: enough)?|sounds good|deal)<end>",
    ),
)

ARGUMENTS = Patterns(
    plain,
    _PARTS,
    (
        Deed.ABSTAINED,
        r"<who> (?:abstained|(?:did not|never|has not|have not) voted?\b(?! (?:for|@|you|h[ei])))",
    ),
    (
        Deed.VOTED_FIRST,
        r"<who> <often>(?:voted first|(?:the |so |too |very )?(?:first|quick) (?:one )?to vote)",
    ),
    (
        Deed.VOTED,
        r"<who> <often>(?:voted|(?<=[sept] )voting|tried to (?:vote|hang|lynch))<at> <who>",
    ),
    (
        Deed.CHANGED_STORY,
        r"<who> <often>(?:(?:chang|switch)(?:ed|ing) \w+ (?:story|claim|role)|contradict)",
    ),
    (
        Deed.CLAIMED,
        r"<who> <often>(?:claim(?:s|ed|ing)?|sa(?:ys?|id)|told us) (?:to be |that )?(?:(?:s?he"
        r"|they|you) (?:is|was|are|were) )?(?:the |an? )?(?:®|citizen)",
    ),
    (
        Deed.KEPT_QUIET,
        r"<who>(?:'s)? <often>(?:(?:so|too|very|awfully|pretty|way|suspiciously) )*(?:quiet"
        r"|silent)",
        r"<who> (?:(?:has|have|is|are|did) not|never) (?:been )?(?:talk|spok|speak|sa\w+ (?:any"
        r"|a w|much))",
    ),
    (Deed.CLEARED, r"<who> <often>(?:cleared|vouched for|checked(?=.*<good>)) <who>"),
    (
        Deed.DEFENDED,
        r"<who> <often>(?:defend(?:ed|ing|s)|(?:stood|sticking) up for|covering for"
        r"|tried to (?:save|protect)) <who>",
    ),
    (
        Deed.ACCUSED,
        r"<who> <often>(?:\w+ )?(?:sure|certain|convinced) (?:about|of|it was) <who>",
        r"<who> <often>(?:accus(?:ed|ing|es)|suspect(?:ed|s)|blam(?:ed|ing)|went after|push(?:ed"
        r"|ing)) <who>",
    ),
)

BY_NIGHT = re.compile(r"\b(?:tonight|kill|attack|hit|murder|recruit|convert)")
BY_DAY = re.compile(
    r"\b(?:tomorrow|today|vot(?:e|ing)|lynch|hang|execute|push|accuse|blame|bus|pin|scapegoat)\b"
)
