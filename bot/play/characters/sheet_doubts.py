"""What `/sheet` asks before it makes a character or a skill that may be a slip."""

import re
from collections.abc import Collection

from bot.play.characters import actors, campaigns, names, seats
from bot.play.core.context import Context
from bot.store.people import Actor, Character, Person
from rules.errors import Meaning, spellings
from rules.games import GAMES
from rules.reading.sheet_values import skills_near
from rules.text import key, listed, quoted

MOST_OFFERED = 4


def confirm_new_character(ctx: Context, character: Character) -> None:
    """Ask if a new name is near one of the caller's own, or is a player's at this table."""
    name = character.name
    own = [one.name for one in actors.owned_by(ctx, ctx.user, character.game)]
    near = [one for one in own if _is_near(name, one)][:MOST_OFFERED]
    if near:
        question = f"You have no character called {quoted(name)}. "
        question += f"Did you mean {listed(near, 'or')}?"
        meanings = [Meaning(one, options={"name": one}) for one in near]
        ctx.confirm("new character", question, "New character", *meanings)
    if ctx.is_gm and not character.npc:
        _offer_a_players_character(ctx, character)
    for player in seats.players(ctx):
        played = actors.played_by(ctx, player, character.game)
        if player.user_id != ctx.user and _may_mean(name, player, played):
            ctx.confirm("new character", _whose(name, player, played), "New character")


def _offer_a_players_character(ctx: Context, character: Character) -> None:
    """Ask a GM whether they mean to change a player's sheet, despite a typo or the wrong game."""
    name = character.name
    for game in dict.fromkeys((character.game, *ctx.games)):
        for player in seats.players(ctx):
            played = actors.played_by(ctx, player, game)
            theirs = actors.character_of(ctx, played)
            is_alike = _may_mean(name, player, played) or _is_near(name, str(played))
            if theirs and is_alike and campaigns.may_change_sheet(ctx, theirs):
                label, options = f"Change {played}", {"name": str(played)}
                if game != character.game:
                    label, options = f"{label} ({GAMES[game].title})", options | {"game": game}
                change = Meaning(label, options=options)
                ctx.confirm("new character", _whose(name, player, played), "New character", change)


def _may_mean(name: str, player: Person, played: Actor) -> bool:
    return names.is_short_for(name, str(played)) or names.is_same(name, str(player))


def _whose(name: str, player: Person, played: Actor) -> str:
    whose = f"{player} plays {played}" if str(played) != str(player) else f"{player} plays"
    return f"{whose} at this table. Make a separate {name} of your own?"


def _is_near(name: str, other: str) -> bool:
    """Tell whether one name may be a slip for another. Guard 2 is none for Guard 1."""
    if re.findall(r"\d+", name) != re.findall(r"\d+", other):
        return False
    return names.resembles(name, other) or names.is_short_for(other, name)


def confirm_own_skills(ctx: Context, character: Character, given: Collection[str]) -> None:
    """Ask about each skill that is new to a sheet, and near one of the game's."""
    game = GAMES[character.game]
    for name in given:
        if character.sheet.value_of(name) is not None or not game.is_skill(name):
            continue
        near = [skill for skill in skills_near(name, game.skills) if skill not in given]
        if near:
            question = f"{quoted(name)} is no skill of {game.title}. "
            question += f"Did you mean {listed(near, 'or')}?"
            doubt = f"own skill {key(name)}"
            ctx.confirm(doubt, question, "A skill of my own", *spellings(near), typed=name)
