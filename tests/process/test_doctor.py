"""`checkwright doctor`. Whatever has a token runs as a process, against the stand-in."""

import os
import secrets
import shutil

import pytest

from bot.hosting.cli import main
from bot.store.database import Database
from bot.store.engine import parse_url
from bot.store.schema import BODY
from tests.process.host import A_TOTAL, connected, execute, locked
from tests.process.relay import Relay
from tests.standin import TOKEN


@pytest.fixture
def doctor(configure, capsys):
    def examine(check, **settings):
        configure(**settings)
        assert main(["doctor"]) == 1  # there is no token
        return next(line for line in capsys.readouterr().out.splitlines() if f" {check}:" in line)

    return examine


def set_up(url):
    database = Database(url)
    database.open()
    database.close()


async def test_a_healthy_bot_passes_and_is_not_disturbed(host):
    await host.start()
    code, output = await host.run("doctor")
    assert code == 0 and [line[:2] for line in output.splitlines()] == ["ok"] * 3
    assert "Invite link" in output and TOKEN not in output
    assert host.discord.gateway.identifies == 1
    assert A_TOTAL in (await host.reply(host.check("the wall"))).text


async def test_a_rejected_token(host):
    code, output = await host.run("doctor", DISCORD_TOKEN="a-wrong-token")
    assert code == 1 and "FAIL  Token: Discord rejected" in output and "Traceback" not in output


async def test_an_endpoint_that_would_take_the_commands(host):
    host.discord.interactions_endpoint = "https://example.invalid/interactions"
    code, output = await host.run("doctor")
    assert code == 1 and "FAIL  Token: The application has an Interactions Endpoint" in output


def test_a_missing_token(doctor):
    assert doctor("Token").startswith("FAIL  Token: DISCORD_TOKEN is not set")


def test_shards_split_over_sqlite(doctor):
    assert doctor("Settings", SHARD_COUNT=2) == "ok    Settings: this process runs 2 of 2 shards"
    assert "need one PostgreSQL" in doctor("Settings", SHARD_IDS=1)


@pytest.mark.storage
def test_each_state_of_a_database(doctor, database_url, tmp_path):
    assert doctor("Database", DATABASE_URL=database_url).startswith("ok")
    assert not list(tmp_path.iterdir())
    execute(database_url, "CREATE TABLE recipes (name TEXT)")
    assert "another program's tables" in doctor("Database")
    execute(database_url, "DROP TABLE recipes")
    set_up(database_url)
    assert "is in format" in doctor("Database")
    execute(database_url, "UPDATE alembic_version SET version_num = '999'")
    assert "newer Checkwright" in doctor("Database")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("checkwright.db", "not a database URL"),
        ("sqlite://", "must be a SQLite file or PostgreSQL"),
        ("mysql://bot:hunter2@127.0.0.1/bot", "must be a SQLite file or PostgreSQL"),
        ("postgresql://bot:x@hunter2@127.0.0.1/bot", "%40"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///notes.txt/bot.db", "Cannot write"),
    ],
)
def test_a_bad_database_url(doctor, tmp_path, url, advice):
    (tmp_path / "notes.txt").write_text("Bring snacks. " * 100)
    line = doctor("Database", DATABASE_URL=url)
    assert line.startswith("FAIL") and advice in line and "hunter2" not in line


def test_a_nearly_full_disk(doctor, monkeypatch):
    usage = shutil.disk_usage(os.curdir)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "nearly full" in doctor("Database")


def test_a_backup_that_another_user_restored(doctor, database_url, monkeypatch):
    set_up(database_url)
    # The tests may run as root, who can write to any file.
    monkeypatch.setattr(os, "access", lambda path, _: path.is_dir())
    assert "its owner with chown" in doctor("Database", DATABASE_URL=database_url)


def test_a_locked_database(doctor, database_url):
    set_up(database_url)
    with locked(database_url):
        assert "database is locked" in doctor("Database", DATABASE_URL=database_url)


async def test_an_unreachable_database(host, new_postgres):
    async with Relay(new_postgres()) as relay:
        relay.cut()
        url = parse_url(relay.url).set(password="hunter2").render_as_string(hide_password=False)
        code, output = await host.run("doctor", DATABASE_URL=url)
    assert code == 1 and "FAIL  Database: Cannot use" in output and "hunter2" not in output


def test_a_user_who_may_not_create_tables(doctor, new_postgres):
    url, role = new_postgres(), f"checkwright_test_{secrets.token_hex(6)}"
    with connected(url) as connection:
        connection.exec_driver_sql(f"CREATE ROLE {role} LOGIN PASSWORD 'hunter2'")
        connection.exec_driver_sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    try:
        as_guest = parse_url(url).set(username=role, password="hunter2")
        line = doctor("Database", DATABASE_URL=as_guest.render_as_string(hide_password=False))
    finally:
        execute(url, f"DROP ROLE {role}")
    assert line.startswith("FAIL") and "may not create tables" in line


@pytest.mark.storage
def test_a_row_that_cannot_be_read(doctor, database_url):
    set_up(database_url)
    execute(database_url, f"INSERT INTO tables (table_id, {BODY}) VALUES (1, 'a secret')")
    line = doctor("Database", DATABASE_URL=database_url)
    assert line.startswith("FAIL") and "can't be read: 1 in tables" in line and "secret" not in line
