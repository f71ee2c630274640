"""Dino-Pirates of Ninja Island, by Corey Reid."""

from rules.dino.aid import AID
from rules.dino.check import DinoCheck
from rules.game import Game

DINO = Game(
    key="dino",
    title="Dino-Pirates",
    difficulty_name="Difficulty",
    checks=(DinoCheck,),
    helping=AID,
    actor_wins_ties=True,
)
