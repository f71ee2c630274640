"""PostgreSQL as hosted databases hand it out: behind a pooler, and over TLS."""

import asyncio
import os
import shutil
import ssl

import pytest

from bot.hosting.cli import main
from bot.store.engine import parse_url
from tests.process.host import A_TOTAL
from tests.process.pooler import pgbouncer
from tests.process.relay import Relay
from tests.standin.certificates import self_signed


async def test_every_roll_counts_behind_a_pooler_in_transaction_mode(host, new_postgres):
    async def play(seat):
        for _ in range(20):
            check = host.discord.slash(*seat, "rise check", skill="Climb", modifier="2", dv="5")
            assert A_TOTAL in (await host.reply(check)).text

    seats = [(host.discord.user(f"Player {n}"), host.discord.guild().channel()) for n in range(8)]
    async with pgbouncer(new_postgres(), sessions=2) as host.url:
        bot = await host.start()
        await asyncio.gather(*map(play, seats))
        assert (await host.run("doctor"))[0] == 0
        assert "Copied 160 rolls" in (await host.run("backup", "copy.db"))[1]
    assert "WARNING bot" not in bot.log and "ERROR" not in bot.log


@pytest.mark.skipif(not shutil.which("openssl"), reason="install openssl to run this")
async def test_the_systems_certificates_are_found_and_a_refused_one_is_named(host, new_postgres):
    context, certificate = self_signed(host.folder)
    async with Relay(new_postgres(), tls=context) as relay:
        url = parse_url(relay.url).set(query={"sslrootcert": "system"})
        host.url = url.render_as_string(hide_password=False)
        _, untrusted = await host.run("doctor")
        code, trusted = await host.run(
            "doctor", target=f"{__name__}:on_a_system_that_trusts", TRUSTED=certificate
        )
    assert "Its TLS certificate was not accepted" in untrusted and "Check the URL" not in untrusted
    assert code == 0, trusted


def on_a_system_that_trusts(argv):
    """A target for `BotProcess`, whose Python was built to find CA certificates in `TRUSTED`."""
    paths = ssl.get_default_verify_paths()._replace(cafile=os.environ["TRUSTED"])
    ssl.get_default_verify_paths = lambda: paths
    return main(argv)
