"""The bot as a subprocess that can reach only the stand-in."""

import asyncio
import multiprocessing
import os
import signal
import sys
from pathlib import Path

from tests.standin import launch
from tests.standin.exchange import PATIENCE_SECONDS
from tests.standin.server import until
from tests.standin.world import TOKEN, snowflake

LAUNCH = Path(__file__).with_name("launch.py")
ROOT = LAUNCH.parents[2]
# Nothing else is inherited, so a developer's own token and database stay out of reach.
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT", "LD_LIBRARY_PATH")
READ_ON_IMPORT = ("PYTHON", "SSL_")
MAIN = "bot.hosting.cli:main"


class Fork:
    """A forked process, with the part of asyncio's interface that `BotProcess` uses."""

    def __init__(self, *arguments):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["bot.hosting.cli", "bot.cogs", "alembic.command", __name__])
        self._process = forks.Process(target=launch.main_in_a_fork, args=arguments)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode

    def send_signal(self, how):
        os.kill(self.pid, how)

    def kill(self):
        self._process.kill()


class BotProcess:
    """Leaving its `async with` block kills it, if it still runs."""

    def __init__(self, process, output):
        self.process, self.pid, self._output = process, process.pid, output

    @classmethod
    async def spawn(cls, discord, folder, *argv, target=MAIN, fresh=False, **settings):
        """Call `target(argv)` in `folder`. Settings are environment variables; `None` unsets.

        A `fresh` process imports everything itself, as a real start does. Any other is forked from
        one that has done that already, which saves each test two seconds.
        """
        fresh = fresh or target != MAIN or any(one.startswith(READ_ON_IMPORT) for one in settings)
        settings = {"DISCORD_TOKEN": TOKEN, "RATE_LIMIT": 0, "PYTHONPATH": ROOT} | settings
        env = {name: os.environ[name] for name in INHERITED if name in os.environ}
        env |= {name: str(value) for name, value in settings.items() if value is not None}
        output = Path(folder, f"output-{snowflake()}.log")
        arguments = list(map(str, (discord.address, target, *argv)))
        with output.open("wb") as file:
            if not fresh and os.name == "posix":
                return cls(Fork(arguments, folder, env, output), output)
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-u", LAUNCH, *arguments),
                cwd=folder,
                env=env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        return cls(process, output)

    @classmethod
    async def start(cls, discord, folder, *, target=MAIN, **settings):
        """Spawn `target(["run"])`, and wait until its shards are connected."""
        sessions = discord.gateway.sessions
        before = dict(sessions)
        ids = str(settings.get("SHARD_IDS", "")).replace(",", " ").split()
        shards = [int(shard) for shard in ids] or range(discord.gateway.shard_count)
        bot = await cls.spawn(discord, folder, "run", target=target, **settings)

        def connected():
            assert bot.running, f"it exited with {bot.process.returncode}:\n{bot.log}"
            return all(sessions.get(shard) is not before.get(shard) for shard in shards)

        try:
            await until(connected)
        except BaseException:
            await bot.kill()
            raise
        return bot

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def running(self):
        return self.process.returncode is None

    @property
    def log(self):
        """All that it has written so far, on either stream."""
        return self._output.read_text(encoding="utf-8", errors="replace")

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.exit_code()

    async def kill(self):
        if self.running:
            self.process.kill()
        await self.process.wait()
