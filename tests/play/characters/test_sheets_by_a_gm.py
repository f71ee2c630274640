"""A GM changes the sheet of a character whose home is their campaign."""

import pytest


@pytest.fixture(autouse=True)
async def party(t):
    await t.seat(ann="Rina: Climb +4, Swim +1", bo="Kael Stone: Climb +1")
    for player in (t.ann, t.bo):
        await t.do(player, "table join")


async def shown(t, who, **options):
    return (await t.do(who, "sheet show", **options)).text


async def set_rina(t, who, **options):
    return await t.do(who, "sheet set", game="rise", name="Rina", values="Climb +6", **options)


async def test_set_changes_the_players_sheet_and_tells_them(t):
    reply = await set_rina(t, t.gm)
    assert "Gwen has changed the sheet of Rina" in t.latest().content.replace("*", "")
    assert "Changed Climb from +4 to +6" in t.latest().content
    assert t.pinged(t.latest()) == {t.ann.id}
    assert "You now play" not in reply.text
    assert "Climb +6" in await shown(t, t.ann)
    assert "You have none" in (await t.do(t.gm, "sheet list")).text
    assert (await set_rina(t, t.gm)).private  # nothing changed


async def test_unset_and_the_form_tell_them_too(t):
    assert "Rina" in [one["name"] for one in await t.suggest(t.gm, "sheet edit", "name")]
    assert not await t.suggest(t.cy, "sheet edit", "name")
    await t.do(t.gm, "sheet unset", name="Rina", values="Swim")
    assert "Removed Swim +1" in t.latest().content
    form = await t.do(t.gm, "sheet edit", name="rina")
    await t.submit(t.gm, form, values="Climb +5")
    assert "Changed Climb from +4 to +5" in t.latest().content
    assert "Climb +5" in await shown(t, t.ann)


async def test_a_change_from_a_dm_is_posted_at_the_table(t):
    await t.do(t.gm, "table use")
    await t.dm(t.gm, "sheet set", game="rise", name="Rina", values="Climb +6")
    assert "from +4 to +6" in t.latest().content
    form = await t.dm(t.gm, "sheet edit", name="Rina")
    await t.submit(t.gm.user, form, values="Climb +7")
    assert "from +6 to +7" in t.latest().content
    assert t.pinged(t.latest()) == {t.ann.id}


@pytest.mark.parametrize("change", ["the GM steps down", "the player leaves"])
async def test_the_right_is_checked_again_when_the_form_is_sent(t, change):
    form = await t.do(t.gm, "sheet edit", name="Rina")
    if change == "the player leaves":
        await t.do(t.ann, "table leave")
    else:
        await t.do(t.gm, "table gm", remove=True)
    reply = await t.submit(t.gm, form, values="Climb +9")
    assert "Only the character's player, or a GM" in reply.text
    assert "Climb +4" in await shown(t, t.ann, name="Rina")


async def test_the_gms_own_npc_of_that_name_comes_first(t):
    await t.press(t.gm, await set_rina(t, t.gm, npc=True), "New character")
    reply = await t.do(t.gm, "sheet set", game="rise", name="Rina", values="Climb +8")
    assert reply.private and "NPC" in reply.text
    assert "Climb +4" in await shown(t, t.ann)


async def test_a_first_name_is_asked_about(t):
    asked = await t.do(t.gm, "sheet set", game="rise", name="Kael", values="Climb +2")
    await t.press(t.gm, asked, "Change Kael Stone")
    assert "Climb +2" in await shown(t, t.bo)


async def test_two_players_with_one_name_are_not_guessed_between(t):
    await t.do(t.bo, "sheet rename", name="Kael Stone", new_name="Rina")
    assert "More than one player" in (await set_rina(t, t.gm)).refusal


@pytest.mark.parametrize("is_gm_there", [False, True])
async def test_nobody_changes_it_from_another_channel(t, is_gm_there):
    other = t.guild.create_text_channel("other")
    if is_gm_there:
        await t.do(t.cy, "table gm", at=other)
    assert (await t.do(t.cy, "sheet unset", name="Rina", values="Climb", at=other)).refusal
    assert "new character" in (await set_rina(t, t.cy, at=other)).text
    assert "Climb +4" in await shown(t, t.ann)


async def test_show_prefers_the_namesake_who_is_played_here(t):
    other = t.guild.create_text_channel("other")
    await set_rina(t, t.cy, at=other)
    assert "Climb +6" in await shown(t, t.gm, name="Rina", at=other)
    assert "Climb +4" in await shown(t, t.gm, name="Rina")


async def test_a_new_form_makes_no_second_copy_of_a_players_character(t):
    form = await t.do(t.gm, "sheet edit", game="rise")
    reply = await t.submit(t.gm, form, name="Rina", values="Climb +9")
    assert "A player here has Rina" in reply.text


async def test_the_form_makes_an_npc(t):
    form = await t.do(t.gm, "sheet edit", game="rise", npc=True)
    await t.restart()
    reply = await t.submit(t.gm, form, name="Ogre", values="Climb +9")
    assert "NPC" in reply.text and "You now play" not in reply.text
    assert (await t.do(t.ann, "sheet show", name="Ogre")).refusal

    await t.submit(t.gm, await t.do(t.gm, "sheet edit", name="Ogre"), values="Climb +8")
    assert (await t.do(t.ann, "sheet show", name="Ogre")).refusal
    form = await t.do(t.gm, "sheet edit", name="Ogre", npc=False)
    assert "no longer an NPC" in (await t.submit(t.gm, form, values="Climb +8")).text


@pytest.mark.parametrize(
    ("game", "name", "label"),
    [
        ("rise", "Kale", "Change Kael Stone"),
        ("rise", "Stone", "Change Kael Stone"),
        ("dino", "Kael Stone", "Change Kael Stone (Rise)"),
    ],
)
async def test_a_slip_in_the_name_or_game_makes_no_second_character(t, game, name, label):
    asked = await t.do(t.gm, "sheet set", game=game, name=name, values="Climb +2")
    await t.press(t.gm, asked, label)
    assert "Climb +2" in await shown(t, t.bo)
    assert "You have none" in (await t.do(t.gm, "sheet list")).text


async def test_an_npc_or_another_players_character_may_have_a_like_name(t):
    for who, options in ((t.gm, {"npc": True}), (t.cy, {})):
        reply = await t.do(who, "sheet set", game="rise", name="Kale", **options)
        assert "This is a new character" in reply.text


async def test_the_form_asks_about_a_first_name_before_it_opens(t):
    asked = await t.do(t.gm, "sheet edit", game="rise", name="Kael")
    await t.submit(t.gm, await t.press(t.gm, asked, "Change Kael Stone"), values="Climb +2")
    assert "Climb +2" in await shown(t, t.bo)

    asked = await t.do(t.gm, "sheet edit", game="rise", name="Kael")
    form = await t.press(t.gm, asked, "New character")
    assert "new character" in (await t.submit(t.gm, form, name="Kael", values="Climb +3")).text
    assert "Climb +2" in await shown(t, t.bo)
