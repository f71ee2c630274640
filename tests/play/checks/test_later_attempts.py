"""A call's terms stand for every attempt at it, and help goes to the attempt that it is for."""

import pytest

RIVER = {"skill": "Swim", "dv": "25", "purpose": "the river"}
TYPED = [
    ("r", {"text": "swim 2 for the river"}),
    ("r", {"text": "swim for the river"}),
    ("rise check", {"skill": "Swim", "dv": "2", "purpose": "River"}),
]


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Swim 10, Climb 1", bo="Kael: Swim 1, Climb 1", cy="Tam: Climb 1")
    return t


async def failed_call(t, visibility, who):
    call = await t.do(t.gm, "rise call", **RIVER, visibility=visibility, who=who)
    await t.press(t.ann, call, "Roll", 7)
    return call


async def attempts(t, who):
    return [(row["total"], row["difficulty"], row["outcome"]) for row in await t.records(who)]


@pytest.mark.parametrize(("command", "options"), TYPED)
@pytest.mark.parametrize("who", ["Rina", "Rina, Kael"])
async def test_a_typed_check_at_a_blind_calls_task_is_blind_and_has_its_difficulty(
    t, who, command, options
):
    call = await failed_call(t, "blind", who)
    second = await t.do(t.ann, command, 9, **options)
    assert await attempts(t, t.gm) == [(17, 25, "failure"), (19, 25, "failure")]
    assert await attempts(t, t.ann) == [(None, None, None)] * 2
    for word in ("passed", "Success", "Failure"):
        assert word not in call.text + second.text


@pytest.mark.parametrize("visibility", ["blind", "secret-difficulty"])
async def test_results_shows_every_attempt(t, visibility):
    call = await failed_call(t, visibility, "Rina, Kael")
    await t.do(t.ann, "r", 9, text="swim 2 for the river")
    results = (await t.press(t.gm, call, "Results")).text
    assert "17 vs 25" in results and "19 vs 25" in results and "Success" not in results


@pytest.mark.parametrize(("visibility", "seen"), [("open", 25), ("secret-difficulty", None)])
async def test_a_lower_difficulty_of_her_own_does_not_pass_a_call(t, visibility, seen):
    call = await failed_call(t, visibility, "Rina, Kael")
    await t.do(t.ann, "r", 9, text="swim 2 for the river")
    assert await attempts(t, t.ann) == [(17, seen, "failure"), (19, seen, "failure")]
    assert "passed" not in call.text and "Success" not in call.text


async def test_a_check_for_another_purpose_is_her_own(t):
    await failed_call(t, "blind", "Rina")
    await t.do(t.ann, "r", 2, text="swim 10 for the pond")
    assert (await attempts(t, t.ann))[-1] == (12, 10, "success")


# Help


async def helps(t):
    return [(row["skill"], row["difficulty"]) for row in await t.records() if row["type"] == "help"]


@pytest.mark.parametrize("other", ["climb 14 for the wall", "climb 14"])
async def test_help_that_waits_for_one_task_does_not_stop_help_with_another(t, other):
    cliff = await t.do(t.ann, "r", 1, text="climb 10 for the cliff")
    await t.press(t.bo, cliff, "Help", 9)
    failed = await t.do(t.ann, "r", 1, text=other)
    await t.press(t.bo, failed, "Help", 9)
    assert await helps(t) == [("Climb", 5), ("Climb", 9)]
    for card in (failed, cliff):
        assert "+ 2 (help)" in (await t.press(t.ann, card, "Try again", 1)).text


async def tam_fails(t):
    await t.do(t.cy, "r", 1, text="climb 12")


async def tam_is_called(t):
    await t.do(t.gm, "rise call", skill="Swim", dv="20", who="Tam")


@pytest.mark.parametrize(
    ("older", "latest", "helped"),
    [(tam_is_called, tam_fails, ("Climb", 7)), (tam_fails, tam_is_called, ("Swim", 15))],
)
async def test_help_with_no_skill_is_for_the_latest_failure_or_call(t, older, latest, helped):
    await older(t)
    await latest(t)
    await t.do(t.bo, "r", 9, text="help Tam")
    assert await helps(t) == [helped]
