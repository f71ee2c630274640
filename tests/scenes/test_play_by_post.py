"""A week of play-by-post in two campaigns, whose GM types only in a DM."""

import pytest

from tests.support.table import buttons_of, text_of

DAY = 24 * 60 * 60
PARTY = ("party.csv", b"name,Awareness,Climb\nRina,2,4\nKael,0,1\n")


@pytest.mark.storage
async def test_a_week_with_two_campaigns(t):
    gm, ann, bo, cy = t.gm, t.ann, t.bo, t.cy
    keep = t.channel
    far_server = t.env.create_guild("The Docks")
    island = far_server.create_text_channel("island")
    gm_there = far_server.add_member(gm.user)
    pirate = far_server.add_member(cy.user)
    await t.env.settle()

    async def next_day():
        await t.env.advance_time(DAY)
        await t.restart()

    # Monday: the players make Gwen their GM, and she brings in a party and prepares.
    await t.do(ann, "table gm", user=gm)
    await t.do(pirate, "table gm", user=gm_there, at=island)
    await t.do(pirate, "sheet set", game="dino", name="Meg", values="Notice 5", at=island)
    await t.dm(gm, "table use", table="game")
    await t.dm(gm, "sheet import", file=PARTY, game="rise", party=True)
    roster = t.latest(keep)
    trap = {"skill": "Awareness", "dv": "10", "purpose": "the hall", "reveal": "A tripwire."}
    await t.dm(gm, "rise hidden", **trap, save="the trap")
    assert t.latest(keep).id == roster.id
    await next_day()

    # Tuesday: the characters are claimed, and the other campaign gets a call.
    await t.press(ann, roster, "Rina")
    await t.press(bo, roster, "Kael")
    await t.dm(gm, "table use", table="island")
    assert "saved no check" in (await t.dm(gm, "prep")).text
    lookout = await t.dm(gm, "dino call", skill="Notice", difficulty="15", who="Meg")
    assert f"<#{island.id}>" in lookout.text and "Notice" in text_of(t.latest(island))
    await next_day()

    # Wednesday: the trap is sprung, and there is a wall to climb.
    await t.dm(gm, "table use", table="game")
    sprung = await t.press(gm.user, await t.dm(gm, "prep"), "Run: the trap", 9, 3)
    assert "Told Rina" in sprung.text and t.latest(keep).id == roster.id
    assert t.dms(ann)[-1].endswith("A tripwire.") and t.dms(bo) == []
    climb = await t.dm(gm, "rise call", skill="Climb", dv="10", who="everyone")
    wall = t.latest(keep)
    await t.press(ann, wall, "Roll", 8)
    await next_day()

    # Thursday: the slow players are nudged. An older button still acts at its own table.
    await t.press(gm.user, await t.press(gm.user, climb, "Close"), "Nudge")
    assert t.pinged(t.latest(keep)) == {bo.id}
    await t.press(gm.user, await t.press(gm.user, lookout, "Close"), "Nudge")
    assert t.pinged(t.latest(island)) == {cy.id}
    assert f"/{keep.id}/{wall.id}" in (await t.dm(bo, "me")).text
    await next_day()

    # Friday: Bo's roll is struck out, and he rolls again.
    await t.press(bo, wall, "Roll", 1)
    await t.dm(gm, "log void", entry=(await t.records(bo))[-1]["id"])
    assert "Roll" in buttons_of(wall) and "1 of 2 rolled" in text_of(wall)
    await next_day()
    await t.press(bo, wall, "Roll", 10)
    assert "✅ Kael" in text_of(wall) and "Roll" not in buttons_of(wall)
    await next_day()

    # Sunday: the scene ends, and the table learns how close it was.
    await t.dm(gm, "table scene", name="The roof")
    assert [record["skill"] for record in await t.records(bo)] == ["Climb"] * 3
    await t.press(gm.user, await t.press(gm.user, sprung, "Reveal"), "Reveal")
    shown = text_of(t.latest(keep))
    assert "Revealed by Gwen" in shown and "Kael · 3 vs 10 · Failure" in shown
    assert [record["total"] for record in await t.records(bo)] == [11, 3, 12, 2, 11]
    assert await t.records(pirate, at=island) == []
    assert "Scene 1" in (await t.do(pirate, "table show", at=island)).text
