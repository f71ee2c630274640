"""RPGmello, a fan game by Owle after Armello."""

from rules.game import Game
from rules.mello.check import MelloCheck
from rules.mello.party import PartyPooling
from rules.mello.peril import Peril
from rules.mello.request import MelloRequest, PerilRequest

MELLO = Game(
    key="mello",
    title="RPGmello",
    difficulty_name="target",
    checks={MelloCheck: MelloRequest, Peril: PerilRequest},
    pooling=PartyPooling(),
    has_symbols=True,
)
