"""`/table link`: story in one channel, dice in another."""

import discord
import pytest

from bot.play.core.context import Outbox
from bot.store.erasing import Erasure
from bot.store.tables import ChannelLink
from tests.support.table import text_of

MANAGES = discord.PermissionOverwrite(manage_channels=True)
ANOTHER_TABLE = "was linked to a different table"


@pytest.fixture
async def pit(t):
    """A channel for the dice, which the GM and Cy can manage."""
    await t.seat(ann="Rina: Climb +4", bo="Kael: Climb +1")
    return t.guild.create_text_channel("dice", overwrites={t.gm: MANAGES, t.cy: MANAGES})


async def link(t, channel, who=None, at=None):
    warning = await t.do(who or t.gm, "table link", channel=channel, at=at)
    return await t.press(who or t.gm, warning, "Link")


async def unlink(t, channel, who=None, at=None):
    return await t.do(who or t.gm, "table link", channel=channel, remove=True, at=at)


async def thread_in(t, channel, **options):
    options = options or {"type": discord.ChannelType.public_thread}
    await t.env.bot.get_channel(channel.id).create_thread(name="aside", **options)
    await t.env.settle()
    return channel.threads[-1]


async def climb(t, who, face, at=None, **options):
    return await t.do(who, "rise check", face, skill="Climb", dv="10", at=at, **options)


async def call(t, at=None, **options):
    return await t.do(t.gm, "rise call", skill="Climb", dv="10", who="everyone", at=at, **options)


async def shown(t, who, at=None):
    return (await t.do(who, "table show", at=at)).text


async def let_gm_manage_everything(t):
    role = t.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    member = await t.env.bot.get_guild(t.guild.id).fetch_member(t.gm.id)
    await member.add_roles(discord.Object(role.id))
    await t.env.settle()


@pytest.mark.storage
async def test_two_channels_play_at_one_table_across_a_restart(t, pit):
    await link(t, pit)
    await t.do(t.gm, "effect add", name="Luck", who="Rina", value="+2")
    board = await call(t, at=pit)
    assert board.message.channel_id == pit.id
    await t.restart()

    answer = await t.do(t.ann, "rise check", 4, skill="Climb")
    assert f"/{pit.id}/{board.message.id}" in answer.text + await shown(t, t.ann)
    assert "Rina · 10 vs 10" in board.text
    await t.press(t.bo, board, "Roll", 2)
    assert len(await t.records()) == 2
    assert await t.records(at=pit) == await t.records()
    assert f"<#{pit.id}> plays at <#{t.channel.id}>" in await shown(t, t.ann, pit)

    await unlink(t, pit)
    await t.restart()
    assert await t.records(at=pit) == []
    assert len(await t.records()) == 2


async def test_it_warns_first_and_cancel_links_nothing(t, pit):
    warning = await t.do(t.gm, "table link", channel=pit)
    assert "read the shared log" in warning.question
    await t.press(t.gm, warning, "Cancel")
    assert "None yet" in await shown(t, t.ann, pit)


async def test_it_takes_a_gm_who_manages_the_other_channel(t, pit):
    assert "Only the GM" in (await t.do(t.cy, "table link", channel=pit)).refusal
    other = t.guild.create_text_channel("other")
    assert "Manage Channels" in (await t.do(t.gm, "table link", channel=other)).refusal


async def test_a_channel_with_another_gm_is_refused_even_after_the_warning(t, pit):
    warning = await t.do(t.gm, "table link", channel=pit)
    await t.do(t.bo, "table gm", at=pit)
    assert "another GM" in (await t.press(t.gm, warning, "Link")).refusal


async def test_there_are_no_chains_or_loops(t, pit):
    await let_gm_manage_everything(t)
    third, fourth = map(t.guild.create_text_channel, ("third", "fourth"))
    await t.do(t.gm, "table gm", at=third)
    await link(t, pit)
    for channel, at, reason in (
        (t.channel, pit, "own channel"),
        (pit, pit, "already linked"),
        (pit, third, "linked to another"),
        (t.channel, third, "Other channels are linked"),
        (third, await t.thread(), "another channel's game"),
    ):
        assert reason in (await t.do(t.gm, "table link", channel=channel, at=at)).refusal
    assert "not linked" in (await unlink(t, pit, at=third)).refusal
    await link(t, fourth, at=pit)
    assert f"<#{fourth.id}> plays at <#{t.channel.id}>" in await shown(t, t.ann)


async def test_managing_the_linked_channel_gives_only_the_right_to_take_it_back(t, pit):
    await link(t, pit)
    for at in (pit, await thread_in(t, pit)):
        assert "has a GM" in (await t.do(t.cy, "table gm", at=at)).refusal
        assert "Only a GM" in (await t.do(t.cy, "table reset", at=at)).refusal
    assert "Only the GM" in (await unlink(t, pit, t.ann, at=pit)).refusal
    assert "own game again" in (await unlink(t, pit, t.cy, at=pit)).text


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_what_it_had_is_set_aside_and_given_back(t, pit, in_a_thread):
    at = await thread_in(t, pit) if in_a_thread else pit
    await t.do(t.gm, "table gm", at=pit)
    await t.do(t.gm, "table scene", name="The vault", at=at)
    await climb(t, t.ann, 3, at)
    await t.do(t.gm, "rise hidden", 5, skill="Stealth", dv="9", who="Spy +2", at=at)
    await t.do(t.gm, "effect add", name="Cursed", who="Rina", value="-1", at=at)
    before = await shown(t, t.gm, at), await t.records(t.gm, at=at)

    await t.do(t.gm, "table gm", user=t.bo)
    await link(t, pit)
    for who in (t.gm, t.bo, t.ann):
        assert await t.records(who, at=at) == []
        now = await shown(t, who, at)
        assert not any(word in now for word in ("vault", "Spy", "Cursed"))
    await climb(t, t.ann, 9, at)
    await t.do(t.gm, "table scene", name="The docks", at=at)
    await t.do(t.gm, "table rest", length="long")

    await unlink(t, pit)
    assert (await shown(t, t.gm, at), await t.records(t.gm, at=at)) == before
    await link(t, pit)
    assert len(await t.records(at=at)) == 1


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_buttons_from_before_the_link_wait_until_it_is_removed(t, pit, in_a_thread):
    at = await thread_in(t, pit) if in_a_thread else pit
    await t.do(t.gm, "table gm", at=pit)
    card = await climb(t, t.ann, 3, at)
    board = await call(t, at, visibility="blind")
    reset = await t.do(t.gm, "table reset", at=at)
    await link(t, pit)
    for who, message, label in (
        (t.ann, card, "Try again"),
        (t.ann, board, "Roll"),
        (t.gm, board, "Results"),
        (t.gm, reset, "Reset"),
    ):
        assert ANOTHER_TABLE in (await t.press(who, message, label)).refusal
    await unlink(t, pit)
    await t.press(t.ann, board, "Roll", 8)
    assert len(await t.records(at=at)) == 2


async def test_an_unlinked_channel_can_neither_act_at_the_table_nor_learn_more(t, pit):
    await link(t, pit)
    board = await call(t, pit)
    await unlink(t, pit)
    as_it_was = board.text
    await t.do(t.ann, "rise check", 9, skill="Climb")
    assert ANOTHER_TABLE in (await t.press(t.bo, board, "Roll")).refusal
    assert board.text == as_it_was


async def test_a_linked_forums_posts_are_like_threads(t, pit):
    await let_gm_manage_everything(t)
    forum = t.guild.create_forum_channel("tales")
    post, apart = [await thread_in(t, forum, content="Begin") for _ in range(2)]
    await t.do(t.cy, "table gm", at=apart)
    await link(t, forum)
    await t.do(t.gm, "effect add", name="Luck", who="Rina", value="+2")
    assert "Luck" in (await climb(t, t.ann, 4, post)).text
    assert "Gwen" in await shown(t, t.ann, post)
    assert "Gwen" not in await shown(t, t.ann, apart)
    assert await t.records() == []

    board = await call(t, post)
    await t.do(t.bo, "rise check", 9, skill="Climb", at=post)
    assert "Kael · 10 vs 10" in board.text
    assert f"<#{post.id}>" in (await t.dm(t.ann, "me")).text
    await unlink(t, forum, at=post)
    assert f"<#{post.id}>" not in (await t.dm(t.ann, "me")).text


async def test_a_post_with_its_own_gm_can_have_a_dice_channel(t, pit):
    post = await t.forum_post()
    await t.do(t.gm, "table gm", at=post)
    await link(t, pit, at=post)
    card = await climb(t, t.ann, 3, pit)
    await t.press(t.ann, card, "Try again", 9)
    assert len(await t.records(at=post)) == 2


async def test_the_desk_reaches_a_linked_thread_only_while_it_is_linked(t, pit):
    thread = await thread_in(t, pit)
    await link(t, pit)
    assert f"<#{thread.id}>" in (await t.do(t.gm, "table use", at=thread)).text
    receipt = await t.dm(t.gm, "rise call", skill="Climb", dv="10", who="everyone")
    assert f"/{thread.id}/" in receipt.text
    await t.press(t.ann, t.latest(thread), "Roll", 9)
    await t.press(t.gm.user, receipt, "Close")
    assert "Rina" in text_of(t.latest(thread))
    await unlink(t, pit)
    assert "now linked to a different table" in (await t.dm(t.gm, "table round")).refusal


async def test_a_desk_does_not_follow_its_channel_to_another_table(t, pit):
    await t.do(t.gm, "table gm", at=pit)
    await t.do(t.gm, "table use", at=pit)
    await link(t, pit)
    assert "now linked to a different table" in (await t.dm(t.gm, "table round")).refusal
    await unlink(t, pit)
    assert f"/{pit.id}/" in (await t.dm(t.gm, "table round")).text


async def test_a_hidden_check_in_the_linked_channel_is_the_gms_alone(t, pit):
    await link(t, pit)
    report = await t.do(t.gm, "rise hidden", 9, skill="Climb", dv="9", who="Rina", at=pit)
    await t.fill(t.gm, report, "Tell them", reveal="A loose stone")
    assert "A loose stone" in t.dms(t.ann)[-1]
    assert len(await t.records(t.gm)) == 1
    assert await t.records(t.cy, at=pit) == []


async def test_a_reset_removes_the_links_and_spares_what_was_set_aside(t, pit):
    await climb(t, t.ann, 3, pit)
    await link(t, pit)
    question = await t.do(t.gm, "table reset", at=pit)
    assert "links are removed" in question.question
    await t.press(t.gm, question, "Reset")
    assert len(await t.records(at=pit)) == 1
    assert "plays at" not in await shown(t, t.ann)


async def test_erasing_the_server_leaves_no_link(t, pit):
    await link(t, pit)
    database = t.env.bot.database
    erasure = Erasure(of="server", subject_id=t.guild.id)
    await database.write(t.guild.id, lambda store: store.put(erasure))
    await t.env.bot.eraser.finish(erasure, Outbox())
    assert await database.read(lambda store: store.count(ChannelLink)) == 0
