"""Exert and fatigue, and Conviction."""

import pytest

WALL = {"skill": "Climb", "dv": "12", "modifier": "8"}
FALL = {"skill": "Climb", "difficulty": "20", "modifier": "6", "mishap": 5}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Con 1, Climb 0", bo="Kael: Climb 0")
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Level 3, Climb 0, Wis 2")
    return t


async def test_exerting_turns_a_failure_into_a_success_in_place(t):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="12", who="Rina")
    climb = await t.fill(t.ann, call, "Adjust & roll", 2, modifier="8")
    await t.press(t.ann, climb, "Exert", 8)
    assert (
        "Success" in climb.text
        and "rolled 2, then 8 + 2" in climb.text
        and "It costs 2 Fatigue: now Fatigue 2" in climb.text
    )
    assert "18 vs 12" in call.text and climb.buttons == ["Correct", "Judge"]
    (record,) = await t.records()
    assert record["dice"] == [8] and record["earlier"] == [
        {"replaced_by": "exert", "dice": [2], "total": 10, "difficulty": 12, "outcome": "failure"}
    ]
    assert "0 of 1 succeeded" in (await t.do(t.ann, "log stats")).text
    assert "Fatigue 0" in (await t.do(t.gm, "log void", entry=record["id"])).text


async def test_the_better_total_stands_and_the_fatigue_is_paid(t):
    climb = await t.do(t.ann, "rise check", 7, skill="Climb", dv="10")
    await t.press(t.ann, climb, "Exert", 3)
    assert (
        "the 7 stands" in climb.text and "Fatigue 2" in climb.text and "Exert" not in climb.buttons
    )
    assert (await t.records())[0]["total"] == 7


async def test_fatigue_mounts_to_unconsciousness_and_a_long_rest_clears_it(t):
    for _ in range(5):
        climb = await t.do(t.ann, "rise check", 1, skill="Climb", dv="8")
        await t.press(t.ann, climb, "Exert", 8)
    assert [record["total"] - 10 for record in await t.records()] == [0, 0, 0, -2, -4]
    assert "Fatigue 10 (unconscious)" in climb.text
    assert "Exert" not in (await t.do(t.ann, "rise check", 1, skill="Climb")).buttons
    assert "changes nothing" in (await t.do(t.gm, "table rest", length="short")).text
    assert "Fatigue 10 → 0" in (await t.do(t.gm, "table rest", length="long")).text


async def test_a_sheets_own_tolerance_replaces_the_formula(t):
    await t.do(t.bo, "sheet set", game="rise", name="Kael", values="fatigue tolerance 1")
    assert "(−2 to checks)" in (await t.do(t.bo, "counter", name="Fatigue", value="3")).text


@pytest.mark.parametrize(
    ("face", "options", "offered"),
    [
        (1, {"time": "59s"}, True),
        (1, {"time": "1 min"}, False),
        (9, {}, False),
        (9, {"dv": None}, True),
    ],
)
async def test_when_exert_is_offered(t, face, options, offered):
    typed = {name: value for name, value in (WALL | options).items() if value}
    assert ("Exert" in (await t.do(t.ann, "rise check", face, **typed)).buttons) == offered


async def test_exerting_is_the_same_attempt_and_ends_with_the_next_roll(t):
    look = {"skill": "Awareness", "dv": "10", "purpose": "the door", "free_action": True}
    await t.do(t.bo, "rise help", 9, ally=t.ann, **look)
    door = await t.do(t.ann, "rise check", 1, **look)
    await t.press(t.ann, door, "Exert", 6)
    assert "Success" in door.text and "2 (help)" in door.text
    old = await t.do(t.ann, "rise check", 1, **WALL)
    await t.do(t.ann, "rise check", 1, **WALL)
    assert "rolled since" in await t.press_dead(t.ann, old, "Exert")


async def test_the_loser_of_a_contest_can_exert_themselves(t):
    race = await t.do(t.ann, "rise opposed", 2, skill="Climb", who="Kael")
    assert "Exert" not in race.buttons
    await t.press(t.bo, race, "Roll", 5)
    assert "Rina wins" in (await t.press(t.ann, race, "Exert", 4)).text


async def test_conviction_judges_the_mishap_afresh(t):
    climb = await t.do(t.ann, "dino check", 4, **FALL, purpose="the mast")
    assert "mishap" in climb.message.content
    await t.press(t.ann, climb, "Conviction", 7)
    assert "mishap" not in climb.text and "Conviction 3/4" in climb.text
    assert (await t.records())[0]["total"] == 23
    afresh = await t.do(t.ann, "dino check", 4, **FALL, purpose="the mast")
    assert "Failure" in afresh.text and "Attempt" not in afresh.text


async def test_a_point_is_spent_even_if_the_first_die_stands(t):
    climb = await t.do(t.ann, "dino check", 15, **FALL)
    await t.press(t.ann, climb, "Conviction", 2)
    assert "the 15 stands" in climb.text and "Conviction 3/4" in climb.text
    assert "Conviction" not in (await t.do(t.ann, "dino check", **FALL | {"take": "10"})).buttons
    await t.do(t.gm, "table rest", length="long")
    assert (
        "Conviction 0/4, from 3"
        in (await t.do(t.ann, "counter", name="Conviction", value="0")).text
    )
    assert "Conviction" not in (await t.do(t.ann, "dino check", 1, **FALL)).buttons


@pytest.mark.parametrize(
    ("values", "points"),
    [("Level 1", 3), ("Level 3", 4), ("Level 6", 5), ("Level 6, Conviction 2", 2)],
)
async def test_the_points_that_a_sheet_gives(t, values, points):
    await t.do(t.bo, "sheet set", game="dino", name="Ox", values=values)
    assert f"Conviction {points}/{points}" in (await t.do(t.bo, "sheet show", name="Ox")).text
    offered = [one["value"] for one in await t.suggest(t.bo, "dino check", "skill")]
    assert not {"Level", "Conviction"} & set(offered)


@pytest.mark.parametrize(("visibility", "offered"), [("open", False), ("secret-difficulty", True)])
async def test_exert_is_withheld_only_from_a_dv_that_is_known_to_be_too_high(
    t, visibility, offered
):
    await t.seat(cy="Sable: Jump 0")
    call = await t.do(t.gm, "rise call", skill="Jump", dv="30", visibility=visibility)
    assert ("Exert" in (await t.press(t.cy, call, "Roll", 5)).buttons) == offered
