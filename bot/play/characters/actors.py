"""Actors: whom a user is playing, and the sheet behind whoever a roll is for."""

from bot.play.characters import seats
from bot.play.core.context import Context
from bot.play.core.replies import Expired
from bot.store.fights import Fight
from bot.store.ids import digest
from bot.store.people import Actor, Character, Person, Setting
from rules.base.sheet import Sheet
from rules.frozen import replace
from rules.text import key, parse_name


def first_key(ctx: Context, user: int | None, game: str) -> str:
    """Return the key of a user with no sheet. Their first character takes it, and their locks."""
    replacement = ctx.store.get(Setting, ctx.server_id, _first_key_setting(user, game))
    return replacement.value if replacement else digest(game, user)


def retire_key(ctx: Context, deleted: Character) -> None:
    """Keep any later character from taking a deleted one's key, and with it their locks."""
    if deleted.key == first_key(ctx, deleted.user_id, deleted.game):
        name = _first_key_setting(deleted.user_id, deleted.game)
        ctx.store.put(Setting(owner_id=ctx.server_id, name=name, value=ctx.new_id()))


def _first_key_setting(user: int | None, game: str) -> str:
    return f"first-key:{digest(game, user)}"


def played_by(ctx: Context, person: Person, game: str) -> Actor:
    """Return whom a user plays here: their chosen character, else their first, else themselves."""
    chosen_key = seats.seat_of(ctx, person.user_id or 0).active.get(game)
    if chosen_key:
        chosen = ctx.store.get(Character, ctx.server_id, chosen_key)
        if chosen and not chosen.npc:
            return chosen.actor
    for character in owned_by(ctx, person.user_id, game):
        if not character.npc:
            return character.actor
    sheetless_key = first_key(ctx, person.user_id, game)
    return Actor(user_id=person.user_id, name=person.name, key=sheetless_key)


def the_party(ctx: Context, game: str) -> list[Actor]:
    """Return whom each seated player is playing."""
    return [played_by(ctx, player, game) for player in seats.players(ctx)]


def owned_by(ctx: Context, user: int | None, game: str) -> list[Character]:
    """Return a user's characters and NPCs for one game, in this server."""
    return ctx.store.find(Character, user_id=user, server_id=ctx.server_id, game=game)


def character_of(ctx: Context, actor: Actor) -> Character | None:
    """Return the stored character behind an actor, if there is one."""
    character = ctx.store.get(Character, ctx.server_id, actor.copy_of or actor.key)
    if character and character.npc == actor.npc:
        return character
    return None


def sheet_of(ctx: Context, actor: Actor) -> Sheet:
    """Return an actor's sheet, which is empty if they have none."""
    character = character_of(ctx, actor)
    return character.sheet if character else Sheet()


def with_current_name(ctx: Context, actor: Actor) -> Actor:
    """Return an actor from a stored roll under the name that they have now."""
    character = character_of(ctx, actor)
    if character and actor.copy_of is None:
        return character.actor
    if is_caller(ctx, actor) and not actor.name:
        return replace(actor, name=ctx.caller.name)
    return actor


def is_deleted(ctx: Context, actor: Actor, game: str) -> bool:
    """Say whether an actor from a stored roll had a sheet that has since been deleted."""
    sheet_key = actor.copy_of or actor.key
    if actor.made_up or ctx.store.get(Character, ctx.server_id, sheet_key):
        return False
    if not actor.npc:
        return sheet_key != first_key(ctx, actor.user_id, game)
    name = str(actor).rpartition(" ")[0] if actor.copy_of else str(actor)
    return sheet_key != passing_key(name, game)


def require_not_deleted(ctx: Context, actor: Actor, game: str) -> None:
    """Refuse to go on with the task of a character who has been deleted."""
    if is_deleted(ctx, actor, game):
        raise Expired(f"{actor} has been deleted, so nothing more is rolled for them.")


def is_caller(ctx: Context, actor: Actor) -> bool:
    """Say whether an actor is one of the caller's own player characters."""
    return actor.user_id == ctx.user and not actor.npc


def is_known_to_caller(ctx: Context, actor: Actor) -> bool:
    """Say whether the caller may see what an actor carries. An NPC's is as private as its sheet.

    A table's other GMs share an NPC that has no sheet, or that is in its fight.
    """
    if not actor.npc or actor.user_id == ctx.user:
        return True
    return ctx.is_gm and (actor.made_up or _is_fighting(ctx, actor))


def _is_fighting(ctx: Context, actor: Actor) -> bool:
    fight = ctx.store.get(Fight, ctx.table_id)
    return fight is not None and any(one.actor.key == actor.key for one in fight.fighters)


def passing_key(name: str, game: str) -> str:
    """Return the key of the NPC of that name who has no sheet of their own."""
    return digest(game, "npc", key(name))


def passing_npc(ctx: Context, name: str, game: str, copy_of: Actor | None = None) -> Actor:
    """Make up an NPC who has no sheet of their own. The same name gives the same NPC."""
    name = parse_name(name)
    npc = Actor(user_id=ctx.user, name=name, key=passing_key(name, game), npc=True)
    if copy_of is None:
        return replace(npc, made_up=True)
    return replace(npc, copy_of=copy_of.key, made_up=copy_of.made_up)
