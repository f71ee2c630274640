"""Reading a file of sheets, as CSV or JSON, however a spreadsheet saved it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from charset_normalizer import from_bytes

from bot.play.characters.sheet_grids import Entry, from_csv, is_heading
from rules.counters import Counter, parse_counters
from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import RESERVED, Sheet, read_values
from rules.symbols import parse_symbols
from rules.text import key, listed, parse_name, plain, quoted, tidy

MAX_BYTES = 256 * 1024
MAX_SHEETS = 200
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
SUMMARIES = ("total", "totals", "sum", "average")
SWITCHES = {"true": True, "yes": True, "y": True, "x": True, "1": True} | dict.fromkeys(
    ("false", "no", "n", "0", ""), False
)


class Imported(NamedTuple):
    game: str
    name: str
    npc: bool
    sheet: Sheet
    counters: tuple[Counter, ...]


def too_large() -> Refusal:
    return Refusal(f"A sheet file can be at most {MAX_BYTES // 1024} KiB. Split it in two.")


def read_file(data: bytes, game: str | None, npc: bool | None) -> tuple[list[Imported], list[str]]:
    """Every sheet in the file, and notes on how it was read. Any fault refuses the whole."""
    if len(data) > MAX_BYTES:
        raise too_large()
    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That file is not plain text. In your spreadsheet, save it as CSV.")
    text = str(decoded).lstrip("\ufeff")
    entries = _from_json(text) if re.match(r"\s*(\{|\[\s*[{\]])", text) else from_csv(text)
    if not 0 < len(entries) <= MAX_SHEETS:
        raise Refusal(f"A file holds from 1 to {MAX_SHEETS} characters, not {len(entries)}.")
    ignored = _text_headings(entries)
    notes = [f"Left out {quoted(heading)}, which holds no numbers." for heading in ignored]
    found: dict[tuple[str, str], Imported] = {}
    for entry in entries:
        if _is_summary(entry):
            notes.append(f"Left out {entry.place.lower()}, which sums up the others.")
            continue
        try:
            one, near_misses = _read_entry(entry, ignored, game, npc)
            if (one.game, key(one.name)) in found:
                raise Refusal(f"{one.name} is in the file twice.")
        except Refusal as refusal:
            reason = f"{entry.place}: {refusal.reason} Nothing was imported."
            raise Refusal(reason, refusal.example) from None
        found[one.game, key(one.name)] = one
        notes += near_misses
    return list(found.values()), list(dict.fromkeys(notes))


def _read_entry(
    entry: Entry, ignored: list[str], game: str | None, npc: bool | None
) -> tuple[Imported, list[str]]:
    fields: dict[str, str] = {}
    pairs = []
    for heading, cell in entry.cells:
        if not heading:
            raise Refusal(f"{quoted(cell)} has no heading. Give it one, or delete it.")
        if key(heading) in fields:
            raise Refusal(f"There are two cells headed {quoted(heading)}.")
        if key(heading) in RESERVED:
            fields[key(heading)] = cell
        elif heading not in ignored and plain(cell) != "-":
            # A cell formatted with decimals still holds a whole number.
            pairs.append((heading, re.sub(r"(?<=\d)[.,]0{1,2}$", "", cell)))
    if "name" not in fields:
        raise Refusal("There is no name.")
    rules = GAMES[_game(fields.get("game"), game)]
    if (is_npc := SWITCHES.get(key(fields.get("npc", "")))) is None:
        raise Refusal(f"The npc cell must be yes or no, not {quoted(fields['npc'])}.")
    values, notes = read_values(pairs, rules.skills)
    sheet = Sheet(values=values)
    if "start" in fields:
        sheet = sheet.with_start(parse_symbols(fields["start"]))
    if sheet.start and not rules.has_symbols:
        raise Refusal(f"{rules.title} has no starting symbols.")
    return Imported(
        rules.key,
        parse_name(fields["name"]),
        is_npc if npc is None else npc,
        sheet,
        parse_counters(fields.get("counters", "")),
    ), notes


def _game(cell: str | None, option: str | None) -> str:
    if cell is None:
        if option is None:
            raise Refusal("The file does not say which game. Add the game option.", "game: Rise")
        return option
    for game in GAMES.values():
        if key(cell) == game.key or key(cell).startswith(key(game.title)):
            if option not in (None, game.key):
                raise Refusal(f"The file says {game.title}, but the game option says otherwise.")
            return game.key
    raise Refusal(f"The game must be {listed(GAMES, 'or')}, not {quoted(cell)}.")


def _is_summary(entry: Entry) -> bool:
    """A spreadsheet's totals. An exported character of that name comes with a game."""
    fields = {key(heading): key(cell) for heading, cell in entry.cells}
    return fields.get("name") in SUMMARIES and "game" not in fields


def _text_headings(entries: list[Entry]) -> list[str]:
    """Columns such as Player or Notes: no game's skills, and no number in any cell."""
    numeric: dict[str, bool] = {}
    for heading, cell in (pair for entry in entries for pair in entry.cells):
        is_number = bool(re.fullmatch(r"[+-]? ?[0-9.,]*", plain(cell)))
        numeric[heading] = numeric.get(heading, False) or is_number
    return [h for h, some in numeric.items() if h and not some and not is_heading(h)]


def _from_json(text: str) -> list[Entry]:
    try:
        loaded = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"That JSON file is malformed{where}. Nothing was imported.") from None
    if isinstance(loaded, dict):
        if (version := str(loaded.get("format", 1))) != "1":
            raise Refusal(f"This bot reads format 1, and that file says {quoted(version)}.")
        loaded = loaded.get("characters", [loaded])
    if not isinstance(loaded, list) or not all(isinstance(one, dict) for one in loaded):
        raise Refusal("The JSON must hold one character or a list of them.", '{"name": "Rina"}')
    return [Entry(f"Character {n}", list(_json_cells(one))) for n, one in enumerate(loaded, 1)]


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(unique := dict(pairs)) < len(pairs):
        raise Refusal("That JSON file gives one field twice. Nothing was imported.")
    return unique


def _json_cells(character: dict[str, object]) -> Iterator[tuple[str, str]]:
    for heading, value in character.items():
        for name, one in value.items() if isinstance(value, dict) else [(heading, value)]:
            cell = tidy(" ".join(map(str, one)) if isinstance(one, list) else str(one))
            if one is not None and cell and name != "format":
                yield tidy(name), cell
