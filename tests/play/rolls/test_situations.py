"""All that is typed as a skill is used, or refused with the cause."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, Awareness 2, Str 3, Dex 1, Rope Climb 6")
    t.any_dice()
    return t


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Climb check", "4 (Climb, sheet)"),
        ("Climbing check", "4 (Climb, sheet)"),
        ("awarness check", "2 (Awareness, sheet)"),
        ("Str save", "3 (Strength, sheet)"),
        ("roll climb", "4 (Climb, sheet)"),
        ("Craft check", "· Craft ·"),
        ("climb (str)", "· Climb ·"),
        ("climb (ropes)", "4 (Climb, sheet)"),
        ("Intimidate (Str)", "3 (Strength, sheet)"),
        ("Swim (Dexterity)", "1 (Dexterity, sheet)"),
        ("Climb (Dex)", "I used the Climb number on your sheet"),
        ("rope climb", "6 (Rope Climb, sheet)"),
        ("Knowledge (area 51)", "Knowledge (area 51)"),
    ],
)
async def test_a_skill_is_read_in_full(t, typed, shown):
    assert shown in (await t.do(t.ann, "rise check", skill=typed)).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Awareness +3", "“+3” doesn't belong"),
        ("Awareness−3", "“-3” doesn't belong"),
        ("Knowledge arcana +3", "“+3” doesn't belong"),
        ("Cooking +3", "“+3” doesn't belong"),
        ("Climb (3)", "“3” doesn't belong"),
        ("Swimming or Climbing", "besides the skill"),
        ("Climb 10", "“10” doesn't belong"),
        ("climb dv 10", "“dv 10” is a difficulty"),
        ("climb DC10", "“dc10” is a difficulty"),
        ("Swim or Climb", "names Swim and Climb"),
        ("Knowledge/Medicine", "names Knowledge and Medicine"),
        ("Climb the wall", "besides the skill Climb"),
    ],
)
@pytest.mark.parametrize("command", ["rise check", "rise call", "rise hidden", "rise odds"])
async def test_anything_else_in_it_is_refused_with_the_cause(t, command, typed, cause):
    assert cause in (await t.do(t.gm, command, skill=typed, dv="10")).refusal


async def test_the_other_options_that_name_a_skill_are_read_in_the_same_way(t):
    for command, options in (
        ("rise opposed", {"skill": "Climb", "versus": "Awareness +3"}),
        ("dino check", {"skill": "Climb", "stunt": "Jump +3"}),
        ("dino aid", {"skill": "Climb", "for_skill": "Jump +3", "ally": t.bo}),
        ("mello peril", {"stat": "Wits +3", "symbols": "sun"}),
    ):
        assert "“+3” doesn't belong" in (await t.do(t.ann, command, **options)).refusal


async def test_a_skill_of_ones_own_may_hold_a_known_one(t):
    own = await t.do(t.bo, "rise check", skill="Ice Climb", modifier="2")
    assert "a custom skill, not as Climb" in own.text
    call = await t.do(t.gm, "rise call", skill="Rope Climb", dv="5")
    assert "6 (Rope Climb, sheet)" in (await t.press(t.ann, call, "Roll")).text
    assert "Rope Climb" in (await t.fill(t.bo, call, "Roll", modifier="1")).text


async def test_rpgmellos_own_notation(t):
    peril = await t.do(
        t.ann, "mello peril", "moon moon sword", stat="Wits", symbols="( ☪ ☪ ⚔ )", dice=3
    )
    assert "Pass" in peril.text
    assert "target 10" in (await t.do(t.ann, "mello check", skill="Stealth", target="DR10")).text
