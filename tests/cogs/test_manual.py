"""Every command that `/help` shows can be typed as it stands."""

import re

import pytest

from bot.cogs.manual import topics
from rules.games import GAMES
from tests.support.reference import leaves, payload

AS_TYPE = {4: int, 5: lambda text: text == "True"}


def as_sent(option, text):
    picked = [choice["value"] for choice in option.get("choices", ()) if choice["name"] == text]
    return picked[0] if picked else AS_TYPE.get(option["type"], str)(text)


async def follow(t, who, topic):
    """Type each complete command on a page, in order."""
    commands, replies = dict(leaves(payload(t.env.bot))), {}
    page = await t.do(who, "help", topic=topic)
    for line in re.findall(r"`/([^`]+)`", page.text):
        name, *pairs = re.split(r" (\w+): ", line)
        typed = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if name in ("rise", "dino", "mello"):
            continue
        options = {option["name"]: option for option in commands[name]["options"]}
        if typed or not any(option["required"] for option in options.values()):
            values = {n: as_sent(options[n], text) for n, text in typed.items()}
            replies[name] = await t.do(who, name, **values)
            assert "🚫" not in replies[name].text, line
        if name == "table gm":
            await t.press(t.ann, replies[name], "Join")
    return replies


@pytest.mark.parametrize("topic", topics(GAMES))
async def test_every_example_works(t, topic):
    t.any_dice()
    await t.do(t.bo, "mello check", skill="Wits")
    assert await follow(t, t.gm, topic)


async def test_a_newcomer_gets_to_a_first_roll(t):
    t.any_dice()
    assert "Start here" in (await t.do(t.ann, "help")).text
    await follow(t, t.ann, "start")
    assert [record["game"] for record in await t.records()] == ["rise", "dino", "mello", None]


async def test_a_gm_gets_to_a_first_call_and_hidden_check(t):
    t.any_dice(seed=5)  # its first d10 is a 10
    replies = await follow(t, t.gm, "gm")
    assert t.pinged(replies["call"]) == {t.ann.id} and "hollow" in t.dms(t.ann)[0]
