"""Game files for tests, and adding one at a table."""

from rules.base.check import Modifier
from rules.from_file.check import FileCheck
from rules.frozen import replace
from rules.games import GAMES

DEGREES = """\
format = 1
key = "degrees"
name = "Four degrees"
roll = { dice = "1d20", number = "adds", difficulty = "target" }
outcomes = [
  { name = "Critical success", margin = 10, wins = true, critical = true },
  { name = "Success", margin = 0, wins = true },
  { name = "Failure", margin = -9 },
  { name = "Critical failure", critical = true },
]
specials = [{ natural = [20, 20], shift = 1 }, { natural = [1, 1], shift = -1 }]
help = { difficulty = 15, by_outcome = { "Critical success" = 2, Success = 1, "Critical failure" = -1 } }
fight = { initiative = "Perception", defence = "AC", health = "HP", critical = "double total" }
"""  # noqa: E501
SIXES = """\
format = 1
key = "sixes"
name = "Sixes"
outcomes = [{ name = "Success", margin = 0, wins = true }, { name = "Failure" }]
retry = "ask"
[roll]
dice = "d6"
number = "pool"
read = "count"
hits = [6]
difficulty = "target"
usual = 1
"""


def check_in(game, number, difficulty=None, **fields):
    file = GAMES[game].file if isinstance(game, str) else game.file
    check = FileCheck(mechanics=file.mechanics, skill="Stealth", modifier=Modifier(number))
    return replace(check, difficulty=file.as_difficulty(difficulty), **fields)


async def offer(t, text, who=None, filename="game.toml"):
    data = text.encode() if isinstance(text, str) else text
    return await t.do(who or t.gm, "game add", file=(filename, data))


async def add(t, text, who=None, button="Add"):
    asked = await offer(t, text, who)
    assert len(asked.messages) == 2, asked.text
    return await t.press(who or t.gm, asked.messages[-1], button)


async def play(t, text, key, **sheets):
    """Add a game, make it the table's, and give the players their sheets."""
    await t.do(t.gm, "table gm")
    if text:
        await add(t, text)
    await t.do(t.gm, "table rules", game=key)
    for player, sheet in sheets.items():
        name, _, values = sheet.partition(": ")
        await t.do(getattr(t, player), "sheet set", game=key, name=name, values=values)
