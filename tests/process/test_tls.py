"""A Discord whose TLS certificate cannot be accepted. The stand-in serves it on loopback."""

import shutil

import pytest

from tests.standin import StandIn
from tests.standin.certificates import self_signed

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="install openssl to run this")


async def refusal(host, **settings):
    """The one line with which `run` gives up, which `doctor` must give too."""
    code, output = await host.run("run", **settings)
    assert code == 1 and "network" not in output and "Traceback" not in output
    advice = output.splitlines()[-1]
    code, output = await host.run("doctor", **settings)
    # The rest may hold the time.
    assert code == 1 and f"FAIL  Token: {advice[:60]}" in output
    return advice


@pytest.mark.parametrize(
    ("flaw", "cure"),
    [
        ({"years": (2020, 2021)}, "Set the clock"),
        ({"years": (2119, 2120)}, "Set the clock"),
        ({"name": "DNS:sign-in.invalid"}, "for another site, so a proxy"),
    ],
    ids=["expired", "not yet valid", "another site's"],
)
async def test_a_flawed_certificate_is_named(host, flaw, cure):
    context, certificate = self_signed(host.folder, **flaw)
    async with StandIn(tls=context) as host.discord:
        assert cure in await refusal(host, SSL_CERT_FILE=certificate)


async def test_an_unknown_issuer_is_named_and_the_cure_works(host):
    context, certificate = self_signed(host.folder)
    async with StandIn(tls=context) as host.discord:
        advice = await refusal(host)
        assert "ca-certificates" in advice and "proxy" in advice and "SSL_CERT_FILE" in advice
        await (await host.start(SSL_CERT_FILE=certificate)).kill()


async def test_an_answer_that_is_not_tls_is_named(host):
    host.discord.address = host.discord.address.replace("http", "https")
    assert "Cannot set up TLS with Discord. A proxy" in await refusal(host)
