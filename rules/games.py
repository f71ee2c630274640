"""The games that Checkwright referees. A new one is added here."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from rules.check import Check
from rules.dino import DINO
from rules.mello import MELLO
from rules.rise import RISE

GAMES = {game.key: game for game in (RISE, DINO, MELLO)}

# A field of this type comes back from JSON as the right game's check, told apart by `form`.
if TYPE_CHECKING:
    AnyCheck = Check
else:
    _every_check = reduce(or_, (check for game in GAMES.values() for check in game.checks))
    AnyCheck = Annotated[_every_check, Field(discriminator="form")]
