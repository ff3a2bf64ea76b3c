"""Remarks are chosen one by one, so side by side two may clash or say the same."""

from dataclasses import replace

from mafia_irc.computer.speech.remarks import GROUNDS, Point, Remark, Speech

# Straight after one of these, to insist on its suspect would sound deaf.
_CONCESSIONS = {Point.SEE_THE_POINT, Point.IF_YOU_ARE_HONEST, Point.WORTH_A_THOUGHT}
_CONCESSIONS |= {Point.NO_PAIR_SEEN, Point.LOOKS_ODD, Point.NOT_ENOUGH}
_INSISTS = {Point.STILL, Point.CONVINCED}
# Each is left out if the line has any of those that it maps to.
_NEEDLESS = {
    Point.HUNCH: {Point.CONVINCED, *GROUNDS - {Point.HUNCH, Point.NOT_ALONE, Point.LYING_LOW}},
    Point.AFTER_ME: {Point.RETORT},
    Point.AGAINST_ME: {Point.RETORT},
    Point.ONLY_A_GUESS: {Point.DOUBTED_THE_CLAIM},
    Point.SAME_SUSPECT: {Point.REPORT},
}


def in_one_breath(speech: Speech) -> Speech:
    points = {remark.point for remark in speech}
    said: list[Remark] = []
    for remark in speech:
        if said and said[-1].point in _CONCESSIONS and remark.point in _INSISTS:
            said.append(replace(remark, point=Point.EITHER_WAY))
        elif points.isdisjoint(_NEEDLESS.get(remark.point, ())):
            said.append(remark)
    return tuple(said)
