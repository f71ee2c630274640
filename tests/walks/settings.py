"""How much to play, from the environment variables that the package's docstring explains."""

import os

import pytest


def chosen_seeds():
    """The seeds in WALK_SEEDS, as parameters for a test that is skipped without them."""
    typed = os.environ.get("WALK_SEEDS")
    if not typed:
        return [pytest.param(None, marks=pytest.mark.skip(reason="set WALK_SEEDS to play more"))]
    seeds = []
    for part in typed.split(","):
        first, _, last = part.partition("-")
        seeds += range(int(first), int(last or first) + 1)
    return seeds


def chosen_length(default):
    """How many steps each chosen seed plays."""
    return int(os.environ.get("WALK_STEPS", default))


def replays():
    """How many replays may be spent on shortening one failure."""
    return int(os.environ.get("WALK_REPLAYS", 40))
