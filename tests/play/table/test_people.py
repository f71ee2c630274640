"""GMs and seats."""

import discord
import pytest


async def test_anyone_may_become_the_first_gm_and_then_only_a_gm_or_manager_changes_that(t):
    named = await t.do(t.gm, "table gm")
    assert not named.private and named.buttons == ["Join", "My character"]
    assert "has a GM" in (await t.do(t.ann, "table gm")).refusal
    assert "has a GM" in (await t.do(t.ann, "table gm", user=t.gm, remove=True)).refusal
    role = t.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    removed = await t.do(t.member("Mod", roles=[role]), "table gm", user=t.gm, remove=True)
    assert "no longer a GM" in removed.text and not removed.private
    await t.do(t.ann, "table gm")
    assert t.pinged(await t.do(t.ann, "table gm", user=t.bo)) == {t.bo.id}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("table round", {}),
        ("table scene", {}),
        ("table pressure", {"on": True}),
        ("table rules", {"max_helpers": 1}),
    ],
)
async def test_a_gms_public_jobs_are_anyones_until_there_is_a_gm(t, command, options):
    assert not (await t.do(t.ann, command, **options)).private
    await t.seat()
    assert "Only the GM" in (await t.do(t.ann, command, **options)).refusal


async def test_taking_and_leaving_a_seat(t):
    named = await t.do(t.gm, "table gm")
    await t.press(t.ann, named, "Join")
    await t.do(t.bo, "table join")
    await t.do(t.cy, "roll", 3, dice="d6")
    assert "Players\nAnn\nBo\nCy\n" in (await t.do(t.gm, "table show")).text
    assert "Only the GM" in (await t.do(t.ann, "table leave", user=t.bo)).refusal
    await t.do(t.ann, "table leave")
    await t.do(t.gm, "table leave", user=t.bo)
    assert "Players\nCy\n" in (await t.do(t.gm, "table show")).text
