"""Writes docs/events.schema.json: `python -m tools.event_schema`. Run it when an event changes."""

# ruff: noqa: C408 (fields read best as keywords)

import json
from pathlib import Path

from mafia_irc.game.effects import STATUSES
from mafia_irc.game.rules import KEYS
from mafia_irc.game.terms import Cause, Phase, Side, Told

PATH = Path(__file__).parents[1] / "docs/events.schema.json"

TEXT, FLAG, NUMBER = {"type": "string"}, {"type": "boolean"}, {"type": "number"}
COUNT = {"type": "integer", "minimum": 0}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def one_of(*values):
    return {"enum": list(values)}


def either(*kinds):
    return {"anyOf": list(kinds)}


def maybe(kind):
    return either(kind, {"type": "null"})


def many(kind):
    return {"type": "array", "items": kind}


def by_key(kind):
    return {"type": "object", "additionalProperties": kind}


def record(fields, optional=()):
    required = [name for name in fields if name not in optional]
    return {"type": "object", "properties": fields, "required": required}


def rows(**fields):
    return many(record(fields))


VALUES = {
    "Name": TEXT | {"description": "A player's name, as it is shown"},
    "Role": TEXT | {"description": "A role's id. Later releases may add some"},
    "Ballots": by_key(maybe(either(ref("Name"), FLAG)))
    | {"description": "By voter: a name, true for guilty, false for not, or null to abstain"},
    "Deck": either(by_key(COUNT), many(by_key(COUNT)))
    | {"description": "How many of each slot, or several such recipes of which one is drawn"},
}
NAME, ROLE, BALLOTS, DECK = map(ref, VALUES)
NAMES, ROLES, PHASE, SIDE = many(NAME), by_key(ROLE), one_of(*Phase), one_of(*Side)

CARD = dict(role=ROLE, side=SIDE, partners=NAMES, partner_roles=ROLES, limit=maybe(TEXT))
CLAIM = dict(nick=NAME, role=ROLE, target=maybe(NAME), result=maybe(ROLE), names=NAMES)
DEATH = dict(nick=NAME, cause=one_of(*Cause), role=maybe(ROLE), side=maybe(SIDE))
REVEAL = dict(nick=NAME, role=ROLE, why=ROLE, how=TEXT, weight=COUNT)
DAWN = dict(deaths=NAMES, dead=maybe(NAME), saved=maybe(NAME))
NAMED = dict(target=maybe(NAME), second=maybe(NAME))
ACTED = dict(actor=NAME, **NAMED, power=TEXT, passed=FLAG, final=FLAG, count=COUNT, needed=COUNT)
PROMPT = dict(power=TEXT, targets=NAMES, count=COUNT, final=FLAG, command=TEXT, left=maybe(COUNT))
STATUS = dict(nick=NAME, target=maybe(NAME))
RESULT = dict(game=COUNT, winner=TEXT, winners=NAMES, roles=ROLES)
TALLY = dict(games=COUNT, wins=COUNT)
STANDING = dict(nick=NAME, rating=NUMBER, **TALLY)
REPORT = dict(number=COUNT, time=NUMBER, by=NAME, nick=NAME, reason=TEXT)
SANCTION = dict(kind=TEXT, nick=NAME, seconds=maybe(NUMBER), reason=TEXT)
TOLD = [status.id for status in STATUSES.values() if status.told is not Told.NOBODY]
STATUSES_HELD = rows(type=one_of(*TOLD), **STATUS)


def rule(key):
    kinds = dict(seconds=NUMBER, number=COUNT, deck=maybe(DECK), rows=by_key(DECK))
    return kinds.get(key.kind) or one_of(*(choice.value for choice in key.choices))


EVENTS = {
    "room": dict(
        room=TEXT,
        private=FLAG,
        host=maybe(NAME),
        rules=TEXT,
        fewest=COUNT,
        seats=rows(nick=NAME, ready=FLAG, computer=FLAG, away=FLAG, program=FLAG),
        spectators=COUNT,
        watching=NAMES,
    ),
    "rules": dict(
        name=TEXT,
        **{name: rule(key) for name, key in KEYS.items()},
        fewest=COUNT,
        sets=many(TEXT),
        changed=many(TEXT),
        nick=maybe(NAME),
    ),
    "dealable": dict(fewest=COUNT),
    "deck": dict(roles=by_key(COUNT), recipe=DECK),
    "role": dict(**CARD, key=maybe(TEXT)),
    "partner": dict(nick=NAME, role=ROLE),
    "phase": dict(
        phase=PHASE,
        day=COUNT,
        seconds=NUMBER,
        alive=NAMES,
        accused=NAMES,
        needed=COUNT,
        deadline=maybe(NUMBER),
    ),
    "vote": dict(voter=NAME, target=maybe(NAME), guilty=maybe(FLAG)),
    "voted": dict(nick=NAME),
    "unvote": dict(voter=NAME),
    "tally": dict(counts=by_key(COUNT)),
    "lot": dict(among=NAMES, nick=NAME),
    "spared": dict(reason=TEXT),
    "request": dict(kind=one_of("skip", "abort"), nick=NAME, count=COUNT, needed=COUNT),
    "claim": CLAIM,
    "whisper": dict(nick=NAME, target=NAME),
    "whispered": dict(nick=NAME, target=NAME, text=TEXT),
    "will": dict(nick=NAME, text=TEXT),
    "willed": dict(text=TEXT),
    "prompt": PROMPT,
    "reminder": dict(seconds=NUMBER),
    "acted": ACTED,
    "skipped": {},
    "finding": dict(target=NAME, power=TEXT, result=maybe(ROLE), names=NAMES),
    "blocked": {},
    "disagreed": {},
    "spent": dict(power=TEXT, left=COUNT),
    **dict.fromkeys(TOLD, STATUS),
    "dawn": DAWN,
    "death": DEATH,
    "reveal": REVEAL,
    "extended": dict(nick=NAME, seconds=NUMBER),
    "substitute": dict(nick=NAME, computer=FLAG, kicked=FLAG, was=maybe(NAME)),
    "prod": dict(nick=NAME, seconds=NUMBER),
    "kick": dict(nick=NAME, target=NAME, count=COUNT, needed=COUNT),
    "kicked": dict(nick=NAME, by=maybe(NAME), seconds=NUMBER),
    "presence": dict(nick=NAME, away=FLAG, seconds=NUMBER),
    "pause": dict(paused=FLAG, reason=TEXT, nick=maybe(NAME), seconds=NUMBER, wait=NUMBER),
    "end": dict(**RESULT, reason=TEXT, dealt=ROLES),
    "replay": dict(**RESULT, reason=TEXT, dealt=ROLES, rules=TEXT),
    "story": dict(
        game=COUNT,
        day=COUNT,
        night=FLAG,
        votes=BALLOTS,
        decision=BALLOTS,
        weights=by_key(COUNT),
        spared=maybe(TEXT),
        claims=rows(**CLAIM),
        actions=rows(
            actor=NAME,
            role=ROLE,
            power=TEXT,
            effect=TEXT,
            **NAMED,
            reached=NAMES,
            result=maybe(ROLE),
            names=NAMES,
            blocked=FLAG,
        ),
        attacks=rows(actor=NAME, target=NAME, victim=maybe(NAME), outcome=TEXT),
        saved=maybe(NAME),
        deaths=rows(**DEATH, by=maybe(NAME)),
        reveals=rows(**REVEAL),
        changes=rows(nick=NAME, role=ROLE),
        guessed_best=NAMES,
    ),
    "status": dict(
        room=TEXT,
        phase=one_of("lobby", *Phase),
        day=COUNT,
        seconds=NUMBER,
        paused=FLAG,
        alive=NAMES,
        accused=NAMES,
        votes=BALLOTS,
        you=maybe(
            record(
                dict(
                    nick=NAME,
                    **CARD,
                    findings=ROLES,
                    results=rows(
                        day=COUNT, target=maybe(NAME), result=maybe(ROLE), names=NAMES, blocked=FLAG
                    ),
                    spent=FLAG,
                    mark=maybe(NAME),
                    statuses=STATUSES_HELD,
                    will=maybe(TEXT),
                )
            )
        ),
    ),
    "recap": dict(
        votes=BALLOTS,
        voted=NAMES,
        weights=by_key(COUNT),
        deaths=rows(**DEATH),
        claims=rows(**CLAIM),
        choices=by_key(NAME),
        final=FLAG,
        statuses=STATUSES_HELD,
        **dict.fromkeys(("skips", "aborts", "away", "computers", "programs"), NAMES),
        prompts=rows(**PROMPT),
        acted=rows(**ACTED),
        reveals=rows(**REVEAL),
        history=rows(
            day=COUNT,
            phase=PHASE,
            votes=BALLOTS,
            weights=by_key(COUNT),
            counts=maybe(by_key(COUNT)),
        ),
        dawn=maybe(record(DAWN)),
        yes_needed=COUNT,
        aborts_needed=COUNT,
    ),
    "seat": RESULT | dict(fate=TEXT, winner=maybe(TEXT)),
    "slow": dict(deadline=maybe(NUMBER), open=many(NAME)),
    "log": dict(game=COUNT, more=COUNT),
    "mine": dict(rows=rows(room=TEXT, owner=FLAG, game=maybe(COUNT))),
    "stats": dict(
        nick=NAME,
        registered=FLAG,
        rating=maybe(NUMBER),
        **TALLY,
        roles=by_key(record(TALLY)),
        computers=record(TALLY),
        called_off=COUNT,
    ),
    "top": dict(days=COUNT, rows=rows(**STANDING), you=maybe(record(dict(rank=COUNT, **STANDING)))),
    "games": dict(
        nick=maybe(NAME),
        rows=rows(
            game=COUNT,
            ended=NUMBER,
            rules=TEXT,
            players=COUNT,
            winner=TEXT,
            role=maybe(ROLE),
            won=maybe(FLAG),
        ),
    ),
    "account": dict(name=maybe(NAME)),
    "reset": dict(nick=NAME, password=TEXT),
    "session": dict(key=TEXT, received=maybe(COUNT)),
    "gap": {},
    "more": dict(of=TEXT, fields={"type": "object"}, earlier=FLAG),
    "legal": dict(
        turn=TEXT,
        commands=many(TEXT),
        picks=by_key(many(TEXT)),
        final=many(TEXT),
        speak=by_key(maybe(record(dict(code=TEXT, text=TEXT)))),
    ),
    "call": dict(why=TEXT, room=TEXT, game=COUNT, phase=PHASE, day=COUNT, seconds=NUMBER),
    "notify": dict(chat=maybe(TEXT), nick=maybe(NAME)),
    "ping": dict(nick=NAME),
    "ignoring": dict(nicks=NAMES),
    "reported": dict(nick=NAME),
    "report_waiting": dict(number=COUNT),
    "reports": dict(count=COUNT, rows=rows(**REPORT)),
    "report": dict(**REPORT, lines=rows(nick=NAME, target=TEXT, text=TEXT)),
    "banned": SANCTION,
    "bans": dict(count=COUNT, rows=rows(**SANCTION)),
    "muted": dict(seconds=maybe(NUMBER)),
    "forgotten": dict(nick=NAME),
    "announce": dict(text=TEXT),
    "server": dict(
        version=TEXT,
        **dict.fromkeys(("uptime", "people", "rooms", "games", "reports", "lag"), COUNT),
        storage=FLAG,
        disk_nearly_full=FLAG,
        oldest=many(COUNT),
    ),
    "error": dict(code=TEXT),
}
OUTSIDE_A_ROOM = ("changed", "nick")  # `rules` lacks these


def text():
    """One line for each definition."""
    events = {
        kind: record({"type": {"const": kind}, **fields}, OUTSIDE_A_ROOM * (kind == "rules"))
        for kind, fields in EVENTS.items()
    }
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A mafia-irc event",
        "description": "The value of the tag mafia-irc/event. Later releases add types and fields.",
        **record({"type": TEXT}),
    }
    cases = [{"if": record({"type": {"const": kind}}), "then": ref(kind)} for kind in events]

    def members(fields, indent):
        return ",\n".join(f"{indent}{json.dumps(k)}: {json.dumps(v)}" for k, v in fields.items())

    lines = ",\n".join(f"    {json.dumps(case)}" for case in cases)
    definitions = members(VALUES | events, "    ")
    parts = (
        members(head, "  "),
        f'  "allOf": [\n{lines}\n  ]',
        f'  "$defs": {{\n{definitions}\n  }}',
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
