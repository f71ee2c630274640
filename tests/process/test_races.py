"""Many people acting in the same instant."""

import asyncio

import pytest

from tests.process.host import A_TOTAL, needs_signals
from tests.standin import until

pytestmark = pytest.mark.storage


@needs_signals
async def test_25_players_pressing_roll_at_once_all_count_and_all_show(host):
    bot, discord = await host.start(), host.discord
    players = [discord.user(f"Player{n:02}") for n in range(25)]
    call = await host.call(*players)
    # The first redraw is overtaken by every other press.
    slow_edit = discord.hold("PATCH ")
    presses = [discord.press(player, call, "Roll") for player in players]
    await until(lambda: slow_edit.hits and all(A_TOTAL in press.text for press in presses))
    slow_edit.release()
    rolled = [record["character"] for record in await host.records()]
    assert sorted(rolled) == [player.name for player in players]

    assert await bot.stop() == 0  # so no edit is still to come
    assert "25 rolled" in call.text
    assert all(player.name in call.text for player in players)


async def test_a_double_press_counts_once(host):
    await host.start()
    call = await host.call(host.ann)
    presses = [host.discord.press(host.ann, call, "Roll") for _ in range(2)]
    replies = await asyncio.gather(*map(host.reply, presses))
    refused, rolled = sorted(replies, key=lambda reply: A_TOTAL in reply.text)
    assert "already rolled" in refused.text and refused.private
    assert A_TOTAL in rolled.text and not rolled.private
    assert len(await host.records()) == 1


async def test_waiting_help_is_used_by_exactly_one_of_several_checks(host):
    await host.start()
    options = {"ally": host.ann, "skill": "Climb", "modifier": "20", "dv": "5"}
    await host.reply(host.do(host.bo, "rise help", **options))
    await asyncio.gather(*(host.reply(host.check(f"wall {n}")) for n in range(8)))
    checks = [record for record in await host.records() if record["type"] == "check"]
    assert sorted(check["total"] - check["dice"][0] for check in checks) == [2] * 7 + [4]


async def test_two_presses_of_next_at_once_pass_one_turn(host):
    await host.start()
    await host.reply(host.do(host.ann, "sheet set", game="rise", name="Rina"))
    await host.reply(host.do(host.gm, "sheet set", game="rise", name="orc", npc=True))
    board = await host.reply(host.do(host.gm, "fight", who="Rina, orc"))
    presses = [host.discord.press(who, board, "Next") for who in (host.gm, host.ann)]
    await until(lambda: all("Turn:" in one.text or "🚫" in one.text for one in presses))
    assert sum("passed already" in press.text for press in presses) == 1
    await until(lambda: "Round 1 · Turn of **Rina**" in board.text)
