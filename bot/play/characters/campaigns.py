"""Campaigns: which tables belong to one, and who may act on a character there.

A campaign is a channel with its threads, or a forum with its posts. A thread that has its own GM is
a campaign of its own; `Context.campaign_id` says so. A player's character may be in several, and
only its player can bring it into one, so nobody gains a right by walking into another channel.
"""

from bot.play.characters import actors, seats
from bot.play.core.context import Context
from bot.store.people import Actor
from bot.store.tables import CharacterState


def is_played_here(ctx: Context, actor: Actor, game: str) -> bool:
    """Say whether a character's player sits here, and plays it or has rolled for it here."""
    if actor.npc or not seats.seat_of(ctx, actor.user_id or 0).seated:
        return False
    if actors.played_by(ctx, actor, game).key == actor.key:
        return True
    tables = {ctx.table_id, ctx.campaign_id}
    states = [ctx.store.get(CharacterState, table_id, actor.key) for table_id in tables]
    return any(state and state.is_played for state in states)
