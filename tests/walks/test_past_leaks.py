"""The shortest game for each leak that has been found, which stays put when the seeds drift."""

import pytest

from tests.walks.comparison import Comparison
from tests.walks.steps import EVERYONE, GM, ONLOOKER, Address, Pick, Press, Submit, script
from tests.walks.twins import UNREACHABLE, VEILED_NPC

SKILL = {"skill": "Notice"}


async def assert_no_leak(steps):
    failure = await Comparison().scripted_game(0, steps)
    if failure:
        pytest.fail(failure.problem, pytrace=False)


@pytest.mark.parametrize("visibility", ["blind", "secret-difficulty"])
@pytest.mark.parametrize(
    ("terms", "answer"),
    [({"time": "move"}, {"fast": 3}), ({"mishap": UNREACHABLE}, {"take": "20"})],
    ids=["fast", "take"],
)
async def test_an_answer_draws_out_none_of_a_calls_terms(visibility, terms, answer):
    call = SKILL | terms | {"difficulty": "10", "visibility": visibility}
    steps = script(
        (GM, "table gm", {}),
        (GM, "dino call", call),
        ("Ann", "dino check", SKILL | answer),
    )
    await assert_no_leak(steps)


@pytest.mark.parametrize(
    ("label", "answers"),
    [("Correct", {"Modifier": "1"}), ("Stunt", {"Skill": "Acrobatics"})],
    ids=["correct", "stunt"],
)
async def test_changing_an_npcs_blind_roll_keeps_its_sheet_secret(label, answers):
    sheet = {"game": "dino", "name": VEILED_NPC, "values": "Notice 7, Acrobatics 8", "npc": True}
    steps = script(
        (GM, "table gm", {}),
        (GM, "sheet set", sheet),
        (GM, "dino call", SKILL | {"visibility": "blind", "who": f"@Ann, {VEILED_NPC}"}),
        (GM, "log void", {"entry": Pick(0, ONLOOKER)}),
        (GM, "dino check", SKILL | {"character": VEILED_NPC}),
    )
    steps.append(Press(6, GM, Address(5, EVERYONE, 0), label, Pick(0)))
    steps.append(Submit(7, GM, 6, answers))
    await assert_no_leak(steps)
