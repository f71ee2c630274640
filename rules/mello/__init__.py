"""RPGmello, a fan game by Owle after Armello."""

from rules.base.amendments import Correction, Judging
from rules.base.conditions import Change, Condition
from rules.base.effects import A_CHECK
from rules.base.fighting import ATTACK
from rules.base.game import FULL_RULES, Game
from rules.mello.check import MelloCheck
from rules.mello.clauses import DIALECT
from rules.mello.fighting import MelloFighting
from rules.mello.odds import mello_odds
from rules.mello.peril import PERIL_TAG, Explosions, Peril
from rules.mello.request import MelloRequest, PerilRequest
from rules.mello.skills import NEVER_ROLLED, SKILLS

HELP = """\
**Checks.** 2d6 + points must meet the target. Each burned card adds 1.
`/mello check skill: Stealth target: 9 modifier: 2 burn: 1`
**Perils.** Roll a die for each point in a stat, to match the symbols. A burned card replaces \
a die. If you match every symbol, and half of them twice, that is a critical pass. Matching \
fewer than half is a critical failure.
`/mello peril stat: Wits symbols: 2 moons, 1 sword dice: 5 burn: moon`
**Exploding.** Set `explode` to what is left in your explode pool. Each Wyld spends one point to \
roll another die.
`/mello peril stat: Spirit symbols: sun wyld dice: 4 explode: 3`
With the full rules on, I keep the pool for you, and a rest fills it.
**Symbol dice with nothing to match**
`/mello roll dice: 4`
**In a fight**, both sides roll Fight. A Sword or a Wyld hits, and so does a Sun by day or a Moon \
by night. A Shield blocks one. An attack can be `ranged`, use `spirit`, or `burn` cards.
`/r text: mello attack dice 4 burn sword`
**Party checks** pool everyone's symbols. Press Burn to pick your cards, or Boost to give \
an ally a bonus or a card.
`/mello party symbols: 2 swords, 2 shields, sun stat: Body`
**Odds**, with the best cards to burn from your hand:
`/mello odds symbols: moon moon sword dice: 5 hand: moon sword rot`"""

MELLO = Game(
    key="mello",
    title="RPGmello",
    full_title="RPGmello",
    help=HELP,
    skills=SKILLS,
    checks={MelloCheck: MelloRequest, Peril: PerilRequest},
    odds=mello_odds,
    dialect=DIALECT,
    sheet_example="Fight 3, Body 2, Wits 5, Spirit 3",
    call_example="body 9",
    amendments=(Correction(), Judging({MelloCheck: MelloRequest, Peril: PerilRequest})),
    fighting=MelloFighting(),
    conditions=(
        Condition("Blinded", (Change(-2, "perils", (PERIL_TAG,)),)),
        Condition("Grappled", (Change(-1, "perils", (PERIL_TAG,)),)),
        Condition("Frightened", (Change(-2, "everything"),)),
    ),
    kinds_of_roll={"checks": (A_CHECK,), "perils": (PERIL_TAG,), "attacks": (ATTACK,)},
    counters=(Explosions(),),
    other_numbers=NEVER_ROLLED,
    house_rules=(FULL_RULES,),
    full_rules_add="tracking of the explode pool",
    has_symbols=True,
)
