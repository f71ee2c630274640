"""Suggestions as one types."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.client import Interaction
from bot.cogs import callers, road
from bot.play import remote, suggestions
from bot.play.suggestions import Suggestion
from bot.play.turn import Turn
from bot.store.engine import Unavailable
from bot.ui.text import clip, length
from rules.errors import Refusal
from rules.games import GAMES
from rules.rise.dv import NAMED_DVS

MAX_CHOICES = 25
MAX_LENGTH = 100

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _choices(typed: str, offered: Iterable[Suggestion]) -> list[Choice[str]]:
    fitting = (s for s in suggestions.matching(typed, offered) if length(s.value) <= MAX_LENGTH)
    return [
        Choice(name=clip(one.label, MAX_LENGTH - len(one.tag)) + one.tag, value=one.value)
        for one in fitting
    ][:MAX_CHOICES]


def _fixed(offered: list[Suggestion]) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        # Enter takes the first suggestion, so typing 5 must not offer "Very Hard (15)".
        return [] if any(c.isdigit() for c in typed) else _choices(typed, offered)

    return suggest


def _stored(
    source: Callable[[Turn, str, str], list[Suggestion]], *, afar: bool = False
) -> Suggester:
    """`source` gets the turn, the command's game and what is typed so far."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game, _, command = getattr(interaction.command, "qualified_name", "").partition(" ")
        try:
            caller = callers.here(interaction)
            if afar and command == "hidden":
                caller = await road.gm_at(interaction, interaction.namespace.table or None)
            return _choices(typed, await road.read(interaction, caller, source, game, typed))
        except (Refusal, Unavailable):
            return []

    return suggest


dv = _fixed([Suggestion(named.name, named.label) for named in NAMED_DVS])
stat = _fixed([Suggestion(name, name) for name in GAMES["mello"].skills.attributes])
skill = _stored(lambda turn, game, _: suggestions.skills(turn, game))
character = _stored(lambda turn, game, _: suggestions.characters(turn, game))
who = _stored(suggestions.who, afar=True)
kept = _stored(lambda turn, game, _: suggestions.kept_totals(turn, game), afar=True)
table = _stored(lambda turn, *_: remote.table_suggestions(turn))
party = _stored(lambda turn, *_: suggestions.parties(turn))
task = _stored(lambda turn, *_: suggestions.tasks_and_rolls(turn))
entry = _stored(lambda turn, *_: suggestions.entries(turn))
sheet = _stored(lambda turn, *_: suggestions.own_sheets(turn))
roller = _stored(lambda turn, *_: suggestions.rollers(turn))
