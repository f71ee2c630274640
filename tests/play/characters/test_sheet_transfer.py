"""`/sheet import`: encodings, workbooks, cells that no check uses, and what gets replaced."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.play.characters.files.decoding import decode
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx, zipped

ROWS = [["Name", "Climb", "Swim"], ["Zoë", 4, -1], ["Иван", None, 2]]
PARTY = {"Zoë": {"Climb": 4, "Swim": -1}, "Иван": {"Swim": 2}}


either_workbook = pytest.mark.parametrize("workbook", [xlsx, ods])


async def send(t, data, game="dino"):
    if isinstance(data, str):
        data = data.encode()
    return await t.do(t.ann, "sheet import", file=("party", data), game=game)


async def sheets(t):
    reply = await t.do(t.ann, "sheet export", format="json")
    characters = json.loads(await reply.file.read())["characters"]
    return {one["name"]: one["values"] for one in characters}


@given(st.text(st.characters(exclude_categories=["C"]), max_size=12))
def test_valid_utf8_is_never_read_as_anything_else(text):
    assert decode(text.encode()) == (text, [])


async def test_a_short_utf8_file_keeps_its_letters(t):
    reply = await send(t, "name,Climb\nИван,−1\n")
    assert await sheets(t) == {"Иван": {"Climb": -1}}
    assert "encoding" not in reply.text


async def test_an_assumed_encoding_is_reported(t):
    reply = await send(t, "name,Climb\nОльга,2\n".encode("cp1251"))
    assert "assumed the Windows-1252" in reply.text and "CSV UTF-8" in reply.text
    refused = await send(t, "имя,Climb\nОльга,2\n".encode("cp1251"))
    assert "assumed the Windows-1252" in refused.refusal


async def test_an_unknown_encoding_is_refused(t):
    reply = await send(t, "name,Climb\nGisèle,2\n".encode("mac_roman"))
    assert "encoding" in reply.refusal


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("name,Luck,Climb\nRina,2700,4", "Luck"),
        ("name,Weight,Climb\nRina,0.5,4", "Weight"),
        ("name,Level,Climb\nRina,4th,4", "Level"),
        (f"name,Story,Climb\nRina,{'She can climb 2 walls. ' * 900},4", "Story"),
        ('name,Speed,Climb\nRina,"climb 30, swim 20",4', "Speed"),
        ('name,Notes,Climb\nRina,"ring: Climb +2, Swim +2",4', "Notes"),
        ("name,Special abilities,Climb\nRina,Can climb 20 ft a round,4", "Special abilities"),
        ("name,Mod,Climb,Mod\nRina,1,4,2", "Mod"),
        ('{"name": "Rina", "pet": {"name": "Rex", "Swim": 9}, "Climb": 4}', "pet"),
        ('{"name": "Rina", "speed": {"climb": 30}, "skills": {"Climb": 4}}', "speed"),
        ('{"name": "Rina", "gear": [{"name": "rope"}], "Climb": 4}', "gear"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_cell_that_no_check_uses_is_left_out_with_a_note(t, text, left_out):
    reply = await send(t, text)
    assert ("Not saved" in reply.text or "I skipped" in reply.text) and left_out in reply.text
    assert await sheets(t) == {"Rina": {"Climb": 4}}


@pytest.mark.parametrize(
    "text",
    [
        'Name,Skills\nApe,"Climb +12, Notice +9"',
        'Name,Skills\nApe,"Climb +12\nNotice +9"',
        'Monster name,Skills\nApe,"Climb +12, Notice +9"',
        'Name,Good at\nApe,"Climb +12, Notice +9"',
        "Name,Skills,Notice\nApe,Climb +12,9",
        'Name,Ape\nSkills,"Climb +12, Notice +9"',
        '{"name": "Ape", "skills": "Climb +12, Notice +9"}',
        '{"name": "Ape", "skills": ["Climb +12", "Notice +9"]}',
        '{"name": "Ape", "skills": ["Climb +12", "Dodge", "Notice +9"]}',
        'Name,Skills\nApe,"Climb +12\nDodge\nNotice +9"',
        '{"name": "Ape", "skills": "Climb +12\\nDodge\\nNotice +9"}',
        '{"name": "Ape", "stats": {"skills": {"Climb": 12, "Notice": 9}}}',
        '{"name": "Ape", "skills": [{"name": "Climb", "mod": 12}, {"name": "Notice", "mod": 9}]}',
        "Name,Character name,Climb,Notice\nAnn,Ape,12,9",
        "Name | Climb | Notice\n--- | --- | ---\nApe | 12 | 9",
        "| Name | Climb | Notice |\n|---|---|---|\n| Ape | 12 | 9 |",
        "Player name,Party Member Name,Climb,Notice,Con\nAnn,Ape,12,9 (4 ranks),--",
        "```csv\nname,Climb,Notice\nApe,12,9\n```\n",
    ],
)
async def test_other_ways_to_write_one_character(t, text):
    await send(t, text)
    assert await sheets(t) == {"Ape": {"Climb": 12, "Notice": 9}}


async def test_a_column_that_is_left_out_gets_one_note(t):
    reply = await send(t, "name,Player,Climb\nRina,Ann,4\nKael,Bo,1\nTam,Cy,2")
    assert reply.text.count("Not saved") == 1 and "2 other values" in reply.text


@either_workbook
async def test_a_workbook_says_which_tab_was_read(t, workbook):
    tabs = {"Loot": [["Name", "Gold"], ["Ruby", 5]], "Party": [[], *ROWS], "Foes": ROWS[:2]}
    reply = await send(t, workbook(tabs))
    assert "I imported the tab “Party” and skipped" in reply.text
    assert await sheets(t) == PARTY


async def test_a_hidden_tab_is_not_read(t):
    await send(t, xlsx({"Old": [ROWS[0], ["Bo", 1]], "Party": ROWS}, hidden=["Old"]))
    assert await sheets(t) == PARTY


async def test_the_empty_rows_that_end_an_ods_file_cost_nothing(t):
    await send(t, ods({"Party": ROWS}, after=ods_row(ods_cell(None, 16384), 1_048_000)))
    assert await sheets(t) == PARTY


async def test_a_formula_with_no_result_is_reported(t):
    reply = await send(t, xlsx({"Party": ROWS}, cells={"B3": "=1+1"}))
    assert "without their results" in reply.text


@either_workbook
async def test_a_bad_cell_in_a_workbook_is_refused_with_its_row_and_tab(t, workbook):
    reply = await send(t, workbook({"Party": [[None], *ROWS, ["Bo", 0.5]]}))
    assert "Row 5: The value of Climb" in reply.refusal and "“Party”" in reply.refusal


DURATION, DATE, TIME = "[h]:mm:ss", "yyyy-mm-dd", "h:mm"


def xlsx_with_a_time(number_format, number, heading="Played"):
    rows = [["Name", "Climb", heading], ["Rina", 4, number]]
    return xlsx({"Party": rows}, formats={"C2": number_format})


def ods_with_a_time(kind, value):
    cell = f'<table:table-cell office:value-type="{kind}" office:{kind}-value="{value}"/>'
    row = ods_row(ods_cell("Rina") + ods_cell(4) + cell)
    return ods({"Party": [["Name", "Climb", "Played"]]}, after=row)


@pytest.mark.parametrize(
    ("number_format", "number"),
    [(DURATION, 1e9), (DURATION, -1e9), (DURATION, -1e15), (DATE, -1e15), (TIME, -1e300)],
)
async def test_a_time_that_cannot_be_read_is_refused_with_its_tab(t, number_format, number):
    reply = await send(t, xlsx_with_a_time(number_format, number))
    assert "“Party” is formatted as a date, time or duration" in reply.refusal


@pytest.mark.parametrize(
    ("workbook", "kind", "value"),
    [
        (xlsx_with_a_time, DURATION, 999_999_999),
        (xlsx_with_a_time, DATE, 1e300),
        (xlsx_with_a_time, TIME, -4),
        (ods_with_a_time, "date", "0000-01-01"),
        (ods_with_a_time, "date", "+10000-01-01T00:00:00"),
        (ods_with_a_time, "time", "PT99999999999999H00M00S"),
    ],
)
async def test_any_other_far_off_time_is_left_out_with_a_note(t, workbook, kind, value):
    reply = await send(t, workbook(kind, value))
    assert "Not saved: “Played”" in reply.text
    assert await sheets(t) == {"Rina": {"Climb": 4}}


@pytest.mark.parametrize("number_format", [DURATION, DATE, TIME])
async def test_a_time_under_a_skill_is_not_taken_for_its_value(t, number_format):
    reply = await send(t, xlsx_with_a_time(number_format, 4, heading="Swim"))
    assert "Row 2: The value of Swim" in reply.refusal


REFUSED = {
    "error cell": (xlsx({"Party": ROWS}, cells={"B3": "#REF!"}), "#REF!"),
    "far-off cell": (xlsx({"Party": ROWS}, cells={"XFD1048576": 1}), "100,000 cells"),
    "repeated cells": (ods({"P": ROWS}, ods_row(ods_cell(1, 9999), 9999)), "100,000 cells"),
    "repeated text": (ods({"P": ROWS}, ods_row(ods_cell("x" * 9999, 999))), "unpacked"),
    "large when unpacked": (zipped({"content.xml": " " * 5_000_000}), "4 MiB when unpacked"),
    "cut short": (xlsx({"Party": ROWS})[:900], "damaged"),
    "another kind of zip": (zipped({"word/document.xml": "<a/>"}), "not an xlsx or ods"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(99), "Save it as xlsx"),
    "rows": ("name,Climb\n" + "\n" * 6000, "5,000 rows"),
    "columns": ("name" + "," * 2000, "2,000 columns"),
    "cells": ("name" + ",a" * 300 + "\nRina" + ",1" * 300, "250 filled cells"),
    "cells in all": ("name" + ",a" * 200 + ("\nRina" + ",1" * 200) * 150, "25,000 filled"),
    "json objects": ("[" + "{}," * 20_000 + "{}]", "10,000 objects"),
    "one character's workings": ("Skill,Ranks,Misc,Mod\nClimb,4,1,7", "character's name"),
    "other workings": ("Skill,Trained,Misc\nClimb,4,1", "character's name"),
    "json rows": ('[["name", "Climb"], ["Rina", 4]]', "JSON must hold"),
    "bad stat block": ('name,Skills\nApe,"Climb +4.5, Swim +2"', "Row 2"),
    "no skills": ('{"schema_version": 2, "name": "Rina", "attribs": [{"a": 1}]}', "no skill"),
}


@pytest.mark.parametrize("case", REFUSED)
async def test_a_refusal_names_its_cause(t, case):
    data, cause = REFUSED[case]
    assert cause in (await send(t, data)).refusal


async def test_an_empty_sheet_replaces_nothing(t):
    await send(t, "name,Climb\nApe,11")
    assert "no values for Ape" in (await send(t, "name,Climb\nApe,")).refusal
    assert "no values for Ape" in (await send(t, "name,Climb\nApe,\nRat,2")).text
    assert await sheets(t) == {"Ape": {"Climb": 11}, "Rat": {"Climb": 2}}


async def test_the_copy_of_what_was_replaced_brings_it_back(t):
    await send(t, "name,Climb,Swim\nApe,11,3")
    reply = await send(t, "name,Climb\nApe,1\nRat,2")
    await send(t, await reply.file.read())
    assert await sheets(t) == {"Ape": {"Climb": 11, "Swim": 3}, "Rat": {"Climb": 2}}


UNA, VIC = {"name": "Una", "Climb": 2}, {"name": "Vic", "skills": {"Climb": 5}}


@pytest.mark.parametrize(
    "shape",
    [
        {"a": UNA, "b": VIC},
        {"characters": {"a": UNA, "b": VIC}},
        [{"name": "The Crew", "members": [UNA, VIC]}],
        {"name": "The Crew", "level": 3, "members": [UNA, VIC]},
        {"party": {"name": "The Crew", "crew": {"Una": {"Climb": 2}, "b": VIC}}},
    ],
)
async def test_json_characters_are_found_under_keys_and_in_a_party(t, shape):
    reply = await send(t, json.dumps(shape))
    assert ("“The Crew” as a party" in reply.text) == ("Crew" in json.dumps(shape))
    assert await sheets(t) == {"Una": {"Climb": 2}, "Vic": {"Climb": 5}}


@pytest.mark.parametrize(
    "text",
    [
        "user;charName;Climb\nann;Una;2",
        "username,PC,Climb\nann,Una,2",
        "Name,Hero,Climb\nSam,Una,2",
        "Name,Character,Climb\nSam,Una,2",
        "Name,Hero,Climb\nUna,yes,2",
        "Name,Sam\nHero,Una\nClimb,2",
    ],
)
async def test_the_characters_name_is_found_beside_the_players(t, text):
    await send(t, text)
    assert await sheets(t) == {"Una": {"Climb": 2}}


@pytest.mark.parametrize("text", ["Skill,Hero,Una\nClimb,1,2", ",Hero,Una\nClimb,1,2"])
async def test_a_character_may_be_called_hero(t, text):
    await send(t, text)
    assert await sheets(t) == {"Hero": {"Climb": 1}, "Una": {"Climb": 2}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Una,,\n,,,\nStrength,2,Climb,5\nDexterity,1,Stealth,4", "one row or column"),
        ("Name,Una,Level,3\nStrength,2,Climb,5\nDexterity,1,Stealth,4", "one row or column"),
        ("Name,Una\nSkill,Total,Ranks\nClimb,5,3\nStealth,4,2", "one row or column"),
        ("Name|Skills\nLizard|Notice!+6!4 ranks, +2 Wis", "Under “Skills”"),
        ("Name|Abilities|Skills\nLizard|Wis +1|Notice +6, +2 Wis", "“Abilities” and “Skills”"),
        ("name,Climb\nGuard 1-2,1\nGuard 12,4", "“Guard 1-2” and “Guard 12”"),
    ],
)
async def test_a_file_that_could_be_misread_is_refused_with_what_to_change(t, text, cause):
    assert cause in (await send(t, text)).refusal
