"""Telling which game is meant, by a command that does not say."""

from collections.abc import Collection, Iterator

from bot.play.characters import actors, fighters, names, seats, who
from bot.play.core.context import Context
from bot.store.fights import Fight
from bot.store.people import Actor, Character
from rules.base.game import Game
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.who_lists import parse_who


def game_in_play(ctx: Context) -> str | None:
    """Return the game of the caller's commands that name none, or `None` if they must be asked."""
    return next((game for game in _clues(ctx) if game in ctx.games), None)


def _clues(ctx: Context) -> Iterator[str | None]:
    """Yield each thing that may tell the caller's game, the strongest first."""
    if len(ctx.games) == 1:
        yield from ctx.games
    yield ctx.table.game
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight and any(one.actor.user_id == ctx.user for one in fight.fighters):
        yield fight.game
    yield seats.seat_of(ctx, ctx.user).game
    with_sheets = [game for game in ctx.games if actors.owned_by(ctx, ctx.user, game)]
    if len(with_sheets) == 1:
        yield with_sheets[0]
    yield ctx.table.latest_game


def why_not_in_play(ctx: Context, chosen: Character) -> list[str]:
    """Return a note on why `/r` and `/me` will not use a character just chosen, if they won't."""
    if chosen.game not in ctx.games:
        return ["But their game is no longer on offer, so /r and /me can't roll for them."]
    in_play = game_in_play(ctx)
    if in_play is None or in_play == chosen.game:
        return []
    return [
        f"But this table's game is {ctx.games[in_play].title}, so /r and /me keep to that. "
        f"For {chosen.name}, start the line with {chosen.game}, or name them in /me."
    ]


def games_at_table(ctx: Context) -> list[Game]:
    """Return the games that a message to the table may speak of: its own, or else them all."""
    for known in (ctx.table.game, ctx.table.latest_game):
        if known and known in ctx.games:
            return [ctx.games[known]]
    return list(ctx.games.values())


def note_game(ctx: Context, game: str) -> None:
    """Note the game of a check that the caller has made or called for, in sight of the table."""
    seats.keep_to_game(ctx, game)
    if ctx.own_table.latest_game != game:
        ctx.save_table(replace(ctx.own_table, latest_game=game))


def note_deleted(ctx: Context, character: Character) -> None:
    """Stop keeping the caller to a game in which they have deleted their last character."""
    is_their_game = seats.seat_of(ctx, ctx.user).game == character.game
    if is_their_game and not actors.owned_by(ctx, ctx.user, character.game):
        seats.keep_to_game(ctx, None)


def characters_meant(
    ctx: Context, typed: str | None, likely: Collection[str] = ()
) -> tuple[str, list[Actor]]:
    """Read a `who` that names characters of any game, or the caller's own. Return their game too.

    `likely` holds the games that the rest of the command points to.
    """
    game = game_meant(ctx, typed, likely)
    if typed is None:
        return game, [actors.played_by(ctx, ctx.person, game)]
    entrants = who.entrants(ctx, game, typed, npcs_need_no_number=True)
    if any(entrant.modifier is not None for entrant in entrants):
        raise Refusal("Here who takes only names. Give the number as the value.", "value: +2")
    return game, [entrant.actor for entrant in entrants]


def one_character_meant(ctx: Context, name: str) -> tuple[str, Actor]:
    """Read a `character` option that may name one of any game. Return their game too."""
    own = [game for game in ctx.games if names.own_character(ctx, game, name)]
    in_play = game_in_play(ctx)
    if in_play and in_play in own:
        game = in_play
    elif own:
        game = own[0]
    else:
        game = game_meant(ctx, name)
    return game, names.character_meant(ctx, game, name)


def game_meant(ctx: Context, typed: str | None, likely: Collection[str] = ()) -> str:
    """Return the game of the characters that a `who` names, or else the one in play."""
    candidates = _games_with_character(ctx, typed) or list(ctx.games)
    if len(candidates) == 1:
        return candidates[0]
    in_play = game_in_play(ctx)
    pointed_to = [game for game in candidates if game in likely]
    if in_play in pointed_to:
        return in_play
    if len(pointed_to) == 1 and (not in_play or actors.owned_by(ctx, ctx.user, pointed_to[0])):
        return pointed_to[0]
    if in_play in candidates:
        return in_play
    raise Refusal(
        "I can't tell which game this is for. Name a character, or set the table's game.",
        f"/table rules game: {ctx.games[candidates[0]].title}",
    )


def _games_with_character(ctx: Context, typed: str | None) -> list[str]:
    """Return the games of the first name in a list that is any character's."""
    for item in parse_who(typed) if typed is not None else ():
        for game in ctx.games:
            if any(fighters.foes_called(ctx, game, name) for name in (item.text, item.name)):
                return [game]
        for find in (names.find_exactly, names.find):
            matches = {game: find(ctx, game, who.name_in(ctx, game, item)) for game in ctx.games}
            games = [game for game, match in matches.items() if match and not match.by_user]
            if games or any(matches.values()):
                return games
    return []
