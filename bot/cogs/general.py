"""The commands that belong to no one game: `/r`, `/call`, `/hidden`, `/odds`, `/me` and others."""

from typing import Any, Literal

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, finding, options, shared, suggest
from bot.cogs.access import Access
from bot.cogs.dispatch import read, read_heavy, write
from bot.cogs.finding import InADm
from bot.cogs.guard import delivery
from bot.cogs.manual import draw_topic, topic_labels
from bot.cogs.options import CHARACTER, Option, slash
from bot.cogs.queries import query
from bot.play.characters import which_game
from bot.play.checks import any_game, free_rolls, my_character, one_line
from bot.play.core.context import Context, Outbox
from bot.play.table import erasing, people
from bot.store.engine import Unavailable
from rules.base.game import Game
from rules.errors import Refusal

CHECK = Option(
    "check", "A skill and its difficulty, such as: climb 15", suggester=suggest.check
).required


class General(commands.Cog):
    @slash(
        "Roll anything from one line",
        Option(
            "text", "Such as: climb 10 for the sea wall, or 2d6+3 fire", suggester=suggest.line
        ).required,
        Option("save", "Store the line under this name, such as axe, and roll nothing"),
        in_a_dm=InADm.FOLLOWS_FOR_OTHERS,
    )
    async def r(self, interaction: Interaction, text: str, save: str | None) -> None:
        await write(interaction, one_line.roll, text, save)

    @slash(
        "GM: ask for a check that players answer with one press",
        CHECK,
        options.WHO,
        options.VISIBILITY,
        options.SAVE,
        in_a_dm=InADm.FOLLOWS,
    )
    async def call(self, interaction: Interaction, check: str, **typed: Any) -> None:
        gm = await finding.caller_for(interaction)
        request, typed = await query(interaction, gm, any_game.read_call, check, typed)
        await shared.start_call(interaction, lambda: request, **typed)

    @slash(
        "GM: roll for players without their knowing",
        CHECK,
        options.WHO,
        options.REVEAL,
        options.AGAINST,
        options.TABLE,
        options.SAVE,
        in_a_dm=InADm.NEEDS_A_TABLE,
    )
    async def hidden(self, interaction: Interaction, check: str, **typed: Any) -> None:
        gm = await finding.caller_for(interaction, typed["table"])
        request, typed = await query(interaction, gm, any_game.read_hidden, check, typed)
        await shared.start_hidden(interaction, lambda: request, **typed)

    @slash("See a check's exact odds, privately", CHECK)
    async def odds(self, interaction: Interaction, check: str) -> None:
        await read_heavy(interaction, any_game.forecast, check)

    @slash(
        "Your character's panel: see what waits for you, roll skills, change counters",
        CHARACTER,
        in_a_dm=InADm.FOLLOWS,
    )
    async def me(self, interaction: Interaction, character: str | None) -> None:
        here = callers.caller_of(interaction)
        if not here.table.direct:
            await read(interaction, my_character.show, character)
            return
        tables = await query(interaction, here, my_character.tables_that_wait)
        visible = await Access(interaction).visible_among(tables)
        try:
            caller = await finding.caller_for(interaction)
        except Refusal:
            if character:
                raise
            caller = here  # a GM who has lost one table may still play at others
        await read(interaction, my_character.show_in_a_dm, character, visible, caller=caller)

    @slash(
        "Roll any dice, such as damage",
        Option("dice", "Such as 2d6+3, d%, 4d6kh3 or 1d10!").required,
        Option("purpose", "What it is for"),
        Option("private", "Only you see it", bool, default=False),
    )
    async def roll(self, interaction: Interaction, **typed: Any) -> None:
        request = free_rolls.FreeRollRequest.typed(**typed)
        await write(interaction, one_line.roll_dice, request)

    @slash(
        "How to start, and each game's rules",
        Option("topic", "What to read about", default="start", choices=topic_labels),
        in_a_dm=InADm.NEEDS_NONE,
    )
    async def help(self, interaction: Interaction, topic: str) -> None:
        here = callers.caller_of(interaction)
        try:
            game = await query(interaction, here, _game_in_play)
        except Unavailable:
            game = None  # the manual needs no database
        page = draw_topic(topic, interaction.client.declared_for, game)
        await delivery(interaction, here).deliver(page, Outbox())


def _game_in_play(ctx: Context) -> Game | None:
    return ctx.games.get(which_game.game_in_play(ctx) or "")


class Privacy(commands.GroupCog, group_name="privacy", group_description="Your DMs and your data"):
    @slash(
        "Allow or stop secrets by DM",
        Option("setting", "Allow them, or stop them", Literal["allow", "stop"]).required,
        in_a_dm=InADm.NEEDS_NONE,
    )
    async def dms(self, interaction: Interaction, setting: str) -> None:
        await write(interaction, people.set_dms, setting == "allow")

    @slash("Erase your sheets and your name, after confirming", in_a_dm=InADm.NEEDS_NONE)
    async def forget(self, interaction: Interaction) -> None:
        await write(interaction, erasing.forget)
