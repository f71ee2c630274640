"""Reading the settings from `.env`."""

import pytest

from bot.hosting.cli import main
from bot.settings import Settings
from bot.store.engine import parse_url


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_windows_path_in_double_quotes_is_explained(host, command):
    (host.folder / ".env").write_text(r'DATABASE_URL="sqlite:///C:\new\bot.db"')
    code, output = await host.run(command, DATABASE_URL=None)
    (advice,) = output.splitlines()
    assert code == 1 and "DATABASE_URL" in advice and "double quotes" in advice
    assert r"Remove the quotes, or write each \ as /." in advice
    assert not list(host.folder.glob("C:*ot.db*"))


@pytest.mark.parametrize(
    "url",
    [r"sqlite:///C:\new\bot.db", r"'sqlite:///C:\new\bot.db'", '"sqlite:///C:/new/bot.db"'],
)
def test_a_windows_path_is_otherwise_read_whole(configure, tmp_path, url):
    (tmp_path / ".env").write_text(f"DATABASE_URL={url}")
    path = parse_url(Settings().database_url).database
    assert path.replace("\\", "/") == "C:/new/bot.db"


@pytest.mark.parametrize(
    ("typed", "days"), [("", 30), ("0", 0), ("365", 365), ("never", None), ("Never", None)]
)
def test_the_days_until_erasing_are_a_number_or_never(configure, tmp_path, typed, days):
    (tmp_path / ".env").write_text(f"ERASE_AFTER_REMOVAL_DAYS={typed}")
    assert Settings().erase_after_removal_days == days
    assert Settings(erase_after_removal_days=days).erase_after_removal_days == days


@pytest.mark.parametrize("typed", ["-1", "1.5", "30 days", "false", "null"])
def test_other_days_until_erasing_are_refused(configure, capsys, typed):
    configure(ERASE_AFTER_REMOVAL_DAYS=typed)
    assert main(["run"]) == 1
    advice = "ERASE_AFTER_REMOVAL_DAYS: Write a whole number of days from 0 up, or never"
    assert advice in capsys.readouterr().err
