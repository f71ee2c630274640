"""A random walk, with every step inspected."""

from functools import partial

from tests.walks.failures import Failure, report
from tests.walks.faults import inspecting
from tests.walks.player import RandomPlayer
from tests.walks.stage import open_stage


async def walk(seed, length, reach):
    """Play a walk of `length` random steps. Returns a report of the first fault, or None."""
    failure = await _explore(seed, length, reach)
    if failure is None:
        return None
    return await report(seed, length, failure, partial(replay, seed))


async def replay(seed, steps):
    """Play the given steps. Returns their first failure, or None."""
    async with open_stage(seed) as stage:
        with inspecting(stage) as inspector:
            for played, step in enumerate(steps, start=1):
                _, faults = await inspector.play(step)
                if faults:
                    return Failure(steps[:played], faults[0])
    return None


async def _explore(seed, length, reach):
    steps = []
    async with open_stage(seed) as stage:
        player = RandomPlayer(seed, stage)
        reach.begin(player.commands)
        with inspecting(stage) as inspector:
            for step in player.steps(length):
                steps.append(step)
                outcome, faults = await inspector.play(step)
                if faults:
                    return Failure(steps, faults[0])
                player.learn(step, outcome)
                reach.note(step, outcome)
    return None
