"""GMs, seats, scenes and threads."""

import discord
import pytest

LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


async def test_anyone_may_become_the_first_gm_and_then_only_a_gm_or_manager_changes_that(t):
    named = await t.do(t.gm, "table gm")
    assert not named.private and named.buttons == ["Join", "My character"]
    assert "has a GM" in (await t.do(t.ann, "table gm")).refusal
    assert "has a GM" in (await t.do(t.ann, "table gm", user=t.gm, remove=True)).refusal
    role = t.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    removed = await t.do(t.member("Mod", roles=[role]), "table gm", user=t.gm, remove=True)
    assert "no longer a GM" in removed.text and not removed.private
    await t.do(t.ann, "table gm")
    assert t.pinged(await t.do(t.ann, "table gm", user=t.bo)) == {t.bo.id}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("table round", {}),
        ("table scene", {}),
        ("table pressure", {"on": True}),
        ("table rules", {"max_helpers": 1}),
    ],
)
async def test_a_gms_public_jobs_are_anyones_until_there_is_a_gm(t, command, options):
    assert not (await t.do(t.ann, command, **options)).private
    await t.seat()
    assert "Only the GM" in (await t.do(t.ann, command, **options)).refusal


async def test_taking_and_leaving_a_seat(t):
    named = await t.do(t.gm, "table gm")
    await t.press(t.ann, named, "Join")
    await t.do(t.bo, "table join")
    await t.do(t.cy, "roll", 3, dice="d6")
    assert "Players\nAnn\nBo\nCy\n" in (await t.do(t.gm, "table show")).text
    assert "Only the GM" in (await t.do(t.ann, "table leave", user=t.bo)).refusal
    await t.do(t.ann, "table leave")
    await t.do(t.gm, "table leave", user=t.bo)
    assert "Players\nCy\n" in (await t.do(t.gm, "table show")).text


async def test_a_new_scene_clears_tasks_and_help(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Awareness", dv="10")
    await t.do(t.ann, "table round")
    shown = await t.do(t.ann, "table show")
    assert "round 2" in shown.text and "already tried" in shown.text and shown.private
    await t.do(t.ann, "table scene", name="The docks")
    assert "Scene 2: The docks · round 1" in (await t.do(t.ann, "table show")).text
    again = await t.do(t.ann, "rise check", 1, **LOOK)
    assert "= 1 " in again.text and "Earlier" not in again.text


async def test_a_reset_needs_authority_and_confirmation_and_spares_sheets(t):
    failed = await t.do(t.ann, "rise check", 1, skill="Climb", dv="5")
    assert "Only a GM" in (await t.do(t.ann, "table reset")).refusal
    await t.seat(ann="Rina")
    asked = await t.do(t.gm, "table reset")
    assert len(await t.records()) == 1
    assert not (await t.press(t.gm, asked, "Reset")).private
    assert await t.records() == [] and "Rina" in (await t.do(t.ann, "sheet list")).text
    assert "was reset" in (await t.press(t.ann, failed, "Try again")).refusal
    assert (await t.dm(t.gm, "rise hidden", skill="Climb")).refusal


async def test_each_channel_forum_post_and_dm_keeps_its_own_state(t):
    post, other = await t.forum_post(), t.guild.create_text_channel("other")
    for place in (t.channel, post, other):
        await t.do(t.ann, "rise check", 1, at=place, **LOOK)
        assert (await t.do(t.ann, "rise check", at=place, **LOOK)).refusal
        assert len(await t.records(at=place)) == 1
    look = await t.dm(t.ann, "rise check", 1, **LOOK)
    assert len(look.all) == 1 and (await t.dm(t.ann, "rise check", **LOOK)).refusal


async def test_a_forum_post_plays_a_call_and_a_hidden_check(t):
    post = await t.forum_post()
    await t.do(t.gm, "table gm", at=post)
    call = await t.do(t.gm, "rise call", at=post, skill="Climb", dv="5", who=t.ann.mention)
    await t.do(t.ann, "rise check", 5, at=post, skill="Climb")
    assert "Ann · 5 vs 5" in call.text
    assert "Told Ann" in (await t.dm(t.gm, "rise hidden", 9, skill="Swim", dv="5", reveal="!")).text


async def test_a_thread_has_its_own_scene_and_takes_the_rest_from_its_parent(t):
    await t.seat(ann="Tam", bo="Kael")
    await t.do(t.ann, "sheet set", game="rise", name="Rina")
    await t.do(t.gm, "table rules", max_helpers=1)
    await t.do(t.gm, "table scene")
    thread = await t.thread()
    await t.do(t.cy, "table join", at=thread)
    shown = (await t.do(t.cy, "table show", at=thread)).text
    for part in ("Scene 1", "GMs\nGwen", "Ann as Rina\nBo as Kael\nCy", "limited to 1"):
        assert part in shown
    assert "has a GM" in (await t.do(t.cy, "table gm", at=thread)).refusal
    assert len(await t.gm.user.autocomplete("rise hidden", "table", "")) == 2

    await t.do(t.gm, "table rules", at=thread, max_helpers=2)
    await t.do(t.gm, "table gm", at=thread, user=t.cy)
    await t.do(t.ann, "sheet use", at=thread, name="Tam")
    await t.do(t.bo, "table leave", at=thread)
    inside, outside = [(await t.do(t.cy, "table show", at=p)).text for p in (thread, t.channel)]
    assert "Players\nAnn as Tam\n\nHouse" in inside and "limited to 2" in inside
    assert "Ann as Rina\nBo as Kael\n\nHouse" in outside and "Cy" not in outside


async def test_a_parents_gm_cannot_reach_a_private_thread_that_they_are_not_in(t):
    await t.seat()
    thread = await t.thread(discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(discord.Object(t.ann.id))
    await t.do(t.ann, "table join", at=thread)
    hidden = {"skill": "Climb", "table": str(thread.id)}
    assert "no longer see" in (await t.dm(t.gm, "rise hidden", **hidden)).refusal
    await t.env.bot.get_channel(thread.id).add_user(discord.Object(t.gm.id))
    assert "Ann" in (await t.dm(t.gm, "rise hidden", 1, **hidden)).text


async def test_a_thread_goes_back_to_its_channels_gms_when_its_last_steps_down(t):
    await t.do(t.gm, "table gm")
    thread = await t.thread()
    assert "Step down there" in (await t.do(t.gm, "table gm", remove=True, at=thread)).refusal
    await t.do(t.gm, "table gm", user=t.ann, at=thread)
    await t.do(t.gm, "table gm", remove=True, at=thread)
    assert "goes back" in (await t.do(t.ann, "table gm", remove=True, at=thread)).text
    assert "Only the GM" in (await t.do(t.ann, "table round", at=thread)).refusal
    assert "Round 2" in (await t.do(t.gm, "table round", at=thread)).text
