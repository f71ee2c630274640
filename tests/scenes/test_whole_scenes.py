"""A scene of each game, with a restart in the middle that loses nothing."""

import pytest

pytestmark = pytest.mark.storage


async def outcomes(t):
    return [(r["character"], r["type"], r["total"], r["outcome"]) for r in await t.records()]


async def test_rise_over_the_wall(t):
    await t.seat(ann="Rina: Climb +4, Awareness 2", bo="Kael: Str 1")
    await t.do(t.gm, "table scene", name="The wall")
    search = {"skill": "Awareness", "dv": "Hard", "purpose": "a way in"}
    look = await t.do(t.ann, "rise check", 3, **search)
    climb = await t.do(t.ann, "rise check", 4, skill="Climb", dv="Hard", time="10m")
    await t.press(t.bo, climb, "Help", 4)
    await t.do(t.bo, "rise check", 5, skill="Balance", dv="5", free_action=True)
    form = await t.press(t.ann, look, "New information")

    await t.restart()

    assert "one try" in (await t.do(t.ann, "rise check", **search)).refusal
    assert (await t.do(t.bo, "rise check", skill="Balance", free_action=True)).refusal
    over = await t.press(t.ann, climb, "Try again", 9)
    assert "Attempt 2" in over.text and "Takes 5 min" in over.text
    plea = await t.submit(t.ann, form, reason="I can see from the top")
    await t.press(t.ann, await t.press(t.gm, plea, "Allow"), "Try again", 8)
    await t.dm(t.gm, "rise hidden", 9, 9, skill="Awareness", dv="11", reveal="A dog stirs.")
    assert (len(t.dms(t.ann)), len(t.dms(t.bo))) == (1, 0)
    assert await outcomes(t) == [
        ("Rina", "check", 5, "failure"),
        ("Rina", "check", 8, "failure"),
        ("Kael", "help", 5, "success"),
        ("Kael", "check", 5, "success"),
        ("Rina", "check", 15, "success"),
        ("Rina", "check", 10, "success"),
    ]


async def test_dino_pirates_boarding_party(t):
    await t.seat("dino", ann="Jade: Jump 6, Acrobatics 11, Diplomacy 3", bo="Rex: Str 4")
    call = await t.do(t.gm, "dino call", skill="Jump", difficulty="15", mishap=5, who="everyone")
    fall = await t.press(t.bo, call, "Roll", 6)
    await t.press(t.bo, call, "Aid", 17)

    await t.restart()

    leap = await t.fill(t.ann, call, "Adjust & roll", 9, standard_challenges="style")
    assert "Failure" in leap.message.content and "Complete" in call.text
    await t.fill(t.ann, leap, "Stunt", skill="Acrobatics", how="off the boom")
    assert "Jade · 21 vs 20 · Success" in call.text
    assert "Ask the GM" in fall.buttons and "Try again" not in fall.buttons
    await t.do(t.gm, "table task", task="Rex", action="allow")
    await t.press(t.bo, fall, "Try again", 11)
    await t.do(t.ann, "dino check", skill="Diplomacy", difficulty="10")
    assert await outcomes(t) == [
        ("Rex", "check", 10, "failure"),
        ("Rex", "help", 21, "success"),
        ("Jade", "check", 21, "success"),
        ("Rex", "check", 15, "success"),
        ("Jade", "check", 10, "success"),
    ]


async def test_rpgmello_crossing_the_marsh(t):
    await t.seat("mello", ann="Sana: Wits 5, Body 2", bo="Brun: Body 3")
    lost = await t.do(t.bo, "mello check", 1, 2, skill="Athletics", target="9")
    peril = {"stat": "Wits", "symbols": "☪☪⚔", "bonus": "2", "start": "☪"}
    await t.do(t.ann, "mello peril", "☪ ⚔ ☪ 🛡 ⚔ 🛡 ⥁", **peril)
    party = await t.do(t.gm, "mello party", symbols="2 shields, sun", stat="Body", who="everyone")
    await t.press(t.ann, party, "Roll", "shield sun")

    await t.restart()

    assert "already rolled" in (await t.press(t.ann, party, "Roll")).refusal
    await t.press(t.bo, lost, "Try again", 3, 3)
    await t.fill(t.bo, party, "Adjust & roll", "rot rot", burn="🛡️")
    assert "**Pass**" in party.message.content and "Sana · Rolled 🛡️ ☀️" in party.text
    assert await outcomes(t) == [
        ("Brun", "check", 6, "failure"),
        ("Sana", "peril", None, "critical_success"),
        ("Sana", "party", None, "success"),
        ("Brun", "check", 9, "success"),
        ("Brun", "party", None, "success"),
    ]
