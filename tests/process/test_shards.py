"""Two processes that share one PostgreSQL."""

import asyncio

from tests.process.host import connected, contents, needs_signals
from tests.standin import until
from tests.support.games import DEGREES

SURE = {"skill": "Awareness", "dv": "1", "modifier": "10"}


@needs_signals
async def test_two_processes_start_together_and_play_a_hidden_check(host, new_postgres):
    discord, gm, ann = host.discord, host.gm, host.ann
    discord.gateway.shard_count, host.url = 2, new_postgres()
    host.channel = discord.guild("Far away", shard=1).channel()
    bots = await asyncio.gather(*(host.start(SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)))
    assert discord.calls["register_commands"] == 1
    assert sum(bot.log.count("to format") for bot in bots) == 1
    with connected(host.url) as connection:
        assert len(connection.exec_driver_sql("SELECT * FROM alembic_version").all()) == 1
    await host.reply(host.do(gm, "table gm"))
    await host.reply(host.do(ann, "table join"))

    # DMs reach shard 0, whose process has never seen this server.
    offered = await discord.suggest(gm, gm.dm, "rise hidden", "table")
    assert [choice["value"] for choice in offered.response["choices"]] == [str(host.channel.id)]
    told = await host.reply(discord.slash(gm, gm.dm, "rise hidden", reveal="A tripwire", **SURE))
    assert "Told **Ann**" in told.text
    untold = await host.reply(discord.slash(gm, gm.dm, "rise hidden", **SURE))
    form = await discord.press(gm, untold, "Tell them")
    telling = discord.submit(form, reveal="A second tripwire")
    await until(lambda: "Told **Ann**" in telling.text)
    letters = [letter.text.splitlines()[-1] for letter in discord.history(ann.dm)]
    assert letters == ["A tripwire", "A second tripwire"]
    assert discord.calls["get_guild"] > 0

    assert [record["hidden"] for record in await host.records(gm)] == [True, True]
    assert "A second tripwire" in (await host.reply(host.do(ann, "log show"))).text
    assert await host.records(host.bo) == []
    assert not any("Awareness" in m.text for m in discord.history(host.channel) if not m.private)

    host.channel.guild.departed.add(gm)
    refusal = await host.reply(discord.slash(gm, gm.dm, "rise hidden", **SURE))
    assert "no longer in that table's server" in refusal.text
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]


async def test_a_table_in_the_other_process_is_run_from_a_dm(host, new_postgres):
    discord, gm, ann = host.discord, host.gm, host.ann
    discord.gateway.shard_count, host.url = 2, new_postgres()
    host.channel = discord.guild("Far away", shard=1).channel()
    await asyncio.gather(*(host.start(SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)))
    await host.reply(host.do(gm, "table gm"))
    await host.reply(host.do(ann, "sheet set", game="rise", name="Rina", values="Awareness 9"))

    def dm(command, **options):
        return host.reply(discord.slash(gm, gm.dm, command, **options))

    await dm("table use", table="game")
    await dm("rise call", skill="Awareness", dv="2", who="Rina", visibility="blind", save="ears")
    saved = await discord.suggest(gm, gm.dm, "prep", "name")
    assert saved.response["choices"][0]["name"].startswith("ears")
    receipt = await dm("prep", name="ears")
    *_, call = (one for one in discord.history(host.channel) if not one.private)
    assert "0 of 1 rolled" in call.text and f"<#{host.channel.id}>" in receipt.text
    waiting = await host.reply(discord.slash(ann, ann.dm, "me"))
    assert f"/{host.channel.id}/" in waiting.text

    # Each process edits the message that the first one posted.
    await discord.press(ann, call, "Roll")
    await until(lambda: "yet to roll" not in call.text)
    results = await host.reply(discord.press(gm, receipt, "Results"))
    question = await host.reply(discord.press(gm, results, "Reveal"))
    await discord.press(gm, question, "Reveal")
    await until(lambda: "Revealed by **Gwen**" in call.text)

    host.channel.guild.departed.add(gm)
    assert "no longer in that table's server" in (await dm("log show")).text
    assert (await discord.suggest(gm, gm.dm, "prep", "name")).response["choices"] == []


async def test_too_few_shards_get_advice(host):
    host.discord.gateway.shard_count = 2
    code, output = await host.run("run")
    assert code == 1 and "Raise SHARD_COUNT" in output and "Traceback" not in output


async def test_a_slow_edit_from_a_dm_does_not_undo_the_other_processs(host, new_postgres):
    discord, gm = host.discord, host.gm
    discord.gateway.shard_count, host.url = 2, new_postgres()
    host.channel = discord.guild("Far away", shard=1).channel()
    await asyncio.gather(*(host.start(SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)))
    await host.call(host.ann)
    await host.reply(host.do(gm, "table use"))
    call = await host.reply(host.do(gm, "rise call", skill="Climb", dv="5", who="Ann, Bo +1"))
    await until(lambda: len(contents(host.url)["messages"]) == 2)
    [roll] = await host.records(gm)

    slow = discord.hold(f"PATCH /channels/.*/{call.id}")
    await discord.slash(gm, gm.dm, "log void", entry=roll["id"])
    await until(lambda: slow.hits)
    await discord.press(host.ann, call, "Roll")
    await until(lambda: "1 of 2 rolled" in call.text and "**Ann** · yet" not in call.text)
    edits = discord.calls["edit"]
    slow.release()
    await until(lambda: discord.calls["edit"] > edits and "1 of 2 rolled" in call.text)


async def test_a_game_that_one_process_adds_is_played_in_the_other_and_in_no_other_server(
    host, new_postgres
):
    discord, gm = host.discord, host.gm
    discord.gateway.shard_count, host.url = 2, new_postgres()
    host.channel = discord.guild("Far away", shard=1).channel()
    nearby = discord.guild("Nearby", shard=0).channel()
    await asyncio.gather(*(host.start(SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)))
    await host.reply(host.do(gm, "table gm"))
    await host.reply(host.do(gm, "table use"))

    async def add_from_the_dm(text, button):
        adding = discord.slash(gm, gm.dm, "game add", file=discord.attach("a.toml", text.encode()))
        await until(lambda: len(adding.messages) == 2)
        saving = discord.press(gm, adding.messages[-1], button)
        await until(lambda: "To play it" in saving.text)

    async def roll(channel):
        line = "degrees climb mod 99 dc 1"
        return (await host.reply(discord.slash(host.ann, channel, "r", text=line))).text

    await add_from_the_dm(DEGREES, "Add")
    assert "Critical success" in await roll(host.channel)
    assert "Which game" in await roll(nearby)
    await add_from_the_dm(DEGREES.replace("Critical success", "Renamed"), "Replace")
    assert "Renamed" in await roll(host.channel)
