"""Reading the log."""

import pytest

from bot.store.schema import metadata

CLIMB = {"skill": "Climb", "dv": "10"}


async def test_the_log_is_paged_and_filtered(t):
    await t.seat(ann="Rina")
    for n in range(12):
        await t.do(t.ann, "rise check", 1, skill="Climb", purpose=f"step {n}.")
    await t.do(t.bo, "rise check", 1, skill="Swim")
    log = await t.do(t.cy, "log show", who="rina")
    assert log.private and "step 11." in log.text and "step 1." not in log.text
    await t.press(t.cy, log, "Older")
    assert "step 0." in log.text and "step 2." not in log.text and log.buttons == ["Newest"]
    for who in ("Bo", t.bo.mention):
        only = (await t.do(t.cy, "log show", who=who)).text
        assert "Swim" in only and "Climb" not in only


async def test_a_private_roll_is_its_rollers_alone(t):
    await t.seat()
    reply = await t.do(t.ann, "roll", 4, dice="d6", purpose="luck", private=True)
    assert reply.private and "Rolled 4" in reply.text
    assert len(await t.records(t.ann)) == 1 and await t.records(t.gm) == []


async def test_the_log_follows_a_renamed_character(t):
    await t.seat(ann="Rina")
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.ann, "sheet rename", name="Rina", new_name="Zed")
    assert "Climb" in (await t.do(t.bo, "log show", who="Zed")).text


async def test_lowering_a_limit_leaves_old_rolls_readable(t, monkeypatch):
    purpose = "the long way round by the cliff"
    old = await t.do(t.ann, "rise check", 1, **CLIMB, purpose=purpose)
    monkeypatch.setattr("rules.text.MAX_PURPOSE", 10)
    assert "at most 10" in (await t.do(t.ann, "rise check", **CLIMB, purpose=purpose)).refusal
    assert purpose in (await t.do(t.ann, "log show")).text
    assert "Attempt 2" in (await t.press(t.ann, old, "Try again", 1)).text


@pytest.mark.parametrize("whose", [None, "Ann"])
async def test_a_players_page_reads_no_roll_that_is_hidden_from_them(t, whose):
    """A row that was read would be an error, since these are damaged."""
    await t.seat(ann="Rina: Awareness 0", bo="Kael: Awareness 0")
    await t.do(t.ann, "roll", 3, dice="d6 earliest")
    look = {"skill": "Awareness", "dv": "5", "reveal": "A draught"}
    await t.do(t.gm, "rise hidden", 9, 1, **look)
    await t.do(t.gm, "rise hidden", 1, 9, **look)
    await t.do(t.bo, "roll", 3, dice="d6", private=True)
    await t.do(t.ann, "roll", 3, dice="d6 last", private=True)
    records = metadata.tables["records"]
    with t.env.bot.database.engine.begin() as connection:
        connection.execute(records.update().where(records.c.seq.in_([3, 4, 5, 6])).values(body=""))
    page = (await t.do(t.ann, "log show", **({"who": whose} if whose else {}))).text
    assert page.index("last") < page.index("A draught") < page.index("earliest")
