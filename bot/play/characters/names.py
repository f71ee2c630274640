"""Finding whom a typed name or mention means, as in the `character` option."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.play.characters import actors, seats
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor, Character, Person, name_key
from rules.check import Check
from rules.errors import Refusal
from rules.games import GAMES
from rules.text import key, listed, quoted

MENTION = re.compile(r"<@!?([0-9]{1,19})>")
NAMES_IN_A_REFUSAL = 8


class Match(NamedTuple):
    """Whom a name means."""

    actor: Actor
    by_user: bool = False
    """The name was a user's and not a character's."""


def roller_of(ctx: Context, check: Check, name: str | None) -> Actor:
    """Read the `character` option: one of the caller's own, or for a GM anyone."""
    game = check.GAME
    if name is None:
        return actors.played_by(ctx, ctx.person, game)
    actor = _own_first(ctx, game, name)
    if actor is None:
        if check.modifier is not None and ctx.may_referee:
            return actors.passing_npc(ctx, name, game)
        raise unknown(ctx, game, name, "character: Guard modifier: +3")
    if not (actors.is_caller(ctx, actor) or ctx.may_referee):
        raise Refusal(f"Only the GM can roll for {actor}, who is not your own player character.")
    return actor


def _own_first(ctx: Context, game: str, name: str) -> Actor | None:
    for character in actors.owned_by(ctx, ctx.user, game):
        if key(character.name) == key(name):
            return character.actor
    match = find(ctx, game, name)
    return match.actor if match else None


def find(ctx: Context, game: str, name: str) -> Match | None:
    """Find the actor that a name or a mention means."""
    person = mentioned_in(ctx, name)
    if person:
        return Match(actors.played_by(ctx, person, game), by_user=True)
    for matches in _candidates(ctx, game, name):
        if len(matches) > 1:
            raise Refusal(
                f"More than one player here goes by {quoted(name)}. Mention the one you mean."
            )
        if matches:
            return matches[0]
    return None


def mentioned_in(ctx: Context, text: str) -> Person | None:
    """Return the user, if the text is a mention of one."""
    mention = MENTION.fullmatch(text.strip())
    if mention is None:
        return None
    user = int(mention[1])
    if user.bit_length() > 63:
        raise Refusal("That mention is not a user. Type @ and pick someone from the list.")
    return person_with_id(ctx, user)


def person_with_id(ctx: Context, user: int) -> Person:
    """Return a user under the name that this table knows them by, if it knows one."""
    if user == ctx.user:
        return ctx.person
    return Person(user_id=user, name=seats.seat_of(ctx, user).name)


def _candidates(ctx: Context, game: str, name: str) -> Iterator[list[Match]]:
    """Yield the sets of actors that a name could mean, the likeliest set first."""
    named = []
    for character in ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(name)):
        is_secret = character.npc and character.user_id != ctx.user
        if character.game == game and not is_secret:
            named.append(character.actor)
    others = [person for person in seats.seated(ctx) if person.user_id != ctx.user]
    others_ids = {person.user_id for person in others}
    owned_by_others = [actor for actor in named if actor.user_id in others_ids]

    yield [Match(actor) for actor in owned_by_others if _is_being_played(ctx, actor, game)]
    yield [Match(actor) for actor in named if actor.user_id == ctx.user]
    yield [Match(actor) for actor in owned_by_others]
    users = [person for person in (*others, ctx.person) if key(person.name or "") == key(name)]
    yield [Match(actors.played_by(ctx, person, game), by_user=True) for person in users]
    yield [Match(actor) for actor in named]


def _is_being_played(ctx: Context, actor: Actor, game: str) -> bool:
    return actors.played_by(ctx, actor, game).key == actor.key


def known_names(ctx: Context, game: str, *, with_party: bool) -> list[str]:
    """List the caller's own characters, after those being played here if `with_party`."""
    names = []
    if with_party:
        names += [actor.name for actor in actors.the_party(ctx, game) if actor.name]
    for character in actors.owned_by(ctx, ctx.user, game):
        if ctx.may_referee or not character.npc:
            names.append(character.name)
    return list(dict.fromkeys(names))


def unknown(ctx: Context, game: str, name: str, npc_example: str) -> Refusal:
    """Make the refusal for a name that means nobody."""
    reason = f"I know no {GAMES[game].title} character or seated player called {quoted(name)}."
    names = known_names(ctx, game, with_party=True)
    if names:
        reason += f" I know {listed(names[:NAMES_IN_A_REFUSAL])}."
    if ctx.may_referee:
        return Refusal(f"{reason} For a passing NPC, give their number too.", npc_example)
    return Refusal(f"{reason} To make a character, use /sheet set.")


def suggest_characters(ctx: Context, game: str) -> list[Suggestion]:
    """Suggest those whom the caller may roll for."""
    return suggestions.of_names(known_names(ctx, game, with_party=ctx.may_referee))
