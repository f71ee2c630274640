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
    assert "Pass" in party.text and "2 vigour (Rina)" in party.text

    call = await t.do(t.gm, "mello call", skill="Stealth", target="20", bonus="+1")
    await t.fill(t.cy, await t.press(t.cy, call, "Boost"), "Hesho", burn="2")
    first = await t.press(t.bo, call, "Roll", 1, 1)
    await t.press(t.bo, first, "Try again", 1, 1)
    assert [record["total"] for record in (await t.records())[-2:]] == [10, 8]
