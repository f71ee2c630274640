"""The rules for presses can fail. Each test holds a button to a rule that it need not keep."""

import pytest

from tests.walks import presses
from tests.walks.steps import GM, Address, Pick, Press, numbered, typed
from tests.walks.walk import replay

OPENING_A_PANEL = (
    typed(GM, "table gm"),
    typed("Ann", "sheet set", game="rise", name="Rina", values="Climb 2"),
    typed(GM, "sheet set", game="rise", name="Guard", values="Armor 6, HP 9", npc=True),
    typed("Ann", "me"),
)
STEP_A_COUNTER = Press(0, "Ann", Address(len(OPENING_A_PANEL), "Ann", 0), "+1 Fatigue", Pick(0))


async def test_a_button_that_works_twice_is_found(monkeypatch):
    steps = numbered(*OPENING_A_PANEL, STEP_A_COUNTER)
    assert await replay(0, steps) is None
    monkeypatch.delitem(presses.REPEATABLE, "step")
    assert (await replay(0, steps)).problem.startswith("a second press changed the game")


async def test_an_answer_that_works_again_later_is_found(monkeypatch):
    monkeypatch.setattr(presses, "ANSWERS", {"step"})
    steps = numbered(*OPENING_A_PANEL, STEP_A_COUNTER, STEP_A_COUNTER)
    failure = await replay(0, steps)
    assert failure.steps == steps
    assert failure.problem.startswith("an answer worked again")


@pytest.mark.parametrize(
    "change",
    [typed(GM, "table scene"), typed(GM, "fight", who="Guard, @Ann")],
    ids=["scene", "fight"],
)
async def test_a_button_that_outlives_its_fight_or_scene_is_found(monkeypatch, change):
    monkeypatch.setattr(presses, "FIGHT_BUTTONS", {"step"})
    steps = numbered(*OPENING_A_PANEL, STEP_A_COUNTER, change, STEP_A_COUNTER)
    failure = await replay(0, steps)
    assert failure.steps == steps
    assert failure.problem.startswith("a button from an earlier fight or scene changed this one")
