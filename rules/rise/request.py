"""The options of a Rise check, as they are typed in a command or in a line of `/r`."""

from typing import ClassVar

from rules.base.durations import Time
from rules.base.request import CheckRequest
from rules.boxes import Box
from rules.rise.check import Kind, RiseCheck
from rules.rise.dv import DV


class RiseRequest(CheckRequest[RiseCheck]):
    """A request for a Rise check. Its DV may be a name, such as Hard."""

    JUDGE_FORM: ClassVar[tuple[Box, ...]] = (
        Box("difficulty", "DV", "Such as 10 or Hard"),
        Box("time", "Time", "How long the task takes, such as 10 min (a high roll shortens it)"),
    )

    difficulty: DV | None = None
    kind: Kind | None = None
    free_action: bool = False
    time: Time | None = None

    def blank_check(self) -> RiseCheck:
        """Return a Rise check with nothing set."""
        return RiseCheck()
