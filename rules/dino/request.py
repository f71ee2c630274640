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
from rules.reading.lines.dialect import Dialect, Phrase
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


class DinoDialect(Dialect):
    """Reads `search 20 take 10` and `climb 15 with a challenge`."""

    EXAMPLE = "search 20 take 10 for the map"
    PHRASES = (
        Phrase("(?:taking|took) (5|10|20|five|ten|twenty)", "take"),
        Phrase("t(5|10|20)", "take"),
        Phrase("(?:but )?roll(?:ing)? (?:it )?anyways?|force roll", "take", "roll"),
        Phrase(r"(?:no|not|without|don\W?t) tak(?:e|ing) (?:5|five)", "take", "roll"),
        Phrase("(?:as )?(?:an? )?(full[ -]round)(?: action)?", "time"),
        Phrase("(?:as )?(?:an? )?(standard|move) action", "time"),
        Phrase("(?:using|with) ([a-z ]+) as (?:a )?stunt", "stunt"),
        Phrase(r"\+5 (?:for )?(?:an? )?challenge", "other_challenges", "1"),
        Phrase(r"\+10 (?:for )?(?:2 |two )?challenges", "other_challenges", "2"),
        Phrase(r"\+5 (?:for )?(?:done )?(?:with )?style", "style"),
        Phrase(r"\+5 (?:for )?fast(?: task)?", "fast", "1"),
        Phrase("(?:with )?([2-9]|two|three|four) challenges", "other_challenges"),
        Phrase("challenges? x?([1-4])|x([1-4]) challenges?", "other_challenges"),
        Phrase("with (?:a |1 |one )?challenge|(?:1|one) challenge", "other_challenges", "1"),
        Phrase("challenge", "other_challenges", "1", is_a_likely_label=True),
        Phrase("(?:done )?(?:with )?style", "style", is_a_likely_label=True),
        Phrase("fast(?: tasks?)? x?([0-4])|([1-4]) fast tasks?", "fast"),
        Phrase("(?:as a )?fast(?: task)?", "fast", "1", is_a_likely_label=True),
    )
    OTHER_NAMES = {"stunt_modifier": "modifier"}  # noqa: RUF012
    SKILL_OPTIONS = ("stunt",)
    WORDS = {  # noqa: RUF012
        **dict.fromkeys(("take", "taking"), "take 5, take 10 or take 20"),
        **dict.fromkeys(("challenge", "challenges"), "with a challenge, or 2 challenges"),
        "style": "with style",
        "fast": "fast 1",
        "mishap": "mishap 5",
        "stunt": "stunt acrobatics",
    }
    OPPOSED_BY = {  # noqa: RUF012
        **dict.fromkeys(("Stealth", "Disguise", "Sleight of Hand"), "Notice"),
        "Bluff": "Sense Motive",
    }

    def request(self, options: Mapping[str, str]) -> DinoRequest:
        """Return the request of `/dino check`."""
        typed = dict(options)
        stunt = parse_stunt(typed.pop("stunt", None), typed.pop("stunt_modifier", None))
        return DinoRequest.typed(stunt=stunt, **typed)
