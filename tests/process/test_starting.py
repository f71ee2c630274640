"""What `checkwright run` does before it serves, and when it cannot."""

import re
from pathlib import Path

import pytest

from bot.hosting.cli import main
from bot.store.database import Database
from bot.store.schema import BODY
from tests.process.host import contents, execute
from tests.standin.world import APPLICATION_ID


async def test_commands_are_registered_only_when_they_have_changed(host):
    async def registrations():
        bot = await host.start()
        assert f"oauth2/authorize?client_id={APPLICATION_ID}" in bot.log
        await bot.kill()
        return host.discord.calls["register_commands"]

    assert await registrations() == 1
    assert {"rise", "dino", "mello"} <= {command["name"] for command in host.discord.commands}
    assert await registrations() == 1
    older = '{"owner_id": 1, "name": "commands", "value": "an older version"}'
    execute(host.url, f"UPDATE settings SET {BODY} = '{older}' WHERE name = 'commands'")
    assert await registrations() == 2
    host.discord.commands.pop()  # as another program with this token might
    assert await registrations() == 3


async def test_run_never_imports_simcord(host):
    bot = await host.start(PYTHONPROFILEIMPORTTIME=1)
    await host.check("the wall")
    imported = set(re.findall(r"^import time:.*\| +(\w+)", bot.log, re.MULTILINE))
    assert "sqlalchemy" in imported and "simcord" not in imported


@pytest.mark.parametrize(
    ("token", "advice"),
    [(None, "DISCORD_TOKEN is not set"), ("a-wrong-token", "Discord rejected DISCORD_TOKEN")],
)
async def test_a_missing_or_rejected_token_gets_a_short_message(host, token, advice):
    code, output = await host.run("run", DISCORD_TOKEN=token)
    assert code == 1 and advice in output
    assert len(output.splitlines()) <= 2 and "a-wrong-token" not in output


@pytest.mark.storage
async def test_a_newer_database_is_refused_untouched(host):
    def snapshot():
        path = host.url.removeprefix("sqlite:///")
        return contents(host.url) if path == host.url else Path(path).read_bytes()

    database = Database(host.url)
    database.open()
    database.close()
    execute(host.url, "UPDATE alembic_version SET version_num = '999'")
    before = snapshot()
    code, output = await host.run("run")
    assert code == 1 and "newer Checkwright" in output and "Traceback" not in output
    assert snapshot() == before
    assert host.discord.gateway.identifies == 0


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_COUNT": 2, "SHARD_IDS": "1,2"}, "from 0 to 1"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
    ],
)
def test_a_bad_setting_is_named(configure, capsys, settings, advice):
    configure(**settings)
    assert main(["run"]) == 1
    message = capsys.readouterr().err
    assert advice in message and "Value error" not in message
