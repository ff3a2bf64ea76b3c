"""What a Korean sentence asks for or argues.

People space Korean as they please, so the patterns see it with no spaces at all. Pronouns need
their spaces to be told from other words, and first become I, U and H.
"""

import re

from mafia_irc.computer.hearing.marks import SEAT
from mafia_irc.computer.hearing.roles import FRIEND, plain_roles
from mafia_irc.computer.hearing.topics import Deed, Patterns, Topic

_PARTICLE = r"(?=(?:[가는를도랑만요임은이을]|한테|에게|이?야|이?[예에]요|인데|보고)?(?![가-힣]))"
_SPELLINGS = [
    (re.compile(typed), spelled)
    for typed, spelled in {
        rf"({SEAT}) ?(?:님|씨|이(?=[가는를랑도한]))": r"\1",
        r"(?<![가-힣])[난전](?![가-힣])": "I는",
        r"(?<![가-힣])[날절](?![가-힣])": "I를",
        r"(?<![가-힣])넌(?![가-힣])": "U는",
        rf"(?<![가-힣])[나저내제]{_PARTICLE}": "I",
        rf"(?<![가-힣])(?:너|니|네(?=가)|당신|님){_PARTICLE}": "U",
        rf"(?<![가-힣])(?:걔|쟤|얘|[그저] ?사람|[그저]분){_PARTICLE}": "H",
        "맢|범인": "마피아",
        "(?<![가-힣])(?:니[네들]|너[네희]들?|님들|얘들아)": "다들",
        "어케": "어떻게",
        "누굴(?!까)": "누구를",
        "누굴까": "누구일까",
        "생존자(?=[가는]? ?(?:몇|수|명단|누구))": "산사람",
        "뭘|머(?=[야임냐했해에예])|무엇": "뭐",
        rf"(?<=누가) 진짜|(?<=쪽이) 진짜|진짜 (?=(?:(?:{FRIEND})\S* )?누[구가군])": "찐 ",
        r"(?<![가-힣])(?:좀|혹시|그냥|대체|도대체|솔직히|제발|진짜|정말)(?![가-힣])": "",
    }.items()
]


def plain(sentence: str) -> str:
    for typed, spelled in _SPELLINGS:
        sentence = typed.sub(spelled, sentence)
    return re.sub(r"[\s,]", "", plain_roles(sentence, "마피아", "시민")).replace("®님", "®")


_PARTS = {
    "who": r"(@|[IUH])",
    "by": r"(?:이|가|은|는|도|만)?",
    "at": r"(?:을|를|은|는|도|만|한테|에게|으?로|부터)?",
    "start": r"^(?:@야?|[IU]는?|그럼|근데|그래서|자|아|음|다들|여러분|이제)*",
    "end": r"(?:요|@[아야]?)*[\W_ㅋㅎㅠㅜ]*$",
    "voted": r"(?:찍[었던은]|찍어놓|달았|뽑[았은]|투표(?:[했한함]|하셨)|[찍뽑]으[셨신]"
    r"|[찍뽑][아어]놓|표(?:줬|던졌))",
    "when": (
        r"(?:어제|아까|오늘|계속|자꾸|또|먼저|괜히|갑자기|방금|처음부터|혼자만?|첫날|아까부터|분명"
        r"|죽기전에|막판에|지금까지|여태|같이|똑같이|바로|결국|끝까지|그때|둘다|아까는|어제는)*"
    ),
}

# The examples teach the rest.
TOPICS = Patterns(
    plain,
    _PARTS,
    (
        Topic.RETRACT,
        r"취소|철회|없던[걸일]|못들은걸|(?<!U가)(?<!@[아야])잘못(?:봤|생각|짚었|말했)|(?:생각"
        r"|마음)이?바[뀌꿨](?!.*\?)",
        r"착각했|(?:거짓말|뻥|구라|농담|장난)이?[었였]|I가?틀렸|의심(?:풀|거[둘두])|오해했",
    ),
    (
        Topic.WILL_POSE,
        r"®(?:인?척|이?라고|사칭|으?로나)(?:할|갈|하겠|가겠)(?:게|거|래|습|테)|I가?맞경",
    ),
    (Topic.POSE, r"®(?:인?척|이?라고|사칭|으?로나)(?:해(?!서|도)|하[세자]|가|와)|U가?맞경"),
    (Topic.SAME, r"^@(?:도요?\W*|\?+)$|^(?:그럼|그러면)?(?:@[아야]?)?U[는은]요?\W*$"),
    (
        Topic.OKAY,
        r"<start>(?:ㅇㅋ|ㅇㅇ|오케이|오키|네+|넵|응|그래|좋아|알겠\w+|알았\w+|그렇[군구]\w*"
        r"|[흠음]+|콜)<end>",
    ),
)

ARGUMENTS = Patterns(
    plain,
    _PARTS,
    (Deed.ABSTAINED, r"<who><by><when>(?:기권(?:했|함|하셨|한)|투표[를도]?안(?:했|함|하셨|한))"),
    (Deed.VOTED_FIRST, r"<who><by><when>(?:@<at>)?(?:제일|가장|맨)(?:먼저|처음)(?:<voted>)"),
    (
        Deed.VOTED,
        r"<who>[아야]?<by><when>(?:[가-힣®]{1,6}[는던인한])?<who><at><when>"
        r"(?:<voted>|찍어서|뽑아서)(?!적[이은도]?없)",
        r"^(?=@[은는](@)(?:이?랑|하고)?@?도<when><voted>)(@)",  # whom they voted for comes first
    ),
    (Deed.CHANGED_STORY, r"<who><by><when>(?:말|직업|주장)[을이]?<when>(?:바[꿨꾸뀌꿈]|달라|앞뒤)"),
    (
        Deed.CLAIMED,
        r"<who><by><when>(?:자기가?|본인이?)?(?:®|시민)이?(?:라며|라면서|라고[했하한]|래|랬|라잖"
        r"|라던|라더)",
    ),
    (
        Deed.KEPT_QUIET,
        r"<who><by><when>(?:너무|넘|되게|유난히)?(?:조용[하해한함했]|말[이을도]?(?:너무)?(?:없"
        r"|안[하해함했])|아무말|한마디도)(?!(?:안?했)?는데(?:왜|뭐|\?))",
    ),
    (
        Deed.CLEARED,
        r"<who><by>조사(?:에서|결과|했는데|로)<who><by>시민",
        r"<who><by><who><at>(?:조사.{0,4})?시민이?(?:라고|래|랬)",
    ),
    (
        Deed.DEFENDED,
        r"<who><by><when><who><at><when>(?:감[쌌싸쌈]|편을?[들드]|옹호|변호|두둔|[실쉴]드)",
    ),
    (
        Deed.ACCUSED,
        r"<who><by><when><who><by>(?:확실|틀림없|마피아)(?:하?다|라)(?:며|면서|더니|고했)",
        r"<who><by><when><who><at><when>(?:몰[아았고]|의심(?:했|하잖|하던|하셨)|지목[했하])",
    ),
)

RULES = {
    "tie": r"동점|동률|동표|같으면|같이 나오|(\d) ?[대:] ?\1",
    "the dead": "(?:죽[으은어]|유령).*(?:채팅|말[을도]? ?[못할해]|대화|관전|투표 ?[할못가돼])",
    "partners": "마피아.*서로.*(?:알|아[나는])",
    "ballots": "(?:비밀|익명|공개) ?투표|투표.*(?:비밀|익명)",
    "wills": "유언|유서",
    "whispers": "귓속말|귓말",
    "mafia_talk": "마피아.*(?:대화|채팅|상의|얘기)",
    "announce_save": "(?:살[리렸린]|힐).*(?:알려|공지|발표|떠)",
    "doctor_repeat": "연속|같은 사람|이틀",
    "doctor_self": "자힐|자기|자신|본인|스스로",
    "reveal_on_death": "공개|알려|밝혀|죽은",
    "police_learns": "경찰|조사",
    "decision": "투표|과반|재판|몇 표|[다달][른르라]",
}

BY_NIGHT = re.compile("밤|죽[이여일]|치자|쏘|킬|포섭|포교")
BY_DAY = re.compile("내일|낮|(?:투표|찍|뽑|몰[아자]|처형)(?![었았했던더])")
