import json

import pytest

PARTY = ("party.csv", b"name,Climb,Awarness,Player\nRina,4,2,Ann\nKael,,-1,Bo\n")


async def exported(t, who, **options):
    reply = await t.do(who, "sheet export", **options)
    return reply.file.filename, await reply.file.read()


async def test_setting_a_sheet_says_what_it_understood_and_updates_it(t):
    made = await t.do(t.ann, "sheet set", game="rise", name="Ka’el", values="clim +4, Awarness 2")
    assert (
        "Awareness +2, Climb +4" in made.text
        and "Read “clim” as Climb and “Awarness” as Awareness" in made.text
    )
    updated = await t.do(t.ann, "sheet set", game="rise", name="ka'el", values="Str 3, Climb 5")
    assert "Ka’el" in updated.text
    assert "Attributes\nStrength +3\n\nSkills\nAwareness +2, Climb +5" in updated.text
    assert (
        await t.do(t.ann, "sheet set", game="rise", name="Ka’el", values="Swim 1, Jump")
    ).refusal
    assert "Swim" not in (await t.do(t.ann, "sheet show")).text


async def test_a_different_character_at_each_table(t):
    other = t.guild.create_text_channel("other")
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Climb 4")
    await t.do(t.ann, "sheet set", at=other, game="rise", name="Zoë", values="Climb 1")
    assert "= 9" in (await t.do(t.ann, "rise check", 5, skill="Climb")).text
    assert "= 6" in (await t.do(t.ann, "rise check", 5, at=other, skill="Climb")).text
    assert "= 6" in (await t.do(t.ann, "rise check", 5, skill="Climb", character="Zoe\u0308")).text
    await t.do(t.ann, "sheet use", name="zoë")
    assert "= 6" in (await t.do(t.ann, "rise check", 5, skill="Climb")).text
    assert "**Ann**" in (await t.do(t.ann, "dino check", 5, skill="Climb")).message.content


async def test_an_npcs_sheet_is_for_its_owner_alone(t):
    await t.seat(ann="Rina: Climb 4")
    made = await t.do(t.gm, "sheet set", game="rise", name="Ogre", values="Str 7", npc=True)
    assert made.private and "Strength +7" in (await t.do(t.gm, "sheet show", name="Ogre")).text
    assert "Climb +4" in (await t.do(t.bo, "sheet show", name="Rina")).text
    assert (await t.do(t.bo, "sheet show", name="Ogre")).refusal
    for command, option in (
        ("rise check", "character"),
        ("rise opposed", "who"),
        ("sheet show", "name"),
    ):
        assert await t.suggest(t.bo, command, option, "Og") == []
        assert (await t.suggest(t.gm, command, option, "Og"))[-1]["value"] == "Ogre"
    assert "NPC" in (await t.do(t.gm, "sheet use", name="Ogre")).refusal
    assert "= 8" in (await t.do(t.gm, "rise check", 1, skill="Jump", character="Ogre")).text


async def test_rename_unset_and_delete(t):
    await t.do(t.ann, "sheet set", game="mello", name="Sana", values="Wits 5, Body 2", start="moon")
    await t.do(t.ann, "sheet set", game="mello", name="Brun")
    await t.do(t.ann, "sheet set", game="rise", name="Sana")
    assert "more than one game" in (await t.do(t.ann, "sheet delete", name="Sana")).refusal
    sana = {"name": "Sana", "game": "mello"}
    assert "already have" in (await t.do(t.ann, "sheet rename", **sana, new_name="brun")).refusal
    await t.do(t.ann, "sheet rename", **sana, new_name="Amber")
    assert (
        "no Fight" in (await t.do(t.ann, "sheet unset", name="Amber", values="Body, Fight")).refusal
    )
    unset = await t.do(t.ann, "sheet unset", name="Amber", values="bod, start")
    assert "Removed Body +2" in unset.text and "Attributes\nWits +5\n" in unset.text
    deleted = await t.do(t.ann, "sheet delete", name="Amber")
    assert "Amber" not in (await t.do(t.ann, "sheet list")).text
    await t.do(t.ann, "sheet import", file=("undo.json", await deleted.file.read()))
    assert "Wits +5" in (await t.do(t.ann, "sheet show", name="Amber")).text


async def test_importing_a_partys_spreadsheet(t):
    assert "which game" in (await t.do(t.gm, "sheet import", file=PARTY)).refusal
    reply = await t.do(t.gm, "sheet import", file=PARTY, game="rise")
    for part in ("Imported 2 characters", "Not saved: “Player”", "Read “Awarness”", "Awareness −1"):
        assert part in reply.text
    assert "replacing 2" in (await t.do(t.gm, "sheet import", file=PARTY, game="rise")).text


async def test_a_faulty_file_changes_nothing(t):
    await t.do(t.ann, "sheet set", game="rise", name="Rina", values="Climb 1")
    before = await exported(t, t.ann)
    bad = ("party.csv", b"name,Climb\nRina,4\n\nKael,lots\n")
    reply = await t.do(t.ann, "sheet import", file=bad, game="rise")
    assert "Row 4" in reply.refusal and "“lots”" in reply.refusal
    assert await exported(t, t.ann) == before


@pytest.mark.parametrize("file_format", ["csv", "json"])
async def test_export_then_import_gives_the_same_sheets(t, file_format):
    sheets = [
        {"game": "rise", "name": "=1+1", "values": "Climb -4, Craft (pots, pans) 2, @home 0"},
        {"game": "dino", "name": '\'Zoë; "Z", 🦖', "values": "Awareness 1, sailing 3", "npc": True},
        {"game": "mello", "name": "Climb", "values": "Wits 5, Sailing 2", "start": "2 moons, rot"},
        {"game": "rise", "name": "-"},
    ]
    for sheet in sheets:
        await t.do(t.ann, "sheet set", **sheet)
    await t.do(t.bo, "sheet import", file=await exported(t, t.ann, format=file_format))
    original, copy = [
        json.loads((await exported(t, who, format="json"))[1]) for who in (t.ann, t.bo)
    ]
    assert original == copy and len(copy["characters"]) == 4
    assert b"\n'=1+1," in (await exported(t, t.ann, format="csv"))[1]
