"""Dino-Pirates of Ninja Island, by Corey Reid."""

from rules.amendments import Correction
from rules.dino.aid import Aid
from rules.dino.amendments import LateStunt
from rules.dino.check import DinoCheck
from rules.dino.request import DinoRequest
from rules.dino.switches import PRESSURE, WIDE_INTERACTION
from rules.game import Game

DINO = Game(
    key="dino",
    title="Dino-Pirates",
    difficulty_name="Difficulty",
    checks={DinoCheck: DinoRequest},
    amendments=(LateStunt(), Correction()),
    helping=Aid(),
    house_rules=(WIDE_INTERACTION,),
    scene_switches=(PRESSURE,),
    counted_in_a_scene=("stunt counts",),
    actor_wins_ties=True,
)
