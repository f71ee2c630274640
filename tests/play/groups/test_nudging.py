"""`Nudge`."""

import discord
import pytest

MINUTE = 60


@pytest.fixture
async def t(t):
    t.any_dice()
    await t.seat(ann="Rina: Climb 4", bo="Kael: Climb 1", cy="Sable: Climb 0")
    return t


async def nudge(t, call):
    return await t.press(t.gm, await t.press(t.gm, call, "Close"), "Nudge")


async def test_it_pings_those_yet_to_roll_at_most_once_in_ten_minutes(t):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="5", who="everyone")
    await t.press(t.ann, call, "Roll")
    assert "waiting for Kael and Sable" in (await t.do(t.ann, "table show")).text
    first = await nudge(t, call)
    assert t.pinged(first) == {t.bo.id, t.cy.id} and not first.private
    await t.press(t.bo, call, "Roll")
    await t.env.advance_time(9.5 * MINUTE)
    await t.restart()
    assert "1 minute" in (await nudge(t, call)).refusal
    await t.env.advance_time(MINUTE)
    assert t.pinged(await nudge(t, call)) == {t.cy.id}


async def test_a_call_to_all_is_nudged_from_the_overview(t):
    call = await t.do(t.gm, "rise call", skill="Climb", dv="5")
    await t.press(t.ann, call, "Roll")
    assert (await t.do(t.ann, "table show")).buttons == []
    overview = await t.do(t.gm, "table show")
    assert t.pinged(await t.press(t.gm, overview, "Nudge: Climb call")) == {t.bo.id, t.cy.id}
    await t.press(t.gm, call, "Close")
    assert (await t.press(t.gm, overview, "Nudge: Climb call")).refusal


async def test_a_private_thread_pings_only_those_who_were_named(t):
    thread = await t.thread(discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(t.gm)
    await t.do(t.gm, "rise call", skill="Climb", dv="5", at=thread)
    await t.do(t.gm, "rise call", skill="Swim", dv="5", who="Rina", at=thread)
    await t.do(t.gm, "table use", at=thread)
    for overview in (await t.do(t.gm, "table show", at=thread), await t.dm(t.gm, "table show")):
        assert overview.buttons == ["Nudge: Swim call"]


async def test_a_player_nudges_the_gm_for_an_npc(t):
    contest = await t.do(t.ann, "rise opposed", skill="Climb", who="Rina, the guard")
    question = await t.press(t.ann, contest, "Close")
    assert t.pinged(await t.press(t.ann, question, "Nudge")) == {t.gm.id}
