"""Dino-Pirates of Ninja Island, by Corey Reid."""

from rules.amendments import Correction
from rules.dino.aid import Aid
from rules.dino.amendments import LateStunt
from rules.dino.check import DinoCheck
from rules.dino.conditions import CONDITIONS
from rules.dino.conviction import Conviction, ConvictionPoints
from rules.dino.dialect import DinoDialect
from rules.dino.request import DinoRequest
from rules.dino.switches import PRESSURE, WIDE_INTERACTION
from rules.game import FULL_RULES, Game
from rules.judging import Judging

DINO = Game(
    key="dino",
    title="Dino-Pirates",
    difficulty_name="Difficulty",
    checks={DinoCheck: DinoRequest},
    dialect=DinoDialect(),
    sheet_example="Notice +6, Stealth +4, Dex 2",
    amendments=(Conviction(), LateStunt(), Correction(), Judging({DinoCheck: DinoRequest})),
    helping=Aid(),
    conditions=CONDITIONS,
    counters=(ConvictionPoints(),),
    house_rules=(WIDE_INTERACTION, FULL_RULES),
    full_rules_add="skills' own mishaps",
    scene_switches=(PRESSURE,),
    counted_in_a_scene=("stunt counts",),
    actor_wins_ties=True,
)
