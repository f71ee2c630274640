"""Reading lines with no table, and the grammar as the manual shows it."""

from rules.base.sheet import Sheet
from rules.from_file.requests import ADVANTAGE, BARE_NUMBER, LADDER, SIGNED_TARGET
from rules.games import GAMES, IN_PYTHON
from rules.reading.lines import clauses, dice
from rules.reading.lines.matching import Known
from rules.reading.lines.reader import read, roller_in
from rules.reading.near_names import stem_of
from rules.text import key

HEROES = ("Kael", "Rina Vale")
FOES = ("ninja 1", "ninja 2", "ninja 12", "bandit")
SHEET = Sheet(
    values={"Stealth": 2, "Fast Talk": 3, "Knowledge (arcana)": 4, "Sneak Attack": 1},
    saved_rolls={"axe": "attack +1 damage 4"},
)


def known_in(game):
    foes = {key(name) for foe in FOES for name in (foe, stem_of(foe) or foe)} | {"ninjas"}
    names = foes | {key(name) for hero in HEROES for name in (hero, hero.split()[0])}
    return Known(
        GAMES[game],
        SHEET,
        names=(*HEROES, *FOES),
        is_a_name=lambda text: key(text) in names,
        is_an_npc=lambda text: key(text) in foes,
    )


def reading_of(game, line, known=None):
    known = known or known_in(game)
    return read(roller_in(line, known)[1], known)


def options_of(game, line):
    reading = reading_of(game, line)
    assert reading.is_whole, unknown_in(reading)
    return reading.options


def unknown_in(reading):
    return [reading.line.span(run) for run in reading.unknown]


def dice_reading(typed):
    return read(dice.with_sheet_numbers(typed, Sheet(), None), Known(), clauses.DICE)


def grammar_table():
    """The table in docs/players.md. `python -m tests.support.reference` writes it there."""
    parts = [
        ("Any roll", (*clauses.IN_EVERY_GAME, clauses.PURPOSE)),
        ("Contests", clauses.WITH_CONTESTS),
        ("Fights", clauses.WITH_FIGHTS),
        ("After dice", clauses.AFTER_DICE),
        *((game.title, game.dialect.clauses) for game in IN_PYTHON),
        ("Games from a file", (*ADVANTAGE, LADDER, SIGNED_TARGET, BARE_NUMBER)),
    ]
    lines = ["| For | Example | Meaning | Every way to write it |", "|---|---|---|---|"]
    for title, rows in parts:
        for index, row in enumerate(rows):
            forms = row.forms.replace("{", "").replace("}", "").replace(", ", "`, `")
            lines.append(
                f"| {'' if index else title} | `{row.example}` | {row.meaning} | `{forms}` |"
            )
    return "\n".join(lines)
