"""Dino-Pirates of Ninja Island, by Corey Reid."""

from rules.base.amendments import Correction, Judging
from rules.base.game import FULL_RULES, Game
from rules.dino.aid import Aid
from rules.dino.amendments import Conviction, ConvictionPoints, LateStunt
from rules.dino.attacks import DinoAttack, DinoAttackRequest
from rules.dino.check import DinoCheck
from rules.dino.clauses import DIALECT
from rules.dino.conditions import CONDITIONS, KINDS_OF_ROLL, PRESSURE, WIDE_INTERACTION
from rules.dino.fighting import DinoFighting
from rules.dino.odds import dino_odds
from rules.dino.request import DinoRequest
from rules.dino.skills import NEVER_ROLLED, SKILLS

HELP = """\
**Checks.** d20 + modifiers must meet the Difficulty. If taking 5 would succeed, you succeed \
without rolling.
`/dino check skill: Climb difficulty: 15 modifier: +10`
**Taking 10** needs calm. **Taking 20** takes 20 times as long, and causes the mishap, if the \
task has one.
`/dino check skill: Search difficulty: 22 take: 20 time: 1 min`
**Challenges** each add 5 to the Difficulty. `fast` saves time, and `style` earns +2 on your \
next interaction check. `mishap: 10` means that failing by 10 or more causes a mishap.
`/dino check skill: Jump difficulty: 10 fast: 1 style: True time: standard mishap: 10`
**Two tasks at once** add 10 to the Difficulty of one of them.
`/dino simultaneous skill: Climb difficulty: 10 second_skill: Stealth second_difficulty: 10`
**Aid** is a roll against Difficulty 10. It gives +2, or more if you roll above 20, and several \
helpers' bonuses stack. Press Aid, or use `/dino aid`.
**A stunt** adds a fifth of a second skill's bonus, even after the roll. Press Stunt.
**Conviction** rerolls the die, and adds 10 if the new roll is 10 or less. The Level on your \
sheet sets how many points you have.
**Saves and attacks** are always rolled.
`/dino check skill: Will difficulty: 12 modifier: +2`
**In a fight**, a hit makes its target save with Toughness against 15 + damage, and a failure \
leaves a wound. An attack can be `ranged` or `nonlethal`.
`/r text: dino attack 14 damage +3`
**Odds**
`/dino odds difficulty: 20 modifier: +8`"""

DINO = Game(
    key="dino",
    title="Dino-Pirates",
    full_title="Dino-Pirates of Ninja Island",
    help=HELP,
    skills=SKILLS,
    checks={DinoCheck: DinoRequest},
    odds=dino_odds,
    dialect=DIALECT,
    sheet_example="Notice +6, Stealth +4, Dex 2",
    call_example="climb 15",
    amendments=(
        Conviction(),
        LateStunt(),
        Correction(),
        Judging({DinoCheck: DinoRequest, DinoAttack: DinoAttackRequest}),
    ),
    helping=Aid(),
    fighting=DinoFighting(),
    conditions=CONDITIONS,
    kinds_of_roll=KINDS_OF_ROLL,
    counters=(ConvictionPoints(),),
    other_numbers=NEVER_ROLLED,
    house_rules=(WIDE_INTERACTION, FULL_RULES),
    full_rules_add="each skill's default mishap",
    scene_switches=(PRESSURE,),
    counted_in_a_scene=("stunt counts",),
    ties="actor",
)
