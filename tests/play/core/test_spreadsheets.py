"""Users' text in an exported CSV file stays text, whichever delimiter its reader splits on."""

import csv
import io
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.play.characters.files.reading import read_file
from bot.play.core.spreadsheets import as_cell, from_cell
from rules.text import tidy

texts = st.text("x=+-@＝,;\t\r\n \"'", max_size=8)


def formulas(text):
    """The cells that some reader of this CSV text would run."""
    found = []
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter):
            found += [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
    return found


async def download(t, who, command, file_format):
    reply = await t.do(who, command, format=file_format)
    return await reply.file.read()


@given(st.lists(st.lists(texts, min_size=1, max_size=3), max_size=3))
@example([["x", "x;=1+1;"], ["x", 'x;"=1+1";'], ["x", "x\t=1"], ["x", "x\n=1"], ["x", "x; @x"]])
def test_no_reader_finds_a_formula(rows):
    file = io.StringIO()
    csv.writer(file).writerows(["id", *map(as_cell, row)] for row in rows)
    assert formulas(file.getvalue()) == []


@given(texts.map(tidy))
def test_guarded_text_comes_back_whole(text):
    assert from_cell(tidy(as_cell(text))) == text


@pytest.mark.parametrize("text", ["Magic 3/5; Fatigue 2", "the wall, +2 for rope", "a = b"])
def test_harmless_text_is_written_as_it_is(text):
    assert as_cell(text) == text


async def test_a_log_export_holds_no_formula(t):
    await t.do(t.ann, "sheet set", game="rise", name='Al;"@A1";', values="Climb 4")
    await t.do(t.ann, "rise check", 7, skill="Climb", dv="10", purpose="x;=1+1;")
    text = (await download(t, t.ann, "log export", "csv")).decode("utf-8-sig")
    assert formulas(text) == []
    (row,) = csv.DictReader(io.StringIO(text))
    assert (tidy(row["character"]), tidy(row["purpose"])) == ('Al;"@A1";', "x;=1+1;")


async def test_a_sheet_export_holds_no_formula_and_imports_as_it_was(t):
    names = ["x;=1+1;", "y;'=1+1", '=z; "+1"', '"=w']
    party = [{"name": name, "game": "rise", "values": {"Lore;=A1;": 2}} for name in names]
    await t.do(t.ann, "sheet import", file=("party.json", json.dumps(party).encode()))
    data = await download(t, t.ann, "sheet export", "csv")
    assert formulas(data.decode("utf-8-sig")) == []
    await t.do(t.bo, "sheet import", file=("sheets.csv", data))
    copies = json.loads(await download(t, t.bo, "sheet export", "json"))["characters"]
    assert {one["name"]: one["values"] for one in copies} == {
        name: {"Lore;=A1;": 2} for name in names
    }


def test_an_export_that_guarded_only_the_start_of_a_cell_imports_as_it_was():
    data = b"name,game,Climb\r\nx;=1,rise,1\r\ny;'=1,rise,2\r\n'=z;'',rise,3\r\n"
    characters, _ = read_file(data, None, None)
    assert [one.name for one in characters] == ["x;=1", "y;'=1", "=z;''"]
