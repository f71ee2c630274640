"""The road from a command or button to its use case and back: commit, then answer."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.client import Interaction
from bot.cogs import callers
from bot.cogs.guard import responder
from bot.play import boards, remote, seats
from bot.play.hidden import Report
from bot.play.turn import Caller, Effects, Turn
from bot.play.views import Form, View
from bot.store.engine import Unavailable
from bot.store.people import Setting
from bot.store.tables import Posted, Table
from bot.store.transaction import Transaction
from bot.ui.draw import draw
from bot.ui.letters import send_letter

T = TypeVar("T")
Args = TypeVarTuple("Args")
log = logging.getLogger(__name__)


async def play(
    interaction: Interaction,
    use_case: Callable[[Turn, *Args], View | None],
    *args: *Args,
    private: bool = False,
    caller: Caller | None = None,
) -> None:
    """Run a use case that changes something. `private` says what its reply is expected to be."""
    bot, answer, effects = interaction.client, responder(interaction), Effects()
    acting = caller or callers.here(interaction)
    answer.expects_private = private

    def work(store: Transaction) -> View | None:
        return use_case(Turn(store, acting, bot.dice, effects), *args)

    view = await answer.wait(bot.database.write(acting.place.server_id, work, interaction.id))
    await _deliver(interaction, acting, view, effects)


async def look(
    interaction: Interaction,
    use_case: Callable[[Turn, *Args], View],
    *args: *Args,
    caller: Caller | None = None,
    in_place: bool = False,
) -> None:
    """Run a use case that only reads. With `in_place`, its view replaces the pressed message."""
    acting = caller or callers.here(interaction)
    view = await responder(interaction).wait(read(interaction, acting, use_case, *args))
    effects = Effects(replacement=view if in_place else None)
    await _deliver(interaction, acting, None if in_place else view, effects)


def read(
    interaction: Interaction, caller: Caller, use_case: Callable[[Turn, *Args], T], *args: *Args
) -> Awaitable[T]:
    bot = interaction.client
    return bot.database.read(lambda store: use_case(Turn(store, caller, bot.dice), *args))


async def gm_at(interaction: Interaction, table: str | None) -> Caller:
    """The caller at the table that a hidden check is for: this one, or one named from a DM."""
    caller = callers.here(interaction)
    if table is None and not caller.place.direct:
        return caller
    return await travel(interaction, caller, partial(remote.table_meant, typed=table))


async def travel(interaction: Interaction, caller: Caller, find: Callable[[Turn], Table]) -> Caller:
    table = await read(interaction, caller, find)
    if table.table_id == caller.place.table_id:
        return caller
    return await callers.from_afar(interaction, table)


async def _deliver(
    interaction: Interaction, caller: Caller, view: View | None, effects: Effects
) -> None:
    answer = responder(interaction)
    if isinstance(view, Form):
        await answer.show_form(view)
        return
    if isinstance(view, Report):
        view = await answer.wait(_send_letters(interaction, view))
    if effects.replacement:
        await answer.update(draw(effects.replacement))
    elif effects.redraws and interaction.message:
        await answer.defer()  # which keeps the button's token free to edit its own message
    for one in filter(None, (view, *effects.extras)):
        await _send(interaction, caller, one)
    await answer.defer()
    try:
        for subject_id in effects.redraws:
            load = partial(read, interaction, caller, boards.shown_again, subject_id)
            await interaction.client.redraws.redraw(subject_id, load, answer)
    except Unavailable as error:
        # The turn is committed and answered, so its player must not be told that it failed.
        log.warning("Could not bring messages up to date: %s", error)


async def _send(interaction: Interaction, caller: Caller, view: View) -> None:
    message = draw(view)
    if isinstance(view, Report) and interaction.guild_id is None:
        message = replace(message, private=False)  # in a DM it should last
    message_id = await responder(interaction).send(message)
    if message_id and message.subject_id and not message.private:
        posted = Posted(
            id=message.subject_id, table_id=caller.place.table_id, message_id=message_id
        )
        interaction.client.database.put_soon(posted)


async def _send_letters(interaction: Interaction, report: Report) -> Report:
    sent = [await send_letter(interaction.client, letter) for letter in report.letters]
    for before, after in zip(report.letters, sent, strict=True):
        if after.dm_channel != before.dm_channel and (user := after.to.user_id):
            channel = Setting(owner_id=user, name=seats.DM_CHANNEL, value=str(after.dm_channel))
            interaction.client.database.put_soon(channel)
    return replace(report, letters=tuple(sent))
