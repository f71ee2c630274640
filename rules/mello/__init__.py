"""RPGmello, a fan game by Owle after Armello."""

from rules.game import Game
from rules.mello.check import MelloCheck
from rules.mello.peril import Peril

MELLO = Game(
    key="mello",
    title="RPGmello",
    difficulty_name="target",
    checks=(MelloCheck, Peril),
    has_symbols=True,
)
