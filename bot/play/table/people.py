"""Who is at the table: naming its GMs, taking or leaving a seat, and stopping secrets by DM."""

from bot.play.characters import actors, homes, party_sheets, roster, seats, which_game
from bot.play.checks.my_character import MyCharacter
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Mention, Notice, Piece, joined
from bot.play.fights import tracker
from bot.play.groups import lifecycle, lookup
from bot.store.people import Person, Setting
from bot.store.rolls import Record
from bot.store.tables import GmPost, Table
from rules.errors import Refusal
from rules.frozen import replace

MAX_GMS = 25
ROLLS_NAMED = 5


class Join(Button):
    """Take a seat."""

    ID = "join"
    LABEL = "Join"
    STYLE = "primary"


def add_gm(ctx: Context, someone: Person | None) -> Notice:
    """Make someone, or the caller, a GM of this table."""
    _require_say_over_gms(ctx)
    person = someone or ctx.person
    user = person.user_id or ctx.user
    if user in ctx.gms:
        raise Refusal(f"{person} is already a GM here.")
    if len(ctx.gms) >= MAX_GMS:
        raise Refusal(f"A table can have at most {MAX_GMS} GMs.")
    leaves_its_campaign = ctx.campaign_id != ctx.table_id and bool(ctx.gms)
    _set_gms(ctx, (*ctx.gms, user))
    seats.note_name(ctx, person)
    pieces: list[Piece] = [
        Mention(user, ping=user != ctx.user),
        " is now a GM here. Players, press Join so that the GM can ask you to roll.",
    ]
    if leaves_its_campaign:
        pieces.append(
            "\nWhile this thread has its own GMs, it is a separate campaign. It does not share "
            "the channel's effects, calls or temporary NPCs."
        )
    return Notice(*pieces, buttons=[Join(), MyCharacter()])


def remove_gm(ctx: Context, someone: Person | None) -> Notice:
    """Make someone, or the caller, stop being a GM of this table."""
    _require_say_over_gms(ctx)
    person = someone or ctx.person
    user = person.user_id or ctx.user
    if user not in ctx.gms:
        raise Refusal(f"{person} is not a GM here.")
    remaining = tuple(gm for gm in ctx.gms if gm != user)
    if not remaining and not ctx.own_table.gms:
        raise Refusal(
            f"{person} is GM of the parent channel, so is GM of this thread too. Remove them as "
            "GM in that channel, or name another GM for this thread first."
        )
    _set_gms(ctx, remaining)
    if remaining or not ctx.gms:
        return Notice(Mention(user), " is no longer a GM of this table.")
    pieces: list[Piece] = [
        Mention(user),
        " steps down, so this thread goes back to its channel's GMs:",
    ]
    for gm in ctx.gms:
        pieces += [" ", Mention(gm)]
    return Notice(*pieces)


def _require_say_over_gms(ctx: Context) -> None:
    if not (ctx.may_referee or ctx.caller.manages_channel):
        raise Refusal("This table has a GM. Only they or a channel manager can change who is GM.")


def _set_gms(ctx: Context, gms: tuple[int, ...]) -> None:
    earlier = {post.user_id: post for post in ctx.store.find(GmPost, table_id=ctx.campaign_id)}
    came_late = {
        gm: earlier[gm].came_late if gm in earlier else _others_have_rolled(ctx, gm) for gm in gms
    }
    ctx.save_table(replace(ctx.own_table, gms=gms))
    ctx.store.delete(GmPost, table_id=ctx.table_id)
    for gm in gms:
        ctx.store.put(GmPost(user_id=gm, table_id=ctx.table_id, came_late=came_late[gm]))
    if not gms:
        homes.close_campaign(ctx.store, ctx.table_id)


def _others_have_rolled(ctx: Context, user: int) -> bool:
    """Say whether the log of this table, or of a thread of it, holds anyone else's roll."""
    for table_id in (ctx.table_id, *(thread.table_id for thread in ctx.threads)):
        own = ctx.store.count(Record, user_id=user, table_id=table_id)
        if ctx.store.count(Record, table_id=table_id) > own:
            return True
    return False


def join(ctx: Context) -> Notice:
    """Seat the caller, and make this the home of their character for this table's game."""
    was_seated = seats.seat_of(ctx, ctx.user).seated
    game = which_game.game_in_play(ctx)
    character = actors.character_of(ctx, roster.played_by(ctx, ctx.person, game)) if game else None
    seats.sit(ctx)
    notes = homes.choose(ctx, character) if character else []
    if was_seated and not (character and ctx.gms and character.campaign_id != ctx.campaign_id):
        return Notice(" ".join(["You already have a seat at this table.", *notes]), private=True)
    if character is None:
        return Notice(ctx.person, " takes a seat.")
    playing = roster.named_now(ctx, character.actor)
    return Notice(ctx.person, " takes a seat, as ", playing, " ".join([".", *notes]))


def press_join(ctx: Context, _button: Join) -> Notice:
    """Seat whoever pressed `Join`."""
    return join(ctx)


def add_newcomer_to_open_rolls(ctx: Context) -> None:
    """Add a caller who has just taken a seat to the open rolls for everyone, and tell them which.

    Also stop offering other players the copies of their characters. This runs after the caller's
    command, which may itself have entered them in one of those rolls.
    """
    party_sheets.take_back_offers(ctx)
    links: list[Line] = [
        [
            "The ",
            ctx.link(group.card_id, lookup.title(group)),
            " is still going, and you need to roll for it too.",
        ]
        for group in lifecycle.ask_newcomer(ctx)
    ]
    if links:
        ctx.outbox.add(Notice(*joined(links[-ROLLS_NAMED:]), private=True))
    for thread in ctx.threads:
        with ctx.visiting(thread) as there:
            lifecycle.ask_newcomer(there)  # and say nothing, since a thread may be private


def leave(ctx: Context, someone: Person | None) -> Notice:
    """Take away someone's seat, or the caller's. A player's character is offered to the others."""
    person = someone or ctx.person
    user = person.user_id or ctx.user
    if user != ctx.user:
        ctx.require_referee("unseat someone else")
    if not seats.seat_of(ctx, user).seated:
        raise Refusal(f"{person} has no seat at this table. /table show lists who has.")
    played = party_sheets.played_here_by(ctx, person)
    seats.unseat(ctx, user)
    has_left_the_campaign = not seats.sits_in_campaign(ctx, user)
    if has_left_the_campaign:
        homes.take_out(ctx, user)
    for table in (ctx.own_table, *ctx.store.find(Table, parent_id=ctx.table_id)):
        with ctx.visiting(table) as there:
            if not seats.seat_of(there, user).seated:  # a thread may have seated them itself
                lifecycle.stop_waiting_for(there, user)
                tracker.take_out(there, user)
    offer = party_sheets.offer_copies(ctx, played if has_left_the_campaign else [])
    return Notice(person, " leaves the table, and gets no more secrets from it by DM.", *offer)


def set_dms(ctx: Context, allowed: bool) -> Notice:
    """Allow or stop secrets by DM, from every table."""
    stopped = Setting(owner_id=ctx.user, name=seats.DMS_STOPPED)
    if allowed:
        ctx.store.discard(stopped)
        return Notice("The GMs of tables where you sit can send you secrets by DM.", private=True)
    ctx.store.put(stopped)
    return Notice(
        "I won't DM you any more. Use /log show to read secret messages from the GM.", private=True
    )
