"""`/table use`: what a GM's DM reaches, and what it keeps from anyone else."""

from datetime import timedelta

import discord
import pytest

from tests.process.host import contents
from tests.support.table import text_of

FILE = ("party.csv", b"name,Climb\nSable,3\n")
PUBLIC = (
    ("rise call", {"skill": "Climb", "dv": "5"}, "Roll Climb"),
    ("rise opposed", {"skill": "Swim", "who": "Rina, Eel +1"}, "Contest"),
    ("table pressure", {"on": True}, "ressure"),
    ("effect add", {"name": "Luck", "value": "+1", "who": "Rina"}, "Luck"),
    ("counter", {"name": "Magic", "value": "3", "who": "Rina"}, "Magic 3"),
    ("sheet import", {"file": FILE, "game": "rise", "party": True}, "pick your character"),
    ("table round", {}, "Round 2"),
    ("table rest", {"length": "long"}, "long rest"),
    ("table scene", {"name": "The roof"}, "The roof"),
    ("log void", {"entry": "the secret stair"}, "Rina"),
)
PRIVATE = (
    ("rise hidden", {"skill": "Climb", "dv": "5"}, "Rina"),
    ("rise call", {"skill": "Climb", "dv": "5", "save": "wall"}, "Saved"),
    ("prep", {}, "the pit"),
    ("prep", {"name": "the pit"}, "Rina"),
    ("sheet set", {"game": "rise", "name": "Imp", "values": "Climb 1", "npc": True}, "Imp"),
    ("sheet show", {"name": "Rina"}, "Climb +4"),
    ("effect add", {"name": "Luck", "value": "+1", "who": "Ogre"}, "Luck"),
    ("counter", {"name": "HP", "value": "9", "who": "Ogre"}, "HP 9"),
    ("log show", {}, "the secret stair"),
    ("log stats", {}, "succeeded"),
    ("log export", {}, "log"),
    ("me", {"character": "Ogre"}, "Ogre"),
    ("table show", {}, "Ann as Rina"),
)
SUGGESTING = (
    ("prep", "name"),
    ("log void", "entry"),
    ("log show", "who"),
    ("rise call", "who"),
    ("rise hidden", "table"),
    ("sheet show", "name"),
    ("table task", "task"),
    ("table use", "table"),
)


@pytest.fixture
async def t(t):
    t.any_dice()
    await t.seat(ann="Rina: Climb 4")
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 7", npc=True)
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="10", purpose="the secret stair")
    await t.do(t.gm, "rise hidden", skill="Awareness", dv="5", save="the pit")
    await t.dm(t.gm, "table use", table=str(t.channel.id))
    return t


async def deny(t, target, **rights):
    channel = t.env.bot.get_channel(t.channel.id)
    await channel.set_permissions(await channel.guild.fetch_member(target.id), **rights)
    await t.env.settle()


def game_state(t):
    bookkeeping = ("interactions", "memberships", "messages")
    return {name: rows for name, rows in contents(t.url).items() if name not in bookkeeping}


async def suggested(t):
    offered = [await t.gm.user.autocomplete(*place, "") for place in SUGGESTING]
    return [[one["name"] for one in choices if one["value"] != "dm"] for choices in offered]


@pytest.mark.parametrize(("command", "options", "words"), PUBLIC)
async def test_what_is_public_is_posted_at_the_table(t, command, options, words):
    before = t.latest()
    receipt = await t.dm(t.gm, command, **options)
    assert t.latest().id != before.id and words in text_of(t.latest())
    assert f"Sent by {t.gm.mention}" in text_of(t.latest())
    assert f"<#{t.channel.id}>" in receipt.text and str(t.latest().id) in receipt.text


async def test_what_is_private_stays_in_the_dm_and_names_the_table(t):
    before = len(t.channel.history())
    for command, options, words in PRIVATE:
        reply = await t.dm(t.gm, command, **options)
        assert words in reply.text and f"<#{t.channel.id}>" in reply.text, command
    assert len(t.channel.history()) == before
    assert "Imp" in (await t.do(t.gm, "sheet list")).text
    assert all(await suggested(t))


async def test_other_commands_stay_in_the_dm_and_say_so(t):
    for command, options in (("r", {"text": "2d6"}), ("table rules", {"max_helpers": 1})):
        assert "only in this DM" in (await t.dm(t.gm, command, **options)).text
    assert len(await t.records(t.gm)) == 1
    assert "only in this DM" not in (await t.dm(t.gm, "help")).text
    assert "only in this DM" not in (await t.dm(t.ann, "r", text="2d6")).text


async def test_one_suggestion_goes_back_to_the_dm(t):
    table, back = await t.gm.user.autocomplete("table use", "table", "")
    assert table["name"].startswith("#game · The Inn") and back["name"].startswith("This DM")
    await t.dm(t.gm, "table use", table=back["value"])
    empty = await t.dm(t.gm, "log show")
    assert "No rolls" in empty.text and "/table use" in empty.text
    menu = await t.dm(t.gm, "table use")
    await t.pick(t.gm.user, menu, "#game · The Inn")
    await t.restart()
    assert "the secret stair" in (await t.dm(t.gm, "log show")).text


async def test_someone_who_is_no_gm_cannot_choose_the_table(t):
    for options in ({}, {"table": str(t.channel.id)}, {"table": "game"}):
        assert "aren't the GM" in (await t.dm(t.ann, "table use", **options)).refusal
    assert "Only the GM" in (await t.do(t.ann, "table use")).refusal
    offered = await t.ann.user.autocomplete("table use", "table", "")
    assert [one["value"] for one in offered] == ["dm"]


async def step_down(t):
    await t.do(t.gm, "table gm", user=t.bo)
    await t.do(t.bo, "table gm", user=t.gm, remove=True)


async def leave(t):
    t.env.create_guild("Elsewhere").add_member(t.gm.user)
    t.guild.remove_member(t.gm)


async def lose_sight(t):
    await deny(t, t.gm, view_channel=False)


@pytest.mark.parametrize("lose_access", [step_down, leave, lose_sight])
async def test_a_gm_who_has_lost_the_table_learns_and_changes_nothing(t, lose_access):
    call = await t.dm(t.gm, "rise call", skill="Climb", dv="5", who="Rina", visibility="blind")
    saved = await t.dm(t.gm, "prep")
    report = await t.dm(t.gm, "rise hidden", 10, skill="Climb", dv="5")
    question = await t.press(t.gm.user, report, "Reveal")
    form = await t.press(t.gm.user, report, "Tell them")
    await lose_access(t)
    before, posted = game_state(t), t.latest().id

    replies = [await t.dm(t.gm, command, **options) for command, options, _ in PUBLIC + PRIVATE]
    for message in (call, saved, report, question):
        replies += [await t.press(t.gm.user, message, label) for label in message.buttons]
    replies.append(await t.submit(t.gm.user, form, reveal="Too late"))
    for reply in replies:
        assert "no longer" in reply.refusal and len(reply.messages) == 1
    assert not any(await suggested(t))
    assert game_state(t) == before and t.latest().id == posted and t.dms(t.ann) == []
    assert "only affect this DM" in (await t.dm(t.gm, "table use", table="dm")).text


@pytest.mark.parametrize("right", ["send_messages", "embed_links"])
async def test_where_the_bot_cannot_post_only_private_work_is_done(t, right):
    await deny(t, t.env.bot.user, **{right: False})
    before = game_state(t)
    for command, options, _ in PUBLIC:
        assert "can't post at that table" in (await t.dm(t.gm, command, **options)).refusal
    assert game_state(t) == before
    assert "Rina" in (await t.dm(t.gm, "prep", name="the pit")).text


async def test_a_post_that_discord_refuses_is_given_to_the_gm(t):
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=403, code=50013)
    receipt = await t.dm(t.gm, "table round")
    assert "would not let me post" in receipt.text and "Round 2" in receipt.text


async def test_a_table_in_doubt_never_sends_a_check_to_the_other_campaign(t):
    other = t.env.create_guild("The Docks")
    island = other.create_text_channel("island")
    await t.do(other.add_member(t.gm.user), "table gm", at=island)
    await t.dm(t.gm, "table use", table="dm")
    t.env.inject_error("GET", f"/guilds/{other.id}/members/*", status=403, code=50001)
    refusal = (await t.dm(t.gm, "rise hidden", skill="Climb")).refusal
    assert "Which table?" in refusal and "island" not in refusal


async def test_a_deleted_channel_is_no_longer_a_choice(t):
    gone = t.guild.create_text_channel("gone")
    await t.do(t.gm, "table gm", at=gone)
    await t.do(t.gm, "table use", at=gone)
    await t.env.bot.get_channel(gone.id).delete()
    await t.env.settle()
    assert "has been deleted" in (await t.dm(t.gm, "log show")).refusal
    await t.dm(t.gm, "table use", table="dm")
    assert "Rina" in (await t.dm(t.gm, "rise hidden", skill="Climb")).text


async def test_a_private_thread_is_run_only_by_its_members(t):
    thread = await t.thread(discord.ChannelType.private_thread)
    cached = t.env.bot.get_channel(thread.id)
    await cached.add_user(t.gm)
    await t.do(t.gm, "table use", at=thread)
    await t.dm(t.gm, "prep", name="the pit")
    await t.dm(t.gm, "table round")
    assert "Round 2" in text_of(t.latest(thread))
    await cached.remove_user(t.gm)
    assert "no longer see" in (await t.dm(t.gm, "log show")).refusal


async def test_me_in_a_dm_lists_what_waits_at_each_table_that_the_player_can_see(t):
    assert "No turn or roll is waiting" in (await t.dm(t.ann, "me")).text
    here = await t.do(t.gm, "rise call", skill="Climb", dv="5")
    thread = await t.thread()
    there = await t.do(t.gm, "rise opposed", skill="Swim", who="Rina, Eel +1", at=thread)
    await t.do(t.gm, "rise call", skill="Jump", dv="5", who=t.bo.mention)
    waiting = (await t.dm(t.ann, "me")).text
    assert str(here.message.id) in waiting and str(t.latest(thread).id) in waiting
    assert "Jump" not in waiting and "Swim" in there.text
    assert "Jump" in (await t.dm(t.bo, "me")).text
    await t.press(t.ann, here, "Roll")
    assert "Climb" not in (await t.dm(t.ann, "me")).text
    await deny(t, t.ann, view_channel=False)
    assert "No turn or roll is waiting" in (await t.dm(t.ann, "me")).text


@pytest.mark.parametrize("lose_access", [step_down, leave, lose_sight])
async def test_a_gm_who_has_lost_the_table_still_plays_elsewhere_and_is_shown_the_way_out(
    t, lose_access
):
    other = t.env.create_guild("The Docks")
    island = other.create_text_channel("island")
    await t.do(other.add_member(t.gm.user), "table join", at=island)
    call = {"skill": "Swim", "dv": "5", "who": "everyone"}
    await t.do(other.add_member(t.cy.user), "rise call", **call, at=island)
    await lose_access(t)
    assert "Swim call" in (await t.dm(t.gm, "me")).text
    assert "/table use" in (await t.dm(t.gm, "sheet list")).refusal
    menu = await t.dm(t.gm, "table use")
    assert "no longer run" in menu.text and menu.choices == ["This DM"]


async def test_a_dm_with_no_table_says_how_to_choose_one(t):
    assert f"runs <#{t.channel.id}>" in (await t.dm(t.gm, "table use")).text
    await t.dm(t.gm, "table use", table="dm")
    for command, options in (("prep", {}), ("rise call", {"skill": "Climb", "save": "wall"})):
        refusal = (await t.dm(t.gm, command, **options)).refusal
        assert "/table use" in refusal and "/table gm" not in refusal


async def test_me_does_not_vouch_for_a_table_that_discord_will_not_confirm(t):
    await t.do(t.gm, "rise call", skill="Climb", dv="5")
    t.env.inject_error("GET", f"/guilds/{t.guild.id}/members/*", status=403, code=50001)
    assert (await t.dm(t.ann, "me")).text.endswith("at any table that we can both see.")


async def time_out(t):
    member = await t.env.bot.get_guild(t.guild.id).fetch_member(t.gm.id)
    await member.timeout(timedelta(hours=1))


async def silence(t):
    await deny(t, t.gm, send_messages=False)


@pytest.mark.parametrize("stop_writing", [time_out, silence])
async def test_a_gm_who_may_not_write_there_posts_nothing_from_a_dm(t, stop_writing):
    await stop_writing(t)
    before = game_state(t)
    for command, options, _ in PUBLIC:
        assert "You can't send messages" in (await t.dm(t.gm, command, **options)).refusal
    assert game_state(t) == before
    assert "the secret stair" in (await t.dm(t.gm, "log show")).text


async def test_a_thread_under_a_read_only_channel_is_run_from_a_dm(t):
    thread = await t.thread()
    await t.do(t.gm, "table use", at=thread)
    for member in (t.gm, t.env.bot.user):
        await deny(t, member, send_messages=False)
    await t.dm(t.gm, "table round")
    assert "Round 2" in text_of(t.latest(thread))


async def test_a_private_thread_that_the_bot_is_not_in_is_named_as_the_cause(t):
    thread = await t.thread(discord.ChannelType.private_thread)
    await t.env.bot.get_channel(thread.id).add_user(t.gm)
    await t.do(t.gm, "table use", at=thread)
    t.env.bot.get_guild(t.guild.id)._threads.clear()
    t.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "Mention me" in (await t.dm(t.gm, "table round")).refusal


@pytest.mark.parametrize(("status", "code"), [(404, 10004), (403, 50001)])
async def test_so_is_a_server_that_the_bot_is_no_member_of(t, status, code):
    t.env.bot._connection._guilds.clear()
    t.env.inject_error("GET", f"/guilds/{t.guild.id}", status=status, code=code)
    assert "not a member" in (await t.dm(t.gm, "table round")).refusal
