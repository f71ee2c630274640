from contextlib import AsyncExitStack

import pytest

from bot.settings import Settings
from tests.process.host import Host
from tests.standin import StandIn


@pytest.fixture
async def host(database_url, tmp_path):
    async with AsyncExitStack() as stack:
        # A busy machine must not fail a test that is not about the three seconds.
        discord = await stack.enter_async_context(StandIn(deadline=60))
        yield Host(discord, database_url, tmp_path, stack)


@pytest.fixture
def configure(monkeypatch, tmp_path):
    """Sets the only settings that `main` will see in this process. There is never a token."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def set_all(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))

    return set_all
