"""Dice that fall as a test says."""

import random
from collections import deque

from rules.base.symbols import Symbol, parse_symbols


class ScriptedDice:
    """Rolling more than was scripted fails the test, unless there is a `seed` to go on with."""

    def __init__(self, *faces, seed=None):
        self.left = deque()
        self.spare = None if seed is None else random.Random(seed)
        self.script(*faces)

    def script(self, *faces):
        """Each is a number, or symbols in words."""
        for face in faces:
            symbols = parse_symbols(face) if isinstance(face, str) else None
            self.left += [list(Symbol).index(s) + 1 for s in symbols] if symbols else [face]

    def roll(self, sides):
        if not self.left:
            assert self.spare, f"an unscripted d{sides} was rolled"
            return self.spare.randint(1, sides)
        face = self.left.popleft()
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
