"""`/sheet edit`."""

import pytest


@pytest.fixture
async def t(t):
    await t.seat("dino", ann="Rina: Climb 4, Swim -1, Str 2")
    return t


def filled(form):
    return [label["component"].get("value") for label in form.result.modal["components"]]


async def test_the_box_holds_the_sheet_and_the_reply_says_what_changed(t):
    form = await t.do(t.ann, "sheet edit")
    assert filled(form) == ["Climb +4\nSwim -1\nStrength +2"]
    reply = await t.submit(t.ann, form, values="Climb +6\nStrength +2\nSkills: Notice 2, Luck 2700")
    assert reply.private
    assert "Added Notice +2." in reply.text
    assert "Changed Climb from +4 to +6." in reply.text
    assert "Removed Swim −1." in reply.text
    assert "Not saved: “Luck”" in reply.text
    assert "Climb +6, Notice +2" in (await t.do(t.ann, "sheet show")).text


async def test_a_name_that_the_reader_would_split_survives_an_edit(t):
    file = ("p.csv", b'name,"Level 2, slots"\nRina,3')
    await t.do(t.ann, "sheet import", game="dino", file=file)
    form = await t.do(t.ann, "sheet edit")
    reply = await t.submit(t.ann, form, values=filled(form)[0])
    assert "Nothing changed." in reply.text and "Level 2, slots +3" in reply.text


async def test_a_new_name_makes_a_character(t):
    form = await t.do(t.bo, "sheet edit", name="Ape", game="dino")
    assert filled(form) == ["Ape", None]
    reply = await t.submit(t.bo, form, name="Ape", values="STR +4 CON --\nClimb 4 (+8).")
    assert "You now play this character" in reply.text
    assert "8 (Climb, sheet)" in (await t.do(t.bo, "dino check", 3, skill="Climb")).text


@pytest.mark.parametrize(
    ("typed", "cause"), [("Climb lots 4.5\nNotice 1.5", "whole number"), (" ", "box is empty")]
)
async def test_a_fault_changes_nothing_and_gives_the_text_back(t, typed, cause):
    reply = await t.submit(t.ann, await t.do(t.ann, "sheet edit"), values=typed)
    assert reply.private and cause in reply.text
    assert (await reply.file.read()).decode() == typed.strip()
    assert "Climb +4, Swim −1" in (await t.do(t.ann, "sheet show")).text


async def test_a_form_never_overwrites_another_sheet_or_revives_a_deleted_one(t):
    new = await t.do(t.ann, "sheet edit", name="Tam", game="dino")
    assert "already have Rina" in (await t.submit(t.ann, new, name="Rina", values="Dex 1")).text
    form = await t.do(t.ann, "sheet edit")
    await t.do(t.ann, "sheet delete", name="Rina")
    assert "has been deleted" in (await t.submit(t.ann, form, values="Dex 1")).text


async def test_the_game_is_asked_for_when_nothing_tells_it(t):
    new = t.guild.create_text_channel("new")
    asked = await t.do(t.bo, "sheet edit", at=new)
    assert "Which game" in asked.question
    assert (await t.press(t.bo, asked, "Rise")).result.modal["title"] == "New Rise sheet"
    await t.do(t.ann, "sheet set", game="rise", name="Kael")
    assert "Name the character" in (await t.do(t.ann, "sheet edit", at=new)).refusal


async def test_a_new_line_that_no_check_uses_blocks_nothing(t):
    form = await t.do(t.ann, "sheet edit")
    reply = await t.submit(t.ann, form, values="Climb +4\nStrength +2\nLuck 2700")
    assert "Removed Swim −1." in reply.text and "Not saved: “Luck”" in reply.text
