"""One user's command or press at one table, inside one transaction."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from bot.play.secrecy import Viewer
from bot.play.views import Link, View
from bot.store.ids import new_id
from bot.store.people import Person
from bot.store.tables import Posted, Table
from bot.store.transaction import Transaction
from rules.dice import Dice
from rules.errors import Refusal


@dataclass(frozen=True)
class Caller:
    """Who is acting, and where, as Discord tells it."""

    user: int
    name: str
    place: Table
    """The table as it would be if nothing had happened at it yet."""
    manages_channel: bool
    at: datetime


@dataclass
class Effects:
    """What a use case wants shown besides its own answer."""

    extras: list[View] = field(default_factory=list)
    redraws: list[str] = field(default_factory=list)
    """The records and group rolls whose messages are now out of date."""
    replacement: View | None = None
    """What the message that holds the pressed button becomes."""


@dataclass
class Turn:
    store: Transaction
    caller: Caller
    dice: Dice
    effects: Effects = field(default_factory=Effects)

    @property
    def user(self) -> int:
        return self.caller.user

    @cached_property
    def person(self) -> Person:
        return Person(user_id=self.user, name=self.caller.name)

    @property
    def table_id(self) -> int:
        return self.caller.place.table_id

    @property
    def server_id(self) -> int:
        return self.caller.place.server_id

    @property
    def home_id(self) -> int:
        """The channel that this table is, or is a thread of."""
        return self.caller.place.parent_id or self.table_id

    @property
    def table(self) -> Table:
        """This table, with whatever it takes from its parent filled in."""
        return with_inherited(self.store, self.store.get(Table, self.table_id) or self.caller.place)

    @property
    def gms(self) -> tuple[int, ...]:
        return self.table.gms or ()

    @property
    def is_gm(self) -> bool:
        return self.user in self.gms

    @property
    def may_referee(self) -> bool:
        """Where a table has no GM, anyone may do a GM's public jobs."""
        return self.is_gm or not self.gms

    def require_referee(self, job: str) -> None:
        if not self.may_referee:
            raise Refusal(f"Only the GM can {job}. Ask them; /table show says who that is.")

    def require_gm(self, job: str) -> None:
        self.require_referee(job)
        if not self.is_gm:
            raise Refusal(f"Only a GM can {job}, and this table has none yet.", "/table gm")

    def require_scene(self, scene: int) -> None:
        if scene != self.table.scene:
            raise Refusal("That belongs to a scene that has ended, so it does nothing now.")

    def change_table(self, **changes: object) -> None:
        """Store this table, so that a DM or a later turn can find it."""
        stored = self.store.get(Table, self.table_id)
        table = stored or self.caller.place
        table = table.but(label=self.caller.place.label or table.label, **changes)
        if table != stored:
            self.store.put(table)

    def viewer(self, table_id: int | None = None) -> Viewer:
        """The caller as a reader of a table's secrets: this one's, or one that shares with it."""
        return Viewer(self.user, is_gm=self.user in self.gms_at(table_id or self.table_id))

    def gms_at(self, table_id: int) -> tuple[int, ...]:
        stored = self.store.get(Table, table_id)
        return (with_inherited(self.store, stored).gms or ()) if stored else self.gms

    def new_id(self) -> str:
        return new_id(self.caller.at)

    def link(self, subject_id: str, label: str) -> Link | str:
        """A link to the message that shows a record or group roll, where there is one."""
        posted = self.store.get(Posted, subject_id)
        server = None if self.caller.place.direct else self.server_id
        return Link(label, server, posted.table_id, posted.message_id) if posted else label

    def also(self, view: View) -> None:
        self.effects.extras.append(view)

    def redraw(self, subject_id: str) -> None:
        if subject_id not in self.effects.redraws:
            self.effects.redraws.append(subject_id)

    def replace(self, view: View) -> None:
        self.effects.replacement = view


def with_inherited(store: Transaction, table: Table) -> Table:
    parent = store.get(Table, table.parent_id) if table.parent_id else None
    if parent is None:
        return table
    shared = ("gms", "max_helpers", "wide_interaction")
    return table.but(**{n: getattr(parent, n) for n in shared if getattr(table, n) is None})
