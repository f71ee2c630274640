"""Whom a typed name means. A player is never taken for an NPC in silence."""

import pytest

TRAP = {"skill": "Awareness", "dv": "1", "reveal": "A draught."}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina Vale: Climb 4", bo="Gisèle: Climb 1", cy="Sable: Climb 0")
    t.any_dice()
    return t


async def rolled(t, who, **options):
    report = await t.do(t.gm, "rise hidden", **TRAP | options, who=who)
    return [record["character"] for record in await t.records(t.gm)], report


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("Rina", ["Rina Vale"]),
        ("gisele +2", ["Gisèle"]),
        ("all", ["Rina Vale", "Gisèle", "Sable"]),
        ("the party", ["Rina Vale", "Gisèle", "Sable"]),
        ("Rina and Sable", ["Rina Vale", "Sable"]),
        ("Rina Vale +1 & Sable +2", ["Rina Vale", "Sable"]),
        ("Rina, Gisele, and Sable", ["Rina Vale", "Gisèle", "Sable"]),
        ("Rina\n- Sable +2\r\n", ["Rina Vale", "Sable"]),
    ],
)
async def test_players_are_understood_and_told(t, who, meant):
    names, report = await rolled(t, who)
    assert names == meant and report.text.count("Told") == len(meant)


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("3 guards +2", ["guard 1", "guard 2", "guard 3"]),
        ("2 x Wolf", ["Wolf 1", "Wolf 2"]),
        ("two Imps", ["Imp 1", "Imp 2"]),
        ("One Eye", ["One Eye"]),
        ("Salt and Pepper +1", ["Salt and Pepper"]),
        ("Nina", ["Nina"]),
        ("Cyclops x2", ["Cyclops 1", "Cyclops 2"]),
        ("npc Rinna", ["Rinna"]),
    ],
)
async def test_each_npc_that_is_made_up_is_marked(t, who, meant):
    names, report = await rolled(t, who, modifier="2")
    assert names == meant and report.text.count("(new NPC)") == len(meant)
    assert "nobody was told" in report.text


async def test_a_plural_finds_an_npcs_sheet(t):
    await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Per 7", npc=True)
    call = await t.do(t.gm, "rise call", skill="Awareness", who="2 ogres")
    assert call.text.count("7 (Perception, sheet)") == 2 and "new NPC" not in call.text


@pytest.mark.parametrize(
    ("who", "asked"),
    [
        ("Rinna", "Did you mean Rina Vale?"),
        ("Rina +2", "Did you mean Rina Vale?"),
        ("Rina +2 Sable +3", "commas between names"),
        ("everyone but Sable +1", "commas between names"),
        ("Vale", "Did you mean Rina Vale?"),
        ("Sabel +2", "Did you mean Sable?"),
        ("Rina and Sable +2", "whether +2 also applies to Rina"),
        ("Sable +1, Sable +2", "two different numbers"),
    ],
)
async def test_what_is_unclear_is_asked_about(t, who, asked):
    names, report = await rolled(t, who)
    assert asked in (report.question if "?" in asked else report.refusal) and names == []


async def test_a_known_name_may_start_with_a_number_word(t):
    await t.do(t.cy, "sheet rename", name="Sable", new_name="Two Feathers")
    assert (await rolled(t, "Two Feathers +3"))[0] == ["Two Feathers"]


async def test_a_first_name_that_two_share_is_asked_about(t):
    await t.do(t.cy, "sheet rename", name="Sable", new_name="Rina Moss")
    assert "Rina Vale or Rina Moss" in (await rolled(t, "Rina"))[1].question


async def test_a_number_for_one_outranks_a_number_for_everyone(t):
    _, report = await rolled(t, "Sable +9, everyone +3")
    assert (report.text.count("9 (typed)"), report.text.count("3 (typed)")) == (1, 2)


async def test_the_character_option_and_the_log_read_names_in_the_same_way(t):
    hers = await t.do(t.gm, "rise check", skill="Climb", character="Rina")
    assert (
        "Rina Vale" in hers.text and "Rina Vale" in (await t.do(t.bo, "log show", who="Rina")).text
    )
    new = await t.do(t.gm, "rise check", skill="Climb", character="Eel", modifier="2")
    assert "Eel is an NPC made up on the spot" in new.text


async def test_a_new_character_does_not_inherit_a_deleted_ones_locks(t):
    look = {"skill": "Awareness", "dv": "10", "purpose": "the door"}
    await t.do(t.cy, "rise check", **look)
    await t.do(t.cy, "sheet delete", name="Sable")
    await t.do(t.cy, "sheet set", game="rise", name="Tam")
    first = await t.do(t.cy, "rise check", **look)
    assert "Tam · Awareness" in first.text and "Attempt" not in first.text
    assert "already tried" in (await t.do(t.cy, "rise check", **look)).refusal
