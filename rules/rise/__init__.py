"""Rise, by Kevin Johnson."""

from rules.amendments import Correction
from rules.effects import Effect
from rules.game import Game
from rules.judging import Judging
from rules.rise.check import RiseCheck
from rules.rise.dialect import RiseDialect
from rules.rise.exertion import Exertion
from rules.rise.fatigue import TOLERANCE_ON_SHEET, Fatigue
from rules.rise.helping import RiseHelping
from rules.rise.request import RiseRequest

RISE = Game(
    key="rise",
    title="Rise",
    difficulty_name="DV",
    checks={RiseCheck: RiseRequest},
    dialect=RiseDialect(),
    sheet_example="Climb +4, Awareness 2, Str 3",
    amendments=(Exertion(), Correction(), Judging({RiseCheck: RiseRequest})),
    helping=RiseHelping(),
    conditions=(Effect(name="Asleep", value=-10, on=("Awareness",), scope="Awareness"),),
    counters=(Fatigue(),),
    counted_in_a_round=("Free actions",),
    other_numbers=(TOLERANCE_ON_SHEET,),
)
