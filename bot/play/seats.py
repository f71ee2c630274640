"""Who sits at a table, and whether they may be sent secrets."""

from bot.play.turn import Turn
from bot.play.views import Code, Notice
from bot.store.people import Person, Seat, Setting
from rules.errors import Refusal

WELCOMED, DMS_STOPPED, DM_CHANNEL = "welcomed", "dms-stopped", "dm-channel"


def seat(turn: Turn, user: int) -> Seat:
    """A user's seat here, with whatever it takes from the parent channel filled in."""
    own = _own_seat(turn, user)
    parent = turn.store.get(Seat, turn.home_id, user) if turn.home_id != turn.table_id else None
    if parent is None:
        return own
    return own.but(
        name=own.name or parent.name,
        seated=parent.seated if own.seated is None else own.seated,
        active=parent.active | own.active,
    )


def seated(turn: Turn) -> list[Seat]:
    tables = dict.fromkeys((turn.home_id, turn.table_id))
    users = [row.user_id for table in tables for row in turn.store.find(Seat, table_id=table)]
    return [taken for user in dict.fromkeys(users) if (taken := seat(turn, user)).seated]


def players(turn: Turn) -> list[Person]:
    gms = turn.gms
    return [Person(user_id=s.user_id, name=s.name) for s in seated(turn) if s.user_id not in gms]


def sit(turn: Turn, playing: dict[str, str] | None = None) -> None:
    """Seat the caller, who may also be choosing the characters that they are `playing`."""
    current, own = seat(turn, turn.user), _own_seat(turn, turn.user)
    if current.seated and current.name == turn.caller.name and not playing:
        return
    turn.change_table()
    turn.store.put(
        own.but(
            name=turn.caller.name,
            seated=own.seated if current.seated else True,
            active=own.active | (playing or {}),
        )
    )
    if not turn.caller.place.direct and not turn.store.get(Setting, turn.user, WELCOMED):
        turn.store.put(Setting(owner_id=turn.user, name=WELCOMED))
        turn.also(
            Notice(
                "You have a seat at this table, so its GM may send you secrets by DM. ",
                Code("/privacy dms setting: stop"),
                " stops that; you can still read them in ",
                Code("/log show"),
                ".",
                private=True,
            )
        )


def note_name(turn: Turn, person: Person) -> None:
    """Know someone here without seating them. It also leads `/privacy forget` to this table."""
    turn.store.put(_own_seat(turn, person.user_id or 0).but(name=person.name))


def join(turn: Turn) -> Notice:
    if seat(turn, turn.user).seated:
        return Notice("You already have a seat at this table.", private=True)
    sit(turn)
    return Notice(turn.person, " takes a seat.")


def leave(turn: Turn, someone: Person | None) -> Notice:
    person = someone or turn.person
    user = person.user_id or turn.user
    if user != turn.user:
        turn.require_referee("unseat someone else")
    if not seat(turn, user).seated:
        raise Refusal(f"{person} has no seat at this table. /table show lists who has.")
    turn.change_table()
    turn.store.put(_own_seat(turn, user).but(seated=False))
    return Notice(person, " leaves the table, and gets no more secrets from it by DM.")


def _own_seat(turn: Turn, user: int) -> Seat:
    return turn.store.get(Seat, turn.table_id, user) or Seat(table_id=turn.table_id, user_id=user)
