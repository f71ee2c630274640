"""Which game and character `/r` and `/me` are for, at a table where several games are played."""

import pytest


@pytest.fixture
async def t(t):
    """Ann has Jade in Dino-Pirates, and then Rina in Rise. Bo has Kael in Rise."""
    t.any_dice()
    await t.seat("dino", ann="Jade: Climb +6")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Climb +4")
    await t.do(t.bo, "sheet set", game="rise", name="Kael", values="Climb +1")
    return t


async def plays(t, who, name, at=None):
    panel = await t.do(who, "me", at=at)
    card = await t.do(who, "r", text="climb", at=at)
    return panel.text.startswith(name) and name in card.text and not card.private


async def offer(t, game, name):
    file = ("party.csv", f"name,Climb\n{name},3\nOther,1\n".encode())
    return await t.do(t.gm, "sheet import", file=file, game=game, party=True)


async def test_a_chosen_character_is_played_whatever_others_roll(t):
    chosen = await t.do(t.ann, "sheet use", name="Jade")
    assert chosen.text == "You now play Jade at this table."
    await t.do(t.bo, "r", text="climb 10")
    await t.do(t.gm, "rise hidden", skill="Awareness", dv="5")
    await t.restart()
    assert await plays(t, t.ann, "Jade")
    assert await plays(t, t.bo, "Kael")


async def test_so_is_a_claimed_one_until_it_is_given_back(t):
    await t.press(t.bo, await offer(t, "dino", "Mei"), "Mei")
    await t.do(t.ann, "r", text="climb 10")
    assert await plays(t, t.bo, "Mei")
    await t.do(t.bo, "sheet delete", name="Mei")
    assert await plays(t, t.bo, "Kael")


async def test_a_players_own_roll_changes_their_game(t):
    await t.do(t.ann, "dino check", skill="Swim")
    await t.do(t.bo, "r", text="swim")
    assert await plays(t, t.ann, "Jade")


async def test_a_gm_keeps_to_the_game_that_they_called_for(t):
    await t.do(t.gm, "sheet set", game="mello", name="Rat", npc=True)
    await t.do(t.gm, "rise call", skill="Swim", dv="5", who="Kael")
    await t.do(t.ann, "dino check", skill="Swim")
    assert "Rise" in (await t.do(t.gm, "me")).text


async def test_the_only_sheet_comes_before_the_tables_latest_game(t):
    other = t.guild.create_text_channel("other")
    await t.do(t.ann, "mello check", skill="Wits", at=other)
    assert await plays(t, t.bo, "Kael", at=other)
    await t.do(t.ann, "mello check", skill="Wits", at=other)
    assert "RPGmello" in (await t.do(t.cy, "me", at=other)).text


async def test_a_thread_follows_its_channel_until_it_has_a_choice_of_its_own(t):
    thread = await t.thread()
    assert await plays(t, t.ann, "Rina", at=thread)
    await t.do(t.ann, "sheet use", name="Jade")
    assert await plays(t, t.ann, "Jade", at=thread)
    await t.do(t.ann, "sheet use", name="Rina", at=thread)
    assert await plays(t, t.ann, "Rina", at=thread)
    assert await plays(t, t.ann, "Jade")


async def test_each_way_to_choose_says_when_the_tables_game_overrules_it(t):
    await t.do(t.gm, "table rules", game="rise")
    for reply in (
        await t.press(t.cy, await offer(t, "dino", "Mei"), "Mei"),
        await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Swim 1"),
        await t.do(t.ann, "sheet use", name="Jade"),
    ):
        assert "this table plays Rise" in reply.text and "type dino first" in reply.text
    assert await plays(t, t.ann, "Rina")
    assert "Jade" in (await t.do(t.ann, "r", text="dino climb")).text


async def test_the_panel_switches_character(t):
    await t.do(t.ann, "sheet set", game="rise", name="Ogre", npc=True)
    panel = await t.do(t.ann, "me")
    await t.press(t.ann, panel, "Switch character")
    await t.press(t.ann, panel, "Back")
    assert panel.text.startswith("Rina")
    await t.press(t.ann, panel, "Switch character")
    assert panel.choices == ["Jade · Dino-Pirates", "Rina · Rise"]
    await t.restart()
    switched = await t.pick(t.ann, panel, "Jade · Dino-Pirates")
    assert switched.private and "You now play Jade" in switched.text
    assert panel.text.startswith("Jade") and "Climb +6" in panel.choices
    assert await plays(t, t.ann, "Jade")


async def test_there_is_no_switching_to_nobody_or_to_the_deleted(t):
    assert "Switch character" not in (await t.do(t.bo, "me")).buttons
    panel = await t.do(t.ann, "me")
    await t.press(t.ann, panel, "Switch character")
    await t.do(t.ann, "sheet delete", name="Jade")
    assert "gone" in (await t.pick(t.ann, panel, "Jade · Dino-Pirates")).refusal
