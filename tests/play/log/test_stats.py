async def test_stats_count_every_die_of_a_free_roll(t):
    await t.do(t.ann, "roll", 7, 7, 20, dice="3d20")
    await t.do(t.ann, "roll", 7, 2, 6, 1, 95, dice="1d20 adv + 1d6! + d%")
    stats = await t.do(t.bo, "log stats")
    assert "d20, 5 rolled" in stats.text and "d6, 2 rolled" in stats.text
    assert "7 × 3" in stats.file.description and "91–100 × 1" in stats.file.description
    assert "too few" not in stats.text


async def test_stats_count_a_private_roll_only_for_its_roller(t):
    await t.seat()
    await t.do(t.ann, "roll", 3, dice="d6")
    await t.do(t.ann, "roll", 4, 5, dice="d6+d8", private=True)
    assert "d6, 2 rolled" in (await t.do(t.ann, "log stats")).text
    for other in (t.bo, t.gm):
        stats = (await t.do(other, "log stats")).text
        assert "d6, 1 rolled" in stats and "d8" not in stats and "Based on 1 roll " in stats


async def test_stats_fit_however_many_kinds_of_dice_were_rolled(t):
    t.any_dice()
    await t.do(t.ann, "roll", dice="+".join(f"d{sides}" for sides in range(1, 30)))
    await t.do(t.ann, "roll", dice="30d9973+40d10000")
    assert "22 rarer kinds" in (await t.do(t.ann, "log stats")).text


async def test_a_short_run_can_be_unusual(t):
    for _ in range(12):
        await t.do(t.ann, "dino check", 1, skill="Climb", difficulty="10")
    assert "6.6 expected\nUnusual: the successes" in (await t.do(t.ann, "log stats")).text


CLIMB = {"skill": "Climb", "dv": "10"}


async def test_stats_compare_results_with_their_chances(t):
    for face in (10, 10, 10, 1):
        await t.do(t.ann, "rise check", face, skill="Climb", dv="6")
    await t.do(t.bo, "rise check", 1, **CLIMB)
    stats = await t.do(t.bo, "log stats", who="Ann")
    assert stats.message.content == "3 of 4 succeeded, 2.0 expected\nNothing unusual"
    assert (
        "4 checks: ordinary. Fair dice would be this far from average 62.5% of the time"
        in stats.text
    )
    assert "10 × 3" in stats.file.description
    for _ in range(46):
        await t.do(t.ann, "rise check", 10, skill="Climb", dv="6")
    assert "Unusual: the successes and the d10" in (await t.do(t.bo, "log stats")).text
