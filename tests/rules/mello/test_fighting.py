"""RPGmello's fights: hits, blocks, day and night."""

from dataclasses import replace
from itertools import product

import pytest

from rules.base.check import Modifier, Situation
from rules.base.sheet import Sheet
from rules.base.symbols import Symbol, parse_symbols
from rules.mello import MELLO
from rules.mello.skills import SKILLS
from tests.support.dice import ScriptedDice
from tests.support.fights import body, played


def attack(*switches, **options):
    sheet = Sheet(values={"Fight": 4, "Spirit": 2}, start=(Symbol.SWORD,))
    asked = MELLO.fighting.attack({"skill": "Attack", **options})
    return asked.aimed_at(body(), set(switches)).in_situation(Situation(skills=SKILLS, sheet=sheet))


def losses(made, result, defenders):
    defence = replace(made.defence(result), modifier=Modifier(len(defenders))).judge(defenders)
    return tuple(harm.amount for harm in made.blows(result, defence))


@pytest.mark.parametrize(("switches", "lost"), [((), (3, 0)), (("Night",), (2, 1))])
def test_the_worked_exchange_by_day_and_by_night(switches, lost):
    dice = ScriptedDice("sword sun wyld shield sword")
    made, result = played(attack(*switches, explode="1"), dice)
    assert not dice.left
    assert losses(made, result, parse_symbols("sword shield moon")) == lost


def test_four_dice_against_three_on_average():
    made = attack()
    defence = replace(made.defence(None), modifier=Modifier(3))
    defences = [defence.judge(faces) for faces in product(Symbol, repeat=3)]
    attacks = [made.judge(faces) for faces in product(Symbol, repeat=4)]
    blows = [made.blows(one, other) for one in attacks for other in defences]
    averages = [sum(harm.amount for harm in side) / len(blows) for side in zip(*blows, strict=True)]
    assert [round(average, 2) for average in averages] == [1.55, 0.98]


def test_range_costs_2_dice_and_the_attackers_shields():
    made, result = played(attack(range="ranged"), ScriptedDice("shield shield"))
    assert made.dice == 2 and losses(made, result, parse_symbols("sword rot")) == (0, 1)


def test_it_may_use_spirit_and_burn_a_card_but_no_starting_symbol_counts():
    _, result = played(attack(stat="Spirit", burn="sun"), ScriptedDice("rot"))
    assert result.symbols == parse_symbols("sun rot")
