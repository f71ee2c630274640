"""The one place that answers "which character?"."""

import re
from collections.abc import Iterator

from bot.play import seats
from bot.play.turn import Turn
from bot.store.ids import digest
from bot.store.people import Actor, Character, Person
from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import Sheet
from rules.text import key, listed, parse_name, quoted

MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def first_key(user: int | None, game: str) -> str:
    """A user with no sheet shares a key with their first character, so making one lifts no lock."""
    return digest(game, user)


def active(turn: Turn, person: Person, game: str) -> Actor:
    """Who a user plays here: their chosen character, else their first, else just themselves."""
    chosen = seats.seat(turn, person.user_id or 0).active.get(game)
    character = turn.store.get(Character, turn.server_id, chosen) if chosen else None
    if character is None or character.npc:
        character = next((c for c in owned(turn, person.user_id, game) if not c.npc), None)
    if character is not None:
        return character.actor
    return Actor(user_id=person.user_id, name=person.name, key=first_key(person.user_id, game))


def owned(turn: Turn, user: int | None, game: str) -> list[Character]:
    return turn.store.find(Character, user_id=user, server_id=turn.server_id, game=game)


def character_of(turn: Turn, actor: Actor) -> Character | None:
    character = turn.store.get(Character, turn.server_id, actor.copy_of or actor.key)
    return character if character and character.npc == actor.npc else None


def sheet_of(turn: Turn, actor: Actor) -> Sheet:
    character = character_of(turn, actor)
    return character.sheet if character else Sheet()


def today(turn: Turn, actor: Actor) -> Actor:
    """A stored actor under the name that they have now."""
    if actor.copy_of is None and (character := character_of(turn, actor)):
        return character.actor
    return actor.but(name=actor.name or turn.caller.name) if is_caller(turn, actor) else actor


def is_caller(turn: Turn, actor: Actor) -> bool:
    return actor.user_id == turn.user and not actor.npc


def passing(turn: Turn, name: str, game: str, copy_of: str | None = None) -> Actor:
    """An NPC with no sheet of their own."""
    name = parse_name(name)
    npc_key = digest(game, "npc", key(name))
    return Actor(user_id=turn.user, name=name, key=npc_key, npc=True, copy_of=copy_of)


def choose(turn: Turn, game: str, name: str | None, *, has_number: bool = False) -> Actor:
    """The `character` option: one of the caller's own, or for a GM anyone."""
    if name is None:
        return active(turn, turn.person, game)
    mine = [c.actor for c in owned(turn, turn.user, game) if key(c.name) == key(name)]
    found = mine[0] if mine else (find(turn, game, name) or (None, False))[0]
    if found and (is_caller(turn, found) or turn.may_referee):
        return found
    if found:
        raise Refusal(f"Only the GM can roll for {found}, who is not your own player character.")
    if has_number and turn.may_referee:
        return passing(turn, name, game)
    raise unknown(turn, game, name, "character: Guard modifier: +3")


def find(turn: Turn, game: str, name: str) -> tuple[Actor, bool] | None:
    """The actor that a name or mention means, and whether it named a user and not a character."""
    if mention := MENTION.fullmatch(name.strip()):
        return active(turn, mentioned(turn, int(mention[1])), game), True
    for matches, by_user in _candidates(turn, game, key(name)):
        if len(matches) > 1:
            raise Refusal(
                f"More than one player here goes by {quoted(name)}. Mention the one you mean."
            )
        if matches:
            return matches[0], by_user
    return None


def mentioned(turn: Turn, user: int) -> Person:
    if user.bit_length() > 63:
        raise Refusal("That mention is not a user. Type @ and pick someone from the list.")
    return (
        turn.person if user == turn.user else Person(user_id=user, name=seats.seat(turn, user).name)
    )


def _candidates(turn: Turn, game: str, wanted: str) -> Iterator[tuple[list[Actor], bool]]:
    """Those whom a name could mean, the likeliest first."""
    named = turn.store.find(Character, server_id=turn.server_id, name_key=digest(wanted))
    sheets = [c.actor for c in named if c.game == game and (not c.npc or c.user_id == turn.user)]
    people = {s.user_id: Person(user_id=s.user_id, name=s.name) for s in seats.seated(turn)}
    others = [a for a in sheets if a.user_id in people and a.user_id != turn.user]
    yield [a for a in others if active(turn, people[a.user_id or 0], game).key == a.key], False
    yield [a for a in sheets if a.user_id == turn.user], False
    yield others, False
    people[turn.user] = turn.person
    yield [active(turn, p, game) for p in people.values() if key(p.name or "") == wanted], True
    yield sheets, False


def known_names(turn: Turn, game: str, *, everyone: bool) -> list[str]:
    """The caller's own characters, and with `everyone` those being played at the table."""
    names = [c.name for c in owned(turn, turn.user, game) if turn.may_referee or not c.npc]
    playing = [active(turn, p, game).name for p in seats.players(turn)] if everyone else []
    return list(dict.fromkeys([*filter(None, playing), *names]))


def unknown(turn: Turn, game: str, name: str, npc_example: str) -> Refusal:
    reason = f"I know no {GAMES[game].title} character or seated player called {quoted(name)}."
    if names := known_names(turn, game, everyone=True)[:8]:
        reason += f" I know {listed(names)}."
    if turn.may_referee:
        return Refusal(f"{reason} For a passing NPC, give their number too.", npc_example)
    return Refusal(f"{reason} To make a character, use /sheet set.")
