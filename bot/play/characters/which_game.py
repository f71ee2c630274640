"""Working out which game a command means when it does not name one."""

from collections.abc import Collection, Iterator

from bot.play.characters import roster, seats, who
from bot.play.characters.likeness import Likeness
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.fights import Fight
from bot.store.people import Actor, Character
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.from_file.game import FileGame
from rules.frozen import replace
from rules.games import GAMES, NO_GAME, game_called
from rules.reading.near_names import near_names
from rules.reading.who_lists import parse_who
from rules.text import quoted


def game_in_play(ctx: Context) -> str | None:
    """Return the key of the game to assume when the caller names none, or `None` if unclear."""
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
    if len(with_sheets := _callers_games(ctx)) == 1:
        yield with_sheets[0]
    yield ctx.table.latest_game
    if len(played := games_of_the_party(ctx)) == 1:
        yield played[0]


def _callers_games(ctx: Context) -> list[str]:
    """Return the games that the caller has a character or an NPC for."""
    owned = ctx.store.find(Character, user_id=ctx.user, server_id=ctx.server_id)
    return [game for game in ctx.games if any(one.game == game for one in owned)]


def games_of_the_party(ctx: Context) -> list[str]:
    """Return the games that any seated player has a character for."""
    users = [player.user_id for player in seats.players(ctx)]
    return [game for game in ctx.games if any(roster.owned_by(ctx, user, game) for user in users)]


def why_not_in_play(ctx: Context, chosen: Character) -> list[str]:
    """Return a note on why `/r` and `/me` will not use a character just chosen, if they won't."""
    if chosen.game not in ctx.games:
        return [
            "But their game has been removed from this server, so /r and /me can't roll for them."
        ]
    in_play = game_in_play(ctx)
    if in_play is None or in_play == chosen.game:
        return []
    return [
        f"But this table plays {ctx.games[in_play].title}, so /r and /me use that game. To roll "
        f"for {chosen.name}, type {chosen.game} first in /r, or pick them in /me."
    ]


def games_at_table(ctx: Context) -> list[Game]:
    """Return the games that a message to the table may mention.

    That is the table's chosen game, else its latest game, else every game on offer.
    """
    for known in (ctx.table.game, ctx.table.latest_game):
        if known and known in ctx.games:
            return [ctx.games[known]]
    return list(ctx.games.values())


def games_to_guess(ctx: Context) -> list[Game]:
    """Return the games to consider when guessing the game from a skill's name.

    A game from a file is left out unless it is in play, since most such games share many names.
    """
    in_play = game_in_play(ctx)
    return [
        one for one in ctx.games.values() if one.key == in_play or not isinstance(one, FileGame)
    ]


def game_named(ctx: Context, typed: str) -> str:
    """Return the key of the game that a `game` option names, or ask which was meant.

    A game that the server has removed can still be named, since its sheets still open.
    """
    own = {name: game for name, game in ctx.every_game.items() if name not in GAMES}
    if game := game_called(typed, {**ctx.games, **own}):
        return game.key
    offered = list(ctx.games.values())
    near = [one for one in offered if near_names(typed, [one.key, one.title])]
    meanings = [Meaning(one.title, spelling=one.key) for one in near or offered]
    raise Unsure(
        f"There is no game called {quoted(typed)} here. Which do you mean?", meanings, typed
    )


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest the games that can be played here."""
    return [Suggestion(game.key, game.title) for game in ctx.games.values()]


def note_game(ctx: Context, game: str) -> None:
    """Remember a game as the caller's own here, and as the table's latest.

    Use this when the caller makes or calls for a check, or starts a fight, in sight of the table.
    """
    seats.set_callers_game(ctx, game)
    if ctx.own_table.latest_game != game:
        ctx.save_table(replace(ctx.own_table, latest_game=game))


def note_deleted(ctx: Context, character: Character) -> None:
    """Clear the caller's game here, if they have just deleted their last character in that game."""
    is_their_game = seats.seat_of(ctx, ctx.user).game == character.game
    if is_their_game and character.game not in _callers_games(ctx):
        seats.set_callers_game(ctx, None)


def characters_meant(
    ctx: Context,
    typed: str | None,
    likely: Collection[str] = (),
    *,
    fighters_too: bool = False,
    needs_one: bool = True,
) -> tuple[str, list[Actor]]:
    """Return the game and the actors that a `who` option names. They may be of any game.

    If `typed` is `None`, the actor is whomever the caller plays. `likely` holds the games that the
    rest of the command points to.
    """
    game = game_meant(ctx, typed, likely, needs_one=needs_one)
    if typed is None:
        return game, [roster.played_by(ctx, ctx.person, game)]
    entrants = who.entrants(ctx, game, typed, npcs_need_no_number=True, fighters_too=fighters_too)
    if any(entrant.modifier is not None for entrant in entrants):
        raise Refusal(
            "In this command, “who” only takes names. Put the number in “value”.", "value: +2"
        )
    return game, [entrant.actor for entrant in entrants]


def one_character_meant(ctx: Context, name: str) -> tuple[str, Actor]:
    """Return the game and the actor that a `character` option names. They may be of any game."""
    game = game_meant(ctx, name, own_first=True)
    return game, roster.roller(ctx, game, name)


def game_meant(
    ctx: Context,
    typed: str | None,
    likely: Collection[str] = (),
    *,
    own_first: bool = False,
    needs_one: bool = True,
) -> str:
    """Return the game of the characters that a `who` names, or the game in play, or else ask.

    If `needs_one` is false, ask only if the characters are in several games. If they are in none,
    and nothing else tells the game, return the key of `NO_GAME`.
    """
    with_character = _games_with_character(ctx, typed, own_first)
    candidates = with_character or list(ctx.games)
    if len(candidates) == 1:
        return candidates[0]
    in_play = game_in_play(ctx)
    pointed_to = [game for game in candidates if game in likely]
    if in_play in pointed_to:
        return in_play
    if len(pointed_to) == 1 and (not in_play or pointed_to[0] in _callers_games(ctx)):
        return pointed_to[0]
    if in_play in candidates:
        return in_play
    if not (needs_one or with_character):
        return NO_GAME.key
    titles = {game: ctx.games[game].title for game in candidates}
    return questions.choose(ctx, "game", "Which game is that for?", titles)


def _games_with_character(ctx: Context, typed: str | None, own_first: bool) -> list[str]:
    """Return the games that have a character of the first recognised name in a `who` list."""
    for item in parse_who(typed) if typed is not None else ():
        found = [
            (game, roster.find(ctx, game, name, own_first=own_first))
            for game in ctx.games
            for name in (item.text, who.name_in(ctx, game, item))
        ]
        best = min(one.likeness for _, one in found)
        if best < Likeness.NEAR:
            matches = [(game, one.matches[0]) for game, one in found if one.likeness is best]
            own = [pair for pair in matches if own_first and pair[1].actor.user_id == ctx.user]
            return list(dict.fromkeys(game for game, one in own or matches if not one.by_user))
    return []
