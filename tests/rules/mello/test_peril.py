from fractions import Fraction

import pytest

from rules.base.check import Situation
from rules.base.sheet import Sheet
from rules.base.symbols import parse_symbols
from rules.errors import Refusal
from rules.mello import MELLO
from rules.mello.grades import tally
from rules.mello.peril import Explosions
from rules.mello.request import PartyRequest, PerilRequest, SymbolRollRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice
from tests.support.fights import bearing, counters, situation_of


def played(faces=None, request=PerilRequest, **typed):
    peril = ready_check(request, **{"skill": "Wits", "symbols": "☪☪⚔"} | typed)
    dice = ScriptedDice(*filter(None, [faces]))
    result = peril.judge(peril.roll(dice))
    assert not dice.left
    return result


def test_the_games_own_peril():
    result = played("☪ ⚔ ☪ 🛡 ⚔ 🛡 ⥁", modifier=5, bonus="+2", start="☪")
    assert tally(result.hand.need, result.symbols) == (3, 3, 2)
    assert result.outcome == "critical_success"


def test_a_burned_card_replaces_a_die():
    result = played("sun sun moon", modifier=5, burn="☪ ⚔")
    assert len(result.dice) == 3 and result.outcome == "success"


def test_penalties_leave_no_fewer_than_no_dice():
    assert played(modifier=2, bonus="-5").dice == ()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"modifier": 1, "burn": "moon moon"}, "replaces a die"),
        ({}, "isn't on your sheet"),
        ({"modifier": 29, "bonus": 2}, "30 dice"),
        ({"modifier": 3, "symbols": "13 suns"}, "12 symbols"),
        ({"modifier": 3, "symbols": "25 suns", "request": PartyRequest}, "24 symbols"),
        ({"modifier": 3, "explode": 21}, "0 to 20"),
    ],
)
def test_forbidden_perils(typed, reason):
    with pytest.raises(Refusal, match=reason):
        played(**typed)


@pytest.mark.parametrize(
    ("faces", "typed", "spent"),
    [
        ("wyld sun", {}, None),
        ("wyld sun wyld rot", {"explode": 5}, 2),
        ("wyld wyld wyld", {"explode": 1}, 1),
        ("sun rot", {"explode": 5, "burn": "wyld"}, 1),
        ("sun rot", {"explode": 5, "start": "wyld"}, 0),
    ],
)
def test_exploding(faces, typed, spent):
    notes = played(faces, modifier=2, **typed).notes
    assert not notes if spent is None else f"spent {spent} " in notes[0]


def test_a_peril_may_have_30_dice_or_burn_a_card_for_every_die():
    assert len(played("30 suns", modifier=30).dice) == 30
    assert played(modifier=3, burn="☪☪⚔").outcome == "success"


def test_a_result_has_the_chance_that_the_peril_had():
    assert played("rot rot", symbols="moon", modifier=2).chance == Fraction(11, 36)


@pytest.mark.parametrize(("typed", "start"), [(None, "moon"), ("sun", "sun"), ("none", "none")])
def test_a_typed_start_replaces_the_sheets(typed, start):
    situation = Situation(sheet=Sheet(start=parse_symbols("moon")))
    assert played(situation=situation, modifier=0, start=typed).symbols == parse_symbols(start)


@pytest.mark.parametrize(
    ("name", "in_a_peril", "alone"), [("Blinded", 3, 5), ("Grappled", 4, 5), ("Frightened", 3, 3)]
)
def test_how_many_of_5_dice_each_condition_leaves(name, in_a_peril, alone):
    situation = situation_of(bearing(MELLO, name))
    assert ready_check(PerilRequest, situation, symbols="moon", modifier=5).dice == in_a_peril
    assert ready_check(SymbolRollRequest, situation, modifier=5).dice == alone


@pytest.mark.parametrize(
    ("pool", "changes", "explode", "earned", "spent"),
    [
        (3, {}, None, 2, 2),
        (1, {}, None, 1, 1),
        (0, {}, None, 0, 0),
        (3, {}, 1, 1, 0),
        (3, {"blind": True}, None, 2, 0),
        (3, {"switches": set()}, None, 0, 0),
        (3, {"counters": {}}, None, 0, 0),
    ],
)
def test_what_two_wylds_earn_and_take_from_the_pool(pool, changes, explode, earned, spent):
    situation = Situation(
        **{"switches": {"full_rules"}, "counters": counters(Explosions=pool)} | changes
    )
    peril = ready_check(PerilRequest, situation, symbols="moon", modifier=2, explode=explode)
    result = peril.judge(peril.roll(ScriptedDice("wyld wyld sun sun")))
    assert (len(result.dice), result.hand.bonus_dice) == (2 + earned, earned)
    assert peril.aftermath(result).spends == ({"Explosions": -spent} if spent else {})


def test_a_result_says_how_much_of_the_pool_is_left():
    assert "4 left" in played("wyld sun", modifier=1, explode=5).notes[0]


@pytest.mark.parametrize("spirit", [0, 3])
def test_the_pool_starts_at_spirit_and_any_rest_refills_it(spirit):
    pool = Explosions().start(Sheet(values={"Spirit": spirit}))
    assert str(pool) == f"Explosions {spirit}/{spirit}"
    assert set(Explosions.RESET_BY) == {"short", "long"}
