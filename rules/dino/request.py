"""The options of a Dino-Pirates check, as they are typed in a command or in a line of `/r`."""

from collections.abc import Mapping
from typing import Annotated, Self

from rules.base.durations import Time
from rules.base.request import CheckRequest
from rules.boxes import Box
from rules.dino.challenges import MAX_CHALLENGES, parse_standard_challenges
from rules.dino.check import DinoCheck
from rules.dino.stunts import Stunt, parse_stunt
from rules.dino.taking import Take
from rules.reading.numbers import MAX_NUMBER, between


class DinoRequest(CheckRequest[DinoCheck]):
    """A request for a Dino-Pirates check."""

    FORM = (
        *CheckRequest.FORM,
        Box("take", "Take", "roll, 5, 10 or 20"),
        Box("standard_challenges", "Standard challenges", "Such as: fast x2, style"),
        Box("other_challenges", "Other challenges", "How many, at +5 Difficulty each"),
    )

    JUDGE_FORM = (
        *CheckRequest.JUDGE_FORM,
        Box("mishap", "Mishap", "Failing by this much is a mishap"),
        Box("time", "Time", "How long it normally takes, such as 10 min"),
    )

    take: Take | None = None
    other_challenges: Annotated[int, between(0, MAX_CHALLENGES, "number of challenges")] = 0
    fast: Annotated[int, between(0, MAX_CHALLENGES, "number of Fast Tasks")] = 0
    style: bool = False
    mishap: Annotated[int, between(0, MAX_NUMBER, "mishap margin")] | None = None
    time: Time | None = None
    stunt: Stunt | None = None
    pressure: bool = False
    harder: bool = False

    @classmethod
    def from_form(cls, boxes: Mapping[str, str]) -> Self:
        """Parse the form, where one box holds both Fast Task and Done With Style."""
        options: dict[str, object] = dict(boxes)
        if options.pop("standard_challenges", None):
            fast, style = parse_standard_challenges(boxes["standard_challenges"])
            options.update(fast=fast, style=style)
        return cls.typed(**options)

    def blank_check(self) -> DinoCheck:
        """Return a Dino-Pirates check with nothing set."""
        return DinoCheck()


def request_from(options: Mapping[str, str]) -> DinoRequest:
    """Return the request that the options of a line make."""
    typed = dict(options)
    stunt = parse_stunt(typed.pop("stunt", None), typed.pop("stunt_modifier", None))
    return DinoRequest.typed(stunt=stunt, **typed)
