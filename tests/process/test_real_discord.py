"""Where Discord differs from the simulator."""

import time

import pytest

from tests.process.host import A_TOTAL
from tests.standin import until
from tests.standin.exchange import COMMAND, Exchange, command_data


@pytest.fixture
async def private(host):
    """The host's table is in a channel that the bot can't view."""
    host.channel = host.channel.guild.channel("vault", visible_to_bot=False)
    await host.start()
    await host.reply(host.do(host.gm, "table gm"))
    for player in (host.ann, host.bo):
        await host.reply(
            host.do(player, "sheet set", game="rise", name=player.name, values="Swim 2")
        )
    return host


def public(host):
    return [one for one in host.discord.history(host.channel) if not one.private]


async def test_a_message_that_cannot_be_edited_is_posted_afresh(private):
    host = private
    await host.do(host.gm, "rise opposed", skill="Swim", who="Ann, Bo")
    await until(lambda: "0 of 2 rolled" in public(host)[-1].text)
    await host.do(host.ann, "rise check", skill="Swim")
    await until(lambda: "View Channel" in public(host)[-1].text)
    fresh = public(host)[-2]
    assert "1 of 2 rolled" in fresh.text

    await host.discord.press(host.bo, fresh, "Roll")
    await until(lambda: "Settled" in fresh.text and "(Swim, sheet)" in fresh.text)
    (first, _) = await host.records()
    await host.do(host.gm, "log void", entry=first["id"])
    await until(lambda: "Nobody rolled against them" in public(host)[-1].text)
    assert sum("View Channel" in one.text for one in public(host)) == 1
    assert host.discord.calls["edit"] == host.discord.calls["post"] == 0


async def test_such_a_table_is_not_named_in_a_dm_and_the_refusal_there_gives_the_cause(private):
    discord, gm = private.discord, private.gm
    tables = await discord.suggest(gm, gm.dm, "rise hidden", "table")
    assert tables.response["choices"][0]["name"].startswith("A table that I can't reach")
    refusal = await private.reply(discord.slash(gm, gm.dm, "rise hidden", skill="Swim"))
    assert "I lack the View Channel permission" in refusal.text


async def test_dms_that_are_off_for_the_server_are_not_called_leaving(host):
    await host.start()
    await host.call(host.ann)
    host.discord.fail("POST /channels", 403, 50278)
    report = await host.reply(host.do(host.gm, "rise hidden", skill="Climb", dv="0", reveal="Psst"))
    assert "has DMs from this server turned off, or has left it" in report.text


def old_check(host, purpose, minutes):
    data = command_data("rise check", {"skill": "Climb", "purpose": purpose})
    exchange = Exchange(COMMAND, host.ann, host.channel, data)
    exchange.id -= minutes * 60_000 << 22
    return exchange


async def test_a_command_that_is_replayed_late_is_not_rolled(host):
    bot = await host.start()
    replayed = old_check(host, "replayed", minutes=5)
    replayed.sent_at = time.perf_counter() - 300
    host.discord.deliver(replayed)
    await until(lambda: "came too late" in bot.log)
    assert await host.purposes() == []


async def test_a_clock_that_runs_ahead_stops_no_command(host):
    await host.start()
    first = await host.discord.deliver(old_check(host, "first", minutes=5))
    await until(lambda: A_TOTAL in first.text)
    second = await host.discord.deliver(old_check(host, "second", minutes=5))
    assert not second.deferred and await host.purposes() == ["first", "second"]


async def test_channels_of_an_unknown_kind_are_separate_tables(host):
    await host.start()
    here, there = (host.discord.guild().channel(type=99) for _ in range(2))
    await host.reply(host.discord.slash(host.ann, here, "roll", dice="d6 here"))
    assert "here" in (await host.reply(host.discord.slash(host.ann, here, "log show"))).text
    assert "No rolls" in (await host.reply(host.discord.slash(host.ann, there, "log show"))).text

    there.json = dict
    assert (
        "which channel" in (await host.reply(host.discord.slash(host.ann, there, "log show"))).text
    )
