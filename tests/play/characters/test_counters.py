import pytest


@pytest.fixture
async def t(t):
    await t.seat("mello", ann="Rina: Wits 3, Spirit 3", bo="Hesho: Wits 5, Body 2")
    await t.do(t.bo, "sheet set", game="mello", name="Hesho", start="☪")
    return t


async def test_a_counter_is_set_changed_shown_and_removed(t):
    async def magic(who=t.ann, **options):
        return await t.do(who, "counter", name="Magic", **options)

    assert "Magic 3/5" in (await magic(value="3", max=5)).text
    assert "Magic 2/5, from 3" in (await magic(value="−1")).text
    assert "can't reach 11" in (await magic(value="+9")).text
    await t.do(t.gm, "table scene")
    assert "Magic 5/5" in (await t.do(t.ann, "counter", name="magic", at=await t.thread())).text
    assert (
        "Only the GM" in (await t.do(t.bo, "counter", name="Magic", value="0", who="Rina")).refusal
    )
    assert "Magic" not in [one["value"] for one in await t.suggest(t.ann, "mello check", "skill")]
    assert "removed" in (await magic(value="remove")).text
    assert "no counter" in (await magic()).text


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_exporting_and_importing_keeps_counters(t, file_format):
    await t.do(t.ann, "counter", name="Magic", value="3", max=5)
    await t.do(t.ann, "counter", name="=Rot 2", value="-1")
    data = await (await t.do(t.ann, "sheet export", format=file_format)).file.read()
    await t.do(t.cy, "sheet import", file=(f"sheets.{file_format}", data))
    assert "Magic 3/5, =Rot 2 -1" in (await t.do(t.cy, "sheet show")).text


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_importing_an_export_without_counters_clears_them(t, file_format):
    data = await (await t.do(t.ann, "sheet export", format=file_format)).file.read()
    await t.do(t.ann, "counter", name="Magic", value="3")
    await t.do(t.ann, "sheet import", game="mello", file=("plain.csv", b"name,Wits\nRina,3\n"))
    assert "Magic 3" in (await t.do(t.ann, "sheet show")).text
    await t.do(t.ann, "sheet import", file=(f"sheets.{file_format}", data))
    assert "Magic" not in (await t.do(t.ann, "sheet show")).text


async def test_the_explode_pool_runs_down_and_a_rest_refills_it(t):
    async def pool():
        return (await t.do(t.ann, "counter", name="Explosions")).text

    sun = {"stat": "Spirit", "symbols": "sun"}
    await t.do(t.ann, "mello peril", "wyld wyld rot", **sun)
    await t.do(t.gm, "table rules", full_rules=True)
    odds = await t.do(t.ann, "mello odds", skill="Spirit", symbols="sun")
    first = await t.do(t.ann, "mello peril", "wyld wyld rot rot rot", **sun)
    assert odds.message.content.split("**")[1] in first.text and "Explosions 1/3" in await pool()
    await t.do(t.gm, "mello hidden", "wyld rot rot rot", skill="Spirit", symbols="sun", who="Rina")
    blind = await t.do(
        t.gm, "mello call", skill="Spirit", symbols="sun", who="Rina", visibility="blind"
    )
    await t.press(t.ann, blind, "Roll", "wyld rot rot rot")
    await t.do(t.ann, "mello peril", "wyld wyld rot rot rot", **sun, explode=2)
    assert "Explosions 1/3" in await pool()
    await t.do(t.ann, "mello peril", "wyld wyld wyld rot", **sun)
    assert "Explosions 0/3" in await pool()
    assert "Explosions 0 → 3" in (await t.do(t.gm, "table rest", length="short")).text


async def test_an_npcs_open_roll_names_none_of_its_effects_or_counters(t):
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Climb 4", npc=True)
    await t.do(t.gm, "effect add", name="Curse", value="-2", who="Ogre")
    roll = await t.do(t.gm, "rise check", 1, skill="Climb", dv="9", character="Ogre")
    await t.press(t.gm, roll, "Exert", 2)
    assert "2 (effects)" in roll.text
    assert "Curse" not in roll.text and "Fatigue 2" not in roll.text


async def test_a_void_refunds_only_what_a_full_counter_took(t):
    await t.do(t.gm, "table rules", game="rise")
    await t.do(t.ann, "sheet set", game="rise", name="Kael", values="Climb 1")
    await t.do(t.ann, "counter", name="Fatigue", value="2", max=3, who="Kael")
    roll = await t.do(t.ann, "rise check", 1, skill="Climb", dv="9")
    await t.press(t.ann, roll, "Exert", 2)
    (latest, *_) = await t.suggest(t.gm, "log void", "entry")
    assert "Now Fatigue 2/3" in (await t.do(t.gm, "log void", entry=latest["value"])).text


async def test_fatigue_among_a_sheets_values_points_to_the_counter(t):
    sheet = await t.do(t.ann, "sheet set", game="rise", name="Kael", values="Fatigue 9")
    assert "Fatigue is a counter" in sheet.text


async def test_a_most_from_the_sheet_follows_the_sheet_and_a_given_one_lasts_until_that_changes(t):
    async def hp(**options):
        return (await t.do(t.ann, "counter", name="hp", **options)).text

    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="hp 22")
    await hp(value="-5")
    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="hp 28")
    assert "HP 17/28" in await hp()
    await hp(max=30)
    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="Wits 4")
    assert "HP 17/30" in await hp()
    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="hp 20")
    assert "HP 17/20" in await hp()


async def test_a_counter_that_came_before_the_sheets_number_keeps_its_own_limits(t):
    await t.do(t.ann, "counter", name="Gold", value="30")
    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="Gold 10")
    assert "Gold 35, from 30" in (await t.do(t.ann, "counter", name="Gold", value="+5")).text


@pytest.mark.parametrize(
    ("refill", "filled_by"),
    [("short rest", {"short", "long"}), ("long rest", {"long"}), ("never", set())],
)
@pytest.mark.parametrize("name", ["Focus", "Explosions"])
async def test_a_rest_fills_what_it_is_set_to(t, name, refill, filled_by):
    await t.do(t.ann, "counter", name=name, max=4, refill=refill)
    for length in ("short", "long"):
        await t.do(t.ann, "counter", name=name, value="1")
        rest = await t.do(t.gm, "table rest", length=length)
        assert (f"{name} 1 → 4" in rest.text) == (length in filled_by)


async def test_a_rest_fills_an_npcs_counter_in_private(t):
    await t.do(t.gm, "sheet set", game="mello", name="Bane", values="hp 9", npc=True)
    await t.do(t.gm, "counter", name="hp", value="-4", refill="long rest", who="Bane")
    public, private = (await t.do(t.gm, "table rest", length="long")).messages
    assert "Bane" not in public.content and not public.ephemeral
    assert private.ephemeral and "HP 5 → 9" in private.content


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_a_file_keeps_a_refill_and_a_most_that_follows_the_sheet(t, file_format):
    await t.do(t.ann, "sheet set", game="mello", name="Rina", values="hp 22")
    await t.do(t.ann, "counter", name="hp", value="-5", refill="long rest")
    data = await (await t.do(t.ann, "sheet export", format=file_format)).file.read()
    await t.do(t.cy, "sheet import", file=(f"sheets.{file_format}", data))
    await t.do(t.cy, "sheet set", game="mello", name="Rina", values="hp 25")
    assert "HP 17/25 (refill: long rest)" in (await t.do(t.cy, "counter", name="hp")).text
