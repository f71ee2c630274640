"""Shortening a failed walk, and writing it out."""

from dataclasses import dataclass

from tests.walks import settings
from tests.walks.steps import listing


@dataclass(frozen=True)
class Failure:
    """Something that went wrong at the last of `steps`. Its first line says what kind it is."""

    steps: list
    problem: str

    def is_like(self, other):
        """Whether the same kind of thing went wrong, at the same step."""
        same_step = self.steps[-1] == other.steps[-1]
        return same_step and self.problem.splitlines()[0] == other.problem.splitlines()[0]


async def shorten(failure, replay):
    """Leave out ever smaller runs of steps, wherever `await replay(steps)` still fails alike."""
    replays_left = settings.replays()
    size = len(failure.steps) // 2
    while size and replays_left:
        end = len(failure.steps) - 1
        while end > 0 and replays_left:
            start = max(end - size, 0)
            replays_left -= 1
            again = await replay(failure.steps[:start] + failure.steps[end:])
            if again and again.is_like(failure):
                failure = again
            end = start
        size = min(size, len(failure.steps)) // 2
    return failure


async def report(seed, length, failure, replay):
    """What went wrong, how to see it again, and as few steps as could be found that lead to it."""
    last = failure.steps[-1].number
    failure = await shorten(failure, replay)
    return (
        f"Seed {seed}, step {last}: {failure.problem}\n\n"
        f"{listing(failure.steps)}\n\n"
        f"To repeat it: WALK_SEEDS={seed} WALK_STEPS={length} pytest tests/walks -k chosen"
    )
