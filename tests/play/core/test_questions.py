"""Where a command is in doubt, one tap does the whole of it."""

import pytest

from tests.support.table import text_of


@pytest.fixture
async def t(t):
    t.any_dice()
    await t.seat(ann="Rina: Stealth 3, Swim 1", bo="Kael: Stealth 1")
    return t


async def test_an_answer_runs_the_whole_command_once_even_after_a_restart(t):
    asked = await t.do(t.ann, "rise check", skill="s", dv="10", purpose="s", bonus="+1")
    assert "Which one?" in asked.question and await t.records() == []
    await t.restart()
    card = await t.press(t.ann, asked, "Stealth", 6)
    assert "Stealth 10 vs 10" in card.text and not card.private and asked.buttons == []
    assert "has been answered" in (await t.press_late(t.ann, asked, "Swim")).refusal
    assert asked.buttons == []
    assert [record["purpose"] for record in await t.records()] == ["s"]


async def test_cancel_does_nothing(t):
    asked = await t.do(t.ann, "rise check", skill="s")
    await t.press(t.ann, asked, "Cancel")
    assert "Nothing" in asked.text and await t.records() == []


async def test_one_name_in_a_list_is_mended_and_a_second_doubt_is_asked_next(t):
    first = await t.do(t.gm, "rise call", skill="s", dv="5", who="Kael, Rinna")
    second = await t.press(t.gm, first, "Rina")
    assert "Which one?" in second.question and first.buttons == []
    call = await t.press(t.gm, second, "Swim")
    assert "Roll Swim" in call.text and t.pinged(call) == {t.ann.id, t.bo.id}


async def test_a_user_who_was_picked_is_kept(t):
    asked = await t.do(t.bo, "rise help", ally=t.ann, skill="s", dv="5")
    assert "Kael helps Rina" in (await t.press(t.bo, asked, "Stealth")).text


async def test_a_command_that_only_reads_is_asked_about_too(t):
    asked = await t.do(t.ann, "rise odds", skill="s", dv="10")
    assert "40.0%" in (await t.press(t.ann, asked, "Stealth")).text


async def test_from_a_dm_the_answer_keeps_to_the_table_that_the_command_found(t):
    await t.do(t.gm, "table use")
    asked = await t.dm(t.gm, "rise call", skill="s", dv="5")
    other = t.guild.create_text_channel("other")
    await t.do(t.gm, "table gm", at=other)
    await t.do(t.gm, "table use", at=other)
    await t.press(t.gm.user, asked, "Swim")
    assert "Roll Swim" in text_of(t.latest()) and "Swim" not in text_of(t.latest(other))
