"""The log, its export and statistics, voiding, free rolls and erasure."""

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
