"""Challenges: 5 more Difficulty each, for a quicker or a finer result."""

import re
from fractions import Fraction

from rules.durations import ACTIONS, ROUND, Duration
from rules.errors import Refusal
from rules.numbers import parse_number
from rules.text import plain, quoted

CHALLENGE_COST = 5
SIMULTANEOUS_COST = 10
MAX_CHALLENGES = 20
MAX_FAST = 3
FAST_SAVING = Fraction(1, 4)
STYLE = "Done With Style"
STYLE_BONUS = 2


def hurried(time: Duration | None, fast: int) -> Duration | None:
    """The time left after `fast` Fast Tasks. One that can buy nothing is refused."""
    if not fast:
        return time
    if time is None or time.seconds > ROUND:
        if fast > MAX_FAST:
            raise Refusal(
                f"Each Fast Task saves a quarter of the time, so {MAX_FAST} is the most.",
                f"fast: {MAX_FAST}",
            )
        return time and time.times(1 - fast * FAST_SAVING)
    if time.unit not in ACTIONS and time.seconds < ROUND:
        raise Refusal(
            "Within a round, Fast Task goes by the kind of action, so name that.", "time: standard"
        )
    normal = ACTIONS.index(time.unit) if time.unit in ACTIONS else 0
    # Only what is already quicker than a standard action can become free.
    quickest = ACTIONS.index("free" if normal > ACTIONS.index("standard") else "move")
    if normal + fast > quickest:
        raise Refusal(
            f"Fast Task can't make {time} any quicker than a {ACTIONS[quickest]} action, "
            "and a challenge has to buy something.",
            f"fast: {quickest - normal}",
        )
    return Duration(unit=ACTIONS[normal + fast])


def parse_standard_challenges(typed: str) -> tuple[int, bool]:
    """Read a form's `fast x2, style` as a number of Fast Tasks, and Done With Style or not."""
    text = plain(typed)
    fast = r"(?:([0-9]+) ?[x×]? ?)?fast(?: tasks?)?(?: ?[x×:]? ?([0-9]+))?"
    style = r"(?:done )?(?:with )?style"
    counts = re.findall(fast, text[:100])
    leftover = re.sub(f"{fast}|{style}|and|none|^0$|[ ,+&]", "", text[:100]) + text[100:]
    if leftover or any(before and after for before, after in counts):
        raise Refusal(
            f"The standard challenges are fast and style; I can't read {quoted(typed)}.",
            "fast x2, style",
        )
    total = sum(parse_number(a or b or 1, "fast count", 0, MAX_CHALLENGES) for a, b in counts)
    return total, "style" in text
