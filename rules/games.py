"""The games that come with Checkwright: three in Python, and five starters from files."""

from collections.abc import Mapping
from importlib.resources import files
from typing import NoReturn

from rules.base.game import Game
from rules.base.skills import SkillList
from rules.dino import DINO
from rules.errors import Refusal
from rules.from_file.reading import stored_game
from rules.mello import MELLO
from rules.reading.lines.clauses import Dialect
from rules.rise import RISE
from rules.text import key

Games = Mapping[str, Game]
"""Some games, by key."""

IN_PYTHON = (RISE, DINO, MELLO)
_STARTERS = [
    stored_game(files("rules.from_file").joinpath(f"starters/{name}.toml").read_text("utf-8"))
    for name in ("fifth", "moves", "forged", "fate", "percentile")
]
GAMES: Games = {game.key: game for game in (*IN_PYTHON, *_STARTERS)}
"""The games that a host can offer. Play asks its `Context`, which adds a server's own."""
CUSTOM = "custom"
"""The word in the host's setting `GAMES` that lets each server add games of its own."""


def _needs_a_game(_: object) -> NoReturn:
    raise Refusal(
        "This server has no game set up, so I can't roll checks. A GM can add one.", "/game add"
    )


NO_GAME = Game(
    key="none",
    title="No game",
    full_title="No game",
    skills=SkillList(),
    checks={},
    odds=_needs_a_game,
    dialect=Dialect(example="2d6+3", request=_needs_a_game),
    sheet_example="Gold 10",
    call_example="",
)
"""It holds the counters and saved dice of those who have not chosen a game."""


def game_called(typed: str, games: Games) -> Game | None:
    """Return the game whose key or title this is."""
    wanted = key(typed)
    by_title = (one for one in games.values() if wanted in (key(one.title), key(one.full_title)))
    return games.get(wanted) or next(by_title, None)
