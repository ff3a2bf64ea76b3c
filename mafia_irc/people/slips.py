"""Telling a login that was typed as talk from talk about logging in.

A line that could be either is held back: its writer is told, and can say it another way.
"""

import re
from collections.abc import Callable, Iterator

from mafia_irc.limits import SHORTEST_PASSWORD

# How many words come before the password, at least.
_VERBS = {
    **dict.fromkeys(["register", "signup", "unregister", "identify", "authenticate"], 0),
    **dict.fromkeys(["password", "passwd", "setpassword", "changepassword"], 0),
    **dict.fromkeys(["login", "logon", "signin", "auth", "oper"], 1),
}
# These begin ordinary talk too, so it takes NickServ's name, or a word that is no word, to tell.
_WEAK_VERBS = frozenset({"id", "pass", "pw", "drop", "ghost", "recover", "regain", "release"})

_LINE = re.compile(
    r"[\W_]*(?:action )?(?:(?:m|msg|privmsg|query|quote|raw|notice|tell|w)\s+\W*)*"
    r"(?P<service>(?:n[ick]{2,3} ?s[erv]{2,4}(?:@\S+)?|ns)\W+)?"
    r"(?P<verb>(?:log|sign|set|change)[ -](?:in|on|up|password)|[a-z]+)[\s:=]+(?P<rest>.+)"
)
_NO_WORD = re.compile(r"[^\W\d_]\d|\d[a-z]{3}|\d{6}|\w[!@#$%^&*_+=]+\w")
_GOES_ON_AS_A_SENTENCE = re.compile(
    r"(?:to|for|as|at|in|on|of|by|with|from|and|or|but|so|if|then|before|after|when|while"
    r"|a|the|that|this|these|those|some|any|all|my|your|our|their|his|her|its?"
    r"|i|me|you|us|we|him|them|(?:your|my|our|them)sel(?:f|ves)|(?:some|any|every)(?:one|body)"
    r"|who|what|which|how|why|where|is|was|are|has|does|did|can|should|\w+n['’]t"
    r"|isnt|doesnt|wont|not|now|first|again|here|please|pls|later|still|just|too"
    r"|works?|worked|fail(?:s|ed)|seems|takes|keeps|broken?|page|button|problems?|reset"
    r"|mafia|town|scum|suspects?|liars?"
    r"|어떻게|어케|어디서?|왜|안|못|좀|꼭|먼저|다시|방법|완료|[이가을를은는도후중]|없이|뭐\w*"
    r"|(?:[안못]?[하해했할되돼됐된]|까먹|잊|바[꾸꿔꿨]|틀[려렸리])\w*[요다까죠네면고데어음함임냐])"
    r"(?:[,.?!~]*(?: |$))"
)
_SESSION_KEY = re.compile(r"[0-9a-f]{32}(?![0-9a-f])")


def _typos(word: str) -> Iterator[str]:
    """A letter left out, doubled, or swapped with the next."""
    for at in range(1, len(word)) if len(word) > 4 else ():
        start, letter, end = word[:at], word[at], word[at + 1 :]
        yield from (start + end, start + letter * 2 + end, start + end[:1] + letter + end[1:])


_MEANT = {typo: verb for verb in _VERBS for typo in (verb, *_typos(verb))}


def gives_away_login(text: str, is_session_key: Callable[[str], bool]) -> bool:
    """Was this talk, in lower case, meant for the server, or does it hold a live key?"""
    return _is_login(text) or any(map(is_session_key, _SESSION_KEY.findall(text)))


def _is_login(text: str) -> bool:
    line = _LINE.match(text)
    if line is None:
        return False
    word = line["verb"].replace(" ", "").replace("-", "")
    verb = _MEANT.get(word)
    if verb is None and word not in _WEAK_VERBS:
        return False
    if line["service"]:
        return True
    words = line["rest"].split()
    if verb is None:
        return len(words) <= 2 and _is_no_word(words[-1])
    if any(map(_is_no_word, words)):
        return True
    password = " ".join(words[_VERBS[verb] :])
    shortest = 1 if verb == "oper" else SHORTEST_PASSWORD
    return len(password) >= shortest and not _GOES_ON_AS_A_SENTENCE.match(line["rest"])


def _is_no_word(word: str) -> bool:
    return len(word) >= SHORTEST_PASSWORD and _NO_WORD.search(word) is not None
