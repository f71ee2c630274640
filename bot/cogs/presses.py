"""What each button does, and receiving presses and forms however long ago they were posted."""

import re
from typing import Any, Self

import discord
from discord.ext import commands

from bot.client import Checkwright, Interaction
from bot.cogs import dispatch, finding
from bot.cogs.guard import guarded
from bot.cogs.routes import reads, turns_page, writes
from bot.play.characters import party_sheets, sheet_form, sheet_pages
from bot.play.checks import amending, helping, making, my_character, rulings
from bot.play.core import buttons
from bot.play.groups import (
    boosting,
    burning,
    closing,
    hidden,
    nudging,
    opposing,
    redrawing,
    roll_buttons,
)
from bot.play.log import pages, revealing
from bot.play.table import answers, from_a_dm, overview, people, prep
from bot.ui import custom_ids
from bot.ui.components import filled_in

ROUTES = {
    route.button: route
    for route in (
        writes(buttons.TryAgain, making.try_again),
        writes(buttons.Amend, amending.press, amending.amend),
        writes(buttons.AmendEntry, amending.press_on_board),
        writes(buttons.Help, helping.press_help, helping.submit_help),
        reads(
            buttons.NewInformation, rulings.press_new_information, rulings.submit_new_information
        ),
        writes(buttons.AskTheGm, rulings.ask_the_gm),
        writes(buttons.Allow, rulings.press_allow),
        writes(buttons.Deny, rulings.press_deny),
        writes(buttons.Roll, roll_buttons.press_roll, roll_buttons.submit_number),
        reads(buttons.AdjustAndRoll, roll_buttons.press_adjust, roll_buttons.submit_adjusted),
        reads(buttons.Boost, boosting.press_boost, boosting.submit_boost),
        reads(buttons.Oppose, opposing.press_oppose, opposing.submit_oppose),
        reads(buttons.Burn, burning.press_burn),
        turns_page(buttons.BurnChoice, burning.choose),
        writes(buttons.BurnAndRoll, burning.roll),
        reads(buttons.Results, redrawing.press_results),
        writes(buttons.Close, closing.press_close),
        writes(buttons.Nudge, nudging.nudge),
        writes(buttons.Reveal, revealing.ask),
        writes(buttons.RollForThem, closing.roll_for_them),
        writes(buttons.SettleNow, closing.settle_now),
        writes(buttons.Cancel, closing.cancel),
        reads(buttons.TellThem, hidden.press_tell, hidden.tell),
        writes(buttons.Join, people.press_join),
        reads(buttons.MyCharacter, my_character.press),
        turns_page(buttons.PanelButton, my_character.turn_page),
        writes(buttons.RollSkill, my_character.roll_skill),
        writes(buttons.RollFromPanel, my_character.roll_in_group),
        writes(buttons.StepCounter, my_character.step_counter),
        writes(buttons.Claim, party_sheets.claim),
        writes(buttons.UseTable, from_a_dm.press_use),
        writes(buttons.RunSaved, prep.press_run),
        writes(buttons.DeleteSaved, prep.press_delete),
        turns_page(buttons.SavedPage, prep.turn_page),
        writes(buttons.Answer, answers.press_answer),
        turns_page(buttons.TablePage, overview.turn_page),
        reads(buttons.EditSheet, sheet_form.reopen, sheet_form.submit),
        turns_page(buttons.SheetPage, sheet_pages.turn_sheet_page),
        turns_page(buttons.SheetsPage, sheet_pages.turn_list_page),
        turns_page(buttons.LogPage, pages.turn_page),
    )
}
BUTTONS_BY_ID = {button.ID: button for button in ROUTES}


class Press(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=custom_ids.PATTERN
):
    """Any of the bot's buttons or menus."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        """Accept every id of ours. It is read inside the guard, where a failure is answered."""
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        """Handle a press."""
        await guarded(interaction, lambda: _press(interaction))


class Presses(commands.Cog):
    """Receives presses and submitted forms."""

    def __init__(self, bot: Checkwright) -> None:
        bot.add_dynamic_items(Press)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Handle a submitted form. discord.py would forget its own after a restart."""
        if interaction.type is discord.InteractionType.modal_submit:
            await guarded(interaction, lambda: _submit(interaction))


async def _press(interaction: Interaction) -> None:
    data: Any = interaction.data
    (pressed_id,) = data.get("values") or [data["custom_id"]]  # a menu sends the button picked
    button = custom_ids.read(pressed_id, BUTTONS_BY_ID)
    caller = await finding.presser_of(interaction, button)
    await ROUTES[type(button)].press(interaction, caller, button)


async def _submit(interaction: Interaction) -> None:
    data: Any = interaction.data
    button = custom_ids.read(data["custom_id"], BUTTONS_BY_ID)
    submit = ROUTES[type(button)].submit
    assert submit is not None, "only a button with a form can have opened one"
    boxes = dict(filled_in(data["components"]))
    caller = await finding.presser_of(interaction, button)
    await dispatch.write(interaction, submit, button, boxes, caller=caller)
