"""A leaver's character is offered as a copy, and the original is out of the table's reach."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.table import buttons_of, text_of


async def shown(t, who, **options):
    return (await t.do(who, "sheet show", **options)).text


async def import_jade(t, climb):
    file = ("party.csv", f"name,Climb,counters\nJade,{climb},Fatigue {climb}\n".encode())
    return await t.do(t.gm, "sheet import", file=file, game="rise", party=True)


async def rina_leaves(t):
    await t.seat(ann="Rina: Climb +4")
    await t.do(t.ann, "counter", name="Fatigue", value="2")
    reply = await t.do(t.gm, "table leave", user=t.ann)
    assert "Another player can claim a copy" in reply.text
    return t.latest()


@pytest.mark.storage
async def test_a_copy_is_claimed_with_its_counters(t):
    roster = await rina_leaves(t)
    await t.restart()
    assert "You now play Rina" in (await t.press(t.cy, roster, "Rina")).text
    assert buttons_of(roster) == []
    copy = await shown(t, t.cy)
    assert "Climb +4" in copy and "Fatigue 2" in copy

    await t.do(t.gm, "sheet set", game="rise", name="Rina", values="Climb +9")
    await t.do(t.cy, "counter", name="Fatigue", value="5")
    assert "Climb +9" in await shown(t, t.cy)
    original = await shown(t, t.ann, name="Rina")
    assert "Climb +4" in original and "Fatigue 2" in original


async def test_coming_back_ends_the_offer(t):
    roster = await rina_leaves(t)
    await t.do(t.ann, "table join")
    assert buttons_of(roster) == []
    await t.do(t.ann, "table leave")
    assert buttons_of(t.latest()) == ["Rina"]


async def test_claiming_ones_own_copy_undoes_nothing(t):
    roster = await rina_leaves(t)
    other = t.guild.create_text_channel("other")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Climb +6", at=other)
    await t.press(t.ann, roster, "Rina")
    assert "Climb +6" in await shown(t, t.ann)


async def test_nothing_is_offered_that_was_not_left_behind(t):
    other = t.guild.create_text_channel("other")
    await t.do(t.bo, "sheet set", game="rise", name="Kael", at=other)
    await t.seat(ann="Rina: Climb +4", gm="Sage: Climb +1")
    await t.do(t.cy, "table gm", at=other)
    await t.do(t.bo, "table join", at=other)
    await t.do(t.bo, "roll", 3, dice="d6")  # which seats Bo, and does not move Kael
    for who, at in ((t.bo, None), (t.gm, None), (t.ann, await t.thread())):
        assert "claim" not in (await t.do(who, "table leave", at=at)).text


async def test_forgetting_the_leaver_erases_the_copy(t):
    roster = await rina_leaves(t)
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    with closing(sqlite3.connect(t.url.removeprefix("sqlite:///"))) as database:
        stored = "\n".join(database.iterdump())
    assert "Rina" not in stored and str(t.ann.id) not in stored
    assert "no longer be claimed" in (await t.press(t.cy, roster, "Rina")).refusal


async def test_an_import_reaches_the_copy_and_not_the_leavers_original(t):
    await t.seat()
    await t.press(t.ann, await import_jade(t, 1), "Jade")
    await t.do(t.ann, "table leave")
    await t.press(t.cy, t.latest(), "Jade")
    await import_jade(t, 5)
    assert "Climb +5" in await shown(t, t.cy)
    original = await shown(t, t.ann, name="Jade")
    assert "Climb +1" in original and "Fatigue 1" in original

    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    await import_jade(t, 6)
    assert "Climb +6" in await shown(t, t.cy)


async def test_a_player_who_comes_back_has_their_place_in_the_party(t):
    await t.seat()
    await t.press(t.ann, await import_jade(t, 1), "Jade")
    await t.do(t.ann, "table leave")
    await t.do(t.ann, "table join")
    await import_jade(t, 5)
    assert "Climb +5" in await shown(t, t.ann)


async def test_an_import_leaves_a_character_that_is_played_only_elsewhere(t):
    await t.seat()
    await t.press(t.ann, await import_jade(t, 1), "Jade")
    await t.do(t.ann, "sheet set", game="rise", name="Vex")
    other = t.guild.create_text_channel("other")
    await t.do(t.cy, "table gm", at=other)
    await t.do(t.ann, "sheet use", name="Jade", at=other)
    assert "I didn't update" in (await import_jade(t, 5)).text
    assert "Fatigue 1" in await shown(t, t.ann, name="Jade")


async def test_an_import_neither_shows_nor_changes_what_became_an_npc(t):
    await t.seat()
    await t.press(t.ann, await import_jade(t, 1), "Jade")
    await t.do(t.ann, "sheet set", game="rise", name="Jade", npc=True)
    await t.do(t.ann, "sheet rename", name="Jade", new_name="Traitor")
    reply = await import_jade(t, 5)
    assert not any("Traitor" in text_of(one) or one.attachments for one in reply.all)
    assert "Climb +1" in await shown(t, t.ann, name="Traitor")


async def test_the_copy_takes_over_the_effects_of_this_campaign_alone(t):
    await t.seat(ann="Rina: Climb +4")
    side, other = await t.thread(), t.guild.create_text_channel("other")
    for name, value, at in (("Cursed", "-2", None), ("Rope", "+1", side), ("Luck", "+3", other)):
        await t.do(t.ann, "effect add", name=name, value=value, at=at)
    await t.do(t.ann, "table leave")
    await t.press(t.cy, t.latest(), "Rina")

    climb = {"skill": "Climb", "dv": "20"}
    assert "Climb 7 vs" in (await t.do(t.cy, "rise check", 5, **climb)).text
    assert "Climb 8 vs" in (await t.do(t.cy, "rise check", 5, **climb, at=side)).text
    assert "Climb 12 vs" in (await t.do(t.ann, "rise check", 5, **climb, at=other)).text
    await t.do(t.gm, "effect remove", name="Cursed", who="Rina")
    assert "Cursed" not in (await t.do(t.gm, "table show")).text


async def test_the_copy_takes_no_effect_from_what_became_an_npc(t):
    roster = await rina_leaves(t)
    await t.do(t.gm, "table gm", user=t.ann)
    await t.do(t.ann, "sheet set", game="rise", name="Rina", npc=True)
    await t.do(t.ann, "effect add", name="Possessed", value="+3", who="Rina")
    await t.press(t.cy, roster, "Rina")
    assert "Possessed" not in (await t.do(t.cy, "table show")).text
