"""The options of a Rise check, as they are typed."""

from rules.durations import Time
from rules.request import Box, CheckRequest
from rules.rise.check import Kind, RiseCheck
from rules.rise.dv import DV


class RiseRequest(CheckRequest[RiseCheck]):
    """A request for a Rise check. Its DV may be a name, such as Hard."""

    JUDGE_FORM = (
        Box("difficulty", "DV", "Such as 10 or Hard"),
        Box("time", "Time", "If a high roll may speed it up, such as 10 min"),
    )

    difficulty: DV | None = None
    kind: Kind | None = None
    free_action: bool = False
    time: Time | None = None

    def blank_check(self) -> RiseCheck:
        """Return a Rise check with nothing set."""
        return RiseCheck()
