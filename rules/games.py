"""The games that Checkwright referees. A new one is added here."""

from collections.abc import Mapping

from rules.base.check import Check
from rules.base.game import Game
from rules.dino import DINO
from rules.mello import MELLO
from rules.rise import RISE

Games = Mapping[str, Game]
"""Some games, by key."""

GAMES = {game.key: game for game in (RISE, DINO, MELLO)}
"""Every game. What is stored may be of any; what a user is offered keeps to `Context.games`."""


def game_of(check: Check) -> Game:
    """Return the game that a check belongs to."""
    return GAMES[check.GAME]
