"""How a slash command is declared, and the options that several commands share."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature
from typing import Any, Literal

import discord
from discord import app_commands

from bot.client import Interaction
from bot.cogs import running, suggest
from bot.cogs.finding import InADm
from bot.cogs.guard import guarded
from bot.cogs.running import Command
from rules.base.game import Game
from rules.frozen import replace
from rules.games import CUSTOM, GAMES, Games

Handler = Callable[..., Coroutine[Any, Any, None]]
Needs = Callable[[Game], object]
"""It says whether a game has a use for a command or an option. One that none needs is left out."""


def _always(_: Game) -> bool:
    return True


@dataclass(frozen=True)
class Option:
    """One option of a slash command."""

    name: str
    description: str | Callable[[Games], str]
    type: Any = str
    field: str = ""
    """What its handler and its request call it, if that is not its name."""
    default: object = None
    suggester: suggest.Suggester | None = None
    choices: Callable[[Games], Mapping[str, str]] = lambda _: {}
    """It gives the label of each value that the host offers. A suggester may offer more."""
    needed_by: Needs = _always

    @property
    def required(self) -> "Option":
        """The same option, for a command that can't do without it."""
        return replace(self, default=Parameter.empty)

    def saying(self, description: str) -> "Option":
        """Return the same option with another description."""
        return replace(self, description=description)

    def offered_for(self, games: Games) -> "Option | None":
        """Return the option as a bot with these games offers it, if it does.

        Nobody is made to pick a lone choice. It is the default if a value is required, and
        otherwise the option is left out.
        """
        if not any(map(self.needed_by, games.values())):
            return None
        values = list(self.choices(games))
        if len(values) != 1 or values == [CUSTOM]:
            return self
        return replace(self, default=values[0]) if self.default is Parameter.empty else None


def slash(
    description: str,
    *options: Option,
    in_a_dm: InADm = InADm.STAYS,
    is_public: bool = False,
    needed_by: Needs = _always,
) -> Callable[[Handler], Command]:
    """Make a method a slash command. It is called inside the guard, with a keyword per option.

    `is_public` says that its options can hold no secret, so a slow one may "think" in public.
    Each bot declares the command afresh for its own games, in `Tree.keep_to`.
    """
    fields = {option.name: option.field or option.name for option in options}

    def decorate(handler: Handler) -> Command:
        def declare_if_needed(games: Games) -> Command | None:
            return declare(games) if any(map(needed_by, games.values())) else None

        def declare(games: Games) -> Command:
            offered = [fitted for one in options if (fitted := one.offered_for(games))]
            defaults = {fields[one.name]: one.default for one in (*options, *offered)}

            @wraps(handler)
            async def callback(cog: object, interaction: Interaction, **given: object) -> None:
                typed = {fields[name]: value for name, value in given.items()}
                command: Any = interaction.command
                await guarded(
                    interaction,
                    lambda: running.run_command(interaction, command.qualified_name, typed),
                    is_public=is_public,
                )

            callback.__qualname__ = f"Cog.{handler.__name__}"  # how discord.py knows a method
            _attach(offered, callback, games)
            extras = {
                "handler": handler,
                "in_a_dm": in_a_dm,
                "defaults": defaults,
                "declare": declare_if_needed,
            }
            name = handler.__name__.rstrip("_")
            return app_commands.Command(
                name=name, description=description, callback=callback, extras=extras
            )

        return declare(GAMES)

    return decorate


def _attach(options: Sequence[Option], callback: Handler, games: Games) -> None:
    """Put options on a command's callback, for discord.py to find."""
    callback.__dict__["__signature__"] = _signature(options)
    for option in options:
        text = option.description
        description = text if isinstance(text, str) else text(games)
        app_commands.describe(**{option.name: description})(callback)
        if option.suggester:
            app_commands.autocomplete(**{option.name: option.suggester})(callback)
        elif labels := option.choices(games):
            choices = [app_commands.Choice(name=labels[one], value=one) for one in labels]
            app_commands.choices(**{option.name: choices})(callback)


def _signature(options: Sequence[Option]) -> Signature:
    """Return the options as a function's signature, which is where discord.py looks for them."""
    leading = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in ("self", "interaction")]
    named = [
        Parameter(one.name, Parameter.KEYWORD_ONLY, default=one.default, annotation=one.type)
        for one in options
    ]
    return Signature([*leading, *named])


def game_titles(games: Games) -> dict[str, str]:
    """Return the host's choices for a `game` option."""
    return {key: game.title for key, game in games.items()}


# A check

SKILL = Option(
    "skill", "A skill or attribute; its first few letters will do", suggester=suggest.skill
)
MODIFIER = Option("modifier", "Your modifier, such as +3, used instead of the one on your sheet")
BONUS = Option("bonus", "Added on top for the situation: +2, or -5 moving, -1 dark")
PURPOSE = Option("purpose", "What the roll is for. Using the same words again counts as a retry")
TIME = Option("time", "How long it normally takes: 10 min, 3 rounds, standard")
CHARACTER = Option(
    "character",
    "Roll as another of your characters. A GM can pick anyone",
    suggester=suggest.character,
)
ALLY = Option("ally", "The player whom you help", discord.User).required
PURPOSE_OF_ODDS = PURPOSE.saying("What the roll is for, so that I include any help given for it")

# A contest

WHO = Option("who", "everyone, or names and mentions: Rina, Guard x2 +3", suggester=suggest.who)
VERSUS = Option(
    "versus",
    "The skill your opponents roll. Leave empty if everyone rolls the same skill",
    suggester=suggest.skill,
)
SIDE = Option(
    "side",
    "GM: a group that rolls the first skill, against the opponents in “who”",
    suggester=suggest.who,
)
KEEP = Option(
    "keep", "Make a standing roll, such as a disguise, that others try to beat later", bool
)
SECRET = Option("secret", "GM: keep that standing roll secret from the players", bool)

# A call, or a hidden check

EVERYONES_BONUS = BONUS.saying("Added for everyone who answers, such as +2 or -1")
EVERYONES_MODIFIER = MODIFIER.saying(
    "One modifier for everyone who rolls, instead of what is on their sheets"
)
MAX_HELPERS = Option(
    "max_helpers", "The most helpers on one attempt", int, needed_by=lambda game: game.helping
)
VISIBILITY = Option(
    "visibility",
    "Whether players see the difficulty and their results",
    Literal["open", "secret-difficulty", "blind"],
)
REVEAL = Option("reveal", "Sent by DM to each player who succeeds")
AGAINST = Option(
    "against", "A standing roll, such as a disguise, for them to beat", suggester=suggest.kept
)
TABLE = Option("table", "In a DM: which of your tables", suggester=suggest.table)
SAVE = Option(
    "save", "Save it under this name to run later with /prep. Nothing is rolled or posted now"
)

# Sheets and files

GAME = Option("game", "Which game", suggester=suggest.game, choices=game_titles)
FORMAT = Option("format", "The kind of file", Literal["json", "csv"])
