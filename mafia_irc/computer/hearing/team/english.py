"""How a partner gives an order in English."""

from mafia_irc.computer.hearing.team.phrases import If, Phrases, Want, pattern

_WHEN = r"(?: (?:out|off|first|instead|again|then))*(?: (?:for )?(?:to(?:night|day|morrow)|next)"
_WHEN += r"(?: night)?(?! (?:we|i|you|u|let'?s)\b))?"
_THEM = r"(@|(?:him|her|them(?! off)|(?:the |real |fake )*®)\b)(?!'s| ?(?:or|and) @(?! tomorrow))"
_WHO = _THEM.replace("him|", "me|you|u|him|") + _WHEN
_THEM += _WHEN
_END = r"(?=\W*$|[,.!?;]| (?:and|but|then|so|because|since|cuz|not|instead|if|lol|please|pls|imo"
_END += r"|s?he|they|i|we|you|u|ok|now|before|anyway|though|too|for|asap|already"
_END += r"|this|actually|together)\b)"
_FILLER = r"(?:(?:ok|okay|yeah|yes|no|nah|wait|actually|honestly|hm+|um+|so|then|fine|just|maybe"
_FILLER += r"|definitely|def|lol|yep|yup|sure|please|true|right|alright|all right|well|k),? )*"
_GOOD = r"(?:fine|good|great|ok|okay|perfect|an? (?:good|great|fine) (?:one|idea|call|pick|choice"
_GOOD += "|shout|target))"
_YOU_SAID = r"(?:you|u) (?:sa(?:y|id)|suggest|want|pick|propos|mention|nam)"
_TAKE_UP = r"\b(?:do|go with|take|kill|hit|stick (?:with|to)|back to)"
_ADVERB = r"(?: (?:just|really|both|all|probably|prob|def|definitely|even|also|still|actually))*"
_WILL = r"(?:'ll|'d|'s|'re| (?:will|would|might|may|could|can|should|is|are|won'?t|gonna|going to"
_WILL += r"|wants? to|wanna|tr(?:y|ies|ying) to|probably|prob|just|all|def|never|not))"
_AS = r"(?:(?:to be|being|as|that|you'?re|ur|you are|u r|i'?m|i am|an?|the|real) )*"
_TELL = r"\b(?:say|tell (?:them|everyone)|pretend|claim|report)(?: tomorrow)?(?: that)?"
_CHECKED = r" (?:you|u) (?:checked|investigated|found)"
_TROUBLE = r"(?:accus|sus|push|caught|catch|corner|vot|troubl|heat|pressur|c[oa]me|go(?:es)? "
_TROUBLE += r"(?:after|for|down)|turn|onto|f[io]u?nd|check|out|expos|bust|blam|nam|call|ask|cook)"
_WHENEVER = r"unless|in case|when (?:they|some|any|you|u\b|the)"

_ORDERS = {
    Want.PASS: (
        r"\b(?:skip the kill|kill (?:nobody|no one)|no kill tonight)",
        r"\b(?:not|don'?t) (?:kill|attack)(?: anyone| tonight|$)",
    ),
    Want.CALL_GUILTY: (
        rf"{_TELL}(?:{_CHECKED})? (@|him|her|s?he)(?: and s?he)?"
        r"(?:'s| is| as| was| came (?:up|back))? (?:mafia|maf|guilty|red)\b",
    ),
    Want.CALL_CLEAN: (
        rf"{_TELL}{_CHECKED} (@|me\b)(?!.*\b(?:mafia|guilty))",
        rf"\bclear (me)\b|{_TELL} (@|i|me)(?:'?m| am| is| as)(?: an?)? "
        "(?:clean|innocent|clear|town|citizen)",
    ),
    Want.CLAIM: (
        rf"\b(?:fake ?claim|claim|fake|pretend|play|pose|act like|come out) {_AS}®\b",
        rf"\b(?:say|tell (?:them|everyone)) {_AS}®\b(?! (?:is|was|will)\b)",
        rf"\b(?:counter(?: ?claim)?|cc)\b(?: {_AS}®\b)?|\b(?:claim (?:it|that)|say it too)\b",
        r"\b(?:(?:you|u|i'?ll) be the ®$|take the ® claim)",
    ),
    Want.NO_CLAIM: (
        r"\b(?:don'?t|do not|never) (?:fake ?)?claim(?! ®)\b",
        r"\bno (?:fake )?claim(?:s|ing)\b(?! yet| so far)",
        r"\b(?:l(?:ay|ie) low|keep (?:your|ur|our) heads? down|stay (?:quiet|under|hidden)"
        "|low profile)",
    ),
    Want.KEEP_APART: (
        r"\b(?:(?:split|spread) (?:\w+ )?votes?|vote (?:differently|separately)|fake (?:a )?fight)",
        r"\b(?:keep (?:your|ur|our) distance|(?:pretend|act like) .*\b(?:suspect|know) "
        "(?:me|each))",
    ),
    Want.DEFEND: (
        r"\b(?:(?:defend|cover(?: for)?|help|save|back|support|(?:vouch|speak up) for) me\b"
        r"|have my back|take my side|(?:stick|stand) (?:up for|with|by) me)"
        r"(?! \w+ @| (?:decide|choose|pick|think|understand))",
    ),
    Want.FOLLOW: (
        r"\b(?:(?:follow|copy|agree with) me\b|(?:follow|copy|match) my (?:lead|vote))(?! \w+ @)",
        r"\bvote (?:with me|together|the same|(?:like|as) (?:me|i do))(?! (?:on|for) @)",
    ),
    Want.FRAME: (rf"\b(?:frame|i'?m framing) {_THEM}",),
    Want.BLOCK: (
        rf"\bkeep {_THEM} busy",
        rf"\b(?:(?:role ?)?block|rb|distract|shut down|i'?m blocking) {_THEM}",
    ),
    Want.SILENCE: (rf"\b(?:silence|blackmail|mute|gag) {_THEM}",),
    Want.IDENTIFY: (rf"\b(?:spy on|check|investigate|peek at|scan|i'?m checking) {_THEM}",),
    Want.CLEAN: (rf"\bclean (?:up )?{_THEM}",),
    Want.CONTROL: (rf"\b(?:control|redirect|witch) {_THEM}",),
    Want.USE: (rf"\b(?:use|put|i'?m (?:using|putting)) (?:it|(?:your|ur|my) \w+) on {_THEM}",),
    Want.ENTER: (
        r"\b(?:i'?ll|i will|let me|lemme|i'?m) (?:(?:send|typ|enter|submit|put|lock)\w*|do) "
        r"(?:it(?! on| tomorrow)|the kill)\b",
    ),
    Want.AS_AT_FIRST: (
        rf"{_TAKE_UP} (?:your|ur|the) (?:first|original) \w+{_END}",
        rf"{_TAKE_UP} (?:what|who\w*|the \w+) (?:you|u) (?:(?:first|originally) \w+"
        r"|\w+ (?:(?:at )?first|originally|earlier|before))",
    ),
    Want.AS_SUGGESTED: (
        rf"{_TAKE_UP} (?:(?:as|what|who\w*|the one) {_YOU_SAID}"
        r"|(?:your|ur) (?:pick|choice|idea|suggestion|one|plan|way)\b|(?:yours|urs)\b)",
    ),
    Want.ANOTHER: (
        r"\b(?:the other|not (?:that|this)) (?:one|guy)(?: either)?\W*$",
        r"\b(?:some|any)(?:one|body) (?:else|different|new)\b(?! (?:is|was|will|claim|sus))",
        r"^(?:\w+ )?who else\W*$|\b(?:another|different|new|switch|change) (?:one|targets?)\b",
    ),
    Want.SPARE: (
        r"\b(?:leave|spare|keep|skip|forget|ignore|anyone but|instead of|"
        f"(?:not|don'?t) (?:touch|bother with)) {_THEM}(?! to me| busy)",
        rf"(?:^|, |(?<=@ )|(?<=[.!] )|(?<=so )){_FILLER}not (@|him\b|her\b){_END}",
        r"\blet (@|him|her) live",
        r"\bno (?:point|use|need)(?: in)? (?:killing|hitting) (@|him\b|her\b)",
        r"(@) (?:stays|lives|can wait)(?: alive)?(?=\W*$| a night| for now| tonight)",
    ),
    Want.AGAIN: (
        r"\b(?:(?:try|go|(?:hit|kill|try) (?:him|her|them)) again|same (?:target|guy|person|one))"
        r"\b(?! twice)",
    ),
    Want.RECRUIT: (
        rf"\b(?:recruit|convert|cult|bring in|pull in|invite) {_THEM}|\bbring (@|him|her) "
        r"(?:in|over)\b",
    ),
    Want.ATTACK: (
        rf"\b(?:kill|attack|hit|murder|shoot|whack|stab|nk|take out|finish(?: off)?) {_WHO}",
        rf"\b(?:(?:i'?m|we'?re) (?:killing|hitting)|let'?s off|(?<=, )off|we off) {_THEM}",
        rf"(@|\bs?he|\b®) (?:dies|(?:has to|needs to|got to|must|gotta|should) die){_WHEN}{_END}",
        rf"\bi want (@|him|her) dead{_WHEN}",
    ),
    Want.TARGET: (
        r"\b(?:get|take|do|go(?: for|(?: ahead)? with| after| on)?|pick|choose|try|target"
        "|make it|rather"
        "|(?:switch|change|swap)(?: it)?(?: back)? to|go back to|grab|stick (?:with|to)|stay with"
        "|i (?:say|vote)|how (?:about|bout)|lock in|prefer|was thinking(?: of)?|risk"
        f"|(?:(?<!n't )(?<!nt )(?<!not )(?:agree|{_GOOD}|happy|down|cool)) (?:with|on)"
        r"|get rid of|eliminate|deal with|start with|i'?m thinking|leaning(?: to| towards?)?"
        "|(?:gotta|has to) be"
        rf"|i (?:already |just )?(?:put in|picked|chose)) {_THEM}{_END}",
        rf"(?:^|(?<=[.!] )){_FILLER}(@){_WHEN}(?: it is|,? please| pls| lol| for sure| imo)?"
        r"(?=\W*$|[.!]|,? not @)",
        rf"(?:^|(?<=[.!,] )){_FILLER}(@)(?: works|(?:'s| is| sounds| would be) {_GOOD})"
        rf"(?: (?:to|by|with|for) me)?{_WHEN}{_END}",
        rf"(?:^|(?<=, )|(?<=and )|(?<=then )){_FILLER}(@) "
        rf"(?:tonight|tomorrow|instead|first|next|it is)(?: night)?(?:{_END}|(?= @| of @))",
        r"(?<=not @, )(@)\W*$|(?<=not @ )(@)\W*$",
        rf"\bi want (@|him|her)(?: gone)?{_WHEN}{_END}",
        rf"(@|\bs?he|\b®)(?:'s)? (?:(?:has|needs|got) to|must|gotta) go{_WHEN}{_END}",
    ),
    Want.NO_VOTE: (rf"\b(?:(?:get|stay|back|lay) off|unvote|stop (?:voting|pushing)) {_WHO}",),
    Want.VOTE: (
        r"\bsave (@|him|her) for the (?:lynch|vote|day)|\bcall (@|him|her) (?:a liar|fake|out)",
        r"\b(?:vote|lynch|hang|execute|push|bus|accuse|blame|sacrifice|sell|wagon|discredit)"
        rf"(?: (?:for|out|on|against|off))? {_WHO}",
        r"\b(?:(?:pin|blame) (?:it|this|everything)|get|hop|pile|jump|gang up|put "
        f"(?:your|ur) vote) on {_WHO}",
        rf"\b(?:i'?m|we'?re|mind) (?:voting|pushing)(?: for)? {_WHO}",
        r"\bthrow (me|you|u) under|\bget (@|him|her) (?:hanged|lynched|voted|executed)",
    ),
}
_CONDITIONS = {
    If.GRANTED: (
        r"\bif (?:so\b|(?:you|u) (?:think|say|reckon|insist|prefer)|that'?s (?:so|the case))",
    ),
    If.GUARDED: (
        r"\b(?:guard|self ?heal|(?:likely|probably|gonna|going to|will|might) (?:\w+ ){0,2}"
        r"(?:protect|save|heal)|doctor(?:'?s| is| will be| goes)?(?: \w+)? on\b)",
    ),
    If.CLAIMS: (
        r"\b(?:some|any)(?:one|body) (?:else )?(?:claims?|says|comes out|outs)\b.*",
        r"(?:@|\bwhoever|\bthey|\bs?he) (?:claims?|comes? out|says(?= .*®))\b.*",
        r"® (?:claims|comes out|outs(?! (?:me|you|u)\b)|reveals|shows|speaks up)",
    ),
    If.SURVIVES: (
        r"(@|\bs?he|\bthey)(?:'s| is| gets| somehow)* (?:survives?|lives?|still alive|alive"
        r"|saved|protected|healed|(?:does ?n'?t|does not|don'?t) die|(?:is ?n'?t|not) dead)",
        r"\b(?:it|that|kill|hit) (?:fails|does ?n'?t (?:work|go through)|gets blocked)",
        r"\b(?:saves|heals|protects) (@|him|her)",
    ),
    If.ACCUSED: (
        r"\b(?:if|when|case) (i|you|u|ur)(?:'?m|'?re| am| are| r| get)* (?:in |under )?"
        rf"(?:\w+ )?{_TROUBLE}(?!\w* @)",
        rf"\b{_TROUBLE}\w*(?: \w+){{0,2}}? (?:(me|you|u)|us)\b|\bif {_TROUBLE}\w*",
        r"\b(?:it|things) (?:gets?|go(?:es)?|comes?) (?:bad|hot|south|wrong|to that)",
        r"\bif (?:needed|necessary|(?:you|u) (?:have to|need to|must))",
    ),
    If.HAS_ROLE: (r"(@|\bs?he)(?:'s| is| really| actually| the| a| real)+ ®",),
}

ENGLISH = Phrases(
    orders=[(want, pattern(*alike)) for want, alike in _ORDERS.items()],
    conditions=[(kind, pattern(*alike)) for kind, alike in _CONDITIONS.items()],
    reported=pattern(
        rf"\b(?:they|people|who|will (?:s?he|they|the \w+)){_WILL}* $",
        rf"(?:@|®|\bs?he|\btown|\b(?:every|some|any)one|\bnobody){_WILL}+ $",
        r"\b(?:could|might|would|did|didn'?t|couldn'?t|can'?t|if|unless|said)(?<!i would)"
        rf"(?:(?<!could)(?<!n't) we| i| not|(?<!ould) (?:you|u))?(?: don'?t)?{_ADVERB} $",
        r"\b(?:why(?! not| don'?t we)|how|when|what|who|after|once|before|whether)"
        rf"(?:'d| (?:do|did|would|should|will|can|didn'?t))?(?: (?:we|i|you|u))?{_ADVERB} $",
        r"\b(?:the|an?|my|your|his|our|their|good|nice|should (?:i|one of us)|can i|do i) $",
        r"(?<!need)(?<!have)(?<!want)(?<!got)(?<!going)(?<!time)(?<!like)(?<!you)(?<!try)"
        "(?<!but) to $",
        r"(?:@|®) (?:to|is|was) $|\bdid(?:n'?t)? (?:\w+ ){0,2}to $",
    ),
    doubted=pattern(r"\W*(?:is|was|would|and (?:they|everyone)|(?:that'?s |its )?too obvious)\b"),
    weighed=pattern(
        r"[^.!?]*\?? or,? (?:is|will|would|does|do|should|shall|are|not|no|nah|leave|wait|save"
        r"|keep|spare|too)\b[^.!?]*"
    ),
    forbidden=pattern(
        r"\b(?:don'?t|(?<!why )not|never|shouldn'?t|won'?t|no need to)"
        rf"{_ADVERB}(?: wanna| want to| think we should| gonna| try to)? \|"
    ),
    own=pattern(
        rf"\b(?:i(?:'?ll| will| can|'?m gonna|'?m going to| wanna)?|let me|lemme){_ADVERB} \|",
        r"\|i'?(?:m|ll) ",
    ),
    supposing=pattern(
        r"\b(?:(?<!know )(?<!see )(?<!idk )(?<!even )if(?! (?:you|u) (?:ask me|want|like|agree|back"
        "|help))"
        rf"|whoever claims|{_WHENEVER})"
    ),
    supposing_after=pattern(
        r",? ?(?:(?!and|but)\w+ ){0,3}?(?:if(?<!even if)(?! (?:you|u) (?:want|like|can|agree|back"
        "|help)"
        rf"| that)|{_WHENEVER})(?: \S+){{1,5}}$"
    ),
    time=pattern(r"(?P<day>\btomorrow|in the morning)|(?P<night>\btonight)"),
    next_night=pattern(r"\b(?:tomorrow|next) night|(?:@|him|her) next$"),
    me=pattern("me|i"),
    you=pattern("you|u|ur"),
)
