"""Rise, by Kevin Johnson."""

from rules.game import Game
from rules.rise.check import RiseCheck
from rules.rise.helping import RiseHelping
from rules.rise.request import RiseRequest

RISE = Game(
    key="rise",
    title="Rise",
    difficulty_name="DV",
    checks={RiseCheck: RiseRequest},
    helping=RiseHelping(),
)
