"""One party's sheets, saved in the many ways that spreadsheets save them."""

import pytest

from bot.play.characters.files.reading import read_file
from rules.errors import Refusal

CLEAN = "name,Climb,Sleight of Hand,Sailing\nZoë,4,-2,\nKa’el,0,3,1\n"
PARTY = {
    "Zoë": {"Climb": 4, "Sleight of Hand": -2},
    "Ka’el": {"Climb": 0, "Sleight of Hand": 3, "Sailing": 1},
}
IN_COLUMNS = "name,Zoë,Ka’el\nClimb,4,0\nSleight of Hand,-2,3\nSailing,,1\n"
LAYOUTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "Our party, in the spring\n\n" + CLEAN,
    "title that looks like a heading": "Character,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "," + CLEAN.replace("\n", ",\n,"),
    "upper-case headers": CLEAN.replace("name,Climb,Sleight of Hand", "NAME,CLIMB,sleight-of-hand"),
    "spaces and quotes": 'name , "Climb", soh, Sailing\n "Zoë", "4", -2 ,\nKa’el, 0, 3, "1"',
    "signs and decimals": CLEAN.replace("4,-2,", "+4.0,–2,-"),
    "name last": "Climb,Sleight of Hand,Sailing,Character\n4,-2,,Zoë\n0,3,1,Ka’el\n",
    "totals": CLEAN + "Total,4,1,1\n",
    "footnotes": CLEAN + ",,,\nLast updated on Tuesday,,,\nAsk Gwen\n",
    "numbered rows": ",name,Climb,soh,Sailing\n0,Zoë,4,-2,\n1,Ka’el,0,3,1\n",
    "a note in the margin": "name,Climb,soh,Sailing,\nZoë,4,-2,,ask Gwen\nKa’el,0,3,1,\n",
    "json by name": '{"Zoë": {"Climb": 4, "soh": -2}, '
    '"Ka’el": {"Climb": 0, "soh": 3, "Sailing": 1}}',
    "json in a wrapper": '{"format": 1.0, "Party": [{"name": "Zoë", "Climb": 4, "soh": -2}, '
    '{"name": "Ka’el", "Climb": 0, "soh": 3, "Sailing": 1}]}',
    "in columns": IN_COLUMNS,
    "in columns under a title": "Party\n\n" + IN_COLUMNS.replace("name", "Skill").replace(",", ";"),
    "in columns with a blank corner": IN_COLUMNS.replace("name", ""),
    "json": '[{"name": "Zoë", "climb": 4, "soh": "-2"},'
    '{"Name": "Ka’el", "values": {"Climb": 0, "soh": 3, "Sailing": 1.0, "Swim": null}}]',
}


def read(data):
    return {one.name: one.sheet.values for one in read_file(data, "rise", None)[0]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_of_saving_reads_as_the_clean_file(layout, encoding):
    assert read(LAYOUTS[layout].encode(encoding)) == PARTY


def test_a_name_with_no_values_is_a_character_within_the_table_and_a_caption_apart_from_it():
    characters, notes = read_file(b"name,Climb\nRina,4\nKael,\n\nNPCs\nOgre,6", "rise", None)
    assert [one.name for one in characters] == ["Rina", "Kael", "Ogre"]
    assert notes == [
        "I skipped “NPCs”: it is alone below an empty row, so it looks like a caption."
    ]


def test_cells_with_no_heading_get_one_note():
    _, notes = read_file(b",name,Climb\n0,Rina,4\n1,Kael,2", "rise", None)
    assert notes == ["Not saved: the cells that have no heading."]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("name,Climb\nRina,4\nKael,high", "Row 3: The value of Climb"),
        ("name,Climb\nRina,high", "Row 2: The value of Climb"),
        ("name,Climb\nRina,4.5", "Row 2: .* whole number"),
        ("name,Climb\nRina,1.000", "Row 2: .* whole number"),
        ("name,Climb\nRina,1000", "Row 2: .* 999"),
        ("name,Climb\n,4", "Row 2: There is no name"),
        ("name,Climb\nRina,4\n\n,5", "Row 4: There is no name"),
        ("name,Climb\nRina,4,5", "Row 2: “5” has no heading"),
        ("name,Climb\nRina,4\nrina,5", "Row 3: rina is in the file twice"),
        ("name,Climb,climb\nRina,4,5", "Row 2: Climb is given twice"),
        ('// Our party\n{"name": "Rina"}', "line 1. Look for a comment"),
        ("name,game\nRina,chess", "Row 2: The game must be"),
        ("name,game\nRina,dino", "Row 2: The file says Dino-Pirates"),
        ("name,Rina,Kael\nClimb,4,high\nSwim,1,1", "Column 3: The value of Climb"),
        ("skill,value\nClimb,4", "character's name"),
        ('name,Climb\n"Rina,4\nKael,5', "Row 2: .*quot"),
        ("Rina,4\nKael,5", "find a header"),
        ("name,Climb", "not 0"),
        ('{"name": "Rina",\n"Climb": }', "line 2"),
        ('{"name": "Rina", "Climb": 1, "Climb": 2}', "twice"),
        ('{"bio": {"age": 30}, "combat": {"Climb": 4}}', "There is no name"),
        ('{"format": 2, "characters": []}', "format 1"),
        ("PK\x03\x04", "save it as CSV"),
        ("name,Climb\n" + "".join(f"R{n},1\n" for n in range(201)), "200"),
        ("x" * (256 * 1024 + 1), "256 KiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_refused_with_its_place_and_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text.encode())
