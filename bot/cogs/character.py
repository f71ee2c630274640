"""`/effect` and `/counter`: what a character carries."""

from typing import Any, Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.options import WHO, Option, slash
from bot.play.characters import counters, effects

Until = Literal["next roll", "this round", "next turn", "scene", "rest", "removed"]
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
        Option("value", "Such as +2 or -1; a condition needs none"),
        Option(
            "on",
            "A skill, or a stat with its skills; everything if left out",
            suggester=suggest.skill,
        ),
        WHOSE,
        Option("until", "When it ends; with the scene if left out", Until),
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
        "See, set or change a counter, such as Fatigue, Conviction or Magic",
        Option(
            "name",
            "Which counter; any new name starts one",
            suggester=suggest.at_the_table(counters.suggest_names),
        ).required,
        Option("value", "3 sets it, +1 or -1 changes it, and remove deletes it"),
        Option("max", "The most that it can hold", int, field="most"),
        WHOSE,
        in_a_dm=InADm.FOLLOWS,
    )
    async def counter(self, interaction: Interaction, **typed: Any) -> None:
        request = counters.CounterRequest.typed(**typed)
        await write(interaction, counters.show_or_change, request)
