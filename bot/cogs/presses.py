"""The kinds of route from a button to its use case.

Each takes the button's class and a function of that same class, so mypy checks that they match.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import discord
from discord.ext import commands

from bot.client import Checkwright, Interaction
from bot.cogs import dispatch, finding, running
from bot.cogs.guard import guarded
from bot.play.characters import party_sheets, sheet_form, sheet_pages
from bot.play.checks import amending, attacking, helping, making, my_character, saving_numbers
from bot.play.core import prompts
from bot.play.core.buttons import Button
from bot.play.core.context import Caller, Context
from bot.play.core.replies import Reply
from bot.play.fights import attacks, board, tracker
from bot.play.groups import answering, boards, contest, hidden, lifecycle, nudging, sides
from bot.play.log import pages, revealing
from bot.play.mello import boosting, burning
from bot.play.rolls import amendable, cards, retries, waiting_help
from bot.play.table import answers, from_a_dm, overview, people, prep, scenes, shared_messages
from bot.ui import components
from bot.ui.components import filled_in
from bot.ui.destination import to_post_again

B = TypeVar("B", bound=Button)
Boxes = Mapping[str, str]


@dataclass(frozen=True)
class Route:
    """What one kind of button does when it is pressed, and when its form is submitted."""

    button: type[Button]
    press: Callable[[Interaction, Caller, Any], Awaitable[None]]
    submit: Callable[[Context, Any, Boxes], Reply | None] | None = None


def writes(
    button: type[B],
    press: Callable[[Context, B], Reply | None],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press may change something."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.write(interaction, press, pressed, caller=caller)

    return Route(button, run, submit)


def reads(
    button: type[B],
    press: Callable[[Context, B], Reply],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press only shows something, such as a form."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed, caller=caller)

    return Route(button, run, submit)


def redraws(button: type[B], press: Callable[[Context, B], Reply]) -> Route:
    """Route a button whose reply takes the place of the message that holds it."""

    async def run(interaction: Interaction, caller: Caller, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed, caller=caller, in_place=True)

    return Route(button, run)


async def _post_again(
    interaction: Interaction, caller: Caller, button: shared_messages.PostAgain
) -> None:
    assert interaction.message is not None
    as_it_was = to_post_again(interaction.message, button)
    await dispatch.write(interaction, shared_messages.post_again, button, as_it_was, caller=caller)


ROUTES = {
    route.button: route
    for route in (
        writes(retries.TryAgain, making.try_again),
        writes(amendable.Amend, amending.press, amending.amend),
        writes(saving_numbers.SaveNumber, saving_numbers.press),
        writes(sides.AmendEntry, amending.press_on_board),
        writes(waiting_help.Help, helping.press_help, helping.submit_help),
        reads(
            retries.NewInformation, retries.press_new_information, retries.submit_new_information
        ),
        writes(retries.AskTheGm, retries.ask_the_gm),
        writes(retries.Allow, retries.press_allow),
        writes(retries.Deny, retries.press_deny),
        writes(answering.Roll, answering.press_roll, answering.submit_number),
        reads(answering.AdjustAndRoll, answering.press_adjust, answering.submit_adjusted),
        reads(boosting.Boost, boosting.press_boost, boosting.submit_boost),
        reads(contest.Oppose, contest.press_oppose, contest.submit_oppose),
        reads(burning.Burn, burning.press_burn),
        redraws(burning.BurnChoice, burning.choose),
        writes(burning.BurnAndRoll, burning.roll),
        reads(cards.Results, boards.press_results),
        writes(lifecycle.Close, lifecycle.press_close),
        writes(nudging.Nudge, nudging.nudge),
        writes(cards.Reveal, revealing.ask),
        writes(lifecycle.RollForThem, lifecycle.roll_for_them),
        writes(lifecycle.SettleNow, lifecycle.settle_now),
        writes(lifecycle.Cancel, lifecycle.cancel),
        reads(hidden.TellThem, hidden.press_tell, hidden.tell),
        writes(board.Next, scenes.next_turn),
        reads(board.ChooseAttack, attacking.press_attack),
        redraws(attacking.ChooseTarget, attacking.offer_targets),
        writes(attacking.Strike, attacking.strike),
        writes(attacks.GiveNumbers, attacks.press_give, attacks.submit_numbers),
        writes(board.JoinFight, tracker.press_join),
        writes(board.Flip, tracker.press_flip),
        writes(board.EndFight, tracker.press_end),
        writes(people.Join, people.press_join),
        reads(my_character.MyCharacter, my_character.press),
        redraws(my_character.PanelButton, my_character.show_page),
        writes(my_character.RollSkill, my_character.roll_skill),
        writes(my_character.RollSaved, my_character.roll_saved),
        writes(my_character.RollFromPanel, my_character.roll_in_group),
        writes(my_character.StepCounter, my_character.step_counter),
        redraws(my_character.Switch, my_character.offer_characters),
        writes(my_character.Play, my_character.play),
        writes(party_sheets.Claim, party_sheets.claim),
        writes(from_a_dm.UseTable, from_a_dm.press_use),
        writes(prep.RunSaved, prep.press_run),
        writes(prep.DeleteSaved, prep.press_delete),
        redraws(prep.SavedPage, prep.show_page),
        writes(prompts.Answer, answers.press_answer),
        redraws(overview.TablePage, overview.show_page),
        reads(sheet_form.EditSheet, sheet_form.reopen, sheet_form.submit),
        redraws(sheet_pages.SheetPage, sheet_pages.show_sheet_page),
        redraws(sheet_pages.SheetsPage, sheet_pages.show_list_page),
        redraws(pages.LogPage, pages.show_page),
        Route(prompts.Meant, running.run_as_meant),
        Route(shared_messages.PostAgain, _post_again),
    )
}

BUTTONS_BY_ID = {button.ID: button for button in ROUTES}


class Press(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=components.ID_PATTERN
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
    button = components.button_with_id(components.pressed_id(interaction), BUTTONS_BY_ID)
    caller = await finding.presser_of(interaction, button)
    await ROUTES[type(button)].press(interaction, caller, button)


async def _submit(interaction: Interaction) -> None:
    data: Any = interaction.data
    button = components.button_with_id(data["custom_id"], BUTTONS_BY_ID)
    submit = ROUTES[type(button)].submit
    assert submit is not None, "only a button with a form can have opened one"
    boxes = dict(filled_in(data["components"]))
    caller = await finding.presser_of(interaction, button)
    await dispatch.write(interaction, submit, button, boxes, caller=caller)
