"""`checkwright backup`"""

import asyncio
import itertools
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.hosting.cli import main
from bot.store.database import Database
from bot.store.people import Setting
from bot.store.schema import BODY
from tests.process.host import A_TOTAL, contents, execute, needs_signals
from tests.standin import BotProcess, until


@pytest.fixture
def refusal(configure, capsys):
    def back_up(source, dest):
        configure(DATABASE_URL=source)
        assert main(["backup", str(dest)]) == 1
        return capsys.readouterr().err

    return back_up


def fill(url, rows=1):
    database = Database(url)
    database.open()
    settings = [Setting(owner_id=n, name="welcomed") for n in range(rows)]

    async def write():
        await database.write(1, lambda store: list(map(store.put, settings)))

    with ThreadPoolExecutor() as thread:  # since some callers are in an event loop already
        thread.submit(asyncio.run, write()).result()
    database.close()
    return url


@pytest.mark.storage
async def test_a_copy_made_while_the_bot_writes_is_whole_and_can_be_played_on(host):
    async def keep_rolling():
        for n in itertools.count():
            await host.reply(host.check(f"wall {n}", host.bo))
            answered.append(f"wall {n}")

    bot, answered = await host.start(), []
    call = await host.call(host.ann)
    rolling = asyncio.create_task(keep_rolling())
    await until(lambda: answered)
    earlier = len(answered)
    code, output = await host.run("backup", "copies/monday.db")
    rolling.cancel()
    await bot.kill()
    assert code == 0 and "Copied" in output and len(answered) > earlier

    (copy,) = (host.folder / "copies").iterdir()
    assert copy.name == "monday.db"
    if sys.platform != "win32":  # which has no such modes
        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    # Each check writes to both of these, so they agree only if read at one moment.
    rows = contents(f"sqlite:///{copy}")
    set_up_commands = 3
    assert len(rows["records"]) == len(rows["interactions"]) - set_up_commands >= earlier

    await host.start(DATABASE_URL=f"sqlite:///{copy}")
    assert await host.purposes() == [f"wall {n}" for n in range(len(rows["records"]))]
    assert A_TOTAL in (await host.reply(host.discord.press(host.ann, call, "Roll"))).text


@needs_signals
async def test_moving_to_postgres_and_back_keeps_everything(host, new_postgres):
    played = []
    for next_home in (new_postgres(), f"sqlite:///{host.folder / 'back.db'}", None):
        bot = await host.start()
        played.append(f"wall {len(played)}")
        await host.reply(host.check(played[-1]))
        assert await host.purposes() == played
        assert await bot.stop() == 0
        if next_home:
            assert (await host.run("backup", next_home))[0] == 0
            assert contents(next_home) == contents(host.url)
            host.url = next_home


async def test_a_backup_that_is_killed_leaves_nothing_that_passes_for_one(host):
    fill(host.url)
    execute(
        host.url,
        "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 500000) "
        "INSERT INTO interactions SELECT id FROM ids",
    )
    argv = ("backup", "copy.db")
    async with await BotProcess.spawn(host.discord, host.folder, *argv, DATABASE_URL=host.url):
        await until(lambda: list(host.folder.glob("copy.db*-wal")))
    assert not (host.folder / "copy.db").exists()


def test_it_overwrites_no_file(refusal, database_url, tmp_path):
    (tmp_path / "copy.db").write_text("precious")
    assert "already exists" in refusal(fill(database_url), "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"
    (tmp_path / "crashed.db-wal").write_text("the log of a database that was moved away")
    assert "crashed.db-wal already exists" in refusal(database_url, "crashed.db")


def test_it_writes_into_no_database_that_is_in_use(refusal, database_url, new_postgres):
    fill(database_url, rows=3)
    ours, theirs = fill(new_postgres()), new_postgres()
    execute(theirs, "CREATE TABLE recipes (name TEXT)")
    before = contents(ours)
    assert "is not empty" in refusal(database_url, ours)
    assert contents(ours) == before
    assert "another program's tables" in refusal(database_url, theirs)


def test_it_refuses_a_source_that_it_cannot_copy(refusal, database_url, tmp_path):
    source = tmp_path / "test.db"
    assert "There is no database" in refusal(database_url, "copy.db")
    source.write_text("Bring snacks. " * 100)
    assert "not a database" in refusal(database_url, "copy.db")
    source.write_text("")
    assert "is empty" in refusal(database_url, "copy.db")
    execute(fill(database_url), "UPDATE alembic_version SET version_num = '999'")
    assert "newer Checkwright" in refusal(database_url, "copy.db")
    assert not list(tmp_path.glob("copy.db*"))


def test_it_explains_a_destination_that_cannot_be_made(refusal, database_url):
    assert "Cannot create" in refusal(fill(database_url), "test.db/copy.db")
    assert "SQLite file or PostgreSQL" in refusal(database_url, "mysql://127.0.0.1/copy")


def test_a_copy_can_be_restored_from_read_only_storage(configure, database_url, tmp_path):
    configure(DATABASE_URL=fill(database_url))
    assert main(["backup", "copy.db"]) == 0
    # A file in WAL mode can be read only where SQLite may make two more beside it.
    with closing(sqlite3.connect(f"file:{tmp_path / 'copy.db'}?mode=ro", uri=True)) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    configure(DATABASE_URL="sqlite:///copy.db")
    assert main(["backup", "restored.db"]) == 0
    assert [path.name for path in tmp_path.glob("copy.db*")] == ["copy.db"]
    assert contents(f"sqlite:///{tmp_path / 'restored.db'}") == contents(database_url)


def test_a_copy_holds_no_trace_of_what_was_erased(configure, database_url, tmp_path):
    """SQLite can leave old text in the gaps of a page. Here it is told to leave all of it."""
    execute(
        fill(database_url),
        "PRAGMA secure_delete = OFF",
        f"INSERT INTO settings (owner_id, name, {BODY}) VALUES (7, 'gone', 'the sea wall')",
        "DELETE FROM settings WHERE name = 'gone'",
    )
    assert b"the sea wall" in (tmp_path / "test.db").read_bytes()
    configure(DATABASE_URL=database_url)
    assert main(["backup", "copy.db"]) == 0
    assert b"the sea wall" not in (tmp_path / "copy.db").read_bytes()
