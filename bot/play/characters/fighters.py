"""Who is in a table's fight, for the commands that take names and those that change its board."""

from bot.play.characters import actors
from bot.play.core.context import Context
from bot.store.fights import Fight, Fighter
from bot.store.people import Actor
from rules.frozen import replace
from rules.text import key


def current_fight(ctx: Context) -> Fight | None:
    """Return the fight that is on here. Its fighters are those not deleted, as now named."""
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight is None or fight.is_over:
        return None
    standing = [one for one in fight.fighters if not actors.is_deleted(ctx, one.actor, fight.game)]
    named = [replace(one, actor=actors.with_current_name(ctx, one.actor)) for one in standing]
    return replace(fight, fighters=tuple(named))


def in_the_fight(ctx: Context, game: str) -> list[Actor]:
    """Return everyone in this table's fight, if one of that game is on."""
    fight = current_fight(ctx)
    return [one.actor for one in fight.fighters] if fight and fight.game == game else []


def fighter_for(fight: Fight | None, actor: Actor) -> Fighter | None:
    """Return an actor's place in a fight, if they have one."""
    fighters = fight.fighters if fight else ()
    return next((one for one in fighters if one.actor.key == actor.key), None)


def foes_called(ctx: Context, game: str, name: str) -> list[Actor]:
    """Return the NPC of that name in the fight, or for `ninja` or `ninjas`, all the copies."""
    foes = [actor for actor in in_the_fight(ctx, game) if actor.npc]
    exact = [foe for foe in foes if key(str(foe)) == key(name)]
    return exact or [foe for foe in foes if foe.copy_of and key(name) in _names_of_all(foe)]


def _names_of_all(copy: Actor) -> tuple[str, ...]:
    stem = key(str(copy).rpartition(" ")[0])
    return stem, f"{stem}s", f"{stem}es"


def redraw_board(ctx: Context, actor: Actor) -> None:
    """Bring the board up to date, if this actor is on it."""
    fight = ctx.store.get(Fight, ctx.table_id)
    if fight and fighter_for(fight, actor):
        ctx.outbox.redraw(fight.id)
