"""Dice that belong to a step, so that leaving one step out changes no other's roll."""

import random


class StepDice:
    """Falls the same way whenever it is given the same seed, and counts its rolls."""

    def __init__(self):
        self.start(0)

    def start(self, seed):
        """Begin a step."""
        self._random = random.Random(seed)
        self.rolled = 0

    def roll(self, sides):
        self.rolled += 1
        return self._random.randint(1, sides)
