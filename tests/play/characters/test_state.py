"""What a channel's effects and rests do in its threads."""

import discord
import pytest

from tests.support.table import text_of


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Climb 0", bo="Kael: Climb 0")
    await t.do(t.gm, "table rules", game="rise")
    return t


async def private_thread(t):
    thread = await t.thread(discord.ChannelType.private_thread)
    for member in (t.gm, t.ann, t.bo, t.cy):
        await t.env.bot.get_channel(thread.id).add_user(discord.Object(member.id))
    return thread


async def bonus(t, at=None):
    await t.do(t.ann, "rise check", 1, skill="Climb", at=at)
    return (await t.records(at=at))[-1]["total"] - 1


async def luck(t, value="+2", **options):
    return await t.do(t.ann, "effect add", name="Luck", value=value, **options)


async def test_a_channels_effect_counts_and_shows_in_a_thread_by_the_channels_rounds(t):
    thread = await t.thread()
    await luck(t, until="this round")
    await t.do(t.gm, "table round", at=thread)
    await t.do(t.gm, "table scene", at=thread)
    assert await bonus(t, thread) == 2
    for command in ("table show", "me", "sheet show"):
        assert "(from Rina, in the channel)" in (await t.do(t.ann, command, at=thread)).text
    await t.do(t.gm, "table round")
    assert await bonus(t, thread) == 0


async def test_a_thread_with_its_own_gm_is_apart(t):
    thread = await t.thread()
    await t.do(t.gm, "table gm", user=t.cy, at=thread)
    await luck(t)
    await t.do(t.ann, "effect add", name="Limp", value="-1", until="rest", at=thread)
    await t.do(t.gm, "table rest", length="long")
    assert await bonus(t, thread) == -1


async def test_it_is_spent_once_and_a_void_gives_it_back(t):
    thread = await t.thread()
    await luck(t, until="next roll")
    assert await bonus(t, thread) == 2
    assert "Luck" not in (await t.do(t.ann, "table show")).text
    (latest, *_) = await t.suggest(t.gm, "log void", "entry", at=thread)
    await t.do(t.gm, "log void", entry=latest["value"], at=thread)
    assert [await bonus(t), await bonus(t, thread)] == [2, 0]


async def test_a_threads_namesake_replaces_it_there_alone(t):
    thread = await t.thread()
    await luck(t)
    assert "In this thread it replaces" in (await luck(t, "+5", until="next roll", at=thread)).text
    assert [await bonus(t), await bonus(t, thread), await bonus(t, thread)] == [2, 5, 2]
    await luck(t, "+5", at=thread)
    assert (
        "applies in this thread again"
        in (await t.do(t.ann, "effect remove", name="Luck", at=thread)).text
    )


async def test_it_is_removed_from_a_private_thread_without_a_word_in_the_channel(t):
    thread = await private_thread(t)
    await luck(t)
    last_said = t.latest().id
    assert "Only its giver" in (await t.do(t.bo, "effect remove", name="Luck", at=thread)).refusal
    assert "channel too" in (await t.do(t.ann, "effect remove", name="Luck", at=thread)).text
    assert t.latest().id == last_said and await bonus(t) == 0


async def test_the_channels_rest_reaches_a_thread_and_is_told_there(t):
    thread = await private_thread(t)
    await t.do(t.cy, "sheet set", game="rise", name="Spy", values="Climb 1", at=thread)
    await t.do(t.cy, "counter", name="Fatigue", value="2", at=thread)
    await luck(t, until="rest", at=thread)
    await t.do(t.gm, "effect add", name="Rage", value="1", until="rest", who="Ogre", at=thread)
    public, private = (await t.do(t.gm, "table rest", length="long")).messages
    assert public.content == "A long rest. It changes nothing for the party here."
    assert private.ephemeral and "Rage ended" in private.content
    told = text_of(t.latest(thread))
    assert "Luck ended" in told and "Spy: Fatigue 2 → 0" in told and "Rage" not in told
    assert await bonus(t, thread) == 0


async def test_a_rest_in_a_thread_ends_what_counts_there(t):
    thread = await t.thread()
    await luck(t, until="rest")
    assert "Luck ended" in (await t.do(t.gm, "table rest", length="short", at=thread)).text
    assert await bonus(t) == 0


async def test_an_npcs_effect_stays_secret_in_a_thread(t):
    thread = await t.thread()
    await t.do(t.gm, "effect add", name="Rage", value="1", who="Ogre")
    assert "Rage" in (await t.do(t.gm, "table show", at=thread)).text
    assert "Rage" not in (await t.do(t.ann, "table show", at=thread)).text
    assert await t.suggest(t.ann, "effect remove", "name", at=thread) == []
    assert (await t.do(t.gm, "effect remove", name="Rage", at=thread)).private


async def test_the_most_effects_of_a_thread_and_its_channel_fit_in_a_message(t):
    t.any_dice()
    thread = await t.thread()
    on = "Climb, Jump, Swim, Balance, Flexibility, Initiative, Sleight of Hand, Creature Handling"
    for number in range(40):
        at = thread if number < 20 else None
        name = f"{number} ".ljust(64, "*")
        assert "gets" in (await t.do(t.ann, "effect add", name=name, value="1", on=on, at=at)).text
    for command in ("table show", "me", "sheet show"):
        assert "Rina" in (await t.do(t.ann, command, at=thread)).text
    assert (await t.do(t.ann, "rise check", skill="Climb", at=thread)).messages
