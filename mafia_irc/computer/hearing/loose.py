"""A line as it is typed on a phone, put as it would be written with care."""

import re

from mafia_irc.computer.hearing.languages import korean_features
from mafia_irc.computer.hearing.marks import SEAT, any_of, slips

WORDS_IN_A_BARE_QUESTION = 11

_GAME_WORDS = (
    "about accuse alive because believe check citizen claim doctor everyone guilty innocent kill "
    "lying mafia night police protect reason role suspect suspicious think tomorrow tonight trust "
    "vote voted voting what which yesterday your actually already answer believe defend defense "
    "evidence exactly explain feeling honest investigate people really result someone something "
    "today town weird wrong"
)
_MEANT = {slip: word for word in _GAME_WORDS.split() for slip in slips(word)} | {
    typed: word
    for word, spellings in {
        "what": "wat wut wha whta",
        "who": "woh",
        "the": "teh da",
        "you": "yuo yu",
        "tomorrow": "tmrw tmr tomoro tmrow",
        "tonight": "tonite 2nite",
        "night": "nite",
        "though": "tho",
        "someone": "sb some1 smn",
        "anyone": "any1",
        "everyone": "every1 evry1",
        "something": "smth sth",
        "suspicious": "suspecious sussy suss",
        "because": "bc bcs bcuz",
        "probably": "prolly probs",
        "doctor": "doc medic healer docter",
        "cop": "detective sheriff investigator policeman seer",
        "citizen": "townie civilian vt townsperson",
        "now": "rn",
        "doctors": "docs",
        "she's": "shes",
        "he's": "hes",
        "they're": "theyre",
        "it'll": "itll",
        "yourself": "urself",
        "people": "ppl",
        "with": "w wit",
        "why is": "whys",
        "where did": "whered",
        "what do you mean": "wdym wym",
        "": "wtf wth tbh btw ngl fr dw bro bruh dude",
    }.items()
    for typed in spellings.split()
}
_SPELLINGS = [
    (re.compile(typed), plain)
    for typed, plain in {
        r"([a-z])\1{2,}": r"\1",
        r"\bur(?= (?:an?|the|not|so|too|still|just|up|kinda|gonna|right|wrong|sus|mafia|next"
        r"|\w+ing)\b)": "you're",
        r"^ya\b": "yeah",
        r"\b(you|u) suspect (?:the )?least\b": r"\1 trust most",
        r"\b(you|u) trust (?:the )?least\b": r"\1 suspect most",
        r"\b(?:and (?:i )?got|c[ao]mes? (?:back|up)|turned up|(?:the |my )?result (?:is|was))"
        r"(?: as| an?)? (?=(?:mafia|guilty|innocent|clean|town|citizen|not mafia)\b)": "is ",
        r"\bwhich ones(?= (?:real|legit|fake|lying))": "which one is",
        # The second of two deeds has the doer of the first.
        rf"((?<!\w)({SEAT}|you|u|s?he) (?:\w+ed|said|says|found)(?: (?!i )\S+){{1,6}}? (?:and|but)"
        r"(?: then| still)?) (?=voted|hammered|accused|defended)": r"\1 \2 ",
        **korean_features.SPELLINGS,
    }.items()
]
_ASKS = any_of(
    rf"^(?:(?:{SEAT}|so|ok|okay|hey|and|but|wait|well|then|guys|lol|nah|no|yeah),? )*"
    r"(?:(?:who|what|how|where|which)(?:'?[sd]|'?re)?\b(?! an? | dare)|why\b"
    r"|(?:is|are|r|am|was|were|does|did|can|could|should|shall|would|will|has|have|do(?! it| that))"
    rf"(?:n'?t)? (?:you|u|ya|we|i|he|she|they|it|there|anyone|everyone|{SEAT}"
    r"|anybody|someone|(?<=s )(?:the|that|this))(?![\w'])"
    r"|any(?:body|one|thing)?\b(?! (?:c[ao]|is|but|wou)))",
    r"\bif .*(?<!know)(?<!see) (?:who|what|why)(?:'?s)? ",
    rf"^(?:{SEAT},? )?(?:you|u) (?:still|sure(?= (?:about|it|s?he)|$)|gonna|wanna|think|got)\b"
    rf"|\w \w+ (?<!re )(?<!is )(?<!was )(?<!'s )right$",
    korean_features.QUESTION,
)


def tidied(line: str) -> str:
    """Its names are marked already."""
    for typed, plain in _SPELLINGS:
        line = typed.sub(plain, line)
    return " ".join(re.sub("[a-z0-9]+", lambda word: _MEANT.get(word[0], word[0]), line).split())


def asked(clause: str) -> str:
    """With the question mark that was left off it."""
    is_bare = clause[-1:] not in ".!?" and len(clause.split()) <= WORDS_IN_A_BARE_QUESTION
    return f"{clause}?" if is_bare and _ASKS.search(clause.rstrip("ㅋㅎㅠㅜㅡ;~ ")) else clause
