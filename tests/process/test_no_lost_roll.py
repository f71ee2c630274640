"""Commit, then answer: whatever happens to the process, a roll counts exactly once."""

import asyncio
from collections import Counter

import pytest

from tests.standin import until


@pytest.mark.storage
async def test_sigkill_in_mid_burst_loses_no_answered_roll_and_repeats_none(host):
    players, sent = [host.discord.user(f"Player {n}") for n in range(8)], {}
    for burst, enough in enumerate((1, 12, 30)):
        bot = await host.start()
        checks = {f"wall {burst} {n}": players[n % 8] for n in range(150)}
        checks = {purpose: host.check(purpose, who) for purpose, who in checks.items()}
        await list(checks.values())[enough]
        await bot.kill()
        assert not all(check.answered for check in checks.values())
        sent |= checks

    await host.start()
    records = await host.records()
    totals = {record["purpose"]: record["total"] for record in records}
    assert len(totals) == len(records)
    for purpose, check in sent.items():
        if check.answered:
            assert f"Total **{totals[purpose]}**" in check.text

    # Discord may deliver again what was committed and never answered.
    for purpose in totals:
        host.discord.deliver(sent[purpose])
    await host.check("afterwards", players[0])
    assert Counter(await host.purposes()) == Counter([*totals, "afterwards"])


@pytest.mark.storage
async def test_an_interaction_delivered_twice_rolls_once(host):
    bot = await host.start()
    check = host.check("the wall")
    host.discord.deliver(check)
    await check
    host.discord.deliver(check)
    await until(lambda: bot.log.count("delivered again") == 2)
    assert await host.purposes() == ["the wall"]
    assert len([m for m in host.discord.history(host.channel) if not m.private]) == 1


async def test_sigterm_finishes_the_commands_in_hand_and_turns_new_ones_away(host):
    bot = await host.start()
    slow_discord = host.discord.hold("POST /interactions", times=3)
    checks = [host.check(f"wall {n}") for n in range(3)]
    await until(lambda: slow_discord.hits == 3)
    stopping = asyncio.create_task(bot.stop())
    await until(lambda: "Stopping" in bot.log)
    late = await host.check("too late")
    assert "restarting" in late.text and late.message.private and bot.running

    slow_discord.release()
    assert await stopping == 0
    assert all("Total" in check.text for check in checks)
    assert "Traceback" not in bot.log and "ERROR" not in bot.log
    await host.start()
    assert await host.purposes() == ["wall 0", "wall 1", "wall 2"]


async def test_sigterm_ends_a_bot_that_is_trying_to_reconnect(host):
    bot, gateway = await host.start(), host.discord.gateway
    await host.check("the wall")
    gateway.silent = True
    gateway.drop()
    await until(lambda: gateway.connections == 2)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
