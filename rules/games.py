"""The games that Checkwright referees. A new one is added here."""

from rules.base.check import Check
from rules.base.game import Game
from rules.dino import DINO
from rules.mello import MELLO
from rules.rise import RISE

GAMES = {game.key: game for game in (RISE, DINO, MELLO)}


def game_of(check: Check) -> Game:
    """Return the game that a check belongs to."""
    return GAMES[check.GAME]
