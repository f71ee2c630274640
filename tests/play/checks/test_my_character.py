"""`/me`, and the `My character` button."""

import pytest


@pytest.fixture
async def rina(t):
    await t.seat(ann="Rina: Climb 4, Stealth -1", bo="Kael: Swim 2")


async def test_a_skill_rolls_in_public_from_one_menu(t, rina):
    """Opening the menu and picking from it are the two taps."""
    await t.do(t.ann, "effect add", name="Luck", value="+1")
    panel = await t.do(t.ann, "me")
    assert panel.private and panel.choices == ["Climb +4", "Stealth −1"]
    assert "Rina · Rise" in panel.text and "+1 Luck" in panel.text
    await t.restart()
    check = await t.pick(t.ann, panel, "Climb +4", 5)
    assert "Rina · Climb · Rolled 10" in check.text and not check.private
    assert "Rolled 2" in (await t.pick(t.ann, panel, "Stealth −1", 2)).text


async def test_a_tap_changes_a_counter_within_its_bounds(t, rina):
    await t.do(t.ann, "counter", name="Magic", value="1", max=2)
    panel = await t.do(t.ann, "me")
    assert panel.buttons == ["Damage", "Heal", "+1 Fatigue", "−1 Magic", "+1 Magic"]
    told = await t.press(t.ann, panel, "+1 Magic")
    assert "Magic 2/2" in told.text and not told.private
    assert "Magic 2/2" in panel.text and "+1 Magic" not in panel.buttons
    await t.press(t.ann, panel, "+1 Fatigue")
    assert "Fatigue 1" in panel.text and "−1 Fatigue" in panel.buttons


async def test_it_lists_only_the_rolls_that_wait_for_the_character(t, rina):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="10", who="everyone")
    await t.do(t.gm, "rise call", skill="Swim", dv="10", who="Kael")
    contest = await t.do(t.bo, "rise opposed", 1, skill="Swim", versus="Stealth", who="Rina")
    panel = await t.do(t.ann, "me")
    assert panel.text.count("Waiting for you") == 2
    answer = await t.press(t.ann, panel, "Roll: Climb call", 6)
    assert not answer.private and "Rina · 10 vs 10 · Success" in call.text
    assert "already rolled" in (await t.press_late(t.ann, panel, "Roll: Climb call")).refusal
    await t.press(t.ann, panel, "Roll: Swim against Stealth contest", 9)
    assert "Kael lost to Rina" in contest.text and "Waiting" not in panel.text


async def test_an_open_roll_asks_for_a_number_that_the_sheet_lacks(t, rina):
    call = await t.do(t.gm, "rise call", skill="Swim", dv="10", who="Rina")
    panel = await t.do(t.ann, "me")
    await t.fill(t.ann, panel, "Roll: Swim call", 7, modifier="3")
    assert "Rina · 10 vs 10 · Success" in call.text


async def test_only_a_gm_opens_anothers_panel(t, rina):
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 7", npc=True)
    panel = await t.do(t.gm, "me", character="Rina")
    check = await t.pick(t.gm, panel, "Climb +4", 5)
    assert "Rina · Climb" in check.text and "Rolled for them by Gwen" in check.text
    ogre = await t.do(t.gm, "me", character="Ogre")
    assert ogre.choices == ["Climb +7"] and (await t.press(t.gm, ogre, "+1 Fatigue")).private
    assert "Only the GM" in (await t.do(t.bo, "me", character="Rina")).refusal
    unknown = (await t.do(t.bo, "me", character="Imp")).refusal
    assert (await t.do(t.bo, "me", character="Ogre")).refusal == unknown.replace("Imp", "Ogre")
    await t.do(t.gm, "table gm", user=t.bo)
    await t.do(t.bo, "table gm", user=t.gm, remove=True)
    assert "Only the GM" in (await t.pick(t.gm, panel, "Climb +4")).refusal


async def test_a_panel_that_is_out_of_date_says_so(t, rina):
    panel = await t.do(t.ann, "me")
    await t.do(t.ann, "sheet unset", name="Rina", values="Climb")
    assert "no longer on the sheet" in (await t.pick(t.ann, panel, "Climb +4")).refusal
    await t.do(t.ann, "sheet delete", name="Rina")
    assert "is gone" in (await t.pick(t.ann, panel, "Stealth −1")).refusal


async def test_a_newcomer_is_asked_for_the_game_and_then_for_skills(t):
    announcement = await t.do(t.gm, "table gm")
    question = await t.press(t.ann, announcement, "My character")
    assert question.private and question.buttons[:3] == ["Rise", "Dino-Pirates", "RPGmello"]
    panel = await t.press(t.ann, question, "RPGmello")
    assert "No skills are saved" in panel.text and panel.buttons == ["Add skills"]
    form = await t.press(t.ann, panel, "Add skills")
    *_, sheet_box = form.boxes
    await t.submit(t.ann, form, name="Sana", **{sheet_box: "Wits 3"})
    assert (await t.press(t.ann, announcement, "My character")).choices == ["Wits +3"]
