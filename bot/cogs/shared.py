"""The commands that any game may have.

Each names the options that are not part of the check. It passes the rest to `parse`, which is the
game's own way to make a request of them.
"""

from collections.abc import Callable, Sequence
from typing import Any

from bot.client import Interaction
from bot.cogs import dispatch, finding, options
from bot.cogs.finding import InADm
from bot.cogs.options import Option, slash
from bot.cogs.running import Command
from bot.play.checks import helping, making
from bot.play.groups import call, contest, hidden, standing_roll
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


# Declaring a game's own `call`, `hidden` and `opposed`, each with the options that all games have


def call_command(parse: Parse, goal: Sequence[Option], terms: Sequence[Option] = ()) -> Command:
    """Declare a game's `call`. `goal` says what to meet, and `terms` are its other options."""

    @slash(
        "GM: ask for a check that players answer with one press",
        *(options.SKILL.required, *goal, options.WHO, options.PURPOSE, *terms),
        *(options.VISIBILITY, options.EVERYONES_BONUS, options.SAVE),
        in_a_dm=InADm.FOLLOWS,
    )
    async def call(_cog: object, interaction: Interaction, **typed: Any) -> None:
        await start_call(interaction, parse, **typed)

    return call


def hidden_command(parse: Parse, goal: Sequence[Option], terms: Sequence[Option] = ()) -> Command:
    """Declare a game's `hidden`. `goal` says what to meet, and `terms` are its other options."""

    @slash(
        "GM: roll for players without their knowing",
        *(options.SKILL.required, *goal, options.WHO, options.EVERYONES_MODIFIER, options.BONUS),
        *(options.REVEAL, *terms, options.TABLE, options.PURPOSE, options.SAVE),
        in_a_dm=InADm.NEEDS_A_TABLE,
    )
    async def hidden(_cog: object, interaction: Interaction, **typed: Any) -> None:
        await start_hidden(interaction, parse, **typed)

    return hidden


def opposed_command(parse: Parse, own: Sequence[Option]) -> Command:
    """Declare a game's `opposed`, with its `own` options for the roll."""

    @slash(
        "Start a contest, or make a roll that others try to beat later, such as a disguise",
        *(options.SKILL.required, options.VERSUS, options.WHO, options.SIDE),
        *(options.MODIFIER, options.BONUS, *own, options.PURPOSE),
        *(options.KEEP, options.SECRET, options.CHARACTER),
        in_a_dm=InADm.FOLLOWS,
    )
    async def opposed(_cog: object, interaction: Interaction, **typed: Any) -> None:
        own, rest = OpposedRequest.split(typed)
        check, request = parse(**rest), OpposedRequest.typed(**own)
        await dispatch.write(
            interaction, standing_roll.start if request.keep else contest.start, check, request
        )

    return opposed
