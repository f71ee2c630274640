"""`/effect` and `/counter`: what a character carries."""

from typing import Any

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import WHO, Option, slash
from bot.play.characters import effects
from bot.play.checks import counting
from bot.play.core import suggestions
from rules.base.counters import Refill
from rules.reading.endings import SUGGESTED_ENDINGS

WHOSE = WHO.saying("Which characters; your own if left out")


class Effect(
    commands.GroupCog, group_name="effect", group_description="Named bonuses and penalties"
):
    @slash(
        "Put a named bonus, penalty or condition on characters",
        Option(
            "name",
            "Such as Evil Eye, or a condition from the suggestions",
            suggester=suggest.at_the_table(effects.suggest_conditions),
        ).required,
        Option(
            "value",
            "Such as +2 or -1. Leave empty for a condition, or a label that changes no rolls",
        ),
        Option(
            "on",
            "Which rolls it applies to: skills, stats, checks, saves or attacks. Default: all",
            suggester=suggest.effect_target,
        ),
        WHOSE,
        Option(
            "until",
            "When it ends, or how many rounds it lasts. Default: the end of the scene",
            suggester=suggest.fixed(suggestions.of_names(SUGGESTED_ENDINGS)),
        ),
        in_a_dm=InADm.FOLLOWS,
    )
    async def add(self, interaction: Interaction, **typed: Any) -> None:
        request = effects.EffectRequest.typed(**typed)
        await write(interaction, effects.add, request)

    @slash(
        "End an effect",
        Option(
            "name", "Its name", suggester=suggest.at_the_table(effects.suggest_in_force)
        ).required,
        WHOSE,
        in_a_dm=InADm.FOLLOWS,
    )
    async def remove(self, interaction: Interaction, name: str, who: str | None) -> None:
        await write(interaction, effects.remove, name, who)


class Counter(commands.Cog):
    @slash(
        "See, set or change a counter, such as HP or Magic",
        Option(
            "name",
            "Which counter; any new name starts one",
            suggester=suggest.at_the_table(counting.suggest_names),
        ).required,
        Option(
            "value", "3 or 12/20 sets it, +1 or -1d8+2 changes it, max fills it, remove deletes it"
        ),
        Option("max", "The most that it can hold", int, field="most"),
        WHOSE,
        Option(
            "refill",
            "Which kind of rest refills it. A long rest also counts as a short rest",
            Refill,
        ),
        in_a_dm=InADm.FOLLOWS,
    )
    async def counter(self, interaction: Interaction, **typed: Any) -> None:
        request = counting.CounterRequest.typed(**typed)
        await write(interaction, counting.show_or_change, request)
