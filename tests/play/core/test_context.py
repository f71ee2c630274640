import discord
import pytest

LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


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
    assert (
        "Remove them as GM in that channel"
        in (await t.do(t.gm, "table gm", remove=True, at=thread)).refusal
    )
    await t.do(t.gm, "table gm", user=t.ann, at=thread)
    await t.do(t.gm, "table gm", remove=True, at=thread)
    assert "goes back" in (await t.do(t.ann, "table gm", remove=True, at=thread)).text
    assert "Only the GM" in (await t.do(t.ann, "table round", at=thread)).refusal
    assert "Round 2" in (await t.do(t.gm, "table round", at=thread)).text


@pytest.mark.parametrize(
    ("in_channel", "in_thread", "mishaps"),
    [(True, None, [True, True]), (True, False, [True, False]), (False, True, [False, True])],
)
async def test_a_thread_takes_a_house_rule_from_its_channel_until_it_sets_its_own(
    t, in_channel, in_thread, mishaps
):
    await t.do(t.gm, "table gm")
    thread = await t.thread()
    if in_thread is not None:
        await t.do(t.gm, "table rules", at=thread, full_rules=in_thread)
    await t.do(t.gm, "table rules", full_rules=in_channel)
    climb = {"skill": "Climb", "difficulty": "15"}
    climbs = [await t.do(t.ann, "dino check", 10, at=p, **climb) for p in (t.channel, thread)]
    assert ["mishap: a fall" in one.text for one in climbs] == mishaps
