"""Suggestions as one types. Each feature in `bot.play` lists its own; this fits them to Discord."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.client import Interaction
from bot.cogs import callers, desk, finding
from bot.cogs.access import Access
from bot.cogs.queries import query
from bot.play.characters import effects, roster, skills, which_game
from bot.play.characters import who as who_option
from bot.play.checks import any_game, one_line, typed_lines
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.play.groups import standing_roll
from bot.play.table import from_a_dm
from bot.play.table.house_rules import ANY_GAME, ANY_GAME_LABEL
from bot.store.engine import Unavailable
from bot.ui.text import clip, length, unformatted
from rules.errors import Refusal

# Discord's limits.
MAX_CHOICES = 25
MAX_LENGTH = 100

LEAST_ROOM_FOR_A_READING = 15
SECONDS_TO_CONFIRM = 2.0

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _choices(offered: Iterable[Suggestion]) -> list[Choice[str]]:
    choices = []
    for one in offered:
        if length(one.value) <= MAX_LENGTH:
            label = clip(unformatted(one.label), MAX_LENGTH - len(one.tag)) + one.tag
            choices.append(Choice(name=label, value=one.value))
    return choices[:MAX_CHOICES]


def fixed(offered: list[Suggestion]) -> Suggester:
    """Suggest from a list of names that never changes."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return _choices(suggestions.completing(typed, offered))

    return suggest


def _in_the_game(source: Callable[[Context, str, str], list[Suggestion]]) -> Suggester:
    """Suggest from the command's table. `source` gets the context, the game and what is typed."""

    def ask(ctx: Context, group_name: str, typed: str) -> list[Suggestion]:
        game = group_name if group_name in ctx.games else which_game.game_in_play(ctx)
        return suggestions.completing(typed, source(ctx, game or next(iter(ctx.games)), typed))

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        game, _, _ = getattr(interaction.command, "qualified_name", "").partition(" ")
        try:
            caller = await finding.caller_for(interaction, interaction.namespace.table or None)
            return _choices(await query(interaction, caller, ask, game, typed))
        except (Refusal, Unavailable):
            return []

    return suggest


async def table(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the tables that the user runs, and can still see."""
    try:
        caller = callers.caller_of(interaction)
        tables = await query(interaction, caller, from_a_dm.tables_to_suggest, typed)
    except (Refusal, Unavailable):
        return []
    offered = await Access(interaction).to_offer(tables[:MAX_CHOICES], SECONDS_TO_CONFIRM)
    return _choices(suggestions.matching(typed, map(from_a_dm.as_suggestion, offered)))


async def table_or_dm(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the same, and last of all the way back to the DM itself."""
    tables = await table(interaction, typed)
    return [*tables[: MAX_CHOICES - 1], *_choices(suggestions.matching(typed, [from_a_dm.THIS_DM]))]


async def line(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Show how `/r` reads what is typed, and then the skills that it could be the start of."""
    try:
        typist = await desk.typist_of(interaction, typed)
        return await query(interaction, typist, _lines, typed, one_line.reading)
    except (Refusal, Unavailable):
        return []


async def check(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Show how the `check` of `/call`, `/hidden` or `/odds` is read, and how it could go on."""
    try:
        typist = await finding.caller_for(interaction, interaction.namespace.table or None)
        return await query(interaction, typist, _lines, typed, any_game.reading)
    except (Refusal, Unavailable):
        return []


def _lines(
    ctx: Context, typed: str, reading_of: Callable[[Context, str], str]
) -> list[Choice[str]]:
    text = typed_lines.as_typed(typed)
    # Enter takes the first suggestion, so there must be none unless it holds the whole line.
    if length(text) > MAX_LENGTH - LEAST_ROOM_FOR_A_READING or unformatted(text) != text:
        return []
    lines = [text] if text else []
    lines += one_line.completions(ctx, text)
    choices = []
    for one in lines[:MAX_CHOICES]:
        room = MAX_LENGTH - length(one_line.with_reading(one, ""))
        if room > 0:
            reading = clip(unformatted(reading_of(ctx, one)), room)
            choices.append(Choice(name=one_line.with_reading(one, reading), value=one))
    return choices


def at_the_table(source: Callable[[Context], list[Suggestion]]) -> Suggester:
    """Suggest what a feature lists for the command's table, whatever the game."""
    return _in_the_game(lambda ctx, *_: source(ctx))


skill = _in_the_game(lambda ctx, game, _: skills.suggest(ctx, game))
character = _in_the_game(lambda ctx, game, _: roster.suggest_characters(ctx, game))
who = _in_the_game(who_option.suggest)
effect_target = _in_the_game(effects.suggest_targets)
kept = _in_the_game(lambda ctx, game, _: standing_roll.suggest(ctx, game))
game = at_the_table(which_game.suggest)
game_or_any = at_the_table(
    lambda ctx: [*which_game.suggest(ctx), Suggestion(ANY_GAME, ANY_GAME_LABEL)]
)
