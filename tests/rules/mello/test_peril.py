import pytest

from rules.errors import Refusal
from rules.mello.grades import tally
from rules.mello.request import PartyRequest, PerilRequest
from tests.support.checks import ready_check
from tests.support.dice import ScriptedDice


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
        ({}, "no sheet"),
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
