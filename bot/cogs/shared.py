"""The commands that any game may have.

Each names the options that are not part of the check. It passes the rest to `parse`, which is the
game's own way to make a request of them.
"""

from collections.abc import Callable
from typing import Any

from bot.client import Interaction
from bot.cogs import dispatch, finding
from bot.play.checks import helping, making
from bot.play.groups import call, contest, hidden, kept_total
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import odds
from bot.play.table import prep
from bot.store.people import Person
from rules.base.check import C
from rules.base.request import CheckRequest
from rules.base.result import Odds

Parse = Callable[..., CheckRequest[Any]]


async def make_check(
    interaction: Interaction, parse: Parse, character: str | None = None, **typed: Any
) -> None:
    """Make one check."""
    check = parse(**typed)
    await dispatch.write(interaction, making.typed_check, check, character)


async def give_help(
    interaction: Interaction,
    parse: Parse,
    ally: Person,
    for_skill: str | None = None,
    character: str | None = None,
    **typed: Any,
) -> None:
    """Make a check that helps an ally's next one."""
    arguments = parse(**typed), ally, for_skill, character
    await dispatch.write(interaction, helping.typed_help, *arguments)


async def show_odds(
    interaction: Interaction,
    parse: Parse,
    odds_of: Callable[[C], Odds],
    character: str | None = None,
    **typed: Any,
) -> None:
    """Show a check's odds, as the game's `odds_of` works them out."""
    await dispatch.read_heavy(interaction, odds.forecast, parse(**typed), character, odds_of)


async def start_call(
    interaction: Interaction, parse: Parse, save: str | None = None, **typed: Any
) -> None:
    """Call for a check, or save the call under a name."""
    own, rest = CallRequest.split(typed)
    check, request = parse(**rest), CallRequest.typed(**own)
    if save is not None:
        await dispatch.write(interaction, prep.save_call, check, request, save)
        return
    await dispatch.write(interaction, call.start, check, request)


async def start_opposed(interaction: Interaction, parse: Parse, **typed: Any) -> None:
    """Start a contest, or keep a total."""
    own, rest = OpposedRequest.split(typed)
    check, request = parse(**rest), OpposedRequest.typed(**own)
    start = kept_total.start if request.keep else contest.start
    await dispatch.write(interaction, start, check, request)


async def start_hidden(
    interaction: Interaction,
    parse: Parse,
    table: str | None = None,
    save: str | None = None,
    **typed: Any,
) -> None:
    """Make a hidden check, or save it under a name. `table` may name another table."""
    own, rest = HiddenRequest.split(typed)
    check, request = parse(**rest), HiddenRequest.typed(**own)
    gm = await finding.caller_for(interaction, table)
    if save is None:
        await dispatch.write(interaction, hidden.start, check, request, caller=gm)
        return
    await dispatch.write(interaction, prep.save_hidden, check, request, save, caller=gm)
