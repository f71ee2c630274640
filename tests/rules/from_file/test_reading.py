"""Every mistake in a game file is refused with its place, what was expected, and an example."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.from_file.faults import EXAMPLES
from rules.from_file.game import typical_check
from rules.from_file.in_words import rules_in_words
from rules.from_file.reading import read_game, text_of
from rules.games import GAMES
from tests.support.depth import tries
from tests.support.dice import ScriptedDice
from tests.support.games import DEGREES, SIXES

STARTERS = [game.text for game in GAMES.values() if hasattr(game, "text")]


@pytest.mark.parametrize(
    ("text", "old", "new", "says"),
    [
        (DEGREES, '"Four degrees"', "“Four degrees”", "line 3.*curly quotes"),
        (DEGREES, '"Four degrees"', "Four degrees", "line 3.*straight quotes"),
        (DEGREES, "outcomes =", "outcome =", "unknown key, “outcome”. Did you mean outcomes"),
        (DEGREES, "margin = -9", "margn = -9", r"“outcomes” \(row 3\).*Did you mean margin"),
        (DEGREES, "defence", "defense", "“fight”.*Did you mean defence"),
        (DEGREES, "difficulty = 15", "bonus = 15", "Its keys can be adds, advantage"),
        (DEGREES, 'name = "Four degrees"', "", "“name” is missing"),
        (DEGREES, "format = 1", "format = 2", "“format” must be 1"),
        (DEGREES, "margin = 10", 'margin = "10"', "“outcomes.margin” .row 1. must be a whole"),
        (DEGREES, "margin = 10", "margin = true", "must be a whole number"),
        (DEGREES, "margin = 0, wins = true", 'margin = 0, wins = "yes"', "true or false"),
        (DEGREES, '"adds"', '"plus"', '“roll.number” must be "adds", "pool" or "under"'),
        (DEGREES, '"1d20"', '"1d20+2"', "“roll.dice” must be dice alone"),
        (DEGREES, '"1d20"', '"7d20"', "at most 10 dice, which add up to at most 120"),
        (DEGREES, "margin = -9", "margin = 5", "“Failure”, which no roll can reach"),
        (DEGREES, "[20, 20]", "[21, 21]", r"“specials” \(row 1\) can never apply"),
        (DEGREES, "[20, 20]", "20", "“specials.natural” .row 1. must be a list"),
        (DEGREES, "[20, 20]", "[20]", "“specials.natural” .row 1. must be two numbers"),
        (DEGREES, "shift = 1", 'becomes = "Crit"', "“Crit”, which is not an outcome. Use Critical"),
        (DEGREES, "Success = 1", "Sucess = 1", "“Sucess”, which is not an outcome"),
        (DEGREES, "difficulty = 15, ", "", "“help.difficulty” is missing"),
        (DEGREES, '"Failure"', '"Success"', "“Success” twice"),
        (DEGREES, '"Four degrees"', f'"{"x" * 33}"', "It can have 32 characters"),
        (DEGREES, '"degrees"', '"Four Degrees"', "“key” must be 2 to 16 small letters"),
        (DEGREES, '"adds"', '"under"', '"scales" with number = "under"'),
        (DEGREES, ', difficulty = "target"', "", "needs a difficulty in “roll”"),
        (DEGREES, "fight =", "sheet = { modifier = [[1, -5]] }\nfight =", "must be a table"),
        (DEGREES, "fight =", "sheet = { skills = 3 }\nfight =", "a table.*, or a list"),
        (DEGREES, "fight =", "x = " + "[" * 5000 + "\nfight =", "nested too deep"),
        (DEGREES, "fight =", "# " + "x" * 17000 + "\nfight =", "can have 16,384 bytes"),
        (SIXES, "usual = 1", 'usual = 1\ncredit = "Us"', "above every .heading."),
        (SIXES, "hits = [6]", "", '“roll.hits” and read = "count" must be used together'),
        (SIXES, "[6]", "[7]", "only list faces of a d6"),
        (SIXES, '"d6"', '"3d6"', "must be one die for a pool"),
        (SIXES, ', { name = "Failure" }', "", "must end with a catch-all"),
        (SIXES, ", wins = true", "", "needs wins = true"),
        (GAMES["forged"].text, "margin = 6", "margin = 7", "“Full success”, which no roll"),
        (GAMES["percentile"].text, 'Hard = "1/2"', "Hard = 0.5", "“ladder.Hard” must be"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, old, new, says):
    assert old in text
    with pytest.raises(Refusal, match=says) as refused:
        read_game(text.replace(old, new, 1))
    assert refused.value.example or "bytes" in says or "deep" in says


def test_each_example_in_a_refusal_is_toml():
    for example in EXAMPLES.values():
        assert tomllib.loads(f"row = {example}" if example.startswith("{") else example)


@pytest.mark.parametrize(
    "saved", [b"\xef\xbb\xbf" + DEGREES.encode(), DEGREES.replace("\n", "\r\n").encode()]
)
def test_a_file_as_windows_saves_it_is_the_same_game(saved):
    assert read_game(text_of(saved)).file == read_game(DEGREES).file


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(encoding):
    with pytest.raises(Refusal, match="Save it again as UTF-8"):
        text_of(DEGREES.replace("Four", "Fünf").encode(encoding))


def test_the_manuals_files_are_games():
    manual = (Path(__file__).parents[3] / "docs/games.md").read_text("utf-8")
    files = re.findall(r"```toml\n(format.*?)```", manual, re.DOTALL)
    assert len({read_game(text).key for text in files}) >= 2


SCRAPS = st.sampled_from(
    [
        *('""', '"x"', '"1/0"', '"1/2"', '"d100"', '"0d6"', '"dF"', '"pool"', '"under"', '"count"'),
        *(
            '"scales"',
            '"target"',
            '"Hard"',
            '"\\u0000"',
            '"@everyone"',
            "0",
            "1",
            "-1",
            "30",
            "1000",
        ),
        *(
            "9" * 30,
            "1.5",
            "nan",
            "true",
            "false",
            "[]",
            "{}",
            "[1]",
            "[9, 2]",
            "[[]]",
            "2020-01-01",
        ),
        *('{ a = "b" }', '["a", "a"]', "{ 1 = 1 }", "“x”", "=", "\n", ""),
    ]
)


@settings(max_examples=tries(600))
@given(st.sampled_from([DEGREES, SIXES, *STARTERS]), st.data())
def test_any_file_is_refused_or_can_be_played(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        pieces = list(re.finditer(r'"[^"\n]*"|-?\d+|\w+|\[[^][]*\]|\{[^{}]*\}', text))
        piece = pieces[data.draw(st.integers(0, len(pieces) - 1))]
        text = text[: piece.start()] + data.draw(SCRAPS) + text[piece.end() :]
    with suppress(Refusal):
        game = read_game(text)
        check = typical_check(game.file)
        assert rules_in_words(game.file) and check.judge(check.roll(ScriptedDice(seed=1))).verdict
        assert sum(check.odds().sections["Each outcome"].values()) == 1
