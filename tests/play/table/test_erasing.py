"""Erasing a user, and resetting a table."""

import pytest
import sqlalchemy as sa

from bot.store.schema import metadata

CLIMB = {"skill": "Climb", "dv": "10"}
LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


@pytest.mark.storage
async def test_forgetting_a_user_leaves_no_name_or_id_in_the_store(t):
    await t.seat(ann="Rinalda: Climb 4, Awareness 9", bo="Kael")
    elsewhere = t.guild.create_text_channel("elsewhere")
    await t.do(t.ann, "rise check", 1, at=elsewhere, skill="Climb", character="Kael")
    await t.do(t.bo, "rise help", 9, ally=t.ann, **LOOK)
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.ann, "rise help", 9, ally=t.bo, **CLIMB)
    await t.do(t.gm, "rise hidden", 9, skill="Awareness", dv="5", who="Rinalda", reveal="psst")
    race = await t.do(t.ann, "rise opposed", 5, skill="Climb", who="Kael")
    await t.do(t.ann, "dino check", skill="Climb", take="20", mishap=1)
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")

    with t.env.bot.database.engine.connect() as connection:
        stored = str(
            [connection.execute(sa.select(table)).all() for table in metadata.sorted_tables]
        )
    assert "Kael" in stored
    for trace in ("Rinalda", '"Ann"', str(t.ann.id), "psst"):
        assert trace not in stored
    assert [r["character"] for r in await t.records(t.bo)] == ["Kael", None, None, None]
    await t.fill(t.bo, race, "Roll", 1, modifier="0")
    assert "🏆 Someone" in race.text


async def test_a_forgotten_user_is_no_longer_awaited(t):
    call = await t.do(t.gm, "rise call", **CLIMB, who=f"{t.ann.mention} {t.bo.mention}")
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    await t.do(t.bo, "rise check", 1, skill="Climb")
    assert "Complete" in call.text


@pytest.mark.parametrize(
    ("who", "left"),
    [
        ("Rinalda +2, Kael, Guard x2 +3", "Kael, Guard x2 +3"),
        ("rinalda and Kael", "Kael"),
        ("Ann", "a forgotten player"),
        ("Rinalda/Kael, Guard +3", "Guard +3"),
        ("everyone but Rinalda, Kael", "Kael"),
        ("Kael, Zelda (rinalda)", "Kael"),
        ("Kael, and - 30 rats", "Kael, and - 30 rats"),
        ("Kael and and 30 rats", "Kael and and 30 rats"),
    ],
)
async def test_a_saved_check_goes_on_without_a_forgotten_player(t, who, left):
    await t.seat(bo="Kael")
    await t.do(t.gm, "rise hidden", **LOOK, who=who, reveal="psst", save="trap")
    await t.do(t.ann, "sheet set", game="rise", name="Rinalda")
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    assert f" · {left} · " in (await t.do(t.gm, "prep")).text
    if who == "Ann":
        assert "a forgotten player" in (await t.do(t.gm, "prep", name="trap")).refusal


def damage_the_newest(t, table):
    newest = sa.select(sa.func.max(table.c.seq)).scalar_subquery()
    with t.env.bot.database.engine.begin() as connection:
        connection.execute(table.update().where(table.c.seq == newest).values(body='{"check": {}}'))


@pytest.mark.parametrize("kind", ["tables", "gm_posts", "seats", "records", "group_rolls"])
async def test_a_damaged_row_stops_neither_command(t, kind):
    await t.seat(ann="Rinalda: Climb 4")
    await t.do(t.ann, "rise check", 1, **CLIMB)
    await t.do(t.gm, "rise call", **CLIMB, who="Rinalda")
    damage_the_newest(t, metadata.tables[kind])
    forget = await t.do(t.ann, "privacy forget")
    await t.press(t.ann, forget, "Forget me")
    assert "are erased" in forget.text
    assert "Only a GM" in (await t.do(t.bo, "table reset")).refusal
    reset = await t.press(t.gm, await t.do(t.gm, "table reset"), "Reset")
    assert "has reset this table" in reset.text
    assert "Success" in (await t.do(t.bo, "rise check", 10, **CLIMB)).text


async def test_a_reset_needs_authority_and_confirmation_and_spares_sheets(t):
    assert "Only a GM" in (await t.do(t.ann, "table reset")).refusal
    await t.seat(ann="Rina")
    failed = await t.do(t.ann, "rise check", 1, skill="Climb", dv="5")
    asked = await t.do(t.gm, "table reset")
    assert len(await t.records()) == 1
    assert not (await t.press(t.gm, asked, "Reset")).private
    assert await t.records() == [] and "Rina" in (await t.do(t.ann, "sheet list")).text
    assert "was reset" in (await t.press(t.ann, failed, "Try again")).refusal
    assert (await t.dm(t.gm, "rise hidden", skill="Climb")).refusal


async def test_a_saved_check_loses_a_character_that_was_made_in_another_channel(t):
    await t.seat(bo="Kael")
    await t.do(t.gm, "rise hidden", **LOOK, who="Rinalda, Kael", save="trap")
    elsewhere = t.guild.create_text_channel("sheets")
    await t.do(t.ann, "sheet set", game="rise", name="Rinalda", at=elsewhere)
    await t.do(t.ann, "table leave", at=elsewhere)
    await t.press(t.ann, await t.do(t.ann, "privacy forget"), "Forget me")
    assert (await t.do(t.gm, "prep")).text.endswith(" · Kael")
