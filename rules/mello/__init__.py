"""RPGmello, a fan game by Owle after Armello."""

from rules.amendments import Correction
from rules.effects import Effect
from rules.game import FULL_RULES, Game
from rules.judging import Judging
from rules.mello.boosts import MelloBoosting
from rules.mello.burning import PerilBurning
from rules.mello.check import MelloCheck
from rules.mello.dialect import MelloDialect
from rules.mello.explosions import Explosions
from rules.mello.party import PartyPooling
from rules.mello.peril import PERIL_TAG, Peril
from rules.mello.request import MelloRequest, PerilRequest

MELLO = Game(
    key="mello",
    title="RPGmello",
    difficulty_name="target",
    checks={MelloCheck: MelloRequest, Peril: PerilRequest},
    dialect=MelloDialect(),
    sheet_example="Fight 3, Body 2, Wits 5, Spirit 3",
    amendments=(Correction(), Judging({MelloCheck: MelloRequest, Peril: PerilRequest})),
    pooling=PartyPooling(),
    burning=PerilBurning(),
    boosting=MelloBoosting(),
    conditions=(
        Effect(name="Blinded", value=-2, on=(PERIL_TAG,), scope="perils"),
        Effect(name="Grappled", value=-1, on=(PERIL_TAG,), scope="perils"),
        Effect(name="Frightened", value=-2),
    ),
    counters=(Explosions(),),
    house_rules=(FULL_RULES,),
    full_rules_add="the running explode pool",
    has_symbols=True,
)
