"""Reading a pasted command by the command tree."""

import re

import discord
import pytest
from discord import app_commands

from bot.practice.cast import TO_TRY, TO_TRY_AS_GM
from bot.practice.option_values import UnreadableError
from bot.practice.pasted import PastedCommand, is_command, read_command
from tests.practice.demo import ROOT


@pytest.fixture
async def read(t):
    """Reads by the bot's own commands, and two that the practice table has never heard of."""

    @app_commands.command()
    async def nap(interaction: discord.Interaction, hours: int, snore: bool = False):
        """Sleep."""

    @app_commands.command()
    async def wave(interaction: discord.Interaction, at: discord.User | None = None):
        """Greet."""

    await t.env.settle()
    tree = t.env.bot.tree
    tree.add_command(nap)
    tree.add_command(wave)
    people = [t.env.create_user("Zed")]
    return lambda text: read_command(text, tree, people)


def test_only_a_line_that_starts_with_a_slash_is_a_command():
    assert is_command("  /roll 1d6")
    assert not is_command("try /roll 1d6")


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("/rise check skill: Climb dv: 10", "rise check", {"skill": "Climb", "dv": "10"}),
        (" /Rise  CHECK DV:10\nskill:Climb ", "rise check", {"skill": "Climb", "dv": "10"}),
        ("/rise check Climb dv: 10", "rise check", {"skill": "Climb", "dv": "10"}),
        ("/roll 2d6+3", "roll", {"dice": "2d6+3"}),
        ("/roll dice: 2d6+3 fire", "roll", {"dice": "2d6+3 fire"}),
        ('/roll dice: "1d6 note: fire"', "roll", {"dice": "1d6 note: fire"}),
        ('/roll 1d6 "fire"', "roll", {"dice": '1d6 "fire"'}),
        ("/roll 1d6 Fire: hot", "roll", {"dice": "1d6 Fire: hot"}),
        ("/r devices 10 time: 10 min", "r", {"text": "devices 10 time: 10 min"}),
        ("/r text: swim dv: 5 save: dip", "r", {"text": "swim dv: 5", "save": "dip"}),
        ("/help", "help", {}),
        ("/nap 8", "nap", {"hours": 8}),
        ("/nap snore: yes hours: −2", "nap", {"hours": -2, "snore": True}),
        ("/wave", "wave", {}),
    ],
)
async def test_a_line_gives_a_command_and_its_values(read, text, name, options):
    assert read(text) == PastedCommand(name, options)


async def test_a_lone_optional_option_needs_no_name(read):
    assert read("/wave @zed").options["at"].name == "Zed"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/", "Type `/` for the list"),
        ("/rolll 1d6", "There is no command `/rolll`. Did you mean `/roll`?"),
        ("/rise chek", "There is no command `/rise chek`. Try `/rise check`"),
        ("/rise check", "`/rise check` needs `skill:`"),
        ("/rise check skil: Climb", "no option `skil:`. Did you mean `skill:`?"),
        ("/rise check skill: Climb dc: 10", "no option `dc:`"),
        ("/rise check skill: Climb dv:", "`dv:` has no value"),
        ("/rise check skill: Climb skill: Swim", "`skill:` is given twice"),
        ("/rise check Swim skill: Climb", "option name before `Swim`"),
        ("/mello peril Wits moon", "option name before `Wits moon`"),
        ("/log export format: pdf", "not `pdf`"),
        ("/sheet import", "`file:` can't be pasted"),
        ("/roll 1d6\n/roll 1d8", "more than one command"),
        ("/nap long", "`hours:` takes a whole number, not `long`"),
        ("/nap 8 snore: loudly", "takes `True` or `False`"),
        ("/wave @Nobody", "takes `@Zed`, not `@Nobody`"),
    ],
)
async def test_what_cannot_be_read_is_refused_with_the_reason(read, text, reason):
    with pytest.raises(UnreadableError, match=re.escape(reason)):
        read(text)


async def test_the_commands_that_the_readme_and_the_table_print_can_be_pasted(read):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    lines = re.findall(r"^/\w.*", readme, re.MULTILINE)
    assert lines
    for line in [*lines, *TO_TRY, *TO_TRY_AS_GM]:
        assert line.startswith(f"/{read(line).name}")
