"""One user's command or press at one table, inside one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from bot.play.core import links
from bot.play.core.replies import Dead, Expired, Line, Link, Notice, Reply, joined
from bot.play.core.secrecy import Viewer
from bot.store.erasing import Erasure
from bot.store.fights import Fight
from bot.store.games import ServerGame
from bot.store.ids import new_id
from bot.store.people import Person
from bot.store.questions import Action
from bot.store.tables import Place, Posted, Table
from bot.store.transaction import Transaction
from rules.base.check import Check
from rules.base.dice import Dice
from rules.base.game import Game
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import GAMES, NO_GAME, Games

_BEING_ERASED = {
    "user": "I am still erasing your data",
    "table": "This table is being reset",
    "server": "This server's data is being erased",
}


@dataclass(frozen=True)
class Caller:
    """Who is acting, and where, as Discord tells it."""

    user: int
    name: str
    table: Table
    """The table as it would be if nothing had happened at it yet."""
    manages_channel: bool
    at: datetime
    manages_server: bool = False
    in_private_thread: bool = False
    is_away: bool = False
    """Whether the caller is typing elsewhere, such as in a DM, so no reply reaches the table."""
    why_not_post: str | None = None
    """What keeps a caller who is away, or the bot, from posting at the table."""
    pressed_message_id: int | None = None
    action: Action = field(default_factory=Action)
    """The command or press that is being carried out, with any answers that it has had."""
    finished_by: int | None = None
    """The id of another user who has just answered a question about the caller's action.

    That user, and not the caller, is now at the keyboard.
    """
    ids_in_button: tuple[str, ...] = ()
    """The text fields of the pressed button, which include the ids of what it acts on."""
    linked_place: Place | None = None
    """The channel or thread that the caller is in, if it plays at this table through a link."""

    @property
    def place(self) -> Place:
        """The channel or thread where a public reply to the caller appears."""
        return self.linked_place or self.table.place


@dataclass
class Outbox:
    """What a use case wants shown besides its own reply. It is sent after the commit."""

    extras: list[Reply] = field(default_factory=list)
    redraws: list[str] = field(default_factory=list)
    """The ids of the records and group rolls whose messages are now out of date."""
    edits: list[tuple[Posted, Reply]] = field(default_factory=list)
    """Messages that are no longer kept up to date, each with what it is to say from now on."""
    replacement: Reply | None = None
    """The reply that replaces the message on which a button was pressed."""
    dead: Dead | None = None
    """Which buttons to take off the pressed message: the pressed one, or all of them."""
    posts_again: bool = False
    """Whether the reply is another try at a message that could not be posted.

    If so, the pressed message serves as the receipt for the new post.
    """
    unsent: Sequence[Reply] = ()
    """Replies that an earlier interaction failed to give the caller.

    They are sent even after a refusal.
    """
    elsewhere: list[tuple[Table, Reply]] = field(default_factory=list)
    """Messages to post at other tables."""
    erasure: Erasure | None = None
    """An erasure to finish before the reply, which says that it is done."""
    has_taken_a_seat: bool = False
    """Whether the caller has just taken a seat here, so the table must make room for them."""
    linked_table_id: int | None = None
    """The id of the table that these messages belong to, if a link brought the caller there."""

    def add(self, reply: Reply) -> None:
        """Send another message after the reply."""
        self.extras.append(reply)

    def notices(
        self, public: Sequence[Line], private: Sequence[Line], news_of: str | None = None
    ) -> Notice:
        """Return a private notice of the `private` lines, and queue the `public` ones after it.

        With no private lines, return the public notice instead.
        """
        for_the_table = Notice(*joined(public), news_of=news_of)
        if not private:
            return for_the_table
        if public:
            self.add(for_the_table)
        return Notice(*joined(private), private=True)

    def drop_redraw(self, subject_id: str) -> None:
        """Leave out the redraw of a message that is only now to be posted."""
        if subject_id in self.redraws:
            self.redraws.remove(subject_id)

    def redraw(self, subject_id: str) -> None:
        """Bring the message that shows a record or group roll up to date."""
        if subject_id not in self.redraws:
            self.redraws.append(subject_id)


@dataclass(frozen=True)
class GamesOnOffer:
    """The games that the host offers every server, and whether a server may add its own."""

    games: Games = field(default_factory=lambda: GAMES)
    allows_custom: bool = True


@dataclass
class Context:
    """What a use case works with: the store, the caller and their table, and the dice."""

    store: Transaction
    caller: Caller
    dice: Dice
    outbox: Outbox = field(default_factory=Outbox)
    offer: GamesOnOffer = field(default_factory=GamesOnOffer)

    @classmethod
    def following_link(
        cls, store: Transaction, caller: Caller, dice: Dice, outbox: Outbox, offer: GamesOnOffer
    ) -> "Context":
        """Return a caller's context at the table where their channel plays, following any link.

        Managing a linked channel gives no right over the table that it is linked to.
        """
        table = links.table_played(store, caller.table)
        if table.table_id != caller.table.table_id:
            caller = replace(caller, table=table, linked_place=caller.place, manages_channel=False)
            outbox.linked_table_id = table.table_id
        return cls(store, caller, dice, outbox, offer)

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """Undo one part of a use case if it is refused, and keep the parts before it."""
        extras, redraws = len(self.outbox.extras), len(self.outbox.redraws)
        try:
            with self.store.undone_on(Refusal):
                yield
        except Refusal:
            del self.outbox.extras[extras:], self.outbox.redraws[redraws:]
            raise

    # The games

    @property
    def games(self) -> Games:
        """The games that can be played here: the host's, and then the server's own.

        A game that the server has removed is still included while this table has a fight in it.
        """

        def gather() -> Games:
            if not self.offer.allows_custom:
                return self.offer.games
            own = self.store.find(ServerGame, server_id=self.server_id)
            fight = self.store.get(Fight, self.table_id) if own else None
            fought_in = fight.game if fight and not fight.is_over else None
            playable = {
                one.key: one.game for one in own if one.key == fought_in or not one.is_removed
            }
            return {**self.offer.games, **playable} or {NO_GAME.key: NO_GAME}

        return self.store.derived(
            ("games", self.server_id, self.table_id), (ServerGame, Fight), gather
        )

    @property
    def every_game(self) -> Games:
        """Every game that this server's stored data may belong to, whether on offer or not."""
        own = self.store.find(ServerGame, server_id=self.server_id)
        return {**GAMES, **{one.key: one.game for one in own}, NO_GAME.key: NO_GAME}

    def game(self, key: str) -> Game:
        """Return the game with this key, on offer or not."""
        return GAMES.get(key) or self.every_game[key]

    def game_of(self, check: Check) -> Game:
        """Return a check's game, with the rules that the check was made under."""
        return self.game(check.game).as_it_was_for(check)

    # The caller

    @property
    def user(self) -> int:
        """The caller's id."""
        return self.caller.user

    @cached_property
    def person(self) -> Person:
        """The caller, as stored documents name them."""
        return Person(user_id=self.user, name=self.caller.name)

    def viewer(self, table_id: int | None = None) -> Viewer:
        """Return the caller as a reader of this table's secrets, or of another's."""
        gms = self.gms_at(table_id or self.table_id)
        return Viewer(self.user, is_gm=self.user in gms)

    # The table

    @property
    def table_id(self) -> int:
        """The table's id. Discord knows its channel by `Table.channel_id`."""
        return self.caller.table.table_id

    @property
    def server_id(self) -> int:
        """The id of the table's server. A DM is a server of its own."""
        return self.caller.table.server_id

    @property
    def root_id(self) -> int:
        """The id of the channel that this table is, or is a thread of."""
        return self.caller.table.parent_id or self.table_id

    @property
    def campaign_id(self) -> int:
        """The id of the table that heads this table's campaign.

        For a thread with no GM of its own, that is its channel. Any other table heads its own.
        """
        return self.table_id if self.own_table.gms else self.root_id

    @property
    def channel(self) -> Table | None:
        """The table of this thread's channel. `None` in a channel, or a thread with its own GM."""
        is_in_one = self.campaign_id != self.table_id
        return self.store.get(Table, self.campaign_id) if is_in_one else None

    @property
    def threads(self) -> list[Table]:
        """This channel's threads that have been played in, less those with their own GM."""
        return [one for one in self.store.find(Table, parent_id=self.table_id) if not one.gms]

    @property
    def own_table(self) -> Table:
        """This table's own settings, without what a thread takes from its channel."""
        return self.store.get(Table, self.table_id) or self.caller.table

    @property
    def table(self) -> Table:
        """This table, with whatever it takes from its channel filled in."""
        return self._with_inherited(self.own_table)

    def save_table(self, table: Table) -> None:
        """Store a changed `own_table`, under the name that its channel has now."""
        label = self.caller.table.label
        if label and label != table.label:
            table = replace(table, label=label)
        if table != self.store.get(Table, self.table_id):
            self.store.put(table)

    def register_table(self) -> None:
        """Store this table if it is new or renamed, so that a DM and an erasure can find it."""
        self.save_table(self.own_table)

    @property
    def campaign_tables(self) -> list[Table]:
        """Every stored table of this campaign: the one at its head, and then its threads."""
        head = self.store.get(Table, self.campaign_id)
        threads = self.store.find(Table, parent_id=self.campaign_id)
        return [*filter(None, [head]), *(thread for thread in threads if not thread.gms)]

    @contextmanager
    def visiting(self, table: Table) -> Iterator["Context"]:
        """Act at another table. What is announced in public meanwhile is posted there."""
        if table.table_id == self.table_id:
            yield self
            return
        outbox = Outbox(redraws=self.outbox.redraws)
        yield Context(self.store, replace(self.caller, table=table), self.dice, outbox, self.offer)
        if outbox.extras and not links.is_set_aside(self.store, table):
            self.outbox.elsewhere += [(table, one) for one in outbox.extras if not one.private]
        self.outbox.extras += [reply for reply in outbox.extras if reply.private]

    def with_caller(self, caller: Caller) -> "Context":
        """Return a context with the same store and outbox, and another caller."""
        return Context(self.store, caller, self.dice, self.outbox, self.offer)

    def require_not_being_erased(self) -> None:
        """Refuse to play while the caller, the table or its server is being erased."""
        subject = self.store.being_erased(
            user=self.user, table=self.table_id, server=self.server_id
        )
        if subject:
            raise Refusal(f"{_BEING_ERASED[subject]}. Try again in a moment.")

    def require_scene(self, scene: int) -> None:
        """Refuse something that belongs to an earlier scene."""
        if scene != self.table.scene:
            raise Expired("That belongs to a scene that has ended, so it does nothing now.")

    def _with_inherited(self, table: Table) -> Table:
        channel = self.store.get(Table, table.parent_id) if table.parent_id else None
        if channel is None:
            return table
        if not table.gms:
            table = replace(table, gms=channel.gms)
        if table.max_helpers is None:
            table = replace(table, max_helpers=channel.max_helpers)
        return replace(
            table,
            house_rules=channel.house_rules | table.house_rules,
            game=table.game or channel.game,
            latest_game=table.latest_game or channel.latest_game,
        )

    # Its GMs

    @property
    def gms(self) -> tuple[int, ...]:
        """The ids of this table's GMs."""
        return self.table.gms or ()

    def gms_at(self, table_id: int) -> tuple[int, ...]:
        """Return the GMs of another table, such as the thread where a total is kept."""
        table = self.store.get(Table, table_id)
        if table is None:
            return self.gms
        return self._with_inherited(table).gms or ()

    @property
    def is_gm(self) -> bool:
        """Whether the caller is a GM here."""
        return self.user in self.gms

    @property
    def may_referee(self) -> bool:
        """Whether the caller may do a GM's public jobs. Where there is no GM, anyone may."""
        return self.is_gm or not self.gms

    def require_referee(self, job: str) -> None:
        """Refuse a public job, such as "void a roll", unless the caller may referee."""
        if not self.may_referee:
            raise Refusal(f"Only the GM can {job}. Ask them; /table show says who that is.")

    def require_gm(self, job: str) -> None:
        """Refuse a job that involves secrets, unless the caller is a GM."""
        self.require_referee(job)
        if not self.is_gm and self.caller.table.direct:
            reason = f"Only a GM can {job}. First choose which of your tables to run from this DM."
            raise Refusal(reason, "/table use")
        if not self.is_gm:
            raise Refusal(f"Only a GM can {job}, and this table has none yet.", "/table gm")

    # Ids and links

    def new_id(self) -> str:
        """Make an id for something that is about to be stored."""
        return new_id(self.caller.at)

    def link(self, subject_id: str, label: str) -> Link | str:
        """Return a link to the message that shows a record or group roll.

        If no such message has been posted, return the plain label.
        """
        posted = self.store.get(Posted, subject_id)
        if posted is None:
            return label
        server_id = None if self.caller.table.direct else self.server_id
        return Link(label, server_id, posted.channel_id, posted.message_id)
