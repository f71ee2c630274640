"""Heavy requests are bounded, and keep out of quick ones' way."""

import asyncio
import sys

import pytest

from bot.hosting.limits import MOST_FOR_ONE_USER, MOST_IN_ALL
from tests.process.host import A_TOTAL
from tests.standin import until
from tests.support.long_logs import add_log


async def test_what_is_past_the_bound_is_refused_while_rolls_go_on(host):
    discord = host.discord
    await host.start()
    await host.reply(host.check("the wall"))
    # A reply that Discord is slow to take keeps its request's place.
    slow = discord.hold("POST /interactions", times=MOST_IN_ALL)
    users = [discord.user("Someone") for _ in range(MOST_IN_ALL // MOST_FOR_ONE_USER)]
    held = [host.do(user, "log export") for user in users * MOST_FOR_ONE_USER]
    await until(lambda: slow.hits == MOST_IN_ALL)

    assert "your last two requests" in (await host.reply(host.do(users[0], "log stats"))).text
    file = discord.attach("party.csv", b"name,Climb\nRina,4\n")
    for command, options in (("rise odds", {"dv": "5"}), ("sheet import", {"file": file})):
        assert "many long requests" in (await host.reply(host.do(host.bo, command, **options))).text
    assert A_TOTAL in (await host.reply(host.check("the tree"))).text
    assert "the tree" in (await host.reply(host.do(host.bo, "log show"))).text

    slow.release()
    await asyncio.gather(*map(host.reply, held))
    imported = await host.reply(host.do(host.bo, "sheet import", file=file, game="rise"))
    assert "Imported 1" in imported.text


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
async def test_a_disk_that_fills_during_an_export_is_named(host):
    import resource

    await add_log(host.url, host.channel.guild.id, host.channel.id, host.ann.id, 2000)
    bot = await host.start()
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    refusal = await host.reply(host.do(host.ann, "log export"))
    assert "could not write the file" in refusal.text and "File too large" in refusal.text
    assert "Could not write an export" in bot.log and "Traceback" not in bot.log
