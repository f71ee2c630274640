"""A character's home: the one campaign where it is in play, and who may change it because of that.

A sheet is its owner's. Besides them, only the GMs, rests and fights of its home change its sheet or
its counters, and those who sit there may heal it. A campaign with no GM is nobody's home. A player
character with no home can be harmed, in public, wherever it is seated.

Only its owner gives a character a home, or moves it. `actors.is_at_home` says where that is.
"""

from bot.play.characters import actors, roster, seats
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.store.fights import Fight
from bot.store.people import Actor, Character, Seat
from bot.store.transaction import Transaction
from rules.errors import Refusal
from rules.frozen import replace

# Who may change a character


def is_in_play(ctx: Context, actor: Actor) -> bool:
    """Say whether this table's fights, rests and referees may change an actor's counters."""
    character = actors.character_of(ctx, actor)
    if character and character.campaign_id and not actor.copy_of:
        return actors.is_at_home(ctx, actor)
    if actor.npc:
        return True  # with no home, it is at a table only if its owner has put it there
    user = actor.user_id or 0
    if not (seats.seat_of(ctx, user).seated and seats.is_present(ctx, user)):
        return False
    if character is None:
        return True
    seated = [roster.played_by(ctx, actor, character.game), *roster.fighters(ctx, character.game)]
    return any(one.key == actor.key for one in seated)


def require_in_play(ctx: Context, actor: Actor) -> None:
    """Refuse to let this table change an actor who is not in play at it."""
    if is_in_play(ctx, actor):
        return
    advice = "Their player can bring them in with /sheet use."
    if actors.is_caller(ctx, actor):
        advice = "To bring them in, use /sheet use."
    if actor.npc:
        advice = "Their owner can move them here by making a roll as that character."
    if not ctx.gms and _has_a_home(ctx, actor):
        advice = (
            "They belong to a game that has a GM, and can move only to another game with a GM. "
            "Use /table gm here first."
        )
    raise Refusal(
        f"{actor} is not part of this channel's campaign, so their health and counters can't be "
        f"changed here. {advice}"
    )


def require_may_change_counters(ctx: Context, actor: Actor, *, only_heals: bool = False) -> None:
    """Refuse unless the caller may change an actor's counters.

    The owner always may. Where the actor is in play, so may a referee who can see their numbers.
    With `only_heals`, anyone seated there may heal a player character.
    """
    if actor.user_id == ctx.user:
        return
    require_in_play(ctx, actor)
    if ctx.may_referee and actors.is_known_to_caller(ctx, actor):
        return
    if actor.npc or not only_heals:
        example = None if actor.npc else "value: +3"
        raise Refusal(f"Only the GM can change {actor}'s counters, except to heal them.", example)
    if not seats.seat_of(ctx, ctx.user).seated:
        raise Refusal(
            "Join the table with /table join before you heal someone else.", "/table join"
        )


def may_change_sheet(ctx: Context, character: Character) -> bool:
    """Say whether the caller owns a character, or is a GM of its home."""
    return ctx.user in actors.keepers(ctx, character.actor)


def lives_elsewhere(ctx: Context, actor: Actor) -> bool:
    """Say whether an actor's home is another campaign than this one."""
    return _has_a_home(ctx, actor) and not is_in_play(ctx, actor)


def _has_a_home(ctx: Context, actor: Actor) -> bool:
    character = actors.character_of(ctx, actor)
    return character is not None and character.campaign_id is not None


# Coming and going


def bring(ctx: Context, actor: Actor) -> None:
    """Bring an actor into play here when the caller acts as them. Do nothing unless they own them.

    A player is seated. If the table has a GM, a character with no home gets this one, and an NPC
    moves here. An NPC's owner is asked first if the move takes it out of a fight.
    """
    if actor.user_id != ctx.user or actor.copy_of:
        return
    if not actor.npc:
        seats.sit(ctx)
    character = actors.character_of(ctx, actor)
    if character is None or actors.is_at_home(ctx, actor):
        return
    if actor.npc and ctx.gms and _fights_it_would_leave(ctx, character):
        question = (
            f"{actor} is in a fight in another campaign. If they move here, they leave that fight."
        )
        questions.confirm(ctx, question, question, "Move them here")
    notes = []
    if actor.npc or character.campaign_id is None:
        notes = _move_here(ctx, character) if ctx.gms else []
    elif ctx.gms and ctx.outbox.has_taken_a_seat:
        notes = [f"{actor} is in play in another campaign. To move them here, use /table join."]
    if notes:
        ctx.outbox.add(Notice(*notes, private=True))


def _fights_it_would_leave(ctx: Context, character: Character) -> list[Fight]:
    """Return the fights in other campaigns that a character would leave by moving here.

    Look in its home, or if it has none, at each table where its owner has a seat.
    """
    if character.campaign_id:
        fights = ctx.store.find(Fight, campaign_id=character.campaign_id)
    else:
        table_ids = [seat.table_id for seat in ctx.store.find(Seat, user_id=character.user_id)]
        fights = [fight for one in table_ids if (fight := ctx.store.get(Fight, one))]
    elsewhere = [fight for fight in fights if fight.campaign_id != ctx.campaign_id]
    return [fight for fight in elsewhere if fight.fighter_for(character.actor)]


def choose(ctx: Context, character: Character) -> list[str]:
    """Seat the caller as a character, and make this campaign its home if the table has a GM.

    Return any notes for the caller about the character's home.
    """
    seats.sit(ctx, playing={character.game: character.key})
    if ctx.gms:
        return _move_here(ctx, character)
    if character.campaign_id is None:
        return []
    return [
        f"This table has no GM, so {character.name} still belongs to the campaign where they last "
        "played."
    ]


def _move_here(ctx: Context, character: Character) -> list[str]:
    if character.campaign_id == ctx.campaign_id:
        return []
    for fight in _fights_it_would_leave(ctx, character):
        ctx.outbox.redraw(fight.id)
    ctx.store.put(replace(character, campaign_id=ctx.campaign_id))
    if character.campaign_id is None:
        return []
    return [
        f"{character.name} now belongs to this campaign. The GM of their old one can no longer "
        "change their sheet or health."
    ]


def take_out(ctx: Context, user: int) -> None:
    """Leave a player's characters with no home, if this campaign is their home."""
    for character in ctx.store.find(
        Character, campaign_id=ctx.campaign_id, user_id=user, npc=False
    ):
        ctx.store.put(replace(character, campaign_id=None))


def close_campaign(store: Transaction, campaign_id: int) -> None:
    """Stop a campaign that has lost its last GM from being any character's or fight's home.

    Its next GM then gains no right over them.
    """
    for character in store.find(Character, campaign_id=campaign_id):
        store.put(replace(character, campaign_id=None))
    for fight in store.find(Fight, campaign_id=campaign_id):
        store.put(replace(fight, campaign_id=None))
