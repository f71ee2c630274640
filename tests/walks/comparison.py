"""Playing one game twice with different secrets, and comparing all that the players saw."""

import difflib
from collections import Counter
from dataclasses import dataclass, field

from tests.walks.failures import Failure, report
from tests.walks.reach import Reach, deed
from tests.walks.secretive_player import SecretivePlayer
from tests.walks.stage import open_stage
from tests.walks.steps import CHANNEL, EVERYONE, GM, MODERATOR, THREAD
from tests.walks.twins import Secrets

UNWATCHED = (GM, MODERATOR)
"""Those who take secret acts. What anybody else sees is compared."""
LINES_SHOWN = 12


@dataclass
class FirstRun:
    """A game as it was first played."""

    secrets: Secrets
    steps: list = field(default_factory=list)
    views: dict = field(default_factory=dict)
    deeds: dict = field(default_factory=dict)
    logs: dict = field(default_factory=dict)
    """The public log after each step that may have changed it."""

    async def play(self, stage, step):
        """Take a step, and remember what it showed."""
        outcome = await stage.play(step)
        self.steps.append(step)
        self.views[step.number] = await players_view(stage, step, outcome)
        self.deeds[step.number] = deed(step, outcome)
        if outcome.dice_rolled:
            self.secrets.steps_that_rolled.add(step.number)
        if any(post.address.audience == EVERYONE for post in outcome.posts):
            self.logs[step.number] = await _public_log(stage)
            self.secrets.watch(step, self.logs[step.number])
        return outcome


class Comparison:
    """Compares games, and counts what it compared. `make_secrets` decides how the runs differ."""

    def __init__(self, make_secrets=Secrets):
        self._make_secrets = make_secrets
        self.tally = Counter()
        self.reach = Reach()

    async def random_game(self, seed, length):
        """Compare a game of `length` random steps. Returns a report of a leak, or None."""
        first = FirstRun(self._make_secrets())
        async with open_stage(seed) as stage:
            player = SecretivePlayer(seed, stage)
            self.reach.begin(player.commands)
            for step in player.steps(length):
                outcome = await first.play(stage, step)
                player.learn(step, outcome)
                self.reach.note(step, outcome)
        failure = await self._second_run(seed, first)
        if failure is None:
            return None

        async def replay(steps):
            return await Comparison(self._make_secrets).scripted_game(seed, steps)

        return await report(seed, length, failure, replay)

    async def scripted_game(self, seed, steps):
        """Compare a game of the given steps. Returns its first leak, or None."""
        first = FirstRun(self._make_secrets())
        async with open_stage(seed) as stage:
            for step in steps:
                await first.play(stage, step)
        return await self._second_run(seed, first)

    async def _second_run(self, seed, first):
        self.tally["steps played"] += len(first.steps)
        async with open_stage(seed) as stage:
            for played, step in enumerate(first.steps, start=1):
                view = await self._play_twin(stage, first, step)
                difference = first_difference(first.views[step.number], view)
                if difference is None:
                    self.tally["steps compared"] += 1
                    self.tally["accounts of what was missed"] += "last acted:" in str(view)
                    continue
                if await _is_a_verdict(stage, first, step, difference):
                    self.tally["games ended by a verdict"] += 1
                    return None
                return Failure(first.steps[:played], difference)
        return None

    async def _play_twin(self, stage, first, step):
        twin = first.secrets.twin(step)
        if twin is None:
            self.tally["secret rolls left out"] += step.number in first.secrets.steps_that_rolled
            self._count_left_out(first, step)
            return {}
        other_dice = first.secrets.has_secret_dice(step.number)
        outcome = await stage.play(twin, other_dice=other_dice)
        self.tally["rolls with other dice"] += other_dice
        if outcome.result is None:  # such as a press on what a secret act showed
            self._count_left_out(first, step)
        if twin != step and outcome.accepted:
            self.tally[f"other terms for {deed(twin, outcome)}"] += 1
        return await players_view(stage, twin, outcome)

    def _count_left_out(self, first, step):
        if done := first.deeds[step.number]:
            self.tally[f"{done} left out"] += 1


async def _is_a_verdict(stage, first, step, difference):
    """Whether the runs parted over an outcome, which players see even if its terms are secret.

    The mishap that follows taking 20 is one, but only once the check has been made.
    """
    logs = (first.logs.get(step.number, []), await _public_log(stage))
    if "mishap" in difference and first.secrets.took_a_result(step, *logs):
        return True
    return first.secrets.verdicts_differ(*logs)


async def players_view(stage, step, outcome):
    view = {}
    for (audience, subject), lines in (await stage.sights(step, outcome)).items():
        if audience not in UNWATCHED:
            view[f"{subject}, as seen by {audience}"] = lines
    return view


async def _public_log(stage):
    return await stage.public_log(CHANNEL) + await stage.public_log(THREAD)


def first_difference(first, second):
    for subject in first | second:
        if first.get(subject) != second.get(subject):
            changes = difflib.ndiff(first.get(subject, []), second.get(subject, []))
            lines = [line[:300] for line in changes if line[0] in "-+"]
            heading = f"a secret shows in {subject} (- first run, + second run)"
            return "\n".join([heading, *lines[:LINES_SHOWN]])
    return None
