"""Writes docs/commands.md from the command tree: `python -m tests.support.reference`."""

import asyncio
import re
from pathlib import Path

from tests.support.lines import grammar_table
from tests.support.table import make_bot

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
TYPES = {3: "text", 4: "whole number", 5: "True or False", 6: "user", 7: "channel", 11: "file"}
SUBCOMMAND = 1
HEADING = """# Command reference

`python -m tests.support.reference` writes this page from the bot's own command tree.
Options in **bold** are required. [Playing](players.md) shows how numbers, skills and symbols
can be typed, and the limits.
"""
MESSAGE_COMMAND = """\
## Roll

In the Apps menu of any message. It rolls each `[[climb 10]]` in a [story post](players.md#play-by-post).
"""  # noqa: E501


async def command_tree():
    """What is sent to Discord."""
    bot = make_bot("sqlite:///never-opened.db", None)
    await bot.load_commands()
    return payload(bot)


def payload(bot):
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def leaves(tree):
    """Yield each slash command. The message command has no options, and is left out."""
    for root in (one for one in tree if "options" in one):
        subcommands = [option for option in root["options"] if option["type"] == SUBCOMMAND]
        yield from ((f"{root['name']} {sub['name']}", sub) for sub in subcommands)
        if not subcommands:
            yield root["name"], root


def reference(tree):
    lines = [HEADING]
    for name, command in leaves(tree):
        lines += [f"## /{name}", "", f"{command['description']}.", ""]
        if command["options"]:
            lines += [
                "| Option | Takes | Meaning |",
                "|---|---|---|",
                *map(_row, command["options"]),
                "",
            ]
    return "\n".join([*lines, MESSAGE_COMMAND])


def _row(option):
    name = f"**`{option['name']}`**" if option["required"] else f"`{option['name']}`"
    takes = ", ".join(f"`{choice['value']}`" for choice in option.get("choices", ()))
    return f"| {name} | {takes or TYPES[option['type']]} | {option['description']} |"


if __name__ == "__main__":
    PAGE.write_text(reference(asyncio.run(command_tree())), encoding="utf-8")
    players = PAGE.with_name("players.md")
    old_table = re.compile(r"^\| For \| Example .*?\|$(?=\n\n)", re.MULTILINE | re.DOTALL)
    players.write_text(old_table.sub(grammar_table(), players.read_text("utf-8")), "utf-8")
