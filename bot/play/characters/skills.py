"""The skills that an actor's sheet gives a number for."""

from bot.play.characters import actors, counters, roster
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from rules.base.check import Check
from rules.text import key


def has_number_for(ctx: Context, actor: Actor, check: Check) -> bool:
    """Say whether an actor's sheet gives a check its number."""
    sheet = actors.sheet_of(ctx, actor)
    skill = ctx.game(check.game).skills.find(check.skill, sheet.values).name
    return any(
        sheet.number(name, ctx.game(check.game).skills) for name in (skill, check.name_on_sheet)
    )


def suggest(ctx: Context, game: str) -> list[Suggestion]:
    """Suggest the skills on the caller's sheet, and then the game's others."""
    actor = roster.played_by(ctx, ctx.person, game)
    counter_keys = counters.of(ctx, actor, game).held
    numbers = actors.sheet_of(ctx, actor).numbers(ctx.game(game).skills)
    on_sheet = [name for name in numbers if key(name) not in counter_keys]
    return suggestions.of_names(
        filter(ctx.game(game).is_skill, (*on_sheet, *ctx.game(game).skills.names))
    )
