"""Reading when an effect ends: `scene`, `next roll`, `3 rounds` and so on."""

import re
from typing import NamedTuple

from rules.base.effects import Effect, Until
from rules.errors import Meaning, Unsure
from rules.frozen import replace
from rules.reading.numbers import MAX_NUMBER, NUMBER_WORDS, parse_number
from rules.text import plain, quoted

SUGGESTED_ENDINGS = (*map(str, Until), "3 rounds")

_FILLER = re.compile(r"^(?:until |for )?(?:the )?(?:end of )?(?:the )?")
_ROUNDS = re.compile(
    rf"(?P<digits>[0-9]+)(?: ?rounds?)?|(?P<word>{'|'.join(NUMBER_WORDS)}) rounds?"
)
_ROUNDS_OF = {Until.ROUND: 1, Until.NEXT_TURN: 2}
_OTHER_WORDS = {"round": Until.ROUND, "this scene": Until.SCENE, "a rest": Until.REST}


class Ending(NamedTuple):
    """When an effect ends."""

    until: Until
    rounds: int | None = None
    """How many rounds the effect lasts, counting the present round as the first."""

    is_counted: bool = False
    """Whether the ending was typed as a number of rounds, such as `3 rounds`."""

    def of(self, effect: Effect, round_now: int, turn: tuple[int, ...]) -> Effect:
        """Return an effect with this ending.

        `turn` is the fight's present turn, or is empty if there is no initiative.
        """
        effect = replace(effect, until=self.until)
        if self.rounds is None:
            return effect
        if self.is_counted and turn:
            return replace(effect, last_round=round_now + self.rounds, ends_at=turn)
        return replace(effect, last_round=round_now + self.rounds - 1)


def parse_ending(typed: str) -> Ending:
    """Read an ending, or ask which was meant."""
    text = _FILLER.sub("", plain(typed))
    until = ({one.value: one for one in Until} | _OTHER_WORDS).get(text)
    if until:
        return Ending(until, _ROUNDS_OF.get(until))
    if match := _ROUNDS.fullmatch(text):
        count = match["digits"] or NUMBER_WORDS[match["word"]]
        return Ending(
            Until.ROUND, parse_number(count, "number of rounds", 1, MAX_NUMBER), is_counted=True
        )
    raise Unsure(
        f"I can't read {quoted(typed)} as a duration. Pick one from the list, or enter a number "
        "of rounds.",
        [Meaning(one.value, options={"until": one.value}) for one in Until],
        example="until: 3 rounds",
    )
