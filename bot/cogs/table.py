"""`/table`: the table's GMs, seats, scene and rules."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, finding, suggest
from bot.cogs.access import Access
from bot.cogs.dispatch import read, write
from bot.cogs.finding import InADm
from bot.cogs.options import MAX_HELPERS, Option, game_titles, slash
from bot.cogs.queries import query
from bot.play.table import (
    erasing,
    from_a_dm,
    house_rules,
    linking,
    overview,
    people,
    rounds,
    rulings,
    scenes,
)
from bot.store.people import Person
from rules.base.counters import Rest
from rules.base.game import HouseRule
from rules.dino.conditions import PRESSURE
from rules.games import GAMES

HOUSE_RULES = {rule.key: rule for game in GAMES.values() for rule in game.house_rules}


class ChannelId(app_commands.Transformer):
    """An option that picks a channel or a forum. It gives the id, which a question can store."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.voice, kind.forum]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id


def _switch(rule: HouseRule) -> Option:
    """Return the option that turns a house rule on or off."""
    return Option(
        rule.key,
        lambda games: rule.description_in(games.values()),
        bool,
        needed_by=lambda game: rule in game.house_rules,
    )


class Table(
    commands.GroupCog,
    group_name="table",
    group_description="This channel's GMs, players, scene and rules",
):
    @slash(
        "See the GMs, players, scene, effects and the rolls that are still to be made",
        in_a_dm=InADm.FOLLOWS,
    )
    async def show(self, interaction: Interaction) -> None:
        await read(interaction, overview.show)

    @slash(
        "GM: choose the table that your commands in a DM are for",
        Option("table", "Which table to run from this DM", suggester=suggest.table_or_dm),
        in_a_dm=InADm.NEEDS_NONE,
    )
    async def use(self, interaction: Interaction, table: str | None) -> None:
        here = callers.caller_of(interaction)
        if from_a_dm.means_the_dm(table):
            await write(interaction, from_a_dm.stop_using)
        elif table is None and here.table.direct:
            tables = await query(interaction, here, from_a_dm.tables_run)
            offered = await Access(interaction).to_offer(tables[: from_a_dm.MOST_TABLES])
            await read(interaction, from_a_dm.offer, offered)
        else:
            gm = await finding.caller_for(interaction, table)
            await write(interaction, from_a_dm.use, caller=gm)

    @slash(
        "Become, add or remove a GM",
        Option("user", "Who; yourself if left out", discord.User),
        Option("remove", "Remove them as GM", bool, default=False),
        is_public=True,
    )
    async def gm(self, interaction: Interaction, user: Person | None, remove: bool) -> None:
        change = people.remove_gm if remove else people.add_gm
        await write(interaction, change, user)

    @slash(
        "GM: link another channel to this table, such as a dice channel",
        Option("channel", "A channel or forum that you can manage", ChannelId).required,
        Option("remove", "Unlink this channel", bool, default=False),
    )
    async def link(self, interaction: Interaction, channel: int, remove: bool) -> None:
        manages_it: bool | None = None
        if channel == interaction.channel_id:
            manages_it = interaction.permissions.manage_channels
        elif interaction.guild_id:
            manages_it = await Access(interaction).manages(interaction.guild_id, channel)
        await write(interaction, linking.unlink if remove else linking.link, channel, manages_it)

    @slash("Take a seat, so that the GM can call on you and send you secrets", is_public=True)
    async def join(self, interaction: Interaction) -> None:
        await write(interaction, people.join)

    @slash(
        "Give up your seat",
        Option("user", "GM: someone else to unseat", discord.User),
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def leave(self, interaction: Interaction, user: Person | None) -> None:
        await write(interaction, people.leave, user)

    @slash(
        "GM: start the next round. One-round effects end and once-per-round actions reset",
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def round(self, interaction: Interaction) -> None:
        await write(interaction, rounds.next_round)

    @slash(
        "GM: start a new scene. Resets retry limits and unused help",
        Option("name", "What the scene is called"),
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def scene(self, interaction: Interaction, name: str | None) -> None:
        await write(interaction, scenes.next_scene, scenes.SceneRequest.typed(name=name))

    @slash(
        "GM: everyone takes a short or long rest and recovers as the rules say",
        Option("length", "How long", Rest).required,
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def rest(self, interaction: Interaction, length: Rest) -> None:
        await write(interaction, scenes.rest, length)

    @slash(
        "GM: put the pressure on or off; while it is on, nobody takes 10",
        Option("on", "On or off", bool).required,
        needed_by=lambda game: PRESSURE in game.scene_switches,
        in_a_dm=InADm.FOLLOWS,
        is_public=True,
    )
    async def pressure(self, interaction: Interaction, on: bool) -> None:
        await write(interaction, scenes.set_switch, PRESSURE, on)

    @slash(
        "GM: allow or forbid another try, or close a call or contest",
        Option(
            "task", "Pick it from the suggestions", suggester=suggest.at_the_table(rulings.suggest)
        ).required,
        Option(
            "action",
            "Allow one more try, forbid more tries, or end a pending roll",
            Literal["allow", "close"],
        ).required,
        in_a_dm=InADm.FOLLOWS,
    )
    async def task(
        self, interaction: Interaction, task: str, action: Literal["allow", "close"]
    ) -> None:
        await write(interaction, rulings.rule_on, task, action)

    @slash(
        "See or set the house rules",
        MAX_HELPERS.saying("The most helpers on one attempt; 25 lifts the limit"),
        *map(_switch, HOUSE_RULES.values()),
        Option(
            "game",
            "The game that this table plays, for commands that don't say",
            suggester=suggest.game_or_any,
            choices=game_titles,
        ),
        is_public=True,
    )
    async def rules(self, interaction: Interaction, **typed: Any) -> None:
        switches = {key: typed.pop(key) for key in HOUSE_RULES}
        request = house_rules.HouseRulesRequest.typed(switches=switches, **typed)
        await write(interaction, house_rules.set_or_show, request)

    @slash("GM: delete this table's log and state, after confirming")
    async def reset(self, interaction: Interaction) -> None:
        await write(interaction, erasing.reset)
