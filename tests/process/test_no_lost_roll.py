"""Commit, then answer: whatever happens to the process, a roll counts exactly once."""

import asyncio
from collections import Counter

import pytest

from tests.standin import until


@pytest.mark.storage
async def test_sigkill_in_mid_burst_loses_no_answered_roll_and_repeats_none(host):
    players, sent = [host.discord.user(f"Player {n}") for n in range(32)], {}

    async def keep_rolling(player):
        """Each player always has a check under way, so the kill always lands on some."""
        while True:
            purpose = f"wall {len(sent)}"
            sent[purpose] = host.check(purpose, player)
            await sent[purpose]

    for enough in (1, 40, 100):
        bot, goal = await host.start(), len(sent) + len(players) + enough
        rolling = [asyncio.create_task(keep_rolling(player)) for player in players]
        await until(lambda goal=goal: len(sent) >= goal)
        await bot.kill()
        for task in rolling:
            task.cancel()

    await host.start()
    records = await host.records()
    totals = {record["purpose"]: record["total"] for record in records}
    assert len(totals) == len(records)
    answered = {p: check for p, check in sent.items() if check.answered and check.text}
    assert 100 < len(answered) < len(sent)
    for purpose, check in answered.items():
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
