"""The mark on a sentence that is translated later, for code that has no need of the catalogue."""


def N_(english: str) -> str:
    return english
