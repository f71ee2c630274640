"""Stored documents about rolls: each character's own, and those that several people answer."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from bot.store.documents import AnyCheck, Document
from bot.store.people import Actor, Person
from bot.store.tables import Ruling, WaitingHelp
from rules.base.contest import Decision
from rules.base.effects import Effect, givers_of
from rules.base.fighting import Attack
from rules.base.health import Harm
from rules.base.result import Result


class Visibility(StrEnum):
    """What is kept from whom. Only `bot.play.core.secrecy` gives these their meaning."""

    OPEN = "open"
    SECRET_DIFFICULTY = "secret-difficulty"
    BLIND = "blind"
    COVERED = "covered"
    HIDDEN = "hidden"
    PRIVATE = "private"


class Audience(StrEnum):
    """Who might see something of a roll. It is an index, so that a log's reader skips the rest."""

    TABLE = "table"
    GMS = "gms"
    GMS_AND_ROLLER = "gms and roller"
    """A hidden check after which its player was told a secret."""
    ROLLER = "roller"


_UNANNOUNCED = {Visibility.HIDDEN: Audience.GMS, Visibility.PRIVATE: Audience.ROLLER}


@dataclass(frozen=True, kw_only=True)
class UsedHelp:
    """Help that a check used up, and what it was worth to that check."""

    help: WaitingHelp
    worth: int = 0
    over_limit: bool = False


@dataclass(frozen=True, kw_only=True)
class Revision:
    """A roll as it stood before an amendment."""

    amendment: str
    """The key of the amendment that replaced it."""
    check: AnyCheck
    result: Result | None = None
    """`None` for a correction that was stored in format 1, which kept only the modifier."""


@dataclass(frozen=True, kw_only=True)
class AsTheyStood:
    """What a target bore when they were attacked, for aiming afresh if a wound is taken back."""

    effects: tuple[Effect, ...] = ()
    wounds: tuple[str, ...] = ()
    """What each of their wounds did, in words."""
    switches: tuple[str, ...] = ()
    """The fight's own."""


@dataclass(frozen=True, kw_only=True)
class Aim:
    """Whom an attack, damage or healing is at, and how far their defence has got."""

    target: Actor
    stood: AsTheyStood | None = None
    fight_id: str | None = None
    call_id: str | None = None
    """The call that asks a hero to defend."""
    defence_id: str | None = None
    """The target's roll."""


@dataclass(frozen=True, kw_only=True)
class Injury:
    """What a roll did to someone's health, in words that the whole table may read."""

    actor: Actor
    what: str
    is_harm: bool
    standing: str
    """How they stood afterwards."""
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DirectHarm:
    """Damage or healing that came from no attack."""

    game: str
    target: Actor
    harm: Harm
    is_healing: bool


@dataclass(frozen=True, kw_only=True)
class Record(Document):
    """One character's roll, as the log keeps it."""

    id: str
    table_id: int
    at: datetime
    scene: int
    scene_name: str | None = None
    round: int
    actor: Actor
    rolled_by: Person | None = None
    """Who rolled it, where that was not the character's own player."""

    check: AnyCheck | None = None
    """`None` for a free roll, which has a `formula` and a `purpose` of its own."""
    formula: str | None = None
    purpose: str | None = None
    result: Result
    revisions: tuple[Revision, ...] = ()
    notes: tuple[str, ...] = ()
    voided: bool = False

    visibility: Visibility = Visibility.OPEN
    trusted_gms: tuple[int, ...] = ()
    """Who was GM when a secret was rolled. For a private roll, its roller."""
    revealed_by: Person | None = None
    """Who has shown it to the table since. Its `visibility` stays as it was rolled."""
    told: str | None = None
    """What the GM told the player after a hidden check."""

    group_id: str | None = None
    retry_in_id: str | None = None
    """For a later attempt, the group roll in which the first was made."""
    is_observer: bool = False
    """Rolled against a standing roll, which counts its own tries in place of a task."""
    together_ids: tuple[str, ...] = ()
    """The records on its card: two tasks made at once, or a blow's for each target or attacker."""
    shown_on_id: str | None = None
    """For a hero's defence, the card of the blow that it answers."""
    post_id: str | None = None
    """The story post whose reply shows this record's card."""
    helps: tuple[UsedHelp, ...] = ()
    ally: Actor | None = None
    """Whom this roll helps."""
    aim: Aim | None = None
    attack_id: str | None = None
    """The attack that this roll defends against."""
    initiative_in: str | None = None
    """The fight for which it was rolled as initiative. It counts in no other."""
    direct_harm: DirectHarm | None = None
    injuries: tuple[Injury, ...] = ()

    task_root_id: str | None = None
    """The call or the first attempt that it belongs to. This stands in for a missing purpose."""
    attempt: int = 1
    previous_attempt_id: str | None = None
    ruling_used: Ruling | None = None
    """The GM's ruling on the task that this attempt used up."""
    previous_ids: tuple[str, ...] = ()
    """What was the character's latest roll until this one."""
    previous_with_skill_id: str | None = None

    @property
    def user_id(self) -> int | None:
        """The column that finds one user's rolls."""
        return self.actor.user_id

    @property
    def audience(self) -> Audience:
        """The column that finds the rolls that someone might see."""
        if self.revealed_by:
            return Audience.TABLE
        if self.told:
            return Audience.GMS_AND_ROLLER
        return _UNANNOUNCED.get(self.visibility, Audience.TABLE)

    @property
    def game(self) -> str | None:
        """The key of its game. Plain dice have none."""
        if self.direct_harm:
            return self.direct_harm.game
        return self.check.game if self.check else None

    @property
    def log_type(self) -> str:
        """Its `type` in the log's export."""
        if self.direct_harm:
            return "healing" if self.direct_harm.is_healing else "damage"
        return self.check.log_type if self.check else "roll"

    @property
    def target(self) -> Actor | None:
        """Whom it attacks, damages or heals."""
        aimed = self.aim or self.direct_harm
        return aimed.target if aimed else None

    def users_named(self) -> set[int | None]:
        """Return those whom it names besides its own user, for erasing them."""
        named = [self.rolled_by, self.ally, self.revealed_by, self.target]
        named += [injury.actor for injury in self.injuries]
        others = {someone.user_id for someone in named if someone}
        if self.check and self.check.effects:
            others |= givers_of(self.check.effects)
        return others - {self.user_id}

    @property
    def card_id(self) -> str:
        """The id under which its message is kept, which other records may share."""
        return self.shown_on_id or (self.together_ids[0] if self.together_ids else self.id)

    @property
    def roll_ids(self) -> tuple[str, ...]:
        """The records that hold the same dice. An attack on several targets has one for each."""
        is_shared = isinstance(self.check, Attack) and self.check.is_shared
        return self.together_ids if is_shared else (self.id,)


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """A slot in a group roll, and who fills it."""

    actor: Actor
    any_character: bool = False
    """Named as a user, so they answer with whichever character they are playing."""
    was_named: bool = False
    """Named one by one, and not through `everyone`, so a private thread pings them."""
    modifier: int | None = None
    """The number that the GM gave them."""
    acting: bool = False
    """On the side that rolls a contest's `skill`, or the maker of a standing roll."""
    npcs_to_come: int = 0
    """A player named this NPC, or this many like it. The GM is to say what they roll."""
    record_id: str | None = None
    latest_retry_id: str | None = None
    excused: bool = False
    """They used their one try to help someone else."""
    passed_over: bool = False
    """It was closed without them, and has been reopened only for someone else."""

    @property
    def has_yet_to_roll(self) -> bool:
        """Whether the group roll waits for them."""
        return self.record_id is None and not self.excused and not self.passed_over


@dataclass(frozen=True, kw_only=True)
class GivenBoost:
    """An effect that counts for one actor, in one group roll."""

    actor_key: str
    effect: Effect


KindName = Literal["call", "contest", "kept", "party", "hidden", "defence"]
GroupStatus = Literal["open", "complete", "closed", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class GroupRoll(Document):
    """A call, contest, standing roll, party check, hidden check or defence, and who is in it."""

    id: str
    table_id: int
    home_id: int
    """Where it can be found: its table, or for a standing roll the channel and all its threads."""
    scene: int
    kind: KindName
    status: GroupStatus = "open"
    starter: Person
    check: AnyCheck
    versus: str | None = None
    """The skill that the other side rolls."""
    visibility: Visibility = Visibility.OPEN
    trusted_gms: tuple[int, ...] = ()
    revealed_by: Person | None = None
    nudged_at: datetime | None = None
    max_helpers: int | None = None
    invited_only: bool = False
    asks_everyone: bool = False
    """It named `everyone`, so whoever takes a seat while it is open is asked too."""
    everyones_modifier: int | None = None
    """The number that the GM gave to `everyone`."""
    entrants: tuple[Entrant, ...] = ()
    boosts: tuple[GivenBoost, ...] = ()
    attack_id: str | None = None
    """The attack that it asks a hero to defend against."""
    shown_on_id: str | None = None
    """The card of that attack, which has its buttons."""
    decision: Decision | None = None
    notes: tuple[str, ...] = ()

    @property
    def card_id(self) -> str:
        """The id under which its message is kept."""
        return self.shown_on_id or self.id

    def users_named(self) -> set[int | None]:
        """Return everyone whom it names, for erasing them."""
        named = (self.starter, self.revealed_by, *(entrant.actor for entrant in self.entrants))
        users = {someone.user_id for someone in named if someone}
        return users | givers_of(one.effect for one in self.boosts)

    def boosts_for(self, actor: Actor) -> tuple[Effect, ...]:
        """Return what allies have given one entrant for this roll."""
        return tuple(boost.effect for boost in self.boosts if boost.actor_key == actor.key)

    @property
    def is_open(self) -> bool:
        """Whether it still takes rolls."""
        return self.status == "open"

    @property
    def yet_to_roll(self) -> list[Entrant]:
        """The entrants that it waits for."""
        return [entrant for entrant in self.entrants if entrant.has_yet_to_roll]

    @property
    def left_to_the_gm(self) -> list[Entrant]:
        """Those of them that are NPCs whom a player named."""
        return [entrant for entrant in self.yet_to_roll if entrant.npcs_to_come]


@dataclass(frozen=True, kw_only=True)
class StoryPost(Document):
    """A post whose brackets have been rolled. Nothing of its text or its author is kept."""

    id: str
    """The id of the post's message."""
    table_id: int
    channel_id: int
    card_ids: tuple[str, ...] = ()
    """The cards that share its one reply."""
    other_ids: tuple[str, ...] = ()
    """The records of its checks that are shown in other messages, such as a call's board."""
