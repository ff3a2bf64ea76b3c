"""How a partner gives an order in Korean."""

from mafia_irc.computer.hearing.team.phrases import If, Phrases, Want, pattern

_FINALS = 28  # that a syllable can have
_NIEUN, _RIEUL, _BIEUP = 4, 8, 17  # the places of ㄴ, ㄹ and ㅂ among them


def _closed(stem: str, final: int, syllable: str) -> str:
    """As 가 becomes 갈 or 갑, and 찍 becomes 찍을 or 찍읍."""
    has = (ord(stem[-1]) - ord("가")) % _FINALS
    return stem[:-1] + chr(ord(stem[-1]) - has + final) if has in (0, _RIEUL) else stem + syllable


def _urged(verbs: str) -> str:
    """Each verb is its stem and its form in 아 or 어, or a noun that takes 하다."""
    pairs = [
        verb.split("/") if "/" in verb else (f"{verb} ?하", f"{verb} ?해") for verb in verbs.split()
    ]
    nouns = "".join(rf"|{verb} ?(?:ㄱ+|가자|부탁|$)" for verb in verbs.split() if "/" not in verb)
    stem, informal = ("|".join(forms) for forms in zip(*pairs, strict=True))
    future = "|".join(_closed(one, _RIEUL, "을") for one, _ in pairs)
    plain = "|".join(_closed(one, _NIEUN, "는") for one, _ in pairs)
    formal = "|".join(_closed(one, _BIEUP, "읍") for one, _ in pairs)
    return (
        rf"(?:(?:{stem})(?:자(?:고요?|구|니까)?|시?[죠쥬져]|으?세요|으?셈|고(?: 싶\S*)?|기로"
        "|는 ?걸로"
        r"|[지진]는? ?[마말맙]\S*|으?면 ?(?:우리 )?(?:[돼되될됨좋끝]|어때|이[기겨김])\S*"
        r"|는 ?(?:게|거) ?[낫나좋맞어]"
        r"(?![는을]지)\S*)"
        rf"|(?:{informal})(?:[요라]|야(?! ?했)\S*| ?(?:줘|주세요|주라|버[리려]\S*|보[자죠]|봐"
        r"|[두놓]자|[둬놔]|주[실시셈]\S*|줄래|줄 수|도 [돼되될]\S*)요?)?"
        f"|(?:{future})(?:[까래게]요?| ?테니까?)|(?:{formal})시다|"
        f"(?:{plain})다{nouns})"
        r"(?![가-힣])"
    )


def _on(verbs: str, may_go_unnamed: bool = False) -> str:
    """Unnamed, the verb must open its clause, or 맞장구 쳐 would be an attack."""
    whom = (
        rf"{_WHOM}(?:(?:{_ADVERBS}) ?)*"
        + "|(?<=[까데네야아다듯임고서면냥로에럼일저,.!ㅋ] )" * may_go_unnamed
    )
    return f"(?:{whom}){_urged(verbs)}"


_NAME = r"(@|(?<![가-힣])걔)(?: ?님|이)?"
_WHOM = r"(@|(?<![가-힣])(?:[걔쟤얘나날저절너널]|그 ?(?:놈|사람|분|녀석)|®))(?: ?님|이(?! ))?"
_WHOM += r"(?:[을를은는도만]|으?로|부터|한테|에게|께|이?나)* ?"
_ADVERBS = "먼저|그냥|바로|일단|같이|다시|또|꼭|무조건|빨리|오늘은?|밤에?|내일은?|낮에|[니네내제]가"
_ADVERBS += "|그대로|한 ?번 ?더|좀(?= [가-힣]+줘)|아직|절대|쪽으로|표|직업|능력|누명|프레임"
_SAY = _urged(
    "하/해 말하/말해 말씀하/말씀해 발표 얘기 우기/우겨 밝히/밝혀 나가/나가 나서/나서 가/가"
)
_OUT = _urged("나가/나가 나오/나와 서/서 치/쳐 하/해 가/가")
_UNASKED = "(?<![^니]까)(?<!나)(?<![^니]까요)(?<!나요)"
_ME, _YOU = "[나날저절내제]", "[너널니네님]"
_FILLERS = (
    r"(?:(?:그럼|그냥|잠깐|역시|일단|음+|아니|아|ㄴㄴ|ㅇ[ㅇㅋ]|그래|좋아|[난전]|[나저][는도]"
    r"|[네응넵]|오키|아무튼|암튼|그래도),? )*"
)
_SAID = r"(?:말씀?하?[신셨한했]|얘기[한했하]|고[른르]|골랐|추천[한했하]|정[한했])"

_ORDERS = {
    Want.PASS: (_urged("노킬"), "아무도 (?:안 죽이[자는]|죽이지 ?[마말])"),
    Want.CALL_GUILTY: (rf"{_NAME}\S* (?:조사\S* )?(?:마피아|맢)\S*고 ?{_SAY}",),
    Want.CALL_CLEAN: (
        rf"(@|(?<![가-힣])[나날저절])\S* (?:조사\S* )?(?:시민|조사)\S*고 ?{_SAY}(?<!게)(?<!게요)",
    ),
    Want.NO_CLAIM: (
        r"(?:사칭|직공|직업 ?\S*|커밍아웃)\S* ?\S*지 ?[마말]\S*",
        rf"(?:조용히|가만히) ?{_urged('있/있어 가/가')}|(?:조용히|가만히) ?계[세셈]|"
        rf"{_urged('사리/사려')}|나[대서]지 ?[마말]",
    ),
    Want.CLAIM: (
        rf"®(?:이?라고?|으?로|인? ?척| ?사칭| ?행세| ?연기) ?(?:{_SAY}|ㄱ+){_UNASKED}",
        rf"맞[경의직](?:으?로)? ?(?:{_OUT}|ㄱ+){_UNASKED}",
        rf"(?:[니네내제]가|너도) ® ?{_SAY}{_UNASKED}|내일 [내제]가 ® ?(?:먼저 )?{_OUT}{_UNASKED}",
    ),
    Want.KEEP_APART: (
        "(?:따로(?:따로)?|모르는 ?척|의심하는 ?척"
        f"|싸우는 ?척) ?{_urged('투표 찍/찍어 가/가 놀/놀아 하/해')}",
        f"표 ?{_urged('나누/나눠 가르/갈라')}|(?:편들|감싸|변호하)지는? ?[마말]"
        f"|거리 ?{_urged('두/둬')}",
    ),
    Want.DEFEND: (
        r"(?:(?<![가-힣])(?:[나날저절]를?|[내제] 편) (?:좀 )?|(?:[니네]가|좀|면) )"
        r"(?:도와|살려|밀어|감싸|편? ?들어|(?:변호|커버|실드|쉴드) ?(?:좀 )?[해쳐]) ?[줘주줄]\S*"
        "(?<!게)(?<!게요)(?<!까)(?<!까요)(?![가-힣])",
        r"(?<![가-힣])[나날저] (?:좀 )?" + _urged("돕/도와 변호 커버 감싸/감싸"),
    ),
    Want.FOLLOW: (
        r"(?<![가-힣])[나날저](?:만|랑|한테)? (?:좀 |같이 |따라서 )?"
        + _urged("따라오/따라와 따르/따라 맞추/맞춰"),
        rf"[나날저](?:랑 같이|랑 같은 \S+| 따라서?) {_urged('찍/찍어 투표')}|맞장구 ?\S+",
    ),
    Want.FRAME: (_on("모함 조작"), rf"{_WHOM}(?:누명|프레임) ?{_urged('씌우/씌워 걸/걸어')}"),
    Want.BLOCK: (_on("막/막아 묶/묶어 유혹 차단 블락 방해"),),
    Want.SILENCE: (_on("협박 입막음"),),
    Want.IDENTIFY: (_on("조사 확인 염탐"),),
    Want.CLEAN: (_on("청소"),),
    Want.CONTROL: (_on("조종"),),
    Want.USE: (_on("쓰/써"),),
    Want.ENTER: (r"[내제]가 (?:넣을|입력할|칠|쏠|할)[게께]요?\b",),
    Want.AS_AT_FIRST: (
        rf"(?:처음|첨|아까|원래)에? (?:\S+ )?{_SAID}\S* ?(?:분|사람|애|걔|대|걸)으?로",
        "원래대로|처음대로",
    ),
    Want.AS_SUGGESTED: (
        rf"(?:[니네너님] ?(?:말|말씀|픽|의견|추천|생각|뜻)|{_SAID}\S* ?)대로(?! [했됐])",
        "[니네] ?픽으로",
    ),
    Want.ANOTHER: (
        "(?:딴|다른|새로운) ?(?:애|사람|놈|분|후보|쪽)(?![들이가은는한])|"
        "(?:타[겟깃]|대상|표적) ?바[꾸꿔]",
    ),
    Want.SPARE: (
        rf"{_WHOM}(?:좀 )?(?:말고|빼고|ㄴㄴ|패스|안 ?[돼됨]|"
        r"나중에|별로(?! [안위])|건[드들]\S*지 ?[마말]"
        "|아닌 ?듯$)",
        _on("빼/빼 남기/남겨 냅두/냅둬 놔두/놔둬 두/둬 살려두/살려둬 살리/살려 포기 무시", True),
        "(?<=[까데] )건[드들]\\S*지 ?[마말]\\S*",
    ),
    Want.AGAIN: (rf"(?<!@ )(?<![가-힣])(?:다시|또|한 ?번 ?더) ?{_urged('치/쳐 가/가 죽이/죽여')}",),
    Want.NO_VOTE: (rf"{_WHOM}그만 ?[몰찍]\S*",),
    Want.RECRUIT: (_on("포섭 포교 전도 영입 데려오/데려와 끌어들이/끌어들여 꼬시/꼬셔", True),),
    Want.ATTACK: (_on("죽이/죽여 치/쳐 쏘/쏴 따/따버려 때리/때려 노리/노려 킬 공격", True),),
    Want.VOTE: (
        _on("찍/찍어 뽑/뽑아 몰/몰아 몰아가/몰아가 달/달아 매달/매달아 투표 처형 몰이", True),
        rf"(?:{_NAME}\S* (?:내일 )?투표|(투표))로 {_urged('보내/보내 잡/잡아 가/가 처리')}",
        _on("버리/버려 팔/팔아 손절 뒤집어씌우/뒤집어씌워 덮어씌우/덮어씌워"),
    ),
    Want.TARGET: (
        _on("잡/잡아 보내/보내 없애/없애 자르/잘라 제거 처리 컷", True),
        f"{_NAME}(?:으?로|부터) ?(?:(?:{_ADVERBS}) ?)*"
        f"(?:{_urged('가/가 하/해 바꾸/바꿔 갈아타/갈아타 진행')}|ㄱ+)",
        rf"{_NAME} ?(?:(?:{_ADVERBS}) ?)*(?:가시?[자죠]|간다|갑시다|갈까|ㄱ+|고고|골랐|각이"
        r"|(?<= )(?:가요"
        r"|갈[게래]요?|해(?=\W*$)|고|콜|확정|ㅇㅋ|오케이|좋(?:아요?|습니다|네요?|다|음)"
        r"|괜찮(?:네요?|은데요?|은 ?듯|은 (?:것|거) 같\S*|습니다))\b)",
        rf"{_NAME} (?:어때요?|어떠세요|어떰)\W*$",
        rf"(?:[난전]|[나저]는) {_NAME} ?쪽\S*$",
        rf"{_NAME}[이가] (?:더 )?(?:낫|나을|나아|좋겠|좋을|끌[려리])",
        rf"(?:^{_FILLERS}|(?<=[고,] )|(?=오늘|내일))(?:(?:오늘|내일)\S* (?:밤\S* )?)?"
        r"(@)(?: ?님|이)?(?:으?로|부터| 먼저)?(?:이?요)?(?=\W*$|,? 내일\S* @)",
    ),
}
_CONDITIONS = {
    If.GRANTED: ("그렇다면|그런 ?거면|생각[하이]시?면|원하시?면",),
    If.GUARDED: (r"(?:힐|보호|살릴|지킬|붙을|막힐).*(?:같으|거라?)면|(?:지키|붙으|자힐 ?\S*)면",),
    If.CLAIMS: (r"®\S* ?(?:\S+ )?(?:나오|뜨|나서|밝히|까|커밍\S*|직공\S*)면", r"®이?라고 ?\S*면"),
    If.SURVIVES: (
        r"(?:(@|걔)\S* (?:\S+ )?)?(?:안 ?죽으|살아 ?[남있나]으?|살|살리|막히|실패하|힐 ?\S*)면",
    ),
    If.ACCUSED: (
        rf"(?:(?<![가-힣])({_ME}|{_YOU})\S* (?:\S+ )?)?(?:몰리|몰|걸리|들키|의심 ?\S*|지목 ?\S*"
        r"|찍히|찍으|위험\S*|털리|올라가|조사 ?\S*|불리\S*|급하|필요하|물어보)면",
    ),
    If.HAS_ROLE: (r"(@|걔)(?: ?님)?\S* (?:진짜 )?®(?:이?시?라?| 맞으)면",),
}

KOREAN = Phrases(
    orders=[(want, pattern(*alike)) for want, alike in _ORDERS.items()],
    conditions=[(kind, pattern(*alike)) for kind, alike in _CONDITIONS.items()],
    reported=pattern(
        r"(?:왜|어[제젠]|어제는|아까|누구|누굴) (?:\S+ )?$(?<!는데 )(?<!니까 )"
        r"(?<!(?:말한|기한|정한|고른|했던|하신) )",  # "아까 말한 Ada" only says which one
        r"(?:(?<![가-힣])[안못]|@(?: ?님이|가)|걔가|들이) $",
    ),
    doubted=pattern(r" ?(?:했|하[던더네]|그[러랬]|말까|말아|아니면|있[어었네는])"),
    weighed=pattern(
        r"[^.!?]*(?<!니)까요?[,?]? (?:아니면 [^.!?]*|아님 [^.!?]*|(?:\S+ )?\S+(?<!니)까요?\b)"
    ),
    forbidden=pattern(r"\|(?!.*건[드들]).*[지진]는? ?[마말맙]"),
    own=pattern(r"(?<![가-힣])(?:[내제]가|[난전]|[나저]는) (?:\S+ )?\|", r"\|[내제]가", "게요?$"),
    supposing=pattern(
        r"(?<!그러|아니|왜냐|냐하|어쩌|이러|찮으|만하|능하)(?<!보)면[은,]? ", "물어보면 "
    ),
    supposing_after=pattern(r",? (?:\S+ ){0,2}\S+(?<!아니)면\W*$"),
    time=pattern("(?P<day>내일|낮에|아침|투표로)|(?P<night>밤)"),
    next_night=pattern("(?:내일|다음|담) ?밤|다음[엔에은]"),
    me=pattern(_ME),
    you=pattern(_YOU),
)
