"""Stands in an English line.

Each clause is spelled as one letter a word, and its shape is then read. A negation reaches
rightward over small words only: past any other its scope is unknown, and nothing is heard.
"""

import re
from collections.abc import Iterator

from mafia_irc.computer.hearing.marks import SEAT, any_of, seats_in
from mafia_irc.computer.hearing.roles import ENEMY, FRIEND
from mafia_irc.computer.hearing.stand import Stand

_CLAUSE = any_of(
    r"(?<=[.,;:!?])(?![.!?])",
    r"\bi (?:don'?t|do not) know\b(?! (?:if|wh|how|that|about))",
    r"\b(?:but|though|then|therefore|which means)\b|(?<!is )(?<!re )(?<!'s )(?<!not )\bso\b",
    rf"(?<!{SEAT} )\band\b|\band\b(?! {SEAT})|\band\b(?= {SEAT} (?:is|was|seems)\b)",
    rf"(?<=\S) (?=(?<!is )(?<!'s )(?<!its )(?<!ly )not {SEAT})",
    rf"(?:(?<=harmless)|(?<=useless)|(?<=fine)) (?=(?:get|kill|hit|vote) {SEAT})",
    r"(?<!if)(?<!why)(?<!do) (?=i (?:think|say|vote|guess|bet)\b|let'?s\b)",
)
_COMPARISON = re.compile(rf" than(?: of| for| about)? {SEAT}")
_EXPLANATION = re.compile(rf"(?<=\w|{SEAT}),? (?:because|since|cause|cuz|coz)\b[^.!?]*")
_PAIR = rf"{SEAT}(?:(?:,| and| or| nor| &) {SEAT})*"

# The first kind that fits a word wins.
_KINDS = {
    "V": (  # to be done to whoever follows
        r"(?:my vote (?:goes|is)|(?:we (?:could|can|should)|i'?ll) (?:do|go|try)(?= {seat})"
        r"|^(?:get|hit)(?= {seat})|in favou?r of|down for|farewell|adios|later(?= {seat})"
        r"|vote|voting|kill|killing|hang|lynch|execute|eliminate|eliminating|kick|accuse|suspect"
        r"|pick|picking|choose|choosing|nominate|second|distrust|blame|get rid of|take out|why not"
        r"|(?:^|i(?:'ve)? (?:have |just |already |also )?)(?:voted|picked|chose|selected|clicked"
        r"|went with)|going(?= {seat})|(?<=m )on(?= {seat})"
        r"|go(?:ing)? (?:with|for|after)"
        r"|let'?s (?:get|do|off|try|go)|(?:how|what) (?:about|bout)|money(?:'?s| is) on|eye on"
        r"|leaning"
        r"|select(?:ing)?|target|remove|oust|boot|whack|down with"
        r"|(?:(?<!ing )on ?to|watching|wary of|worried about|wonder(?:ing)? about|unsure about)"
        r"|(?:sticking|stick|staying|good|fine|ok|okay) with(?= {seat})|i'?m for|vibes? from"
        r"|(?:suspicious|fishy|off|weird|odd|strange|(?:bad|a|funny) feeling) (?:of|about|with)"
        r"|(?:good)?bye|doubt(?= {seat}$)"
        r"|(?:it'?s|it (?:is|was)|(?:to|gotta|must|might|could) be)(?= {seat}(?!'s)))"
        r"(?: (?:out|off|for|on|to|towards?|against))*"
    ),
    "?": (  # nothing is asserted
        r"if|unless|whether|suppose|who(?! (?:else )?(?:thinks? {seat}|wants? to))|whom|whose"
        r"|why(?! (?:is"
        r"|are) \S+ (?:so|being))|what do"
        r"|can'?t believe|says|said|(?<!who )(?<!else )thinks|claimed|thought|suspects|trusts"
        r"|believes|told|called"
        r"|calls|accuse[sd]|before(?= we)|(?:should|would|could)(?:'ve| have| of)(?= \w+ed)"
        r"|(?:bad|sorry) (?:for|about)(?= \w+ing)|regret"
    ),
    "I": r"(?:i'?m|i am|i was) (?!on ?to)(?:not |just |only )?(?:the |an? )?(?:{good}|{bad})",
    "B": r"(?:stop|quit|don'?t) (?:lying|lie)|fak(?:e|ed|ing)(?: \w+)?|(?:lying|lied|lies) about.*"
    r"|{bad}",
    "G": r"{good}",
    "T": (
        r"(?:trust|believe)(?! me)|spare|save|vouch for|agree with|leave(?= {seat} (?:alone|out))"
        r"|(?:(?<=i )|(?<=n't )|(?<=nt ))like(?= {seat})"
    ),
    "N": (
        r"not|no way|no chance|never|neither|nobody|no one|doubt|hardly|cannot|\w+n't"
        r"|(?<=\S )(?<!yeah )(?<!oh )(?<!lol )(?<!no )(?<!well )no"
        r"|(?:is|are|was|has|have|ai|do|does|did|ca|wo|could|would|should)nt"
    ),
    "P": (  # points at a name
        r"it'?s|it|that'?s|think|thinking|maybe|perhaps|probably|prob|guess|guessing|say|bet"
        r"|feel(?:ing)? (?:like|that)|suggest|propose|possibly|likely|def|assum(?:e|ing)|sure it"
        r"|reckon|definitely|random(?:ly)?|obviously|clearly|100%|gotta|must|has to|might|for sure"
        r"|for me|next"
    ),
    "R": (  # brings in a third party
        r"by|from|about|with|against|killed|found|caught|hates|knows"
        r"|(?!seemed|looked|claimed|flipped|sounded)(?:\w\w+ed|after)"
        r"(?= (?:for |out )?(?:the|our) )"
    ),
    "_": (  # small words, which a negation reaches over
        r"'s|i|i'm|im|i'll|i'd|we|you|you're|u|ur|he|she|he's|she's|they|they're|let'?s|is|are|am"
        r"|was|be|being|been|has|a|an|the|one|of|our|that|to|for|do|does|will|would|should|can"
        r"|could|really|very|so|too|all|at|real|actually|even|just|please|seems?|looks?|sounds?"
        r"|acts?|acting|feels?|like|going|gonna|want|wanna|ok|okay|no|yes|yeah|well|hmm+|lol|sorry"
        r"|kinda|kind of|sort of|pretty|awfully|quite|bit|little|honestly|tbh|imo|mr|ms|mrs|guys"
        r"|now|today|tonight|again|there's|either|anymore|also|still|totally|(?:trust|believe) me"
    ),
}
_BAD = (
    rf"{ENEMY}|maf|mobster|scum|murderer|criminal|culprit|imposter|impostor|bad guy|evil"
    r"|guilty|did it|sus|suspicious|suspect|fishy|shady|sketchy|sneaky|weird|odd|strange|nervous"
    r"|defensive|untrustworthy|liar|lying|lies|lied|hiding|bluffing|deflecting|playing dumb"
    r"|mob|goon|gangster|villain|dodgy|shifty|slippery|creepy|sinister|dishonest|two.faced"
    r"|(?<=back )red|started (?:it|this)|copying|parroting|sheeping|bandwagoning|flip.?flopping"
    r"|(?:saving|covering) (?:ur|your)self"
    r"|(?:switched|flipped|jumped) (?:\w+ |{seat} ){0,3}(?:quick|fast)\w*"
    r"|pushing (?:\w+ ){0,2}hard|panick(?:ing|ed)|flailing|sweating|dodging|cap(?:ping)?"
    r"|suspiciously|suspicions?|accusatory|aggressive|pushy|evasive|lurking|scheming|up to (?:some"
    r"thing|no good)|pointing fingers|(?:quick|keen|eager|fast) to|one of them|in on it"
    r"|gives me the creeps|(?:working|in it) together|in cahoots|partners|teamed up|threat"
    r"|quiet|silent|(?:not|never|\w+n'?t) (?:been )?(?:talking|talked|spoken|said (?:any|a |m)\w+)"
    r"|too (?:quick|eager|keen)|(?:has to|needs to|got to|gotta|must|should) (?:go|die)"
    r"|(?<={seat} )(?:sounds|works|is fine) (?:good|fine|right|for me|by me|with me)|(?:seem|feel"
    r"|sound)s? off"
    r"|(?<={seat} )(?:(?:is|was|has been) )?(?:keeps|kept|try(?:ing)? to|tried to|started|jumped"
    r"|throw(?:ing|s)|threw|pushing|(?:also )?(?:the )?(?:first|last) (?:one )?to|(?:voted"
    r"|went) first"
    r"|(?:voted|chose|picked|accused|targeted|blamed)(?: for| against)? me|has my vote|it is$)"
    r"|(?<={seat})'s turn|(?<={seat} )sounds (?:like a plan|about right|appropriate|ok)"
    r"|(?:not|never|\w+n'?t) (?:really )?(?:said|say|saying|respond\w*|repl\w+) ?(?:anything|much"
    r"|yet|$)"
    r"|(?:only one|last one) left|(?:good|best|safe|obvious) (?:choice|pick|bet|option|candidate)"
    r"|(?<={seat} )works$|(?:has|got|have) to be (?:him|her|you)$|(?:not"
    r"|\w+n'?t) (?:even )?said \w+$"
    r"|the one$|my (?:vote|pick|guess|choice)|(?:it'?s|it is|to be|must be) (?:him|her|you)$"
    r"|(?:you're|you are|ya) (?:done|next)|your time (?:has come|is up)|on ?to you"
    r"|(?:any|some)thing to say for yourself"
)
_GOOD = (
    rf"{FRIEND}|innocent|clean|clear|cleared|townie|civilian|bystander|honest"
    r"|(?<=seems |looks )(?:fine|ok|okay|alright|good)|(?<= is )(?:alright|genuine)|trustworthy"
    r"|(?<=back )green|(?:done|did) nothing(?: wrong)?|harmless|useless|trusted|legit|safe"
    r"|(?:telling )?the truth"
    r"|good guy"
)
_WORDS = re.compile(
    "|".join(
        [
            rf"(?P<seats>{_PAIR})",
            *(
                rf"(?P<k{ord(kind)}>(?:{words})(?![\w']))".replace("{bad}", _BAD)
                .replace("{good}", _GOOD)
                .replace("{seat}", SEAT)
                for kind, words in _KINDS.items()
            ),
            r"[\w']+",
        ]
    )
)
_VERB = re.compile(r"\w+ed|left|won|lost|did|went|got|spoke|talks|wins|dies|agrees")
_PRONOUN = re.compile(r"\b(?:him|her|them|you)\W*$")
_FACT = re.compile(rf"\b(?:{ENEMY}|{FRIEND}|maf|guilty|scum|innocent|clean|civilian)\b")
_HEDGE = re.compile(r"\b(?:think|believe|maybe|perhaps|probably|guess|might|could|seems?|feel)\b")


def unexplained(line: str) -> str:
    """Without what follows "because", where players are named only as evidence."""
    return _EXPLANATION.sub("", line)


def stands(line: str) -> Iterator[Stand]:
    last: Stand | None = None
    for clause in _CLAUSE.split(_COMPARISON.sub("", unexplained(line))):
        words = list(_WORDS.finditer(clause.strip(" .,;:!?")))
        words = [word for word in words if not _trails_a_name(word)]
        words = [word for word in words if _kind(word) != "_"]
        if stand := _read(words, clause, last):
            last = stand
            yield stand


def _kind(word: re.Match[str]) -> str:
    """One of `_KINDS`, @ for names, or x for any other word."""
    group = word.lastgroup
    return "x" if group is None else "@" if group == "seats" else chr(int(group[1:]))


def _trails_a_name(word: re.Match[str]) -> bool:
    """As in "I think Ada tbh". A lone word after a name says nothing, unless it is a verb."""
    is_lone = re.search(f"{SEAT} $", word.string[: word.start()]) and word.end() == len(word.string)
    return bool(is_lone) and _kind(word) == "x" and not _VERB.fullmatch(word[0])


def _read(words: list[re.Match[str]], clause: str, last: Stand | None) -> Stand | None:
    shape = "".join(map(_kind, words))
    if re.search("[?]|^[^@BGV]*I", shape):
        return None
    # In "I believe Ada is mafia", what is believed is not Ada.
    shape = re.sub("T(?=@.*[BGN]|@xx|[PV]@)", "P", shape)
    shape = re.sub("(?<=B)V(?=@)|V(?=V)", "P", shape)  # "my vote has to be Ada"
    run = re.search("[BGVT]", shape)
    asks = clause.rstrip().endswith("?")
    if run is None:
        return None if asks and "N" in shape else _pointing(shape, words, last)
    before, after = shape[: run.start()], shape[run.end() :]
    negations = before.count("N")
    accuses = (run[0] in "BV") != bool(negations % 2)
    at_odds = re.search("[GT]" if run[0] in "BV" else "[BV]", after.partition("N")[0])
    if re.search("N.*x|R", before) or at_odds or (asks and (negations or not accuses)):
        return None
    if run[0] in "VT":
        # In "Ada will vote Bo" the stand is Ada's, and in "Ada must vote" there is none.
        about = re.match("(N*)(?:xx?)?@", after) if "@" not in before else None
        if not about:
            return Stand((), accuses) if "@" not in shape and _PRONOUN.search(clause) else None
        return Stand(seats_in(words[run.end() + about.end() - 1][0]), accuses != bool(about[1]))
    if "@" in before:
        place = before.rindex("@")
    elif about := re.match("[PB]*(N?)@", after):  # "the mafia is not Ada"
        place, accuses = run.end() + about.end() - 1, accuses != bool(about[1])
    else:
        return None if re.search("[@xR]", shape) else Stand((), accuses, _is_fact(clause))
    return Stand(seats_in(words[place][0]), accuses, _is_fact(clause))


def _pointing(shape: str, words: list[re.Match[str]], last: Stand | None) -> Stand | None:
    """With no word for or against: "it's Ada", "not Ada", "and Bo isn't"."""
    if not re.fullmatch("[PN]*@[PN]*|x{1,3}P+@P*", shape) or shape == "@":
        return None
    seats = seats_in(words[shape.index("@")][0])
    if last and last.seats and shape in ("N@", "@N"):
        return Stand(seats, not last.accuses)
    return None if shape == "@N" else Stand(seats, shape.count("N") % 2 == 0)


def _is_fact(clause: str) -> bool:
    return bool(_FACT.search(clause)) and not _HEDGE.search(clause) and "?" not in clause
