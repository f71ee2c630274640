import pytest


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Rina: Wits 3, Spirit 3", bo="Hesho: Wits 5, Body 2")
    await t.do(t.bo, "sheet set", game="mello", name="Hesho", start="☪")
    return t


async def test_boosts_and_a_bonus_for_everyone(t):
    party = await t.do(t.gm, "mello party", symbols="2 suns", stat="Body", who="Hesho", bonus="-1")
    await t.fill(t.ann, party, "Boost", name="Vigour", value="+1")
    boosted = await t.fill(t.ann, party, "Boost", name="vigour", value="+2", burn="sun")
    assert "Rina boosts Hesho" in boosted.text and "2 more dice: 30.6%" in party.text
    await t.fill(t.bo, party, "Adjust & roll", "rot rot sun", bonus="+1")
    assert "Pass" in party.text and "2 vigour (from Rina)" in party.text

    call = await t.do(t.gm, "mello call", skill="Stealth", target="20", bonus="+1")
    await t.fill(t.cy, await t.press(t.cy, call, "Boost"), "Hesho", burn="2")
    first = await t.press(t.bo, call, "Roll", 1, 1)
    await t.press(t.bo, first, "Try again", 1, 1)
    assert [record["total"] for record in (await t.records())[-2:]] == [10, 8]


async def test_boosts_add_up_unless_they_share_a_name_and_a_replacement_is_said(t):
    await t.do(t.bo, "effect add", name="Luck", value="+5")
    call = await t.do(t.gm, "mello call", skill="Wits", target="20", who="Hesho")

    async def boost(who, **boxes):
        return (await t.fill(who, call, "Boost", **boxes)).text

    await boost(t.ann, value="+1")
    assert "replaces" not in await boost(t.cy, value="+2")
    assert "It replaces +1 Boost from Rina" in await boost(t.ann, value="+3")
    assert "replaces their +5 Luck" in await boost(t.ann, name="Luck", value="+1")
    assert "It replaces +1 Luck from Rina" in await boost(t.cy, name="luck", value="+4")
    await t.press(t.bo, call, "Roll", 1, 1)
    assert (await t.records())[-1]["total"] == 2 + 5 + 2 + 3 + 4
