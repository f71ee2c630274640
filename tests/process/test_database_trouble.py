"""A database that is slow, locked, full or out of reach."""

import asyncio
import sys
from contextlib import contextmanager

import pytest

from tests.process.host import A_TOTAL, NO_DATABASE, contents, execute, locked
from tests.process.relay import Relay
from tests.standin import until

DISK_FULL = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$;
    CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON records
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room()
"""


@pytest.mark.storage
async def test_a_slow_database_defers_in_time_and_keeps_privacy_and_pings(host):
    discord, ann = host.discord, host.ann
    await host.start()
    call = await host.call(ann)
    discord.deadline = 3
    with locked(host.url):
        check = host.do(host.bo, "r", text="rise swim mod 7")
        refused = host.do(host.bo, "table round")
        private = host.do(ann, "roll", dice="1d6", private=True)
        pinging = host.do(host.gm, "rise call", skill="Swim", dv="5", who=f"<@{ann.id}>")
        press = discord.press(ann, call, "Roll")
        slow = await asyncio.gather(check, refused, private, pinging, press)
        assert all(one.deferred and not one.text for one in slow)

    # It might have answered a blind call, so its "thinking" showed its options to nobody.
    await until(lambda: len(check.messages) > 1)
    assert check.message.private and A_TOTAL in check.messages[1].text
    assert not check.messages[1].private
    assert (await host.reply(private)).private
    await until(lambda: len(refused.messages) == len(pinging.messages) == 2)
    placeholder, refusal = refused.messages
    assert placeholder.text == "Finished thinking." and not placeholder.private
    assert refusal.text.startswith("🚫") and refusal.private
    assert pinging.messages[1].pinged == {ann.id} and not pinging.messages[1].private
    await until(lambda: "Ann" in call.text)
    assert A_TOTAL in press.text


@pytest.mark.storage
async def test_a_locked_database_is_explained_and_outlived(host):
    await refuses_then_recovers(host, await host.start(), locked(host.url))


@pytest.mark.storage
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
async def test_a_full_database_is_explained_and_outlived(host):
    import resource  # which Windows lacks

    @contextmanager
    def full_sqlite():
        # Room for a part of the next transaction.
        room = (host.folder / "test.db-wal").stat().st_size + 6000
        before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, before[1]))
        yield
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)

    @contextmanager
    def full_postgres():
        execute(host.url, DISK_FULL)
        yield
        execute(host.url, "DROP TRIGGER no_room ON records")

    bot = await host.start()
    full = full_sqlite if host.url.startswith("sqlite") else full_postgres
    await refuses_then_recovers(host, bot, full())


async def test_an_unreachable_database_is_explained_and_outlived(host, new_postgres):
    @contextmanager
    def unreachable(after=None):
        relay.cut_after = after
        if not after:
            relay.cut()
        yield
        relay.down = False

    host.url = new_postgres()
    async with Relay(host.url) as relay:
        bot = await host.start(DATABASE_URL=relay.url)
        await refuses_then_recovers(host, bot, unreachable())
        host.channel = host.channel.guild.channel("second")
        await refuses_then_recovers(host, bot, unreachable(after=b"INSERT INTO records"))

        # A commit that is never confirmed may have happened, so nobody is told that it did not.
        with unreachable(after=b"COMMIT\0"):
            unsure = await host.reply(host.check("in doubt"))
        assert "/log show" in unsure.text and NO_DATABASE not in unsure.text
        await until(lambda: len(contents(host.url)["records"]) == 3)

        relay.cut()
        code, output = await host.run("run", DATABASE_URL=relay.url)
        assert code == 1 and "its server is running" in output and "Traceback" not in output


async def refuses_then_recovers(host, bot, trouble):
    await host.reply(host.do(host.gm, "table gm"))
    await until(lambda: contents(host.url)["memberships"])  # which the bot notes in its own time
    before = contents(host.url)
    with trouble:
        check = host.check("during")
        await until(lambda: NO_DATABASE in check.text)
    assert check.messages[-1].private
    assert contents(host.url) == before
    assert A_TOTAL in (await host.reply(host.check("after"))).text
    assert await host.purposes() == ["after"]
    # Its message's id is stored after the reply.
    await until(lambda: len(contents(host.url)["messages"]) > len(before["messages"]))
    assert "The database is unavailable" in bot.log and "Traceback" not in bot.log
