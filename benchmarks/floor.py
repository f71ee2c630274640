"""The floor: a bare discord.py bot that rolls a die and stores nothing."""

import os
import secrets

import discord
from discord import app_commands


def main(argv: list[str]) -> None:
    client = discord.Client(intents=discord.Intents(guilds=True))
    rise = app_commands.Group(name="rise", description="Rise")

    @rise.command()
    async def check(interaction: discord.Interaction, skill: str, dv: str) -> None:
        await interaction.response.send_message(f"{skill}: {secrets.randbelow(10) + 1} vs {dv}")

    app_commands.CommandTree(client).add_command(rise)
    client.run(os.environ["DISCORD_TOKEN"])
