"""Weeks of play by post, with a restart each night."""

import discord
import pytest

from tests.support.fights import cast, counter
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
    assert "no saved checks" in (await t.dm(gm, "prep")).text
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


@pytest.mark.storage
async def test_a_week_in_a_story_channel_a_dice_channel_a_thread_and_a_forum(t):
    manager = t.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    t.gm = t.member("Hal", roles=[manager])
    gm, ann, bo, cy = t.gm, t.ann, t.bo, t.cy
    dice = t.guild.create_text_channel("dice")
    forum = t.guild.create_forum_channel("journals")
    await t.env.bot.get_channel(forum.id).create_thread(name="Rina's journal", content="Day 1")
    cellar = await t.thread(name="the cellar")
    journal = forum.threads[-1]

    async def next_day():
        await t.env.advance_time(DAY)
        await t.restart()

    # Monday: the dice channel has had a roll of its own. Then it and the forum are linked.
    await t.do(cy, "roll", 4, dice="d6", at=dice)
    await t.seat(ann="Rina: Climb +4, HP 20", bo="Kael: Climb +1, HP 10")
    await t.do(gm, "table rules", game="rise")
    for channel in (dice, forum):
        await t.press(gm, await t.do(gm, "table link", channel=channel), "Link")
    await t.do(gm, "effect add", name="Rain", value="-2", who="everyone", until="rest")
    await t.do(gm, "counter", name="HP", value="30", who="Ogre")
    await next_day()

    # Tuesday: the call is in the story, and Ann answers it among the dice. The rain counts.
    wall = await t.do(gm, "rise call", skill="Climb", dv="10", who="everyone")
    answer = await t.do(ann, "r", 7, text="climb", at=dice)
    assert "9 vs 10 · Failure" in answer.text and answer.message.channel_id == dice.id
    assert "1 of 2 rolled" in wall.text
    await next_day()

    # Wednesday: Cy joins late, and Bo answers from the thread.
    joined = await t.do(cy, "sheet set", game="rise", name="Mira", values="Climb +3", at=dice)
    assert "you need to roll for it too" in joined.text and "1 of 3 rolled" in wall.text
    asked = await t.do(bo, "r", text="climb", at=cellar)
    assert "9 vs 10" in (await t.press(bo, asked, "Roll for the call", 10)).text
    await next_day()

    # Thursday: the call is complete. The forum's post knows the rain, the party and the ogre.
    await t.press(cy, wall, "Roll", 8)
    assert "Complete" in wall.text and "Mira · 11" in wall.text
    assert "Rain" in (await t.do(ann, "r", 5, text="swim 5", at=journal)).text
    assert (
        "HP 22" in (await t.do(gm, "counter", name="HP", value="-8", who="Ogre", at=journal)).text
    )
    await t.do(gm, "counter", name="HP", value="-6", who="Kael", at=cellar)
    await next_day()

    # Friday: Bo leaves. A newcomer takes over Kael, wounds and all.
    left = await t.do(bo, "table leave", at=dice)
    dee = t.member("Dee")
    await next_day()
    await t.press(dee, left.messages[-1], "Kael")
    assert "6/10" in (await t.do(ann, "counter", name="HP", value="+2", who="Kael")).text
    assert "4/10" in (await t.do(bo, "sheet show", name="Kael")).text
    await next_day()

    # Sunday: a rest reaches the forum, and unlinking gives the dice channel its own log back.
    await t.do(gm, "table rest", length="long", at=dice)
    assert "Rain" not in (await t.do(ann, "r", 5, text="jump 5", at=journal)).text
    *climbs, healing = await t.records()
    assert [record["character"] for record in climbs] == ["Rina", "Kael", "Mira"]
    assert (healing["character"], healing["target"]) == ("Rina", "Kael")
    await t.do(gm, "table link", channel=dice, remove=True)
    assert [record["total"] for record in await t.records(at=dice)] == [4]


@pytest.mark.storage
async def test_a_week_of_story_posts_with_a_fight(t):
    gm, ann, bo = t.gm, t.ann, t.bo

    async def next_day():
        await t.env.advance_time(DAY)
        await t.restart()

    # Monday: Ann's post has a typo, and she settles it only on Tuesday.
    await cast(t, "rise")
    post = await t.post(
        ann, "Rina takes the wall [[climb with a 10 rope]] and listens [[awareness 5]]."
    )
    asked = await t.roll_post(ann, post)
    assert await t.records() == []
    await next_day()
    wall = await t.fill(ann, asked, "Edit", 3, 8, text="climb 10 +2 rope")
    assert "Climb 5 vs 10 · Failure" in wall.text and "Awareness 8 vs 5" in wall.text
    await next_day()

    # Wednesday: Bo posts as Kael through a webhook, to help. The GM starts a fight.
    boost = await t.post("Kael", "Kael cups his hands. [[help Rina climb]]")
    assert "Kael helps Rina" in (await t.roll_post(bo, boost, 9)).text
    await t.do(gm, "fight", who="everyone, ninja")
    await next_day()

    # Thursday: Rina attacks from a post. Bo is slow, and is nudged.
    swing = await t.post(ann, "The axe falls. [[axe ninja]]")
    assert "Rina attacks ninja" in (await t.roll_post(ann, swing, 8, 1)).text
    await t.press(ann, await t.do(ann, "fight"), "Next")
    nudge = await t.press(gm, await t.do(gm, "table show"), "Nudge whoever's turn it is")
    assert t.pinged(nudge) == {bo.id}
    await next_day()
    assert "Your turn" in (await t.dm(bo, "me")).text
    await t.press(bo, await t.do(bo, "fight"), "Next")
    await next_day()

    # Saturday: the GM's own persona strikes back, and a trap springs.
    stab = await t.post("ninja", "A blade flickers. [[knife Rina]] [[damage 4 Rina for caltrops]]")
    blows = await t.roll_post(gm, stab, 6, 6)
    assert t.pinged(blows) == {ann.id}
    await t.press(gm, await t.do(gm, "fight"), "Next")
    await next_day()

    # Sunday: Ann comes back, and learns why she is hurt. No post rolls twice.
    assert await counter(t, "HP", "Rina") == "HP 8/12"
    owed, heading, attacked, trapped, *_ = (await t.do(ann, "me")).text.splitlines()
    assert "Your turn" in owed and heading == "Since Rina last acted:"
    assert "ninja [attacked]" in attacked and f"/{blows.message.id})" in attacked
    assert "caltrops" in trapped and "takes 4 damage · HP 8/12" in trapped
    assert f"/{wall.messages[-1].id})" in (await t.roll_post(ann, post)).text
