"""The commands that every game has, once a cog has parsed their options."""

from bot.client import Interaction
from bot.cogs import dispatch, finding
from bot.play.checks import making
from bot.play.core import secrecy
from bot.play.groups import call, contest, hidden, kept_total
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.groups.sides import OpposedRequest
from bot.play.table import prep
from rules.check import C
from rules.request import CheckRequest

PURPOSE_OF_ODDS = "What it is for, to count the help that waits for that"
EVERYONES_BONUS = "Added for everyone who answers, such as +2 or -1"
EVERYONES_MODIFIER = "The number that all of them use, in place of their sheets'"


async def typed_check(
    interaction: Interaction, check: CheckRequest[C], character: str | None
) -> None:
    """Run a command that makes one check."""
    # It may turn out to be blind or covered. A public "thinking" would then show its options,
    # and with them an NPC's number, or the total of a number that was taken.
    private = character is not None or "take" in check.model_fields_set
    await dispatch.write(interaction, making.typed_check, check, character, private=private)


async def start_call(
    interaction: Interaction, check: CheckRequest[C], request: CallRequest, save: str | None = None
) -> None:
    """Run a game's `call` command, or save it under a name."""
    if save is not None:
        await dispatch.write(interaction, prep.save_call, check, request, save, private=True)
        return
    private = not secrecy.is_public(request.visibility)
    await dispatch.write(interaction, call.start, check, request, private=private)


async def start_opposed(
    interaction: Interaction, check: CheckRequest[C], request: OpposedRequest
) -> None:
    """Run a game's `opposed` command, which starts a contest or keeps a total."""
    start = kept_total.start if request.keep else contest.start
    await dispatch.write(interaction, start, check, request, private=True)


async def start_hidden(
    interaction: Interaction,
    check: CheckRequest[C],
    request: HiddenRequest,
    table: str | None,
    save: str | None = None,
) -> None:
    """Run a game's `hidden` command, or save it under a name. `table` may name another table."""
    gm = await finding.caller_for(interaction, table)
    if save is None:
        await dispatch.write(interaction, hidden.start, check, request, private=True, caller=gm)
        return
    await dispatch.write(
        interaction, prep.save_hidden, check, request, save, private=True, caller=gm
    )
