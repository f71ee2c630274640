"""A real PgBouncer on loopback, in front of one of the tests' databases."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.store.engine import parse_url
from tests.standin import until

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
CONFIG = """
[databases]
{url.database} = host={url.host} port={url.port} user={url.username} password={url.password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
"""


@asynccontextmanager
async def pgbouncer(database_url, sessions):
    """Gives the URL of a pooler in transaction mode, which shares out so many sessions."""
    if not (PROGRAM or os.environ.get("CI")):
        pytest.skip("install pgbouncer to run this")
    url = parse_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        config, log = Path(folder, "pgbouncer.ini"), Path(folder, "log")
        config.write_text(
            CONFIG.format(url=url.set(port=url.port or 5432), port=port, sessions=sessions)
        )
        as_user = ["-u", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(PROGRAM, *as_user, config, stderr=output)
        try:
            await until(lambda: "process up" in log.read_text())
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            process.kill()
            await process.wait()
