"""The options of a Rise check, as they are typed in a command or in a line of `/r`."""

from collections.abc import Mapping
from typing import ClassVar

from rules.base.durations import Time
from rules.base.request import CheckRequest
from rules.boxes import Box
from rules.reading.lines.dialect import Dialect, Phrase
from rules.rise.check import Kind, RiseCheck
from rules.rise.dv import DV, NAMED_DVS
from rules.text import key


class RiseRequest(CheckRequest[RiseCheck]):
    """A request for a Rise check. Its DV may be a name, such as Hard."""

    JUDGE_FORM: ClassVar[tuple[Box, ...]] = (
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


class RiseDialect(Dialect):
    """Reads `climb hard` and `balance 5 as a free action`."""

    EXAMPLE = "climb 10 +2 rope for the sea wall"
    PHRASES = (
        Phrase("(?:as a )?free[ _-]action", "free_action"),
        Phrase("avg", "difficulty", "average"),
        Phrase("vhard", "difficulty", "very hard"),
    )
    WORDS = {"free": "free action"}  # noqa: RUF012
    STAKES_WORDS = ("easy", "average", "hard", "impossible")
    OPPOSED_BY = {  # noqa: RUF012
        **dict.fromkeys(("Stealth", "Disguise", "Sleight of Hand"), "Awareness"),
        "Deception": "Social Insight",
    }

    def names_stakes(self, text: str) -> bool:
        """Know each DV by its whole name."""
        is_only_letters = text.replace(" ", "").replace("-", "").isalpha()
        return is_only_letters and key(text) in [key(named.name) for named in NAMED_DVS]

    def request(self, options: Mapping[str, str]) -> RiseRequest:
        """Return the request of `/rise check`."""
        return RiseRequest.typed(**options)
