"""The exact odds of a Rise check, alone and with helpers."""

from fractions import Fraction

from rules.errors import Refusal
from rules.numbers import MAX_HELPERS, parse_number, signed
from rules.result import Odds
from rules.rise.check import CRITICAL_MARGIN, HELP_BONUS, HELPER_DISCOUNT, RiseCheck
from rules.text import plain


def parse_helpers(typed: str) -> tuple[int, ...]:
    """The helpers' modifiers, as in `+2, 0, -1`."""
    words = plain(typed).replace("+ ", "+").replace("- ", "-").replace(",", " ").split()
    if len(words) > MAX_HELPERS:
        raise Refusal(f"List at most {MAX_HELPERS} helpers.", "helpers: +2, +0")
    return tuple(parse_number(word, "helper's modifier") for word in words)


def rise_odds(check: RiseCheck, helpers: tuple[int, ...] = ()) -> Odds:
    dv, at_least = check.difficulty or 0, check.POOL.at_least

    def chance(target: int, helped: Fraction = Fraction()) -> Fraction:
        needed = target - check.added
        return helped * at_least(needed - HELP_BONUS) + (1 - helped) * at_least(needed)

    sections = {
        "Alone": {
            "Success or better": chance(dv),
            "Critical success": chance(dv + CRITICAL_MARGIN),
            "Failure": 1 - chance(dv),
        }
    }
    all_fail = Fraction(1)
    for number, modifier in enumerate(helpers, 1):
        all_fail *= 1 - at_least(dv - HELPER_DISCOUNT - modifier)
        label = f"Helper {number} ({signed(modifier)})"
        sections.setdefault("Success, as each helper joins", {})[label] = chance(dv, 1 - all_fail)
    return Odds(title=f"d10 {signed(check.added)} against DV {dv}", sections=sections)
