"""The kinds of route from a button to its use case.

Each takes the button's class and a function of that same class, so mypy checks that they match.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.client import Interaction
from bot.cogs import dispatch
from bot.play.characters import party_sheets, sheet_form, sheet_pages
from bot.play.checks import amending, attacking, helping, making, my_character, saving_numbers
from bot.play.core import questions
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.fights import board, ending, tracker
from bot.play.groups import answering, boards, contest, hidden, lifecycle, nudging, sides
from bot.play.log import pages, revealing
from bot.play.mello import boosting, burning
from bot.play.rolls import amendable, cards, retries, waiting_help
from bot.play.table import from_a_dm, overview, people, prep, rounds, scenes, shared_messages
from bot.store.documents import adapter_for
from bot.ui.destination import to_post_again
from rules.errors import Refusal
from rules.frozen import replace

B = TypeVar("B", bound=Button)
Boxes = Mapping[str, str]


@dataclass(frozen=True)
class Route:
    """What one kind of button does when it is pressed, and when its form is submitted."""

    button: type[Button]
    press: Callable[[Interaction, Any], Awaitable[None]]
    submit: Callable[[Context, Any, Boxes], Reply | None] | None = None


def writes(
    button: type[B],
    press: Callable[[Context, B], Reply | None],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press may change something."""

    async def run(interaction: Interaction, pressed: B) -> None:
        await dispatch.write(interaction, press, pressed)

    return Route(button, run, submit)


def reads(
    button: type[B],
    press: Callable[[Context, B], Reply],
    submit: Callable[[Context, B, Boxes], Reply | None] | None = None,
) -> Route:
    """Route a button whose press only shows something, such as a form."""

    async def run(interaction: Interaction, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed)

    return Route(button, run, submit)


def redraws(button: type[B], press: Callable[[Context, B], Reply]) -> Route:
    """Route a button whose reply takes the place of the message that holds it."""

    async def run(interaction: Interaction, pressed: B) -> None:
        await dispatch.read(interaction, press, pressed, in_place=True)

    return Route(button, run)


async def _post_again(interaction: Interaction, button: shared_messages.PostAgain) -> None:
    assert interaction.message is not None
    as_it_was = to_post_again(interaction.message, button)
    await dispatch.write(interaction, shared_messages.post_again, button, as_it_was)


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
        writes(answering.Roll, answering.press_roll),
        writes(answering.AdjustAndRoll, answering.press_adjust),
        reads(boosting.Boost, boosting.press_boost, boosting.submit_boost),
        reads(contest.Oppose, contest.press_oppose, contest.submit_oppose),
        reads(burning.Burn, burning.press_burn),
        redraws(burning.BurnChoice, burning.choose),
        writes(burning.BurnAndRoll, burning.roll),
        reads(cards.Results, boards.press_results),
        writes(lifecycle.Close, lifecycle.press_close),
        writes(nudging.Nudge, nudging.nudge),
        writes(board.NudgeTurn, board.nudge),
        writes(cards.Reveal, revealing.press_reveal),
        reads(hidden.TellThem, hidden.press_tell, hidden.tell),
        writes(board.Next, rounds.press_next),
        writes(board.Back, rounds.press_back),
        writes(board.KeepTurn, tracker.press_keep_turn),
        writes(board.ChooseAttack, attacking.press_attack),
        writes(board.JoinFight, tracker.press_join),
        writes(board.Flip, tracker.press_flip),
        writes(board.EndFight, ending.press_end),
        writes(ending.Recovery, scenes.press_recovery),
        writes(people.Join, people.press_join),
        reads(my_character.MyCharacter, my_character.press),
        redraws(my_character.PanelButton, my_character.show_page),
        writes(my_character.RollSkill, my_character.roll_skill),
        writes(my_character.RollSaved, my_character.roll_saved),
        writes(my_character.RollFromPanel, my_character.roll_in_group),
        writes(my_character.HarmOrHeal, my_character.harm_or_heal),
        writes(my_character.StepCounter, my_character.step_counter),
        redraws(my_character.Switch, my_character.offer_characters),
        writes(my_character.Play, my_character.play),
        writes(party_sheets.Claim, party_sheets.claim),
        writes(from_a_dm.UseTable, from_a_dm.press_use),
        writes(prep.RunSaved, prep.press_run),
        writes(prep.DeleteSaved, prep.press_delete),
        redraws(prep.SavedPage, prep.show_page),
        writes(questions.Answer, questions.press, questions.press),
        redraws(overview.TablePage, overview.show_page),
        reads(sheet_form.EditSheet, sheet_form.reopen, sheet_form.submit),
        redraws(sheet_pages.SheetPage, sheet_pages.show_sheet_page),
        redraws(sheet_pages.SheetsPage, sheet_pages.show_list_page),
        redraws(pages.LogPage, pages.show_page),
        Route(shared_messages.PostAgain, _post_again),
    )
}

BUTTONS_BY_ID = {button.ID: button for button in ROUTES}


UNKNOWN_BUTTON = (
    "That button is from an older version of me, and does nothing now. /me and /table show have "
    "live buttons for what is under way, and any command can be typed again."
)


def button_with_id(custom_id: str) -> Button:
    """Return the button that an id stands for, or refuse one that the bot does not know."""
    try:
        _, kind_id, *values = custom_id.split(":")
        if kind_id == "at":
            table_id, *own_id = values
            return replace(button_with_id(":".join(["cw", *own_id])), table_id=int(table_id))
        kind = BUTTONS_BY_ID[kind_id]
        names = kind.field_names()[: len(values)]
        return adapter_for(kind).validate_python(dict(zip(names, values, strict=True)))
    except (KeyError, ValueError):
        raise Refusal(UNKNOWN_BUTTON) from None


async def route(interaction: Interaction, button_id: str, boxes: Boxes | None) -> None:
    """Run the use case of a button that was pressed, or whose form was sent with these boxes."""
    button = button_with_id(button_id)
    found = ROUTES[type(button)]
    if boxes is None:
        await found.press(interaction, button)
    elif found.submit:
        await dispatch.write(interaction, found.submit, button, boxes)
    else:
        raise Refusal(UNKNOWN_BUTTON)
