"""How much of the generated tests to run: a sample, or all of it if THOROUGH is set."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))
SAMPLE = 5


def tries(in_full):
    """How many seeds or examples to try, out of those that a thorough run tries."""
    return in_full if THOROUGH else max(1, in_full // SAMPLE)


def some(seeds):
    return seeds[: tries(len(seeds))]
