"""Challenges: 5 more Difficulty each, for a quicker or a finer result."""

import re
from fractions import Fraction

from rules.base.durations import ACTIONS, ROUND, Duration
from rules.base.effects import Effect, Until
from rules.errors import Refusal
from rules.reading.numbers import parse_number
from rules.text import plain, quoted

CHALLENGE_COST = 5
SIMULTANEOUS_COST = 10
MAX_CHALLENGES = 20
MAX_FAST = 3
FAST_SAVING = Fraction(1, 4)

INTERACTION_TAG = "interaction"
STYLE = Effect(
    name="Done With Style",
    value=2,
    on=(INTERACTION_TAG,),
    scope="interaction checks",
    until=Until.NEXT_ROLL,
    counts_when_hidden=False,
)

_FAST_PATTERN = r"(?:([0-9]+) ?[x×]? ?)?fast(?: tasks?)?(?: ?[x×:]? ?([0-9]+))?"
_STYLE_PATTERN = r"(?:done )?(?:with )?style"
_LONGEST_LIST = 100


def most_fast_tasks(time: Duration | None) -> int:
    """Return how many Fast Tasks can each buy something, for a task that takes `time`."""
    if time is None or time.seconds > ROUND:
        return MAX_FAST
    step = _action_step(time)
    if step is None:
        return 0
    # Only what is already quicker than a standard action can become free.
    if step > ACTIONS.index("standard"):
        return ACTIONS.index("free") - step
    return ACTIONS.index("move") - step


def require_fast_tasks_count(time: Duration | None, fast: int) -> None:
    """Refuse a Fast Task that can buy nothing."""
    most = most_fast_tasks(time)
    if fast <= most:
        return
    if time is None or time.seconds > ROUND:
        raise Refusal(
            f"You can take at most {most} Fast Tasks. Each cuts the time by a quarter.",
            f"fast: {most}",
        )
    step = _action_step(time)
    if step is None:
        raise Refusal(
            "To use Fast Task on something that takes a round or less, set “time” to full-round, "
            "standard or move.",
            "time: standard",
        )
    raise Refusal(
        f"Fast Task can't make {time} quicker than a {ACTIONS[step + most]} action. Use fewer "
        "Fast Tasks.",
        f"fast: {most}",
    )


def hurried(time: Duration, fast: int) -> Duration:
    """Return the time left after `fast` Fast Tasks.

    Any that can buy nothing are passed over. They get this far only where the time is secret.
    """
    fast = min(fast, most_fast_tasks(time))
    step = _action_step(time)
    if not fast:
        return time
    if step is None:
        return time.times(1 - fast * FAST_SAVING)
    return Duration(unit=ACTIONS[step + fast])


def _action_step(time: Duration) -> int | None:
    """Return the index of `time` in `ACTIONS`, if it is an action. One round is a full round."""
    if time.unit in ACTIONS:
        return ACTIONS.index(time.unit)
    if time.seconds == ROUND:
        return 0
    return None


def parse_standard_challenges(typed: str) -> tuple[int, bool]:
    """Read a form's `fast x2, style` as a number of Fast Tasks, and Done With Style or not."""
    text = plain(typed)
    unreadable = Refusal(
        f"The standard challenges are fast and style; I can't read {quoted(typed)}.",
        "fast x2, style",
    )
    if len(text) > _LONGEST_LIST:
        raise unreadable
    if re.sub(f"{_FAST_PATTERN}|{_STYLE_PATTERN}|and|none|^0$|[ ,+&]", "", text):
        raise unreadable
    fast = 0
    for count_before, count_after in re.findall(_FAST_PATTERN, text):
        if count_before and count_after:
            raise unreadable
        fast += parse_number(count_before or count_after or 1, "fast count", 0, MAX_CHALLENGES)
    return fast, "style" in text
