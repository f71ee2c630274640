"""Trained skills and each game's shorthands, wherever a sheet is given or shown."""

import json

import pytest

WEAPON = "weapon = attack damage 1d6+2"


@pytest.fixture
async def t(t):
    await t.seat("rise", ann="Rina: Level 5, Str 2, Trained: Climb, Sleight of Hand, HP 12")
    return t


async def give(t, values, who=None):
    return await t.do(who or t.ann, "sheet set", game="rise", name="Rina", values=values)


async def paste(t, text):
    return await t.submit(t.ann, await t.do(t.ann, "sheet edit"), values=text)


async def stored(t, who=None):
    reply = await t.do(who or t.ann, "sheet export", format="json")
    return json.loads(await reply.file.read())["characters"][0]


async def test_a_check_shows_the_working_and_a_new_level_raises_it(t):
    card = await t.do(t.ann, "rise check", 3, skill="Climb")
    assert "7 (trained Climb: 3 + 2 for Level 5 + 2 Strength, sheet)" in card.text
    assert "Climb from +7 to +8" in (await give(t, "Level 6")).text
    assert "11" in (await t.do(t.ann, "r", 3, text="d10 + climb")).text


async def test_the_longest_working_fits_in_a_line_of_dice(t):
    await t.do(t.bo, "sheet set", game="rise", name="Kael", values="Per -1, trained creature")
    assert "Creature Handling" in (await t.do(t.bo, "r", 3, text="d10 + creature handling")).text


async def test_the_sheet_shows_each_worth_and_what_is_assumed(t):
    shown = await t.do(t.ann, "sheet show")
    assert "Trained skills\nClimb +7, Sleight of Hand +5" in shown.text
    new = await t.do(t.bo, "sheet set", game="rise", name="Kael", values="trained climb")
    assert "I used Level 1 and Strength 0" in new.text and "no values" not in new.text


async def test_a_typed_number_wins_until_it_is_unset(t):
    typed = await give(t, "Trained: Climb +4")
    assert "Climb +4 (typed)" in typed.text and "I use the number you typed" in typed.text
    assert "Climb +7" in (await t.do(t.ann, "sheet unset", name="Rina", values="climb")).text
    again = await t.do(t.ann, "sheet unset", name="Rina", values="climb")
    assert "Removed training in Climb." in again.text


@pytest.mark.parametrize("typed", ["trained", "Trained: soh, Climb"])
async def test_training_is_unset_without_the_typed_number(t, typed):
    await give(t, "Climb 4")
    await t.do(t.ann, "sheet unset", name="Rina", values=typed)
    sheet = await stored(t)
    assert sheet["trained"] == [] and sheet["values"]["Climb"] == 4


async def test_the_box_holds_the_training(t):
    form = await t.do(t.ann, "sheet edit")
    text = form.result.modal["components"][0]["component"]["value"]
    assert text.endswith("\nTrained: Climb, Sleight of Hand")
    assert "Nothing changed." in (await t.submit(t.ann, form, values=text)).text
    reply = await paste(t, text.replace("Sleight of Hand", "Swim"))
    assert "Added training in Swim." in reply.text
    assert "Removed training in Sleight of Hand." in reply.text


async def test_in_the_box_training_replaces_a_number_and_outlasts_a_bad_line(t):
    await give(t, "Swim 1")
    assert "Trained skills\nSwim +5\n" in (await paste(t, "Level 5\nTrained: Swim")).text
    reply = await paste(t, "Level 5\nTrained: Swim, Jump 1.5")
    assert "Kept the old training in Swim." in reply.text


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_training_travels_in_exports(t, file_format):
    await give(t, "Trained: Craft (pots, pans), Trained 3, Damage 1d6+2")
    export = await t.do(t.ann, "sheet export", format=file_format)
    await t.do(t.bo, "sheet import", file=("sheets", await export.file.read()))
    assert await stored(t, t.bo) == await stored(t)
    assert len((await stored(t))["trained"]) == 3


@pytest.mark.parametrize(
    "file",
    [
        b'name,Trained\nTam,"Climb\nSwim"',
        b'name,Trained skills\nTam,"Climb, Swim"',
        b'name,Skills\nTam,"Trained: Climb, Swim"',
        b'name,Tam\nStr,2\nClimb,\nTrained,"Climb, Swim"',
    ],
)
async def test_a_party_brings_its_training(t, file):
    roster = await t.do(t.gm, "sheet import", game="rise", party=True, file=("p", file))
    await t.press(t.bo, roster, "Tam")
    assert (await stored(t, t.bo))["trained"] == ["Climb", "Swim"]


async def test_trained_skills_are_suggested_first(t):
    offered = await t.suggest(t.ann, "rise check", "skill")
    assert "Sleight of Hand" in str(list(offered)[:3])


async def test_damage_dice_become_a_saved_roll(t):
    reply = await give(t, "Damage 1d6+2, Damage resistance 6")
    assert f"Saved as a roll: {WEAPON}." in reply.text and "DR 6" in reply.text
    changed = await paste(t, f"Level 5\n{WEAPON}\nDamage 2d6")
    assert "weapon = attack damage 2d6" in changed.text
    file = b"name,Level,Damage,saved roll: weapon\nRina,1,1d6+2,d20"
    imported = await t.do(t.ann, "sheet import", game="rise", file=("p", file))
    assert "Did not save “attack damage 1d6+2”" in imported.text


async def test_a_file_of_minions(t):
    file = b"name,Minion,Defense,Trained\nNinja,x,16/17,Climb"
    reply = await t.do(t.bo, "sheet import", game="dino", file=("p", file))
    assert "as Dodge 16 and Parry 17" in reply.text and "doesn't use them" in reply.text
    assert (await stored(t, t.bo))["values"] == {"Minion": 1, "Dodge": 16, "Parry": 17}
