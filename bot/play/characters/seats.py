"""Who sits at a table. Having a seat is what lets a GM call on someone, and send them secrets."""

from bot.play.core.context import Context
from bot.play.core.replies import Code, Line, Mention, Notice
from bot.store.people import Person, Seat, Setting
from rules.frozen import replace

# The names of a user's settings.
WELCOMED = "welcomed"
DMS_STOPPED = "dms-stopped"
DM_CHANNEL = "dm-channel"
TABLE_IN_USE = "table-in-use"


def seat_of(ctx: Context, user: int) -> Seat:
    """Return a user's seat here. A seat in a thread takes any unset fields from the channel's."""
    own = _own_seat(ctx, user)
    in_channel = _stored(ctx, ctx.root_id).get(user)
    if in_channel is None or ctx.root_id == ctx.table_id:
        return own
    return replace(
        own,
        name=own.name or in_channel.name,
        seated=in_channel.seated if own.seated is None else own.seated,
        active=in_channel.active | own.active,
        game=own.game or in_channel.game,
    )


def seated(ctx: Context) -> list[Person]:
    """Return everyone who has a seat here, GMs included."""

    def gather() -> list[Person]:
        users = _stored(ctx, ctx.root_id) | _stored(ctx, ctx.table_id)
        known = [seat_of(ctx, user) for user in users]
        return [Person(user_id=seat.user_id, name=seat.name) for seat in known if seat.seated]

    return list(ctx.store.derived(("seated", ctx.root_id, ctx.table_id), [Seat], gather))


def is_present(ctx: Context, user: int | None) -> bool:
    """Say whether a user can be assumed to see this table.

    In a private thread, that needs a seat stored in the thread itself. The thread inherits its
    channel's seats, but some of those players are not in it, and a ping would bring them in.
    """
    return not ctx.caller.in_private_thread or user in _stored(ctx, ctx.table_id)


def sits_in_campaign(ctx: Context, user: int) -> bool:
    """Say whether a user has a seat at any table of this campaign."""
    table_ids = {table.table_id for table in ctx.campaign_tables}
    return any(
        one.seated and one.table_id in table_ids for one in ctx.store.find(Seat, user_id=user)
    )


def players(ctx: Context) -> list[Person]:
    """Return everyone who has a seat here and is not a GM."""
    gms = ctx.gms
    return [person for person in seated(ctx) if person.user_id not in gms]


def sit(ctx: Context, playing: dict[str, str] | None = None) -> None:
    """Seat the caller. `playing` gives the key of the character that they choose, by game."""
    current = seat_of(ctx, ctx.user)
    own = _own_seat(ctx, ctx.user)
    if current.seated and own.name == ctx.caller.name and not playing:
        return
    ctx.register_table()
    own = replace(own, name=ctx.caller.name, active=own.active | (playing or {}))
    for game in playing or ():
        own = replace(own, game=game)
    if not current.seated:
        own = replace(own, seated=True)
        ctx.outbox.has_taken_a_seat = True
    ctx.store.put(own)
    _welcome_once(ctx)


def unseat(ctx: Context, user: int) -> None:
    """Take a user's seat at this table away."""
    ctx.register_table()
    ctx.store.put(replace(_own_seat(ctx, user), seated=False))


def note_name(ctx: Context, person: Person) -> None:
    """Store a user's name at this table, without seating them."""
    own = _own_seat(ctx, person.user_id or 0)
    ctx.store.put(replace(own, name=person.name))


def set_callers_game(ctx: Context, game: str | None) -> None:
    """Set the game that the caller plays here, or clear it with `None`. This does not seat them."""
    if seat_of(ctx, ctx.user).game != game:
        ctx.store.put(replace(_own_seat(ctx, ctx.user), game=game))


def _own_seat(ctx: Context, user: int) -> Seat:
    return _stored(ctx, ctx.table_id).get(user) or Seat(table_id=ctx.table_id, user_id=user)


def _stored(ctx: Context, table_id: int) -> dict[int, Seat]:
    def by_user() -> dict[int, Seat]:
        return {seat.user_id: seat for seat in ctx.store.find(Seat, table_id=table_id)}

    return ctx.store.derived(("seats", table_id), [Seat], by_user)


def _welcome_once(ctx: Context) -> None:
    """Tell the caller, once only, that a GM may send them DMs, and how to stop that.

    Discord's policy is that a user knows of DMs, and can stop them, before any is sent.
    """
    if ctx.caller.table.direct or ctx.store.get(Setting, ctx.user, WELCOMED):
        return
    ctx.store.put(Setting(owner_id=ctx.user, name=WELCOMED))
    is_elsewhere = ctx.caller.finished_by is not None  # a private message would not reach them
    ping: Line = [Mention(ctx.user, ping=True), " "] if is_elsewhere else []
    ctx.outbox.add(
        Notice(
            *ping,
            "You have joined this channel's game, so its GM may send you secrets by DM. To turn "
            "those DMs off, use ",
            Code("/privacy dms setting: stop"),
            ".",
            private=not is_elsewhere,
        )
    )
