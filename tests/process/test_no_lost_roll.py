"""Commit, then answer: whatever happens to the process, a roll counts exactly once."""

import asyncio
from collections import Counter

import pytest

from tests.process.host import A_TOTAL, NO_DATABASE, locked, needs_signals
from tests.standin import until

ROLL_FOLLOWS = "Answered below."
REFUSAL_FOLLOWS = "Answered privately."


def shows_a_roll(check):
    return A_TOTAL in check.text


def is_refused(check):
    return NO_DATABASE in check.text


def is_settled(check):
    return shows_a_roll(check) or is_refused(check)


async def require_the_log_to_match(host, sent):
    """Hold the log to all that each check's player was told. Returns the totals, by purpose."""
    records = await host.records()
    totals = {record["purpose"]: record["total"] for record in records}
    assert len(totals) == len(records)
    for purpose, check in sent.items():
        if shows_a_roll(check):
            assert f"= **{totals[purpose]}**" in check.text
        elif check.text == ROLL_FOLLOWS:
            assert purpose in totals
        elif is_refused(check) or check.text == REFUSAL_FOLLOWS:
            assert purpose not in totals
        else:
            assert not check.text  # no answer, or "thinking", which promises nothing
    return totals


@pytest.mark.storage
async def test_sigkill_in_mid_burst_loses_no_answered_roll_and_repeats_none(host):
    players = [host.discord.user(f"Player {n}") for n in range(32)]
    sent, shown = {}, []

    async def keep_rolling(player):
        """Each player always has a check under way, so the kill always lands on some."""
        while True:
            purpose = f"wall {len(sent)}"
            check = sent[purpose] = host.check(purpose, player)
            await check
            await until(lambda check=check: is_settled(check))
            if shows_a_roll(check):
                shown.append(purpose)

    for enough in (1, 40, 100):
        bot, goal = await host.start(), len(shown) + enough
        rolling = [asyncio.create_task(keep_rolling(player)) for player in players]
        await until(lambda goal=goal: len(shown) >= goal)
        await bot.kill()
        for task in rolling:
            task.cancel()

    await host.start()
    totals = await require_the_log_to_match(host, sent)
    assert len(shown) > 100
    assert not all(map(is_settled, sent.values()))

    # Discord may deliver again what was committed and never answered.
    for purpose in totals:
        host.discord.deliver(sent[purpose])
    await host.reply(host.check("afterwards", players[0]))
    assert Counter(await host.purposes()) == Counter([*totals, "afterwards"])


@pytest.mark.storage
async def test_sigkill_behind_a_slow_database_keeps_to_what_each_player_was_told(host):
    bot = await host.start()
    await host.reply(host.do(host.gm, "table gm"))
    with locked(host.url):
        refused = host.check("refused")
        await until(lambda: is_refused(refused))
        slow = await host.check("slow")
    await until(lambda: shows_a_roll(slow))
    with locked(host.url):
        thinking = await host.check("thinking")
        await bot.kill()

    await host.start()
    assert slow.deferred and thinking.deferred
    sent = {"refused": refused, "slow": slow, "thinking": thinking}
    assert list(await require_the_log_to_match(host, sent)) == ["slow"]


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


@needs_signals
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
    assert all(A_TOTAL in check.text for check in checks)
    assert "Traceback" not in bot.log and "ERROR" not in bot.log
    await host.start()
    assert await host.purposes() == ["wall 0", "wall 1", "wall 2"]


@needs_signals
async def test_sigterm_ends_a_bot_that_is_trying_to_reconnect(host):
    bot, gateway = await host.start(), host.discord.gateway
    await host.check("the wall")
    gateway.silent = True
    gateway.drop()
    await until(lambda: gateway.connections == 2)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
