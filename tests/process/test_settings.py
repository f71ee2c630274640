"""Reading the settings from `.env`."""

import pytest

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
