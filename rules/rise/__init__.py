"""Rise, by Kevin Johnson."""

from rules.base.amendments import Correction, Judging
from rules.base.effects import A_CHECK
from rules.base.fighting import ATTACK, DEFENCES
from rules.base.game import Game
from rules.rise.attacks import RiseAttack, RiseAttackRequest
from rules.rise.check import RiseCheck
from rules.rise.clauses import DIALECT
from rules.rise.conditions import CONDITIONS
from rules.rise.exertion import Exertion
from rules.rise.fatigue import TOLERANCE_ON_SHEET, Fatigue
from rules.rise.fighting import RiseFighting
from rules.rise.helping import RiseHelping
from rules.rise.odds import rise_odds
from rules.rise.request import RiseRequest
from rules.rise.skills import NEVER_ROLLED, SKILLS

HELP = """\
**Checks.** d10 + modifier must meet the DV. Beating the DV by 10 is a critical success.
`/rise check skill: Swim dv: Very Hard modifier: +6`
**Trying again.** Actions can be retried. Awareness, Deduction, Knowledge and Social Insight \
get one try for each `purpose`. If something changes, press New information to ask for another.
`/rise check skill: Awareness dv: 10 purpose: find the door`
**Free actions.** You get one free-action check for each purpose in a round.
`/rise check skill: Balance dv: 5 free_action: True`
**Helping.** A helper rolls against DV − 5 to give +2. Extra helpers don't stack. \
Press Help, or use `/rise help`.
**Time.** If a task takes a minute or more, each full 5 over the DV halves its time.
`/rise check skill: Devices dv: 10 time: 10 min`
**Exert** rerolls a failure with +2, for 2 fatigue. Too much fatigue is a penalty on every \
check, until a long rest.
**Attacks** are d10 + Accuracy against Armor, or Fortitude, Reflex or Mental if you name one. \
A 10 explodes. Missing by 1 or 2 deals half damage, and beating the defence by 10 doubles it. \
Damage comes off DR first, and then HP.
`/r text: rise attack 7 damage 1d6+2`
**Odds**
`/rise odds dv: 15 modifier: +6 helpers: +2, +4`"""

RISE = Game(
    key="rise",
    title="Rise",
    full_title="Rise",
    help=HELP,
    skills=SKILLS,
    checks={RiseCheck: RiseRequest},
    odds=rise_odds,
    dialect=DIALECT,
    sheet_example="Climb +4, Awareness 2, Str 3",
    call_example="climb hard",
    amendments=(
        Exertion(),
        Correction(),
        Judging({RiseCheck: RiseRequest, RiseAttack: RiseAttackRequest}),
    ),
    helping=RiseHelping(),
    fighting=RiseFighting(),
    kinds_of_roll={"checks": (A_CHECK,), "attacks": (ATTACK,), "defences": (DEFENCES,)},
    conditions=CONDITIONS,
    counters=(Fatigue(),),
    counted_in_a_round=("Free actions",),
    other_numbers=(TOLERANCE_ON_SHEET, *NEVER_ROLLED),
)
