"""`/table`: the table's GMs, seats, scene and rules."""

from typing import Literal

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import callers, finding, suggest
from bot.cogs.access import Access
from bot.cogs.dispatch import read, write
from bot.cogs.guard import responder
from bot.cogs.options import CHOICES, slash
from bot.cogs.queries import query
from bot.play.checks import rulings
from bot.play.table import from_a_dm, house_rules, overview, people, reset, resting, scenes
from rules.counters import Rest
from rules.dino.switches import PRESSURE, WIDE_INTERACTION
from rules.game import FULL_RULES


class Table(
    commands.GroupCog,
    group_name="table",
    group_description="This channel's GMs, players, scene and rules",
):
    @slash("See the GMs, players, scene, locked tasks, waiting help and open rolls")
    async def show(self, interaction: Interaction) -> None:
        await read(interaction, overview.show)

    @slash(
        "GM: choose the table that your commands in a DM are for",
        table="Which of your tables, or the DM itself",
        suggesters={"table": suggest.table_or_dm},
    )
    async def use(self, interaction: Interaction, table: str | None = None) -> None:
        here = callers.caller_of(interaction)
        if from_a_dm.means_the_dm(table):
            await write(interaction, from_a_dm.stop_using, private=True)
        elif table is None and here.place.direct:
            wait = responder(interaction).wait
            tables = await wait(query(interaction, here, from_a_dm.tables_run))
            offered = await wait(Access(interaction).to_offer(tables[: from_a_dm.MOST_TABLES]))
            await read(interaction, from_a_dm.offer, offered)
        else:
            gm = await finding.caller_for(interaction, table)
            await write(interaction, from_a_dm.use, private=True, caller=gm)

    @slash(
        "Become, add or remove a GM", user="Who; yourself if left out", remove="Remove them as GM"
    )
    async def gm(
        self, interaction: Interaction, user: discord.User | None = None, remove: bool = False
    ) -> None:
        change = people.remove_gm if remove else people.add_gm
        await write(interaction, change, callers.person(user) if user else None)

    @slash("Take a seat, so that the GM can call on you and send you secrets")
    async def join(self, interaction: Interaction) -> None:
        await write(interaction, people.join)

    @slash("Give up your seat", user="GM: someone else to unseat")
    async def leave(self, interaction: Interaction, user: discord.User | None = None) -> None:
        await write(interaction, people.leave, callers.person(user) if user else None)

    @slash("GM: start the next round, which brings free actions back")
    async def round(self, interaction: Interaction) -> None:
        await write(interaction, scenes.next_round)

    @slash(
        "GM: start a new scene, which clears tasks and help",
        suggesters={"name": None},
        name="What the scene is called",
    )
    async def scene(self, interaction: Interaction, name: str | None = None) -> None:
        await write(interaction, scenes.ask_for_scene, scenes.SceneRequest.typed(name=name))

    @slash("GM: rest everyone, which refills and clears what that rest does", length="How long")
    async def rest(self, interaction: Interaction, length: Rest) -> None:
        await write(interaction, resting.rest, length)

    @slash("GM: put the pressure on or off; while it is on, nobody takes 10", on="On or off")
    async def pressure(self, interaction: Interaction, on: bool) -> None:
        await write(interaction, scenes.set_switch, PRESSURE, on)

    @slash(
        "GM: allow or rule out another try, or close an open roll",
        task="Pick it from the suggestions",
        action="Allow one more try, or close it",
    )
    async def task(
        self, interaction: Interaction, task: str, action: Literal["allow", "close"]
    ) -> None:
        # The reply is usually public, but closing a secret total must not show even a "thinking".
        await write(interaction, rulings.rule_on, task, action, private=True)

    @slash(
        "See or set the house rules",
        max_helpers="The most helpers on one attempt; 25 lifts the limit",
        wide_interaction="Dino-Pirates: Bluff and Intimidate are interaction skills too",
        full_rules="Skills' own mishaps and retries in Dino-Pirates; the explode pool in RPGmello",
        game="The game that this table plays, for commands that don't say",
        choices={"game": [*CHOICES["game"], Choice(name="Whichever was rolled last", value="any")]},
    )
    async def rules(
        self,
        interaction: Interaction,
        max_helpers: int | None = None,
        wide_interaction: bool | None = None,
        full_rules: bool | None = None,
        game: str | None = None,
    ) -> None:
        switches = {WIDE_INTERACTION.key: wide_interaction, FULL_RULES.key: full_rules}
        request = house_rules.HouseRulesRequest.typed(
            max_helpers=max_helpers, switches=switches, game=game
        )
        await write(interaction, house_rules.set_or_show, request)

    @slash("GM: delete this table's log and state, after confirming")
    async def reset(self, interaction: Interaction) -> None:
        await write(interaction, reset.ask_to_reset, private=True)
