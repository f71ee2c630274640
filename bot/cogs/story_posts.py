"""The message command `Roll`, in the Apps menu of any post."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Checkwright, Interaction
from bot.cogs import callers, running
from bot.cogs.dispatch import write
from bot.cogs.finding import InADm
from bot.cogs.guard import guarded
from bot.play.checks import story_posts
from rules.errors import Refusal

NAME = "Roll"


class StoryPosts(commands.Cog):
    def __init__(self, bot: Checkwright) -> None:
        extras = {"handler": _roll, "in_a_dm": InADm.STAYS, "defaults": {}}
        command = app_commands.ContextMenu(name=NAME, callback=_on_chosen, extras=extras)
        bot.tree.add_command(command, override=True)


async def _on_chosen(interaction: Interaction, post: discord.Message) -> None:
    await guarded(interaction, lambda: running.run_command(interaction, NAME, _options_of(post)))


def _options_of(post: discord.Message) -> dict[str, Any]:
    """Return all that is ever kept of a post: its id, its brackets, and who wrote it."""
    is_an_apps_own = post.author.bot and (post.webhook_id is None or post.interaction_metadata)
    if is_an_apps_own:
        raise Refusal("That is a bot's message. Use Roll on a story post.", story_posts.EXAMPLE)
    options: dict[str, Any] = {"post_id": post.id, **story_posts.read_post(post.content)}
    if post.webhook_id:
        return options | {"persona": callers.name_of(post.author)}
    return options | {"author": post.author}


async def _roll(_cog: None, interaction: Interaction, **options: Any) -> None:
    await write(interaction, story_posts.roll, story_posts.Request(**options))
