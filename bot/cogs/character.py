"""`/effect` and `/counter`: what a character carries."""

from typing import Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.dispatch import write
from bot.cogs.options import slash
from bot.play.characters import counter_command, effects

Until = Literal["next roll", "this round", "next turn", "scene", "rest", "removed"]
WHOSE = "Which characters; your own if left out"


class Effect(
    commands.GroupCog, group_name="effect", group_description="Named bonuses and penalties"
):
    @slash(
        "Put a named bonus, penalty or condition on characters",
        name="Such as Evil Eye, or a condition from the suggestions",
        value="Such as +2 or -1; a condition needs none",
        on="A skill, or a stat with its skills; everything if left out",
        who=WHOSE,
        until="When it ends; with the scene if left out",
        suggesters={"name": suggest.condition, "on": suggest.skill},
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        value: str | None = None,
        on: str | None = None,
        who: str | None = None,
        until: Until | None = None,
    ) -> None:
        request = effects.EffectRequest.typed(name=name, value=value, on=on, who=who, until=until)
        # It is usually public, but one on an NPC must not show even a "thinking".
        await write(interaction, effects.add, request, private=True)

    @slash("End an effect", name="Its name", who=WHOSE, suggesters={"name": suggest.effect})
    async def remove(self, interaction: Interaction, name: str, who: str | None = None) -> None:
        await write(interaction, effects.remove, name, who, private=True)


class Counter(commands.Cog):
    @slash(
        "See, set or change a counter, such as Fatigue, Conviction or Magic",
        name="Which counter; any new name starts one",
        value="3 sets it, +1 or -1 changes it, and remove deletes it",
        max="The most that it can hold",
        who=WHOSE,
        suggesters={"name": suggest.counter},
    )
    async def counter(
        self,
        interaction: Interaction,
        name: str,
        value: str | None = None,
        max: int | None = None,
        who: str | None = None,
    ) -> None:
        request = counter_command.CounterRequest.typed(name=name, value=value, most=max, who=who)
        await write(interaction, counter_command.show_or_change, request, private=True)
