"""What RPGmello adds to a line of `/r`, as in `stealth 9 burn 1` and `wits moon moon burn moon`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.base.request import CheckRequest
from rules.base.symbols import parse_symbols
from rules.errors import Refusal, accepts
from rules.mello.request import MelloRequest, PerilRequest, SymbolRollRequest, as_fields
from rules.mello.skills import SKILLS
from rules.reading.lines.clauses import ATTACK, CHECK, RANGE, ROLL, VERSUS, Clause, Dialect

EXAMPLE = "wits moon moon sword dice 4"
_AN_EMOJIS_NAME_ALONE = re.compile(r"(?<!:)\b(?:dagger|sunny|cyclone|shamrock)\b", re.IGNORECASE)

CLAUSES = (
    Clause(
        "symbols",
        f"[{VERSUS}/need/needs/match/symbols] SYMBOLS",
        "moon moon sword",
        "Make it a peril, with these symbols to match",
        CHECK,
    ),
    Clause("peril", "peril", "peril", "Make it a peril, whose symbols the GM gives", CHECK),
    Clause(
        "dice",
        "dice NUMBER, NUMBER [symbol] dice",
        "dice 4",
        "How many symbol dice, in place of your sheet's",
        decides=ROLL,
    ),
    Clause(
        "symbol_dice", "[symbol] dice", "dice", "Roll a stat's dice, with nothing to match", CHECK
    ),
    Clause(
        "burn",
        "burn/burning SYMBOLS/NUMBER [card/cards]",
        "burn moon",
        "Burn cards: their symbols in a peril or an attack, or how many in a skill check",
    ),
    Clause(
        "start",
        "start/starting [with] SYMBOLS, start {none}",
        "start moon",
        "Symbols that a peril starts with",
        CHECK,
    ),
    Clause("explode", "explode NUMBER", "explode 2", "The explode pool that you have left"),
    Clause(
        "stat",
        "{fight/spirit} [attack]",
        "spirit",
        "The stat that an attack rolls",
        ATTACK,
        decides=ATTACK,
    ),
    Clause(
        "pierce",
        "pierce/piercing NUMBER",
        "pierce 2",
        "This many of an attack's hits can't be blocked",
        ATTACK,
    ),
    *RANGE,
)


def _is_symbols(text: str) -> bool:
    return accepts(parse_symbols, text) and not _AN_EMOJIS_NAME_ALONE.search(text)


def _request(options: Mapping[str, str]) -> MelloRequest | PerilRequest:
    """Return a peril if there are symbols, symbol dice for a stat's dice, or else a check."""
    is_a_stat = "skill" not in options or SKILLS.exactly(options["skill"]) in SKILLS.attributes
    says_dice = "symbol_dice" in options
    counts_dice = ("dice" in options or says_dice) and "difficulty" not in options
    is_a_peril = "symbols" in options or "peril" in options
    kinds = ("symbol_dice", "peril")
    fields = as_fields({name: text for name, text in options.items() if name not in kinds})
    if is_a_peril and "difficulty" in fields:
        raise Refusal("Give a target for a skill check, or symbols for a peril, but not both.")
    if is_a_peril:
        return PerilRequest.typed(**{"skill": "Symbol dice" if counts_dice else None} | fields)
    if counts_dice and is_a_stat:
        return SymbolRollRequest.typed(**fields)
    if says_dice:
        raise Refusal(
            "Symbol dice are rolled for a stat and don't use a target number. Remove the target, "
            "or make a skill check.",
            "/r fight dice",
        )
    for option in ("start", "explode"):
        if option in fields:
            raise Refusal(
                f"“{option}” works only on a peril. Add the symbols to match, or remove it.",
                f"/r {EXAMPLE}",
            )
    if _is_symbols(fields.get("burn", "")):
        raise Refusal(
            "Only a peril burns symbols: give the symbols to match first. "
            "On a skill check, say how many cards you burn.",
            "/r wits moon moon sword burn moon",
        )
    return MelloRequest.typed(**fields)


def _answers(options: Mapping[str, str]) -> list[CheckRequest[Any]]:
    """With no target or symbols, `wits` may answer a check, a peril or a party check."""
    if options.keys() & {"symbols", "difficulty", "symbol_dice"}:
        return []
    requests: list[CheckRequest[Any]] = []
    for reading in (options, {**options, "peril": "true"}):
        with suppress(Refusal):
            requests.append(_request(reading))
    return requests


DIALECT = Dialect(
    example=EXAMPLE,
    request=_request,
    answers=_answers,
    clauses=CLAUSES,
    slots={"SYMBOLS": _is_symbols},
    in_calls=("symbols", "peril"),
    advice={
        "party": "For a party check, use /mello party.",
        **dict.fromkeys(("boost", "boosted"), "To boost someone, press Boost on their open roll."),
    },
)
