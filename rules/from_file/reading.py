"""Reading a game file. A mistake gets its key or line, what was expected, and an example."""

import json
import re
import tomllib
from dataclasses import fields
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rules.errors import Refusal
from rules.from_file import faults, format
from rules.from_file.faults import EXAMPLES, fault
from rules.from_file.game import FileGame, game_from
from rules.reading.near_names import near_names
from rules.text import listed, quoted, tidy

MAX_BYTES = 16 * 1024

_READER = TypeAdapter(format.GameFile)
_CURLY_QUOTES = re.compile("[“”„‘’«»]")
_TABLES = {
    "": format.GameFile,
    "roll": format.Roll,
    "outcomes": format.Band,
    "specials": format.Special,
    "specials.showing": format.Showing,
    "help": format.Help,
    "contest": format.Contest,
    "sheet": format.SheetRules,
    "fight": format.FightRules,
}
_EXPECTED = {
    "int_type": "a whole number, with no quotes",
    "int_parsing": "pairs of whole numbers in curly brackets, such as { 1 = 2 }",
    "string_type": "a name or other text, in straight quotes",
    "bool_type": "true or false, with no quotes",
    "tuple_type": "a list in [square brackets]",
    "dict_type": "a table in {curly brackets}",
    "dataclass_type": "a table in {curly brackets}",
}


def require_small(size: int) -> None:
    """Refuse a file of more bytes than a game may have."""
    if size > MAX_BYTES:
        raise Refusal(f"A game file can have {MAX_BYTES:,} bytes, and that has {size:,}.")


def text_of(data: bytes) -> str:
    """Return the text of a game file that was attached."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not plain UTF-8 text. Save it again as UTF-8.") from None


def read_game(text: str) -> FileGame:
    """Return the game that a new file describes, or refuse the file for its first mistake."""
    require_small(len(text.encode(errors="replace")))
    faults.require_none(_parse(text))
    return stored_game(text)


@lru_cache(maxsize=256)
def stored_game(text: str) -> FileGame:
    """Return the game of a file that has been accepted before. No limit is applied again."""
    return game_from(_parse(text), text)


def _parse(text: str) -> format.GameFile:
    try:
        # As JSON, strict validation takes a list for a tuple, and a table for a dataclass.
        as_json = json.dumps(tomllib.loads(text), default=str)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, str(error)) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has brackets nested too deep, or a number too long.") from None
    try:
        return _READER.validate_json(as_json, strict=True, extra="forbid")
    except ValidationError as error:
        # A misspelt key is also a missing one, and its spelling is what needs mending.
        errors = sorted(error.errors(), key=lambda one: one["type"] == "missing")
        raise _explain(errors[0], errors) from None


def _not_toml(text: str, error: str) -> Refusal:
    problem, _, place = error.partition(" (at ")
    lines = text.replace("\r\n", "\n").split("\n")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1]
    advice = (
        f"{tidy(problem)[:100]}. Text needs straight quotes, items in a list need commas between "
        "them, and a table in {curly brackets} must stay on one line."
    )
    if _CURLY_QUOTES.search(line):
        advice = 'It has curly quotes, which phones and word processors put in. Use " instead.'
    example = EXAMPLES.get(line.partition("=")[0].strip(), EXAMPLES["name"])
    return Refusal(f"I can't read line {number}, {quoted(line)}. {advice}", example)


def _explain(error: ErrorDetails, every: list[ErrorDetails]) -> Refusal:
    """Put one of pydantic's errors in the file's own terms."""
    path = _path_of(error["loc"])
    if error["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
        *path, typed = error["loc"]
        table = _TABLES.get(".".join(one for one in path if isinstance(one, str)), format.GameFile)
        known = [one.name for one in fields(table)]
        near = near_names(str(typed), known)
        advice = f"Did you mean {near[0]}?" if near else f"Its keys can be {listed(known, 'or')}."
        if typed not in known and str(typed) in format.GameFile.__dataclass_fields__:
            advice = "Move that key up, above every [heading]."
        return fault(path, f"has an unknown key, {quoted(str(typed))}. {advice}")
    if "natural" in path and error["type"] in ("missing", "too_long"):
        return fault(path, "must be two numbers: the lowest and the highest.")
    if error["type"] == "missing":
        return fault(path, "is missing.")
    # A key that may have either of two types has an error for each.
    expected = [_expected(one) for one in every if _path_of(one["loc"]) == path]
    return fault(path, f"must be {', or '.join(dict.fromkeys(expected))}.")


def _path_of(location: tuple[int | str, ...]) -> list[int | str]:
    """Return the keys and rows that lead to a mistake, less the names of types among them."""
    return [one for one in location if one not in ("int", "str") and "[" not in str(one)]


def _expected(error: ErrorDetails) -> str:
    context: dict[str, Any] = error.get("ctx", {})
    if error["type"] == "literal_error":
        return str(context["expected"]).replace("'", '"')
    return _EXPECTED.get(error["type"], "written as in the example")
