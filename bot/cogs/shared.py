"""The commands that every game has, once a cog has turned their options into a check."""

from bot.client import Interaction
from bot.cogs import road
from bot.cogs.guard import responder
from bot.play import calls, contests, hidden
from bot.store.rolls import Veil
from rules.check import Check

EVERYONES_MODIFIER = "The number that all of them use, in place of their sheets'"


async def call(interaction: Interaction, check: Check, **typed: object) -> None:
    options = calls.CallOptions.typed(**typed)
    await road.play(
        interaction, calls.call, check, options, private=options.visibility != Veil.OPEN
    )


async def opposed(interaction: Interaction, check: Check, **typed: object) -> None:
    options = contests.ContestOptions.typed(**typed)
    await road.play(interaction, contests.opposed, check, options, private=options.secret)


async def check_secretly(
    interaction: Interaction, check: Check, table: str | None, **typed: object
) -> None:
    options, private = hidden.HiddenOptions.typed(**typed), interaction.guild_id is not None
    answer = responder(interaction)
    answer.expects_private = private
    gm = await answer.wait(road.gm_at(interaction, table))
    await road.play(interaction, hidden.check_secretly, check, options, private=private, caller=gm)
