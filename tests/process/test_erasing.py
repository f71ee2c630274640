"""Erasing users, tables and servers, on the real process."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from bot.store.schema import BODY
from tests.process.host import A_TOTAL, connected, contents, execute, needs_signals
from tests.standin import until
from tests.support.long_logs import add_log


def count(host, table, where="1 = 1"):
    with connected(host.url, write=False) as connection:
        return connection.exec_driver_sql(f"SELECT count(*) FROM {table} WHERE {where}").scalar()


def removed(host):
    return {row.server_id for row in contents(host.url)["memberships"] if row.is_removed}


def on_disk(host):
    return b"".join(path.read_bytes() for path in host.folder.glob("test.db*"))


async def play_in(host, channel):
    sheet = {"game": "rise", "name": "Quillon", "values": "Climb 2"}
    await host.reply(host.discord.slash(host.ann, channel, "sheet set", **sheet))
    await host.reply(host.discord.slash(host.ann, channel, "rise check", skill="Climb", dv="30"))


async def restart(host, bot, **settings):
    """Start again, and wait until whatever was due has been erased."""
    await bot.stop()
    bot = await host.start(LOG_LEVEL="DEBUG", **settings)
    await until(lambda: "Nothing more is due" in bot.log)
    return bot


@pytest.mark.storage
@needs_signals
async def test_a_removed_servers_data_waits_thirty_days_and_is_then_erased(host):
    other = host.discord.guild().channel()
    bot, gone = await host.start(), host.channel.guild
    for channel in (host.channel, other):
        await play_in(host, channel)
    host.discord.remove_bot(gone)
    await until(lambda: removed(host) == {gone.id})

    def noticed(days_ago):
        at = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
        body = json.dumps({"server_id": gone.id, "removed_at": at})
        execute(host.url, f"UPDATE memberships SET {BODY} = '{body}' WHERE is_removed")

    noticed(days_ago=29)
    bot = await restart(host, bot)
    noticed(days_ago=31)
    bot = await restart(host, bot, ERASE_AFTER_REMOVAL_DAYS="never")
    assert count(host, "records") == 2
    await restart(host, bot)
    left = contents(host.url)
    assert str(gone.id) not in str(left) and str(host.channel.id) not in str(left)
    assert count(host, "records") == count(host, "characters") == 1


@needs_signals
async def test_a_removal_while_the_bot_was_off_is_noticed_and_an_invitation_cancels_it(host):
    bot, guild = await host.start(), host.channel.guild
    await play_in(host, host.channel)
    await bot.stop()
    del host.discord.guilds[guild.id]
    bot = await host.start(LOG_LEVEL="DEBUG")
    await until(lambda: removed(host) == {guild.id} and "Nothing more is due" in bot.log)
    host.discord.guilds[guild.id] = guild
    host.discord.gateway.announce(guild, joined=True)
    await until(lambda: not removed(host))
    await restart(host, bot, ERASE_AFTER_REMOVAL_DAYS=0)
    assert count(host, "records") == 1


@needs_signals
async def test_nothing_else_is_taken_for_a_removal(host):
    discord = host.discord
    discord.gateway.shard_count = 2
    ours, theirs = (discord.guild(shard=shard).channel() for shard in (0, 1))
    bot = await host.start(SHARD_COUNT=2)
    without_member, installed_again = discord.guild(shard=0).channel(), discord.guild(shard=0)
    del discord.guilds[without_member.guild.id]
    discord.gateway.announce(installed_again, joined=True)
    await until(lambda: count(host, "memberships", f"server_id = {installed_again.id}"))
    discord.remove_bot(installed_again)
    await until(lambda: removed(host))
    for channel in (ours, theirs, without_member, installed_again.channel(), host.ann.dm):
        await play_in(host, channel)
    discord.remove_bot(ours.guild, outage=True)
    await restart(host, bot, SHARD_COUNT=2, SHARD_IDS=0, ERASE_AFTER_REMOVAL_DAYS=0)
    assert not removed(host) and count(host, "records") == 5


@pytest.mark.storage
@pytest.mark.parametrize("whose", ["user", "server"])
async def test_a_host_erases_a_user_or_a_server_beside_the_running_bot(host, whose):
    await host.start()
    await play_in(host, host.channel)
    subject = host.ann if whose == "user" else host.channel.guild
    code, output = await host.run("forget", f"--{whose}", subject.id)
    assert code == 0 and "1 sheet" in output
    assert "Quillon" not in str(contents(host.url)) and b"Quillon" not in on_disk(host)
    assert len(await host.records(host.bo)) == (whose == "user")
    assert "Found nothing" in (await host.run("forget", f"--{whose}", subject.id))[1]


async def test_forget_needs_one_real_id_and_a_database(host):
    assert "not a Discord id" in (await host.run("forget", "--user", "@ann"))[1]
    assert "is required" in (await host.run("forget"))[1]
    assert "no database" in (await host.run("forget", "--user", "1"))[1]


@pytest.mark.parametrize(
    ("command", "button"), [("privacy forget", "Forget me"), ("table reset", "Reset")]
)
async def test_erased_text_leaves_the_write_ahead_log_too(host, command, button):
    await host.start()
    await host.reply(host.do(host.bo, "table gm", user=host.ann))
    await host.reply(host.do(host.ann, "table join"))
    await host.reply(
        host.do(host.ann, "rise check", skill="Climb", character="Quillon", modifier="1")
    )
    assert b"Quillon" in on_disk(host)
    await host.discord.press(host.ann, await host.reply(host.do(host.ann, command)), button)
    await until(lambda: b"Quillon" not in on_disk(host))


@pytest.mark.storage
@pytest.mark.parametrize(
    ("command", "button"), [("privacy forget", "Forget me"), ("table reset", "Reset")]
)
async def test_a_long_erasure_lets_others_play_and_finishes_after_a_crash(host, command, button):
    rolls = 8_000 if button == "Forget me" else 30_000
    await add_log(host.url, host.channel.guild.id, host.channel.id, host.ann.id, rolls)
    neighbour = host.discord.guild().channel()
    bot = await host.start()
    await host.reply(host.do(host.ann, "table gm"))
    host.discord.press(host.ann, await host.reply(host.do(host.ann, command)), button)
    await until(lambda: count(host, "erasures"))
    elsewhere = host.discord.slash(host.bo, neighbour, "roll", dice="d6")
    here = host.do(host.bo, "roll", dice="d6")
    await asyncio.gather(host.reply(elsewhere), host.reply(here))
    await bot.kill()
    assert A_TOTAL in elsewhere.text and ("being reset" in here.text) == (button == "Reset")
    theirs = f"user_id = {host.ann.id}"
    assert count(host, "records", theirs) > 0, "it finished before it could be killed"

    await host.start()
    await until(lambda: not count(host, "erasures"))
    assert count(host, "records", theirs) == 0
    assert A_TOTAL in (await host.reply(host.check("afterwards"))).text


@pytest.mark.storage
@pytest.mark.parametrize("whose", ["user", "server"])
async def test_a_hosts_erasure_ends_while_people_play_without_pause(host, whose):
    async def play(who, channel):
        while not erasing.done():
            check = host.discord.slash(who, channel, "rise check", skill="Climb", modifier="1")
            replies.append((await host.reply(check)).text)

    await add_log(host.url, host.channel.guild.id, host.channel.id, host.ann.id, 1200)
    await host.start()
    subject, replies = host.ann if whose == "user" else host.channel.guild, []
    erasing = asyncio.create_task(host.run("forget", f"--{whose}", subject.id))
    neighbour = host.discord.guild().channel()
    players = [(host.ann, host.channel), (host.bo, host.channel), (host.gm, neighbour)]
    await asyncio.gather(erasing, *(play(*seat) for seat in players))
    assert erasing.result()[0] == 0
    assert count(host, "records", f"{BODY} LIKE '%%Longstanding%%'") == 0
    refusals = [text for text in replies if text.startswith("🚫")]
    assert refusals and all("eras" in text for text in refusals)
