"""Facts about an actor: their key, their sheet, and who keeps their numbers."""

from bot.play.core.context import Context
from bot.play.core.replies import Expired
from bot.store.fights import Fight
from bot.store.ids import digest
from bot.store.people import Actor, Character, Setting
from rules.base.sheet import Sheet
from rules.frozen import replace
from rules.text import key, parse_name


def first_key(ctx: Context, user: int | None, game: str) -> str:
    """Return the actor key that a user has in a game while they have no sheet.

    Their first character takes over this key, and with it their locks.
    """
    replacement = ctx.store.get(Setting, ctx.server_id, first_key_setting(user, game))
    return replacement.value if replacement else digest(game, user)


def retire_key(ctx: Context, deleted: Character) -> None:
    """Keep any later character from taking a deleted one's key, and with it their locks."""
    if deleted.key == first_key(ctx, deleted.user_id, deleted.game):
        name = first_key_setting(deleted.user_id, deleted.game)
        ctx.store.put(Setting(owner_id=ctx.server_id, name=name, value=ctx.new_id()))


def first_key_setting(user: int | None, game: str) -> str:
    """Name the server's setting that holds a user's first key, once that key has changed."""
    return f"first-key:{digest(game, user)}"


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


def is_at_home(ctx: Context, actor: Actor) -> bool:
    """Say whether this campaign is an actor's home, or they are in a fight that began at home.

    A made-up NPC's home is the campaign where it is named. A numbered copy's home is the campaign
    of its fight.
    """
    fight = ctx.store.get(Fight, ctx.table_id)
    fights_home = fight.campaign_id if fight and fight.fighter_for(actor) else None
    character = character_of(ctx, actor)
    if character is None:
        return actor.npc
    if actor.copy_of and fights_home:
        return True
    home = character.campaign_id
    return home is not None and home in (ctx.campaign_id, fights_home)


def keepers(ctx: Context, actor: Actor) -> tuple[int, ...]:
    """Return the ids of an actor's keepers: the owner, then the GMs here if this is their home."""
    gms = ctx.gms if is_at_home(ctx, actor) else ()
    return tuple(dict.fromkeys(filter(None, (actor.user_id, *gms))))


def is_known_to_caller(ctx: Context, actor: Actor) -> bool:
    """Say whether the caller may see an actor's numbers. An NPC's are only for its keepers."""
    return not actor.npc or ctx.user in keepers(ctx, actor)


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
