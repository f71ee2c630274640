"""Buttons and forms, routed by their ids to the use cases that commands call."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import discord
from discord.ext import commands

from bot.client import Checkwright, Interaction
from bot.cogs import callers, road
from bot.cogs.guard import guarded, responder
from bot.play import (
    amendments,
    answers,
    checks,
    closing,
    confirmations,
    helping,
    hidden,
    log,
    overview,
    remote,
    rulings,
    seats,
    sheets,
)
from bot.play.turn import Caller
from bot.play.views import Action, Offer
from bot.ui.buttons import ID_PATTERN, filled_in, read_id

# A use case takes the turn, then the button's ids, then for a form what was typed in it.
UseCase = Callable[..., Any]

CHANGES: dict[Action, UseCase] = {
    Action.RETRY: checks.try_again,
    Action.HELP: helping.press_help,
    Action.ASK_LEAVE: rulings.ask_leave,
    Action.ALLOW: rulings.allow,
    Action.DENY: rulings.deny,
    Action.ROLL: answers.press_roll,
    Action.CLOSE: closing.press_close,
    Action.ROLL_FOR_THEM: closing.roll_for_them,
    Action.SETTLE: closing.settle_now,
    Action.CANCEL: closing.cancel,
    Action.JOIN: seats.join,
    Action.ANSWER: confirmations.answer,
}
LOOKS: dict[Action, UseCase] = {
    Action.CORRECT: amendments.press_correct,
    Action.STUNT: amendments.press_stunt,
    Action.NEW_INFORMATION: rulings.press_new_information,
    Action.ADJUST: answers.press_adjust,
    Action.TELL: hidden.press_tell,
    Action.RESULTS: closing.results,
}
PAGES: dict[Action, UseCase] = {
    Action.TABLE_PAGE: overview.show,
    Action.SHEET_PAGE: sheets.show_page,
    Action.SHEETS_PAGE: sheets.list_sheets,
    Action.LOG_PAGE: log.page,
}
SUBMITS: dict[Action, UseCase] = {
    Action.CORRECT: amendments.correct,
    Action.STUNT: amendments.stunt,
    Action.NEW_INFORMATION: rulings.submit_new_information,
    Action.ROLL: answers.submit_number,
    Action.ADJUST: answers.submit_adjusted,
    Action.TELL: hidden.tell,
}


class Press(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=ID_PATTERN):
    """Any of the bot's buttons, however long ago it was posted."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await guarded(interaction, lambda: _press(interaction))


class Presses(commands.Cog):
    def __init__(self, bot: Checkwright) -> None:
        bot.add_dynamic_items(Press)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await guarded(interaction, lambda: _submit(interaction))


async def _press(interaction: Interaction) -> None:
    action, ids, _ = offer = read_id(interaction)
    caller = await _caller(interaction, offer)
    if action in CHANGES:
        await road.play(interaction, CHANGES[action], *ids, caller=caller)
    else:
        use_case = (LOOKS | PAGES)[action]
        await road.look(interaction, use_case, *ids, caller=caller, in_place=action in PAGES)


async def _submit(interaction: Interaction) -> None:
    action, ids, _ = offer = read_id(interaction)
    data: Any = interaction.data
    typed = dict(filled_in(data["components"]))
    caller = await _caller(interaction, offer)
    await road.play(interaction, SUBMITS[action], ids[0], typed, caller=caller)


async def _caller(interaction: Interaction, offer: Offer) -> Caller:
    """`Tell them` is the one button that can be pressed away from its table."""
    caller = callers.here(interaction)
    if offer.action is not Action.TELL:
        return caller
    find = partial(remote.table_of, group_id=offer.ids[0])
    return await responder(interaction).wait(road.travel(interaction, caller, find))
