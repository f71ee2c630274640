"""The options of a Rise check, as they are typed."""

from rules.durations import Time
from rules.request import CheckRequest
from rules.rise.check import Kind, RiseCheck
from rules.rise.dv import DV


class RiseRequest(CheckRequest[RiseCheck]):
    """A request for a Rise check. Its DV may be a name, such as Hard."""

    difficulty: DV | None = None
    kind: Kind | None = None
    free_action: bool = False
    time: Time | None = None

    def blank_check(self) -> RiseCheck:
        """Return a Rise check with nothing set."""
        return RiseCheck()
