"""An older release that is left running during an upgrade. Its code comes from git's history."""

import asyncio
import subprocess

import pytest

from bot.store import versions
from bot.store.database import Database
from tests.process.host import A_TOTAL, connected, contents
from tests.standin import until
from tests.support.releases import RELEASES, check_out

pytestmark = pytest.mark.storage


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """Gives the settings that make a process run one release's code."""

    def settings_for(number):
        try:
            return check_out(number, tmp_path_factory.mktemp("release"))
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("needs git, and a clone with its history")

    return settings_for


def upgrade(url, version):
    with connected(url) as connection:
        versions._upgrade(connection, version)


@pytest.mark.parametrize("number", RELEASES)
async def test_it_can_change_nothing_once_the_database_is_upgraded(host, release, number):
    old = await host.start(**release(number))
    await host.reply(host.do(host.gm, "table gm"))
    assert "🎲" in (await host.reply(host.check("before"))).text
    upgrade(host.url, versions.latest_version())
    before = contents(host.url)

    new_channel = host.channel.guild.channel("new")
    for channel in (host.channel, new_channel):
        for name, options in (("roll", {"dice": "d6"}), ("table join", {}), ("table gm", {})):
            refused = await host.reply(host.discord.slash(host.bo, channel, name, **options))
            assert refused.text.startswith("🚫")
    assert contents(host.url) == before

    await old.kill()
    await host.start()
    assert await host.purposes() == ["before"]


async def test_rows_that_release_1_added_to_format_2_are_mended(host, release):
    old = await host.start(**release(1))
    upgrade(host.url, "2")
    await host.reply(host.do(host.gm, "table gm"))
    await host.reply(host.do(host.ann, "sheet set", game="rise", name="Quillon", values="Climb 2"))
    await host.reply(host.do(host.ann, "roll", dice="d6 sparks"))
    await host.reply(host.do(host.ann, "roll", dice="d6 a whisper", private=True))
    call = await host.reply(host.do(host.gm, "rise call", skill="Climb", dv="5", who="Quillon"))
    await host.reply(host.do(host.gm, "table scene"))
    await host.reply(host.do(host.ann, "privacy forget"))
    await old.kill()

    await host.start()
    assert (await host.run("doctor"))[0] == 0
    assert await host.purposes() == ["sparks", "a whisper"]
    assert len(await host.records(host.bo)) == 1
    assert A_TOTAL in (await host.reply(host.discord.press(host.ann, call, "Roll"))).text
    next_scene = host.do(host.gm, "table scene")
    await host.run("forget", "--user", host.ann.id)
    await until(lambda: "Scene 2" in next_scene.text)
    assert "Quillon" not in str(contents(host.url))
    assert str(host.ann.id) not in str(contents(host.url))

    assert "1 table" in (await host.run("forget", "--server", host.channel.guild.id))[1]
    assert str(host.channel.id) not in str(contents(host.url))


async def test_an_upgrade_outlasts_an_older_process_that_never_pauses(host, release):
    async def play(who):
        while not upgrading.done():
            await host.reply(host.check("meanwhile", who))
            await host.reply(host.do(who, "table show"))

    await host.start(**release(2))
    await host.reply(host.check("before"))
    upgrading = asyncio.create_task(asyncio.to_thread(migrate, host.url))
    await asyncio.gather(upgrading, play(host.ann), play(host.bo))
    assert (await host.reply(host.check("after"))).text.startswith("🚫")
    assert "is in format" in (await host.run("doctor"))[1]


def migrate(url):
    database = Database(url)
    database.open()
    database.close()
