"""Campaigns: who is played in one, who may act on them there, and where counters are kept.

A campaign is a channel with its threads, or a forum with its posts. A thread that has its own GM is
a campaign of its own; `Context.campaign_id` says so. A player's character may be in several, and
only its player can bring it into one, so nobody gains a right by walking into another channel.
"""

from bot.play.characters import actors, seats
from bot.play.core.context import Context
from bot.store.people import Actor, Character, Counters, Seat
from bot.store.tables import Table
from rules.errors import Refusal
from rules.frozen import replace

MOST_BROUGHT = 25


# Bringing a character in


def bring(ctx: Context, actor: Actor) -> None:
    """Seat the caller and bring their character into this campaign. Anyone else's stays out."""
    if not actors.is_caller(ctx, actor):
        return
    seats.sit(ctx)
    seat = _seat_in_campaign(ctx, ctx.user)
    if actor.key not in seat.brought:
        _register_campaign(ctx)
        ctx.store.put(replace(seat, brought=(*seat.brought, actor.key)[-MOST_BROUGHT:]))


def choose(ctx: Context, character: Character) -> None:
    """Seat the caller as their character. Chosen in a thread, it is brought into the campaign.

    The campaign's head needs no such note, since its threads see what is chosen there.
    """
    seats.sit(ctx, playing={character.game: character.key})
    if ctx.table_id != ctx.campaign_id:
        bring(ctx, character.actor)


def take_out(ctx: Context, user: int) -> None:
    """Take a leaver's characters out of the campaign, unless they have left only a thread."""
    seat = _seat_in_campaign(ctx, user)
    if seat.brought and not seat.seated:
        ctx.store.put(replace(seat, brought=()))


def is_played_here(ctx: Context, actor: Actor) -> bool:
    """Say whether a character's player has brought it into this campaign, or chosen it here."""
    user = actor.user_id or 0
    if actor.npc:
        return False
    at_head = _seat_in_campaign(ctx, user)
    if actor.key in at_head.brought:
        return True
    here = ctx.store.get(Seat, ctx.table_id, user) or at_head
    is_chosen = actor.key in (at_head.active | here.active).values()
    plays_as_themselves = actors.character_of(ctx, actor) is None
    return (is_chosen or plays_as_themselves) and bool(seats.seat_of(ctx, user).seated)


def _seat_in_campaign(ctx: Context, user: int) -> Seat:
    stored = ctx.store.get(Seat, ctx.campaign_id, user)
    return stored or Seat(table_id=ctx.campaign_id, user_id=user)


def _register_campaign(ctx: Context) -> None:
    """Store the table at the campaign's head, since erasing a server finds rows by their tables."""
    ctx.register_table()
    if ctx.store.get(Table, ctx.campaign_id) is None:
        ctx.store.put(Table(table_id=ctx.campaign_id, server_id=ctx.server_id))


# Who may act on a character


def is_within_reach(ctx: Context, actor: Actor) -> bool:
    """Say whether what the caller does at this table may change an actor's counters.

    An NPC always is, since nobody but its GM can bring one to a table.
    """
    return actor.npc or actors.is_caller(ctx, actor) or is_played_here(ctx, actor)


def require_within_reach(ctx: Context, actor: Actor) -> None:
    """Refuse to change the counters of a character who is played elsewhere."""
    if not is_within_reach(ctx, actor):
        raise Refusal(
            f"{actor} is not played here, so their counters can't be changed from here. "
            "Their player brings them in by rolling, or with /sheet use."
        )


def require_may_change_counters(ctx: Context, actor: Actor, *, only_heals: bool) -> None:
    """Refuse all but a character's player and referee. Others who sit here may heal them."""
    require_within_reach(ctx, actor)
    if actors.is_caller(ctx, actor) or ctx.may_referee:
        return
    if actor.npc or not only_heals:
        raise Refusal(f"Only the GM can change {actor}'s counters, except to heal them.")
    if not seats.seat_of(ctx, ctx.user).seated:
        raise Refusal("Take a seat before you heal someone else.", "/table join")


def may_change_sheet(ctx: Context, character: Character) -> bool:
    """Say whether the caller owns a character, or is a GM of a table where it is played."""
    return character.user_id == ctx.user or (ctx.is_gm and is_played_here(ctx, character.actor))


# Where counters are kept


def stored_counters(ctx: Context, actor: Actor) -> Counters:
    """Return an actor's counters: with their sheet, or with the campaign if they are made up."""
    blank = Counters(server_id=ctx.server_id, actor_key=actor.key, user_id=actor.user_id)
    if not _belongs_to_campaign(ctx, actor):
        return ctx.store.get(Counters, ctx.server_id, actor.key) or blank
    place = f"{ctx.campaign_id}:{actor.key}"
    stored = ctx.store.get(Counters, ctx.server_id, place) or _unplaced(ctx, actor) or blank
    return replace(stored, actor_key=place, table_id=ctx.campaign_id)


def store_counters(ctx: Context, actor: Actor, counters: Counters) -> None:
    """Store a changed `stored_counters`."""
    if counters.table_id is not None:
        _register_campaign(ctx)
        is_new_here = ctx.store.get(Counters, ctx.server_id, counters.actor_key) is None
        if is_new_here and (unplaced := _unplaced(ctx, actor)):
            ctx.store.discard(unplaced)
    ctx.store.put(counters)


def _belongs_to_campaign(ctx: Context, actor: Actor) -> bool:
    return actor.npc and (actor.copy_of is not None or actors.character_of(ctx, actor) is None)


def _unplaced(ctx: Context, actor: Actor) -> Counters | None:
    """Return the caller's counters for an NPC that format 2 could tie to no campaign."""
    stored = ctx.store.get(Counters, ctx.server_id, actor.key)
    return stored if stored and stored.user_id == ctx.user else None
