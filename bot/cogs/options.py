"""Each option's description and suggestions, declared once for all the commands that have it."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Literal

from discord import app_commands

from bot.client import Interaction
from bot.cogs import suggest
from bot.cogs.guard import guarded
from bot.cogs.manual import TOPICS
from rules.games import GAMES

Handler = Callable[..., Coroutine[Any, Any, None]]
Visibility = Literal["open", "secret-difficulty", "blind"]
FileFormat = Literal["json", "csv"]

DESCRIPTIONS = {
    "skill": "A skill or attribute; its first few letters will do",
    "modifier": "Your number for it, such as +3, in place of your sheet's",
    "bonus": "Added on top for the situation: +2, or -5 moving, -1 dark",
    "purpose": "What it is for; the same purpose makes it the same task",
    "character": "Another of your characters; for a GM, anyone",
    "who": "everyone, or names and mentions: Rina, Guard x2 +3",
    "ally": "The player whom you help",
    "time": "How long it normally takes: 10 min, 3 rounds, standard",
    "versus": "The skill that the others roll; leave out for a race",
    "side": "GM: a whole side that rolls the first skill",
    "keep": "Keep the total for those who meet it later",
    "secret": "GM: keep that total without telling the table",
    "max_helpers": "The most helpers on one attempt",
    "visibility": "Whether players see the difficulty and their results",
    "reveal": "Sent by DM to each player who succeeds",
    "against": "A kept total to roll against",
    "table": "In a DM: which of your tables",
    "save": "Store it under this name for /prep, and roll and post nothing",
    # Rise
    "dv": "A number, or a name from Easy to Impossible",
    "kind": "An action can be retried; information gets one try",
    "free_action": "A free action: once a round for each purpose",
    # Dino-Pirates
    "difficulty": "The total to meet, such as 15",
    "take": "Take 5, 10 or 20, or insist on rolling",
    "other_challenges": "How many challenges besides fast and style; +5 each",
    "fast": "How many Fast Tasks; +5 Difficulty each",
    "style": "Done With Style: +5 Difficulty, for +2 on an interaction",
    "mishap": "Failing by this much is a mishap; 1 for any failure, 0 for none",
    # RPGmello
    "target": "The total to meet, such as 9",
    "stat": "Fight, Body, Wits or Spirit",
    "symbols": "The symbols to match, such as: 2 moons, 1 sword",
    "dice": "Your points in the stat, in place of your sheet's",
    "burn": "The symbols of the cards that you burn; each replaces a die",
    "start": "Symbols that a feat starts you with, or none",
    "explode": "The explode pool that you have left",
    # Sheets and files
    "game": "Which game",
    "name": "The character's name",
    "npc": "An NPC, whose sheet only you can see",
    "format": "The kind of file",
}
SUGGESTERS = {
    **dict.fromkeys(("skill", "versus", "second_skill", "for_skill", "stunt"), suggest.skill),
    **dict.fromkeys(("who", "side"), suggest.who),
    "character": suggest.character,
    "dv": suggest.dv,
    "stat": suggest.stat,
    "against": suggest.kept,
    "table": suggest.table,
    "party": suggest.party,
    "task": suggest.task,
    "entry": suggest.entry,
    "name": suggest.sheet,
}
CHOICES = {
    "game": [app_commands.Choice(name=game.title, value=game.key) for game in GAMES.values()],
    "topic": [
        app_commands.Choice(name=f"{key}: {page[0]}", value=key) for key, page in TOPICS.items()
    ],
}


def slash(
    description: str,
    /,
    *,
    suggesters: dict[str, suggest.Suggester | None] | None = None,
    choices: dict[str, list[app_commands.Choice[str]]] | None = None,
    **described: str,
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Make a method a slash command, inside the guard. `described` adds to `DESCRIPTIONS`."""

    def decorate(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(cog: object, interaction: Interaction, **options: object) -> None:
            await guarded(interaction, lambda: handler(cog, interaction, **options))

        all_descriptions = DESCRIPTIONS | described
        all_suggesters = SUGGESTERS | (suggesters or {})
        all_choices = CHOICES | (choices or {})
        _self, _interaction, *options = inspect.signature(handler).parameters
        for option in options:
            app_commands.describe(**{option: all_descriptions[option]})(callback)
            suggester = all_suggesters.get(option)
            if suggester:
                app_commands.autocomplete(**{option: suggester})(callback)
            if option in all_choices:
                app_commands.choices(**{option: all_choices[option]})(callback)
        name = handler.__name__.rstrip("_")
        return app_commands.Command(name=name, description=description, callback=callback)

    return decorate
