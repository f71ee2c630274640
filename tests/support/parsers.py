"""Every parser, each with a test of its value, and scraps of text that they care about."""

from functools import partial

from bot.play.characters.files.reading import read_file
from rules.base.durations import parse_duration
from rules.base.symbols import in_words, parse_symbols
from rules.dino.challenges import parse_standard_challenges
from rules.from_file.reading import read_game
from rules.games import GAMES
from rules.reading.expression.rolling import roll_expression
from rules.reading.lines import corrections
from rules.reading.lines.dice import expression_of
from rules.reading.numbers import parse_number
from rules.reading.sheet_values import parse_values
from rules.reading.who_lists import parse_who
from rules.rise.dv import parse_dv
from rules.rise.odds import parse_helpers
from tests.support.dice import ScriptedDice
from tests.support.games import SIXES
from tests.support.lines import dice_reading, known_in, reading_of

SKILLS = GAMES["rise"].skills
PIECES = [
    *"0123456789 +-−,;:.()x×d!%\"'\n\t{}[]<@>&\\\x00²٣ß🌙\ufe0f",
    *(
        "999",
        "kh",
        "kl",
        "adv",
        " vs ",
        "*",
        "/",
        "#",
        "moon",
        "two",
        " and ",
        "min",
        "h",
        "round",
        "free",
        "dv",
        "hard",
    ),
    *(
        "Climb",
        "Craft",
        "name",
        "game",
        "start",
        "Guard",
        "<@1>",
        "fast",
        "style",
        "2d6",
        '"name":',
    ),
]


def _file(text):
    return read_file(text.encode(), "rise", None)[0]


def _dice(text):
    return expression_of(dice_reading(text).options)


def _line(game, text):
    known = known_in(game)
    reading = reading_of(game, text[:600], known)
    corrections.corrections_for(reading, known)
    return reading.options


def _in_range(*numbers):
    return all(abs(number) <= 999 for number in numbers)


def _sheets_are_sound(sheets):
    return all(one.name and _in_range(*one.sheet.values.values()) for one in sheets)


PARSERS = {
    "number": (parse_number, _in_range),
    "dv": (parse_dv, _in_range),
    "helpers": (parse_helpers, lambda values: _in_range(*values)),
    "symbols": (parse_symbols, lambda s: sorted(parse_symbols(in_words(s))) == sorted(s)),
    "time": (parse_duration, lambda time: time.seconds >= 0 and str(time)),
    "dice": (
        lambda text: roll_expression(_dice(text), ScriptedDice(seed=1)),
        lambda result: 0 < len(result.dice) <= 1000,
    ),
    **{f"{game} line": (partial(_line, game), lambda read: all(read.values())) for game in GAMES},
    "game file": (lambda text: read_game(SIXES.replace("usual = 1", f"usual = {text}")), bool),
    "challenges": (parse_standard_challenges, lambda read: read[0] >= 0),
    "skill": (SKILLS.find, lambda found: SKILLS.find(found.name).name == found.name),
    "who": (parse_who, lambda names: all(one.name and (one.copies or 1) <= 25 for one in names)),
    "values": (lambda text: parse_values(text, SKILLS)[0], lambda read: _in_range(*read.values())),
    "file": (_file, _sheets_are_sound),
    "csv rows": (lambda text: _file(f"name,Climb\n{text}"), _sheets_are_sound),
    "csv header": (lambda text: _file(f"name,{text}\nRina,4"), _sheets_are_sound),
    "json": (lambda text: _file(f'{{"name": "Rina", "Climb": {text}}}'), _sheets_are_sound),
}
