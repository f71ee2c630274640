"""What `/counter` reads, says and asks."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat("dino", ann="Una: Climb 4, Str 2, hp 22, Gold 0", bo="Vic: Climb 1, hp 10")
    return t


async def counter(t, name, value=None, *faces, **options):
    options |= {} if value is None else {"value": value}
    return await t.do(t.ann, "counter", *faces, name=name, **options)


async def test_a_counter_starts_from_the_sheets_number(t):
    assert "HP 22/22" in (await counter(t, "hp")).text
    assert "HP 17/22, from 22." in (await counter(t, "hp", "-5")).text
    assert "HP 22/22, from 17. It can't reach 26." in (await counter(t, "HP", "+9")).text
    assert "Gold 7, from 0" in (await counter(t, "Gold", "+7")).text


async def test_a_new_counter_and_going_below_0_are_said(t):
    assert "Focus 1/4. This is a new counter" in (await counter(t, "Focus", "1/4")).text
    overspent = await counter(t, "Focus", "-3")
    assert "below 0" in overspent.text and "new" not in overspent.text
    assert "Focus 4/4, from -2." in (await counter(t, "Focus", "max")).text


@pytest.mark.parametrize("slip", ["Torch", "Torhces", "Torchess"])
async def test_a_name_near_another_is_asked_about(t, slip):
    await counter(t, "Torches", "5")
    asked = await counter(t, slip, "-1")
    assert "Did you mean Torches?" in asked.question
    assert "Torches 4, from 5" in (await t.press(t.ann, asked, "Torches")).text
    assert (await counter(t, slip, "remove")).buttons == ["Torches", "Cancel"]
    assert (await counter(t, slip)).buttons == ["Torches", "Cancel"]
    started = await t.press(t.ann, await counter(t, slip, "2"), "Start a new counter")
    assert f"{slip} 2. This is a new counter" in started.text
    assert f"{slip} 1" in (await counter(t, slip, "-1")).text


@pytest.mark.parametrize("name", ["Slots 2", "mp", "Stress"])
async def test_other_digits_short_names_and_skills_are_not_near(t, name):
    await counter(t, "Slots 1", "4")
    assert "new counter" in (await counter(t, name, "3")).text


@pytest.mark.parametrize(
    ("value", "faces", "left", "working"),
    [
        ("-1d8+2", [5], 5, "Took off 1d8+2: 5 (1d8) + 2 = 7"),
        ("+2d4", [1, 3], 16, "= 4"),
        ("d6", [6], 6, "Set to"),
        ("-(1d4-3)", [1], 12, "counts as 0"),
    ],
)
async def test_dice_show_their_working(t, value, faces, left, working):
    await counter(t, "hp", "12")
    rolled = await counter(t, "hp", value, *faces)
    assert f"HP {left}/22" in rolled.text and working in rolled.text


async def test_a_second_minus_is_asked_about(t):
    asked = await counter(t, "hp", "-1d8-2")
    assert asked.buttons == ["Take off 1d8+2", "Take off 1d8-2", "Cancel"]
    assert "HP 19/22" in (await t.press(t.ann, asked, "Take off 1d8-2", 5)).text


async def test_dice_roll_once_for_all_and_an_npcs_stay_private(t):
    await t.do(t.gm, "sheet set", game="dino", name="Ogre", values="hp 30", npc=True)
    blast = await t.do(t.gm, "counter", 4, name="hp", value="-d6", who="Una, Vic, Ogre")
    public = "".join(one.content for one in blast.messages if not one.ephemeral)
    assert "18/22" in public and "6/10" in public and "Ogre" not in public
    assert (await t.do(t.gm, "counter", 4, name="hp", value="-d6", who="Ogre")).private


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"value": "-1d8 fire"}, "dice and numbers alone"),
        ({"value": "1d20 vs 10"}, "dice and numbers alone"),
        ({"value": "1d20 >= 10"}, "dice and numbers alone"),
        ({"value": "lots"}, "can't read"),
        ({"value": "max"}, "maximum"),
        ({"value": "3", "refill": "long rest"}, "maximum"),
        ({"value": "3/5", "max": 6}, "Use just one"),
    ],
)
async def test_what_cannot_be_done_is_refused(t, options, reason):
    assert reason in (await counter(t, "Focus", **options)).refusal
    assert "no counter" in (await counter(t, "Focus")).text
