"""`Oppose`, which answers an NPC that a player has named, and help in contests."""

import pytest

SNEAK = {"skill": "Stealth", "versus": "Awareness"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Stealth 3", bo="Kael: Stealth 1, Awareness 2")
    await t.do(t.gm, "sheet set", game="rise", name="Guard", values="Awareness 4", npc=True)
    return t


async def sneak_past(t, who):
    return await t.do(t.ann, "rise opposed", 5, **SNEAK, who=who)


async def test_a_player_against_an_npc_takes_one_command_and_one_form(t):
    contest = await sneak_past(t, "the cook")
    assert t.pinged(contest) == {t.gm.id} and "the cook · waiting for the GM" in contest.text
    assert "Roll" not in contest.buttons
    assert "Only the GM" in (await t.press(t.ann, contest, "Oppose")).refusal
    form = await t.press(t.gm, contest, "Oppose")
    assert next(iter(form.boxes)) == "number"
    ending = await t.submit(t.gm, form, 1, 9, number="+3", count="2")
    assert "Rina beat the cook 1, but lost to the cook 2" in ending.text
    assert t.pinged(ending) == {t.ann.id}
    assert [record["total"] for record in await t.records()] == [8, 4, 12]
    assert (await t.press_late(t.gm, contest, "Oppose")).refusal


async def test_a_number_does_not_show_whether_the_gm_has_a_sheet_of_that_name(t):
    shown = []
    for name, boxes in (("Guard", {"npc": "Guard"}), ("Cook", {})):
        contest = await sneak_past(t, name)
        await t.fill(t.gm, contest, "Oppose", 1, number="+3", **boxes)
        shown.append(contest.text.replace(name, "Somebody"))
    assert shown[0] == shown[1]


async def test_the_form_offers_the_gms_sheet_of_that_name(t):
    contest = await sneak_past(t, "the guard")
    form = await t.press(t.gm, contest, "Oppose")
    assert form.boxes["npc"]["value"] == "Guard"
    await t.submit(t.gm, form, 9, npc="Guard")
    assert "Rina lost to Guard" in contest.text and "4 (Awareness, sheet)" in contest.text


async def test_naming_an_npc_does_not_tell_whether_it_has_a_sheet(t):
    known = (await sneak_past(t, "Guard")).text
    assert (await sneak_past(t, "Ghost")).text == known.replace("Guard", "Ghost")


async def test_a_form_that_gives_no_npc_is_refused(t):
    contest = await sneak_past(t, "the cook")
    assert "their number" in (await t.fill(t.gm, contest, "Oppose", count="2")).refusal
    assert "You have Guard" in (await t.fill(t.gm, contest, "Oppose", npc="Gard")).refusal
    assert "25" in (await t.fill(t.gm, contest, "Oppose", number="1", count="25")).refusal


async def test_several_npcs_are_opposed_one_at_a_time(t):
    contest = await sneak_past(t, "2 guards, the dog, Kael")
    assert t.pinged(contest) == {t.gm.id, t.bo.id} and "guard ×2" in contest.text
    whom = await t.press(t.gm, contest, "Oppose")
    assert whom.private and whom.buttons == ["guard", "the dog"]
    await t.fill(t.gm, whom, "guard", 1, 2, npc="Guard")
    assert "rolled already" in (await t.press(t.gm, whom, "guard")).refusal
    await t.fill(t.gm, contest, "Oppose", 10, number="0")
    assert "Oppose" not in contest.buttons
    await t.press(t.bo, contest, "Roll", 1)
    assert "Rina beat Kael, Guard 1 and Guard 2, but lost to the dog" in contest.text


async def test_one_sheet_cannot_take_two_places(t):
    contest = await sneak_past(t, "the cook, the dog")
    await t.fill(t.gm, await t.press(t.gm, contest, "Oppose"), "the cook", 1, npc="Guard")
    assert "already" in (await t.fill(t.gm, contest, "Oppose", npc="Guard")).refusal


async def test_a_slip_in_a_name_makes_no_npc_and_a_player_gives_none_a_number(t):
    asked = await t.do(t.ann, "rise opposed", **SNEAK, who="Kale")
    assert "Did you mean Kael?" in asked.question
    assert "Only the GM" in (await t.do(t.ann, "rise opposed", **SNEAK, who="cook +1")).refusal
    assert (
        "Kale · waiting for the GM" in (await t.press(t.ann, asked, "An NPC called Kale", 5)).text
    )


async def test_closing_leaves_out_an_npc_that_has_no_number(t):
    contest = await sneak_past(t, "the cook, Kael")
    choices = await t.press(t.gm, contest, "Close")
    await t.press(t.gm, choices, "Roll for them", 1)
    assert "I left out the cook" in choices.text and "Oppose" in contest.buttons
    asked = await t.press(t.gm, choices, "Close")
    assert "Rina beat Kael" in (await t.press(t.gm, asked, "Settle now")).text
    assert "Oppose" not in contest.buttons


async def test_a_voided_npc_can_be_rolled_for_again(t):
    contest = await sneak_past(t, "the cook, Kael")
    await t.fill(t.gm, contest, "Oppose", 10, number="+2")
    await t.do(t.gm, "log void", entry=(await t.records())[-1]["id"])
    await t.press(t.gm, await t.press(t.gm, contest, "Close"), "Roll for them", 1, 1)
    assert "Rina beat everyone" in contest.text


async def test_help_in_a_rise_contest_asks_for_a_dv(t):
    contest = await t.do(t.gm, "rise opposed", 3, **SNEAK, side="Rina", who="Guard")
    assert "no one left" in (await t.press(t.ann, contest, "Help")).refusal
    helped = await t.fill(t.bo, contest, "Help", 9, difficulty="10")
    assert "Kael helps Rina · Stealth 10 vs 5 · Success" in helped.text and not helped.private
    assert "already" in (await t.fill(t.bo, contest, "Help", difficulty="10")).refusal
    await t.press(t.ann, contest, "Roll", 3)
    assert "+ 2 (help)" in contest.text and "Rina beat Guard" in contest.text
    assert (await t.press_late(t.cy, contest, "Help")).refusal


async def test_aid_in_a_dino_contest_takes_one_tap_and_is_for_that_sides_skill(t):
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Notice 1")
    sides = {"skill": "Bluff", "versus": "Notice", "side": "Imp +0", "who": "Jade"}
    contest = await t.do(t.gm, "dino opposed", 10, **sides)
    assert "Bo aids Jade · Notice" in (await t.press(t.bo, contest, "Aid", 15)).text
    await t.press(t.ann, contest, "Roll", 8)
    assert "+ 2 (aid)" in contest.text and "Imp lost to Jade" in contest.text


async def test_typed_help_goes_to_a_contest_too(t):
    contest = await t.do(t.gm, "rise opposed", 3, **SNEAK, side="Rina", who="Guard")
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Stealth", dv="10")
    await t.press(t.ann, contest, "Roll", 3)
    assert "+ 2 (help)" in contest.text
