"""The exact odds of a Rise check, alone and with helpers."""

from fractions import Fraction

from rules.base.result import Odds, Tone
from rules.errors import Refusal
from rules.reading.numbers import MAX_HELPERS, parse_number
from rules.rise.check import CRITICAL, CRITICAL_MARGIN, HELP_BONUS, HELPER_DISCOUNT, RiseCheck
from rules.text import plain, signed


def parse_helpers(typed: str) -> tuple[int, ...]:
    """Read the helpers' modifiers, as in `+2, 0, -1`."""
    text = plain(typed).replace("+ ", "+").replace("- ", "-")
    words = text.replace(",", " ").split()
    if len(words) > MAX_HELPERS:
        raise Refusal(f"List at most {MAX_HELPERS} helpers.", "helpers: +2, +0")
    return tuple(parse_number(word, "helper's modifier") for word in words)


def rise_odds(check: RiseCheck, helpers: tuple[int, ...] = ()) -> Odds:
    """Return the chance of each verdict, and of success as each helper joins."""
    dv = check.difficulty or 0
    at_least = check.THROW.chance_of_at_least
    needed = dv - check.total_modifier
    alone = at_least(needed)
    helped = at_least(needed + check.help - HELP_BONUS)  # help that waits already does not stack
    sections = {
        "With the help already given" if check.help else "Alone": {
            "Success or better": alone,
            CRITICAL.word: at_least(needed + CRITICAL_MARGIN),
            "Failure": 1 - alone,
        }
    }
    all_fail = Fraction(1)
    for number, modifier in enumerate(helpers, 1):
        all_fail *= 1 - at_least(dv - HELPER_DISCOUNT - modifier)
        rows = sections.setdefault("Success, as each helper joins", {})
        rows[f"Helper {number} ({signed(modifier)})"] = all_fail * alone + (1 - all_fail) * helped
    return Odds(
        title=f"d10 {signed(check.total_modifier)} against DV {dv}",
        sections=sections,
        tones={CRITICAL.word: CRITICAL.tone, "Failure": Tone.BAD},
    )
