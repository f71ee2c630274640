"""Discord being slow, failing, or losing things."""

import asyncio

from tests.process.host import A_TOTAL, needs_signals
from tests.standin import until


async def test_429_and_500_delay_an_answer_and_roll_nothing_twice(host):
    discord = host.discord
    await host.start()
    for status in (429, 500):
        fault = discord.fail("POST /interactions", status)
        assert A_TOTAL in (await host.reply(host.check(f"after {status}"))).text
        assert fault.hits == 1

    # Discord shows the answer, and then says that it failed.
    discord.fail("POST /interactions", 500, after=True)
    asked = discord.calls["respond"]
    await host.check("shown anyway")
    await until(lambda: discord.calls["respond"] == asked + 2)
    assert await host.purposes() == ["after 429", "after 500", "shown anyway"]
    assert len([m for m in discord.history(host.channel) if not m.private]) == 3


@needs_signals
async def test_a_roll_too_late_for_its_token_is_posted_unless_it_is_private(host):
    discord, bot = host.discord, await host.start()
    discord.deadline = 0
    host.do(host.ann, "roll", dice="1d6", purpose="a quiet one", private=True)
    host.check("the wall")
    await until(lambda: discord.history(host.channel))
    discord.deadline = 60
    assert await host.purposes() == ["a quiet one", "the wall"]
    assert await bot.stop() == 0
    (posted,) = [m for m in discord.history(host.channel) if not m.private]
    assert "the wall" in posted.text


async def test_a_dropped_gateway_is_resumed_or_replaced(host):
    gateway = host.discord.gateway
    await host.start()
    await host.check("before")
    gateway.drop()
    assert A_TOTAL in (await host.reply(host.check("while it was down"))).text
    assert (gateway.identifies, gateway.resumes) == (1, 1)

    gateway.drop()
    gateway.sessions.clear()
    await until(lambda: gateway.identifies == 2)
    await host.check("in a new session")
    assert await host.purposes() == ["before", "while it was down", "in a new session"]
    assert host.discord.calls["register_commands"] == 1


async def test_a_roll_counts_though_its_calls_message_is_deleted(host):
    bot = await host.start()
    call = await host.call(host.ann)
    press = host.discord.press(host.ann, call, "Roll")
    call.deleted = True
    assert A_TOTAL in (await host.reply(press)).text
    await until(lambda: "Could not redraw" in bot.log)
    assert len(await host.records()) == 1
    assert "🚫" not in press.text and "Traceback" not in bot.log


async def test_a_command_from_another_version_is_answered(host):
    await host.start()
    for stale in (host.do(host.ann, "rise retired"), host.do(host.ann, "rise check")):
        reply = await host.reply(stale)
        assert "has changed" in reply.text and reply.private


@needs_signals
async def test_a_stop_during_one_stalled_dm_skips_no_other_and_no_report(host):
    discord, bot = host.discord, await host.start()
    await host.call(host.ann, host.bo)
    stalled = discord.hold(f"POST /channels/{host.ann.dm.id}")
    check = host.do(host.gm, "rise hidden", skill="Climb", dv="0", reveal="Psst")
    await until(lambda: stalled.hits)
    stopping = asyncio.create_task(bot.stop())
    report = await host.reply(check)
    assert "Told **Bo**" in report.text and "**Ann**: not confirmed yet" in report.text
    stalled.release()
    assert await stopping == 0
    assert all(discord.history(player.dm) for player in (host.ann, host.bo))


async def test_a_slow_claim_does_not_undo_a_later_one(host):
    discord = host.discord
    await host.start()
    await host.reply(host.do(host.gm, "table gm"))
    file = discord.attach("party.csv", b"name,Climb\nRina,1\nKael,2")
    await host.do(host.gm, "sheet import", file=file, game="rise", party=True)
    roster = await until(
        lambda: next((m for m in discord.history(host.channel) if "Rina" in m.buttons), None)
    )
    slow = discord.hold("PATCH /webhooks")
    discord.press(host.ann, roster, "Rina")
    await until(lambda: slow.hits)
    assert "You now play" in (await host.reply(discord.press(host.bo, roster, "Kael"))).text
    slow.release()
    await until(lambda: "Every character" in roster.text and not roster.buttons)


async def gm_at_a_desk(host):
    await host.start()
    await host.call(host.ann)
    await host.reply(host.do(host.gm, "table use"))
    return host.discord, host.gm


def boards(host, skill):
    return [one for one in host.discord.history(host.channel) if f"Roll **{skill}" in one.text]


async def test_what_discord_showed_and_did_not_confirm_is_shown_once_and_kept_up_to_date(host):
    discord, gm = await gm_at_a_desk(host)
    discord.fail("POST /interactions", 500, after=True)
    card = await host.reply(host.check("the wall"))
    await until(lambda: discord.calls["get_original"])
    await host.records()
    await discord.slash(gm, gm.dm, "log void", entry="the wall")
    await until(lambda: "Void" in card.text)

    discord.fail("POST /channels", 503, after=True)
    blind = await host.reply(host.do(gm, "rise call", skill="Swim", dv="5", visibility="blind"))
    assert blind.text.startswith("I posted this separately") and len(boards(host, "Swim")) == 1


async def test_a_board_that_is_answered_on_its_way_is_redrawn_once_it_arrives(host):
    discord, gm = await gm_at_a_desk(host)
    slow = discord.hold("POST /channels")
    discord.slash(gm, gm.dm, "rise call", skill="Swim", dv="5", who="Ann")
    await until(lambda: slow.hits)
    await host.reply(host.do(host.ann, "r", text="swim"))
    slow.release()
    await until(lambda: any("Complete" in board.text for board in boards(host, "Swim")))
