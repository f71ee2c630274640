"""`/sheet import party: True`, and claiming its characters."""

import pytest

PARTY = "name,Climb,counters\nRina,4,Magic 2/3\nKael,1,\n"


@pytest.fixture
async def t(t):
    await t.seat()
    return t


async def bring(t, text=PARTY, who=None, game="rise", at=None):
    file = ("party.csv", text.encode())
    options = {"game": game} if game else {}
    return await t.do(who or t.gm, "sheet import", file=file, party=True, at=at, **options)


async def test_a_claimed_character_is_that_players_active_one(t):
    await t.do(t.ann, "sheet set", game="rise", name="Old hand", values="Climb 9")
    roster = await bring(t)
    assert roster.buttons == ["Kael", "Rina"] and not roster.private
    assert "Rina" not in (await t.do(t.gm, "sheet list")).text
    await t.restart()
    assert "You now play Rina" in (await t.press(t.ann, roster, "Rina")).text
    assert "claimed already" in (await t.press_late(t.bo, roster, "Rina")).refusal
    assert "Rina · Climb 9 vs 5" in (await t.do(t.ann, "r", 5, text="climb 5")).text
    assert "Magic 2/3" in (await t.do(t.ann, "me")).text


async def test_importing_again_updates_the_numbers_and_keeps_the_owners(t):
    await t.press(t.ann, await bring(t), "Rina")
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Rina Vale")
    again = await bring(t, "name,Climb\nrina,6\nKael,2\nSable,0\n")
    assert again.buttons == ["Kael", "Sable"] and t.ann.mention in again.text
    assert b'"Climb": 4' in await again.messages[-1].attachments[0].read()
    assert "Rina Vale · Climb · Rolled 11" in (await t.do(t.ann, "r", 5, text="climb")).text
    await t.press(t.bo, again, "Kael")
    assert "Climb +2" in (await t.do(t.bo, "sheet show")).text


async def test_claiming_gives_back_a_sheet_of_the_same_name(t):
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Swim 9")
    claimed = await t.press(t.ann, await bring(t), "Rina")
    assert b'"Swim": 9' in await claimed.messages[-1].attachments[0].read()


async def test_deleting_a_claimed_character_frees_it(t):
    roster = await bring(t)
    await t.press(t.ann, roster, "Rina")
    deleted = await t.do(t.ann, "sheet delete", name="Rina")
    assert deleted.message.ephemeral
    assert "You now play Rina" in (await t.press(t.bo, t.latest(), "Rina")).text


async def test_the_files_npcs_stay_the_gms_own(t):
    reply = await bring(t, "name,Climb,npc\nRina,4,no\nOgre,7,yes\n")
    public = [one for one in reply.messages if not one.ephemeral]
    assert reply.buttons == ["Rina"] and len(public) == 1 and "Ogre" not in public[0].content
    assert "Ogre · NPC" in (await t.do(t.gm, "sheet list")).text


async def test_many_characters_get_menus_up_to_a_limit(t):
    rows = [f"Hero {number},1\n" for number in range(101)]
    assert "at most 100" in (await bring(t, "name,Climb\n" + "".join(rows))).refusal
    roster = await bring(t, "name,Climb\n" + "".join(rows[:100]))
    assert len(set(roster.choices)) == 100
    assert "You now play Hero 99" in (await t.pick(t.ann, roster, "Hero 99")).text


async def test_only_a_gm_imports_a_party(t):
    assert "Only the GM" in (await bring(t, who=t.ann)).refusal


async def test_importing_again_withdraws_the_unclaimed_that_it_leaves_out(t):
    first = await bring(t)
    await t.press(t.ann, first, "Rina")
    again = await bring(t, "name,Climb\nKale,1\n")
    assert again.buttons == ["Kale"] and t.ann.mention in again.text
    assert "no longer claim Kael" in again.messages[-1].content and again.messages[-1].ephemeral
    assert "no longer be claimed" in (await t.press(t.bo, first, "Kael")).refusal


async def test_importing_again_in_a_thread_keeps_the_channels_owners(t):
    await t.press(t.ann, await bring(t), "Rina")
    again = await bring(t, "name,Climb\nRina,6\nKael,1\n", at=await t.thread())
    assert again.buttons == ["Kael"] and "Climb +6" in (await t.do(t.ann, "sheet show")).text
    await t.press(t.bo, again, "Kael")
    assert "Every character" in again.text and t.bo.mention in again.text


async def test_a_thread_can_have_another_party(t):
    roster = await bring(t)
    thread = await t.thread()
    assert (await bring(t, "name,Climb\nSable,1\n", at=thread)).buttons == ["Sable"]
    assert "You now play Kael" in (await t.press(t.bo, roster, "Kael")).text
    assert "now runs" in (await t.dm(t.gm, "table use", table="side")).text


async def test_one_name_in_two_games_is_told_apart(t):
    roster = await bring(t, "name,game,Climb\nRina,rise,1\nRina,dino,2\n", game=None)
    assert sorted(roster.buttons) == ["Dino-Pirates: Rina", "Rise: Rina"]
    again = await bring(t, "name,Climb\nRina,1\n")
    assert again.buttons == ["Rina"] and "Rina (Dino-Pirates)" in again.text
