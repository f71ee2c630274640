"""Everything that a player can get the bot to show them, for comparing two games."""

import json
import re

COMMANDS = ("table show", "log show", "log stats", "sheet list")
SUGGESTED = (
    ("log void", "entry"),
    ("log show", "who"),
    ("table task", "task"),
    ("rise hidden", "against"),
    ("rise hidden", "table"),
    ("rise hidden", "who"),
    ("rise check", "skill"),
    ("rise check", "character"),
)


async def everything_seen(t, player):
    """Text, colours, buttons, files and suggestions, with ids numbered in order of appearance."""
    seen = []
    for command in COMMANDS:
        await t.do(player, command)
    for file_format in ("json", "csv"):
        export = await t.do(player, "log export", format=file_format)
        seen.append((await export.file.read()).decode())
    seen += [await t.suggest(player, command, option) for command, option in SUGGESTED]
    for message in (*t.channel.history(viewer=player), *player.user.dm_channel.history()):
        embeds = [embed.to_dict() for embed in message.embeds]
        seen.append([message.content, embeds, [row.to_dict() for row in message.components]])
    numbers = {}
    return re.sub(
        r"\b[0-9]{17,20}\b|\b[0-9a-f]{20}\b|(?<=#)[0-9a-f]{6}\b",
        lambda match: f"id{numbers.setdefault(match[0], len(numbers))}",
        json.dumps(seen, ensure_ascii=False, indent=1).replace("\\n", "\n"),
    )


def another_table(t):
    """Another server with other people of the same names, on the same bot."""
    return type(t)(t.env, t.url, t.dice)
