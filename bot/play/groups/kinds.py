"""The hooks in which the kinds of group roll differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Reply
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Entrant, GroupRoll, KindName, Record, Visibility
from rules.check import Check
from rules.game import PoolGrade
from rules.request import Box


@dataclass(frozen=True)
class Pool:
    """How the pooled rolls of a party stand."""

    grade: PoolGrade | None = None
    """`None` until it is final."""
    chances: Mapping[int, Fraction] = field(default_factory=dict)
    """While it is open, the chance to pass by the number of dice still to come."""


class GroupKind:
    """One kind of group roll. A subclass overrides the hooks in which it differs from these."""

    KEY: ClassVar[KindName]
    NAME: ClassVar[str]
    """What players call it."""
    HEADING: ClassVar[str]
    """The words that its message starts with, before the skill."""
    NEEDS_SKILL: ClassVar[bool] = True
    OUTLASTS_SCENE: ClassVar[bool] = False
    """If so, it is also shared between a channel and its threads."""
    TAKES_TYPED_CHECKS: ClassVar[bool] = False
    """Whether typing a check with its skill is a way to roll in it."""
    IS_FOR_EVERYONE: ClassVar[bool] = True
    """Whether one that names nobody is meant for the whole party, and not for those who choose."""
    HAS_ONE_RESULT: ClassVar[bool] = False
    """Whether its rolls come to one result between them."""
    CAN_BE_REVEALED: ClassVar[bool] = False
    """Whether a GM can show the table all of a secret one at once."""
    BOARD_SHOWS_WORKING: ClassVar[bool] = True
    BOARD_NAMES_ROLLER: ClassVar[bool] = True
    """Whether a row says so when someone else rolled it."""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.KEY] = cls()

    # Rolling in it

    def check_for(self, group: GroupRoll, entrant: Entrant) -> Check:
        """Return what an entrant rolls, before any number of their own is added."""
        return group.check

    def origin_for(self, ctx: Context, group: GroupRoll, entrant: Entrant) -> Origin:
        """Return what an entrant's roll inherits from the group roll."""
        # Players can't give themselves, or each other, another try by starting a roll.
        from_a_gm = group.starter.user_id in ctx.gms
        return Origin(
            visibility=group.visibility,
            task_root_id=group.id,
            group_id=group.id,
            max_helpers=group.max_helpers,
            boosts=group.boosts_for(entrant.actor),
            lifts_lock=from_a_gm and group.check.purpose is not None,
        )

    def unasked(self, check: Check) -> Check:
        """Return the check of an entrant who is not there to choose, or refuse if they must."""
        return check

    def extra_boxes(self, check: Check) -> tuple[Box, ...]:
        """Return the boxes that come before the game's own in a roller's form."""
        return ()

    def after_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Do whatever follows at once from one entrant's roll, and return their record."""
        return record

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Reply | None:
        """Return what is posted for a new roll in it, besides its row on the board."""
        return None

    def after_retry(self, ctx: Context, group: GroupRoll, record: Record) -> None:
        """Take note that an entrant has tried their task again."""

    def visibility_of_help(self, group: GroupRoll) -> Visibility:
        """Return how secret a helper's roll is."""
        return group.visibility

    def why_no_second_roll(self, entrant: Entrant) -> str:
        """Return the refusal for someone who has rolled in it already."""
        return f"{entrant.actor} has already rolled in this {self.NAME}."

    # Ending it, and changing it afterwards

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Work out the result of a group roll whose status says that it has just ended."""
        return group

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Finish the sentence that announces its end: "The Climb call…"."""
        return [f" is {group.status}."]

    def after_void(
        self, ctx: Context, group: GroupRoll, entrant: Entrant, *, may_roll_again: bool
    ) -> GroupRoll:
        """Return the group roll now that an entrant's roll is void.

        `may_roll_again` says that it was their latest roll, and that they are still at the table.
        """
        return group

    def require_amendable(self, group: GroupRoll, record: Record) -> None:
        """Refuse to amend an entrant's roll, if it is too late for that."""

    def after_amendment(self, ctx: Context, group: GroupRoll, record: Record) -> None:
        """Work out again whatever followed from an entrant's roll, which has been amended."""
        ctx.outbox.redraw(group.id)

    # Showing it

    def describe_status(self, group: GroupRoll, rolled: int) -> str:
        """Say in a few words how far it has got."""
        if not group.is_open:
            return group.status.capitalize()
        if not group.invited_only:
            return f"Open to all, {rolled} rolled"
        asked = sum(not (entrant.excused or entrant.passed_over) for entrant in group.entrants)
        return f"{rolled} of {asked} rolled"

    def describe_winner(self, group: GroupRoll) -> Line:
        """Say who has won, if anyone has."""
        return []

    def describe_stakes(self, check: Check) -> list[str]:
        """Return the lines that go with the difficulty, for a viewer who may know that."""
        return []

    def warning_before_reveal(self, group: GroupRoll) -> str:
        """Say what else the table would learn from seeing a roll in it, if anything."""
        return "It is still open, so whoever rolls next will know that." if group.is_open else ""

    def hint(self, group: GroupRoll) -> Line:
        """Return a line that tells the table how this kind of roll works."""
        return []

    def pool(
        self, ctx: Context, group: GroupRoll, about_to_roll: tuple[Actor, Check] | None = None
    ) -> Pool | None:
        """Return how its pool stands, if it has one, given any check that one roller has chosen."""
        return None

    def extra_buttons(self, ctx: Context, group: GroupRoll) -> list[Button]:
        """Return the buttons that its public message has besides rolling and closing."""
        return []


_KINDS: dict[KindName, GroupKind] = {}


def kind_of(group: GroupRoll) -> GroupKind:
    """Return the hooks of a group roll's kind."""
    return _KINDS[group.kind]
