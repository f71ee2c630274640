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


@pytest.mark.parametrize(
    ("answer", "kept"), [("Convert to modifiers", "+3"), ("Keep them as typed", "+16")]
)
@pytest.mark.parametrize("in_a_form", [False, True])
async def test_abilities_that_look_like_scores_are_asked_about(t, in_a_form, answer, kept):
    if in_a_form:
        asked = await t.submit(t.ann, await t.do(t.ann, "sheet edit"), values="Str 16, Dex 12")
    else:
        asked = await put(t, t.ann, "Rina", "Str 16, Dex 12, Int 0")
    assert "Strength" not in (await t.do(t.ann, "sheet show")).text
    await t.press(t.ann, asked, answer)
    assert f"Strength {kept}" in (await t.do(t.ann, "sheet show")).text


async def test_a_stat_that_counts_dice_is_not_taken_for_a_score(t):
    reply = await t.do(t.ann, "sheet set", game="mello", name="Brun", values="Body 12")
    assert "Convert to modifiers" not in reply.buttons and "Body" in reply.text


async def test_high_modifiers_are_not_taken_for_scores(t):
    assert "Strength +7" in (await put(t, t.ann, "Rina", "Str 7, Dex 2")).text


async def test_only_a_counter_that_no_rule_uses_goes_up_to_nine_digits(t):
    reply = await t.do(t.ann, "counter", name="Coins", value="123456789")
    assert "Coins 123456789" in reply.text
    assert "above 999" in (await t.do(t.ann, "counter", name="HP", value="-1000")).refusal


@pytest.mark.parametrize("party", [False, True])
async def test_scores_in_a_file_are_asked_about_before_it_is_imported(t, party):
    await t.seat()
    file = ("sheets.csv", b"name,Dex,Str\nAsh,16,12\nBee,14,10\n")
    asked = await t.do(t.gm, "sheet import", file=file, game="dino", party=party)
    assert "Dexterity 16 (+3)" in asked.question
    await t.restart()
    await t.press(t.gm, asked, "Convert to modifiers")
    if party:
        await t.press(t.ann, t.latest(), "Bee")
    assert "Dexterity +2" in (await t.do(t.gm, "sheet show", name="Bee")).text


@pytest.mark.parametrize("named", ['"Name":"{}",', ""])
async def test_characters_under_their_keys_need_no_skill_of_the_games(t, named):
    text = (
        '{"Ash":{' + named.format("Ash") + '"Grit":2},"Bee":{' + named.format("Bee") + '"Grit":3}}'
    )
    imported = await t.do(t.ann, "sheet import", file=("a.json", text.encode()), game="rise")
    assert "Imported 2 characters" in imported.text


async def test_gold_from_the_sheet_has_no_maximum(t):
    await t.seat(ann="Rina: gold 1500")
    assert "1550" in (await t.do(t.ann, "counter", name="Gold", value="+50")).text.replace(",", "")
