"""Logs that find a fault, and are safe to share."""

import re

import pytest

from bot.hosting.logs import start_logging
from bot.store.engine import parse_url
from bot.store.schema import BODY
from tests.process.host import A_TOTAL, execute, needs_signals
from tests.standin import TOKEN

SECRET = "The butler is a vampire"


@pytest.mark.storage
@needs_signals
async def test_an_error_can_be_found_by_its_reference_and_the_log_holds_no_secret(host):
    discord, url = host.discord, parse_url(host.url)
    password = url.password or "correct-horse-battery"
    if url.host:
        host.url = url.set(password=password).render_as_string(hide_password=False)
    bot = await host.start(LOG_LEVEL="DEBUG")
    await host.reply(host.do(host.gm, "table gm"))
    await host.reply(host.do(host.ann, "table join"))
    discord.fail("POST /channels", 429)
    discord.fail("POST /interactions", 429)
    hidden = host.do(host.gm, "rise hidden", skill="Awareness", dv="1", modifier="9", reveal=SECRET)
    assert "Told" in (await host.reply(hidden)).text
    assert SECRET in discord.history(host.ann.dm)[0].text

    # The error for this row quotes it.
    execute(host.url, f"""UPDATE records SET {BODY} = '{{"at": "{SECRET}"}}'""")
    apology = await host.reply(host.do(host.ann, "log show"))
    assert apology.private and SECRET not in apology.text
    reference = re.search(r"reference: (\w+)", apology.text)[1]
    traceback = bot.log.partition(f"reference {reference}\n")[2]
    assert traceback.startswith("Traceback")
    assert "transaction.py" in traceback and "ValidationError" in traceback

    assert A_TOTAL in (await host.reply(host.do(host.bo, "roll", dice="1d6"))).text
    assert await bot.stop() == 0
    for secret in (TOKEN, password, SECRET, "Awareness", "interaction-token"):
        assert secret not in bot.log


async def test_a_crash_is_logged_without_the_text_that_caused_it(host):
    code, output = await host.run(target=f"{__name__}:crash")
    assert code == 1 and "Traceback" in output and "ValueError" in output
    assert SECRET not in output


def crash(argv):
    """A target for `BotProcess`, whose error quotes a secret."""
    start_logging("INFO", ())
    int(SECRET)
