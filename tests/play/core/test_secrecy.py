"""What players see must not vary with what they may not know. Each test plays two games."""

import re

import pytest

from tests.support.sight import another_table, everything_seen

LOOK = {"skill": "Awareness", "dv": "10"}


async def test_a_failed_hidden_check_leaves_no_trace(t):
    async def game(t, secrets):
        await t.seat(ann="Rina: Awareness 2", bo="Kael: Awareness 9")
        await t.do(t.ann, "dino check", 20, skill="Jump", difficulty="5", style=True)
        await t.do(t.bo, "rise help", 9, ally=t.ann, **LOOK)
        if secrets:
            await t.dm(t.gm, "rise hidden", 1, 9, **LOOK, reveal="A trap")
            await t.do(t.gm, "rise hidden", 2, **LOOK, who="Rina")
            await t.do(t.gm, "dino hidden", 2, skill="Perform", difficulty="15", who="Ann")
            await t.do(t.gm, "mello hidden", "rot", skill="Wits", symbols="sun", who="Ann 1")
            spy = {
                "purpose": "spy",
                "keep": True,
                "secret": True,
                "character": "Spy",
                "modifier": "9",
            }
            await t.do(t.gm, "rise opposed", 9, skill="Disguise", **spy)
            await t.do(t.gm, "rise hidden", 1, skill="Awareness", who="Rina", against="spy")
            await t.do(t.gm, "log void", entry=(await t.records(t.gm))[2]["id"])
        await t.do(t.ann, "rise check", 5, **LOOK, purpose="traps")
        await t.do(t.ann, "dino check", 5, skill="Perform")
        await t.do(t.gm, "table scene")
        return await everything_seen(t, t.ann)

    with_secrets = await game(t, secrets=True)
    assert with_secrets == await game(another_table(t), secrets=False)
    assert "+ 2 (help)" in with_secrets and "earlier Done With Style" in with_secrets


@pytest.mark.parametrize(
    ("command", "terms", "low", "high"),
    [
        ("rise", {"skill": "Climb", "dv": "9", "time": "1h"}, [1], [10]),
        ("rise", {"skill": "Climb", "dv": "9", "purpose": "wall"}, [1], [10]),
        ("rise", {"skill": "Awareness", "dv": "9", "purpose": "door"}, [1], [10]),
        ("dino", {"skill": "Climb", "difficulty": "12", "mishap": 1, "purpose": "wall"}, [1], [20]),
        ("mello", {"skill": "Wits", "target": "9"}, [1, 1], [6, 6]),
        ("mello", {"skill": "Wits", "symbols": "sun"}, ["rot rot"], ["sun sun"]),
    ],
)
async def test_a_blind_call_looks_the_same_whatever_its_result(t, command, terms, low, high):
    async def game(t, faces):
        await t.seat(command, ann=f"Rina: {terms['skill']} 2", bo="Kael")
        call = (await t.do(t.gm, f"{command} call", **terms, visibility="blind")).message
        helps = {"rise": "Help", "dino": "Aid"}.get(command)
        if helps:
            await t.press(t.bo, call, helps, *faces)
        answer = await t.press(t.ann, call, "Roll", *faces)
        if "Correct" in answer.buttons:
            await t.fill(t.ann, answer, "Correct", modifier="3")
        assert "Only the person who was GM" in (await t.press(t.ann, call, "Results")).refusal
        results = await t.press(t.gm, call, "Results")
        assert results.private and (await t.press(t.gm, answer, "Results")).private
        await t.press(t.gm, call, "Close")
        if terms["skill"] == "Climb":
            await t.do(t.bo, "rise help", 5, ally=t.ann, skill="Climb")
            same = {"purpose": terms["purpose"]} if "purpose" in terms else {}
            await t.do(t.ann, f"{command} check", 5, skill="Climb", **same)
        return results.text, await everything_seen(t, t.ann)

    failed, seen_failing = await game(t, low)
    passed, seen_passing = await game(another_table(t), high)
    assert "ailure" in failed and re.search("Success|Critical pass", passed)
    assert seen_failing == seen_passing


@pytest.mark.parametrize(
    ("command", "option", "helps", "terms"),
    [("rise", "dv", "Help", {"time": "1h"}), ("dino", "difficulty", "Aid", {"mishap": 900})],
)
async def test_a_secret_difficulty_appears_nowhere(t, command, option, helps, terms):
    async def game(t, difficulty):
        await t.seat(command, ann="Rina: Climb 2", bo="Kael: Climb 1")
        secret = {option: difficulty, "visibility": "secret-difficulty", **terms}
        call = (await t.do(t.gm, f"{command} call", skill="Climb", **secret)).message
        await t.press(t.bo, call, helps, 6)  # in Rise, enough for DV 11 and not for 13
        failed = await t.press(t.ann, call, "Roll", 2)
        await t.press(t.bo, failed, helps, 6)
        passed = await t.press(t.ann, failed, "Try again", 10)
        await t.fill(t.ann, passed, "Correct", modifier="4")
        assert "could reveal" in (await t.press(t.ann, passed, "Correct")).refusal
        assert "Failure" in failed.text and "Success" in passed.text
        assert (await t.records(t.gm))[1]["difficulty"] == int(difficulty)
        return await everything_seen(t, t.ann)

    assert await game(t, "11") == await game(another_table(t), "13")


async def test_a_secret_perils_symbols_appear_nowhere(t):
    async def game(t, symbols):
        await t.seat("mello", ann="Sana: Wits 2")
        secret = {"skill": "Wits", "symbols": symbols, "visibility": "secret-difficulty"}
        call = (await t.do(t.gm, "mello call", **secret)).message
        assert "Pass" in (await t.press(t.ann, call, "Roll", "sun moon")).text
        return await everything_seen(t, t.ann)

    assert await game(t, "sun") == await game(another_table(t), "moon sun")


async def test_the_comparison_notices_a_difference(t):
    async def game(t, face):
        await t.do(t.ann, "rise check", face, skill="Climb")
        return await everything_seen(t, t.ann)

    assert await game(t, 1) != await game(another_table(t), 2)


async def test_a_secret_is_for_those_who_were_gm_then_and_still_are(t):
    await t.seat(ann="Rina")
    await t.do(t.gm, "rise hidden", 1, **LOOK)
    await t.do(t.gm, "table gm", user=t.bo)
    assert len(await t.records(t.gm)) == 1 and await t.records(t.bo) == []
    entry = (await t.records(t.gm))[0]["id"]
    assert "no entry" in (await t.do(t.bo, "log void", entry=entry)).refusal
    await t.do(t.bo, "table gm", user=t.gm, remove=True)
    assert await t.records(t.gm) == []


async def test_anything_secret_needs_a_gm(t):
    for command, options in [
        ("rise hidden", {}),
        ("rise call", {"visibility": "blind"}),
        ("rise opposed", {"keep": True, "secret": True, "purpose": "spy"}),
    ]:
        assert "/table gm" in (await t.do(t.ann, command, skill="Awareness", **options)).refusal
