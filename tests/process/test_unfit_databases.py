"""Databases that answer, but in which a roll could not be stored."""

from contextlib import contextmanager

import pytest

from bot.hosting.cli import main
from bot.store import versions
from bot.store.engine import parse_url
from bot.store.schema import BODY
from tests.process.host import A_TOTAL, administer, contents, execute, remake
from tests.standin import until

OLD_SQLITE = "tests.standin.old_sqlite:main"
ANY_TEXT = "Zoë's 名前 🎲"


async def refusal(host, **settings):
    """The one line with which `run` refuses the database, which `doctor` must give too."""
    logins = host.discord.gateway.identifies
    code, output = await host.run("run", **settings)
    assert code == 1 and "Traceback" not in output
    assert host.discord.gateway.identifies == logins
    advice = output.splitlines()[-1]
    code, output = await host.run("doctor", **settings)
    assert code == 1 and f"FAIL  Database: {advice}" in output
    return advice


@contextmanager
def read_only(url):
    """Make every session on a database read-only. Those that begin meanwhile stay so."""
    name = parse_url(url).database
    administer(
        f"ALTER DATABASE {name} SET default_transaction_read_only = on",
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    yield
    administer(f"ALTER DATABASE {name} RESET default_transaction_read_only")


async def test_an_old_sqlite_is_refused_before_a_file_is_made(host):
    advice = await refusal(host, target=OLD_SQLITE)
    assert "has SQLite 3.34.1" in advice and "needs 3.35" in advice and "PostgreSQL" in advice
    assert not list(host.folder.glob("test.db*"))


async def test_an_old_sqlite_does_not_matter_on_postgres(host, new_postgres):
    host.url = new_postgres()
    await host.start(target=OLD_SQLITE)
    assert A_TOTAL in (await host.reply(host.check("the wall"))).text


@pytest.mark.parametrize("encoding", ["LATIN1", "EUC_JP"])
async def test_an_encoding_that_cannot_hold_all_text_is_refused(host, new_postgres, encoding):
    host.url = remake(new_postgres(), encoding)
    advice = await refusal(host)
    assert f"has the encoding {encoding}" in advice and "-E UTF8" in advice


async def test_sql_ascii_is_played_on(host, new_postgres):
    host.url = remake(new_postgres(), "SQL_ASCII")
    assert (await host.run("doctor"))[0] == 0
    await host.start()
    await host.reply(host.check(ANY_TEXT))
    assert await host.purposes() == [ANY_TEXT]


async def test_a_backup_leads_out_of_such_an_encoding_and_never_in(host, new_postgres):
    host.url = remake(new_postgres(), "LATIN1")
    await (await host.start(target=f"{__name__}:in_any_encoding")).kill()
    execute(host.url, f"INSERT INTO settings (owner_id, name, {BODY}) VALUES (1, 'Zoë', '{{}}')")
    assert "checkwright backup" in await refusal(host)

    code, output = await host.run("backup", remake(new_postgres(), "LATIN1"))
    assert code == 1 and "has the encoding LATIN1" in output
    cured = new_postgres()
    assert (await host.run("backup", cured))[0] == 0
    assert contents(cured) == contents(host.url)


def in_any_encoding(argv):
    """A target for `BotProcess`, which sets a database up without asking for its encoding."""
    versions.require_usable_postgres = lambda connection: None
    return main(argv)


async def test_a_read_only_database_is_refused_but_can_be_backed_up(host, new_postgres):
    host.url = new_postgres()
    await (await host.start()).kill()
    with read_only(host.url):
        assert "is read-only: default_transaction_read_only is on" in await refusal(host)
        assert (await host.run("backup", "copy.db"))[0] == 0


async def test_a_standby_is_named(host, new_postgres):
    host.url = new_postgres()
    # A real standby takes a second server, so this database only answers as one does.
    execute(
        host.url,
        "CREATE FUNCTION pg_is_in_recovery() RETURNS boolean LANGUAGE sql AS 'SELECT true'",
        f"ALTER DATABASE {parse_url(host.url).database} SET search_path = public, pg_catalog",
    )
    assert "is read-only: its server is a standby. Name the primary" in await refusal(host)


async def test_a_database_that_turns_read_only_is_explained_and_outlived(host, new_postgres):
    host.url = new_postgres()
    bot = await host.start()
    await host.reply(host.check("before"))
    await until(lambda: contents(host.url)["messages"])
    with read_only(host.url):
        check = host.check("during")
        await until(lambda: "is read-only just now, so nothing was rolled" in check.text)
        assert check.messages[-1].private
        assert await host.purposes() == ["before"]
        again = host.check("again")
        await until(lambda: "is read-only" in again.text)
    assert "The database is unavailable: it is read-only" in bot.log
    assert "Traceback" not in bot.log
    assert A_TOTAL in (await host.reply(host.check("after"))).text
    assert await host.purposes() == ["before", "after"]
