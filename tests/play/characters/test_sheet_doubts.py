"""What `/sheet set` says and asks."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 4, hit points 22", bo="Kael: Swim 1")
    return t


async def put(t, who, name, values="Jump 1"):
    return await t.do(who, "sheet set", game="rise", name=name, values=values)


async def test_a_new_character_is_called_new_and_a_change_shows_the_old_value(t):
    assert "new character" in (await put(t, t.ann, "Tam")).text
    text = (await put(t, t.ann, "Rina", "Climb 5, hp 25, lvl 3")).text
    assert "Changed Climb from +4 to +5 and HP from 22 to 25." in text and "new char" not in text
    assert text.index("Other numbers\nHP 25, Level 3") < text.index("Changed")


@pytest.mark.parametrize(("answer", "is_new"), [("Rina", False), ("New character", True)])
async def test_a_name_near_ones_own_is_asked_about(t, answer, is_new):
    asked = await put(t, t.ann, "Rinna")
    assert "Did you mean Rina?" in asked.question
    text = (await t.press(t.ann, asked, answer)).text
    assert "Jump +1" in text and ("Climb +4" not in text) == is_new


async def test_numbered_names_are_no_slips(t):
    await put(t, t.gm, "Guard 1")
    assert "new character" in (await put(t, t.gm, "Guard 2")).text


@pytest.mark.parametrize("name", ["kael", "Bo"])
async def test_a_players_name_is_asked_about(t, name):
    asked = await put(t, t.ann, name)
    assert "Bo plays Kael" in asked.question
    assert "new character" in (await t.press(t.ann, asked, "New character")).text


async def test_a_skill_near_the_games_is_asked_about_until_it_is_on_the_sheet(t):
    asked = await put(t, t.ann, "Rina", "Sailing 1, persuade 3")
    assert "Persuasion +3" in (await t.press(t.ann, asked, "Persuasion")).text
    asked = await put(t, t.bo, "Kael", "persuade 3")
    assert "persuade +3" in (await t.press(t.bo, asked, "A skill of my own")).text
    assert "from +3 to +4" in (await put(t, t.bo, "Kael", "persuade 4")).text


async def test_only_what_is_rolled_is_offered(t):
    numbers = "lvl 3, Magic 2, Armor defence 5, Reflex 7, gold 9, xp 10, Temp HP 3, Fire Magic 1"
    await put(t, t.ann, "Rina", numbers)
    assert (await t.do(t.ann, "me")).choices == ["Climb +4", "Fire Magic +1"]


async def test_unset_knows_each_spelling_of_a_number(t):
    reply = await t.do(t.ann, "sheet unset", name="Rina", values="hit points")
    assert "Removed HP 22." in reply.text


@pytest.mark.parametrize(("values", "warns"), [("Str 16, Dex 12", True), ("Str 7, Dex 2", False)])
async def test_abilities_that_look_like_scores_get_a_warning(t, values, warns):
    assert ("look like ability scores" in (await put(t, t.ann, "Rina", values)).text) == warns
