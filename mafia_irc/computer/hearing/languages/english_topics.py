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
    "start": (
        r"^(?:(?:@|®|so|ok|okay|hey|hi|and|but|well|um+|hm+|oh|no|nah|yes|yeah|wait|guys|everyone"
        r"|please|then|now|alright|lol|come on|be honest|tell me|tonight|tomorrow|today)[,:]? )*"
    ),
    "end": r"(?:,? (?:@|guys|everyone|all|please|then|now|today|here|though|again|lol))*\W*$",
    "vote": r"(?:vot(?:e|ing)|lynch(?:ing)?|execut(?:e|ing)|hang(?:ing)?|eliminat(?:e|ing))",
    "at": r"(?: (?:for|against|out|off|on))*",
    "good": r"(?:citizen|innocent|clean|clear(?:ed)?|safe|honest|legit|trustworthy|good)",
    "would": r"(?:(?:can|could|will|would) (?:you|we|someone) (?:please )?|let us |we should )",
    "often": r"(?:(?:has|have|had|was|were|is|are|been|being|keeps?|kept|also|only|already"
    r"|both|still|then|\w+ly) )*",
}

# The examples teach the rest. These are for what must never be missed, or names two people.
TOPICS = Patterns(
    plain,
    _PARTS,
    (
        Topic.RETRACT,
        r"\b(?:never ?mind|nvm|scratch that|retract|withdraw|unclaim)\b|\btake (?:\w+ ){0,3}back\b",
        r"\b(?:i (?:have )?|^)changed my mind<end>|\bi was wrong about @<end>",
        r"\bi (?:was|am) (?:only )?(?:lying|joking|kidding|bluffing)|\bi lied\b|\bjk\b",
        r"\bi (?:no longer|do not) (?:suspect|think)\b.*\bany ?more|\bi no longer\b",
    ),
    (Topic.OPINION, r"\bbetween (@) and (@)|<start>(?:is it )?(@) or (@)\?"),
    (Topic.SAME, r"^(?:ok,? )?and (@)\W*$|^@(?:,? (?:you )?too\W*|\?+)$|^you too,? @\W*$"),
    (Topic.OPINION, r"\b(?:do you|does anyone) (?:agree|disagree|object)<end>"),
    (Topic.OPINION, r"^@, (@)\?"),
    (Topic.WHY, r"^\?+$|^(?:wait,? )?(?:what|huh)\?*$"),
    (
        Topic.SPARE,
        r"(?<!\bi )\b(?:do not(?: you dare)?|let us not|stop|should not|never|nobody|no one)"
        r" (?:<vote>|kill|pick|accus\w+|suspect\w*)<at> <who>",
        r"<start>(?:<would>)?(?:(?:get|lay|back|move|hands) off(?: of)?|unvote) <who>",
    ),
    (
        Topic.VOTE_FOR,
        r"<start>(?:<would>)?(?:vote|lynch|hang|execute|eliminate|kill|attack|hit|recruit|convert"
        r"|take out|get|go (?:for|with|after))<at> (@|me\b|him\b|her\b)",
    ),
    (Topic.AGREE, r"@ (?:is right|has a point)<end>|\bi am with @<end>"),
    (Topic.LAUGH, r"^(?:lol+|lmao|rofl|(?:ha|he){2,}h?|xd|[😂🤣]+)\W*$"),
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
        r"<who> (?:was|were) (?:the )?first (?:one )?on\b",
    ),
    (
        Deed.VOTED,
        r"<who> <often>(?:voted|hanged|hung|lynched|hammered|(?:helped|tried to) (?:vote|hang"
        r"|lynch)|put \w+ vote)<at> <who>",
        r"<who>(?:(?:'s|r) vote (?:was|went) (?:on|to|for)| (?:was|were) on(?=.*yesterday)) <who>",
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
        r"|stuck up for|backed|sided with"
        r"|tried to (?:save|protect)) <who>",
    ),
    (
        Deed.ACCUSED,
        r"<who> <often>(?:called|said|found) <who> (?:was |is |as )?(?:mafia|guilty|sus)",
        r"<who> <often>(?:\w+ )?(?:sure|certain|convinced) (?:about|of|it was) <who>",
        r"<who> <often>(?:accus(?:ed|ing|es)|suspect(?:ed|s)|blam(?:ed|ing)|went after|push(?:ed"
        r"|ing)|went for|(?:jumped|piled|turned) on|tunnell?(?:ed|ing)|(?<=been )(?:on|after)"
        r"|(?<=[sept] )voting<at>) <who>",
    ),
)

# The key of each rule that a question may be about. The first that fits wins.
RULES = {
    "tie": r"\b(?:tie[ds]?|tiebreak|draw|stalemate)\b",
    "the dead": r"\b(?:dead|ghosts?|die|out)\b.*\b(?:talk|chat|speak|watch|get to vote|still vote)",
    "partners": r"\bmafia\b.*\bknow\b.*\b(?:each other|one another|who|partner)",
    "ballots": r"\b(?:vot|ballot).*\b(?:secret|public|anonym|open|hidden|visible)",
    "wills": r"\b(?:wills|(?:last|a|my) will)\b",
    "whispers": r"\bwhisper",
    "mafia_talk": r"\bmafia\b.*\b(?:talk|chat|plot)",
    "announce_save": r"\b(?:announce|told|tell|know|see)\w*\b.*\bsave|\bsave.*\bannounce",
    "doctor_repeat": r"\b(?:doctor|heal|sav|protect|guard).*\b(?:twice|same|row|again)\b",
    "doctor_self": "sel(?:f|ves)",
    "reveal_on_death": r"\b(?:reveal|told|flip|find out|dead|die)",
    "police_learns": r"\b(?:cop|police)",
    "decision": r"\b(?:vot|major|trial|differ|verdict)",
}

BY_NIGHT = re.compile(r"\b(?:tonight|kill|attack|hit|murder|recruit|convert)")
BY_DAY = re.compile(
    r"\b(?:tomorrow|today|vot(?:e|ing)|lynch|hang|execute|push|accuse|blame|bus|pin|scapegoat)\b"
)
