"""The hooks in which the kinds of group roll differ."""

from typing import ClassVar

from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Reply
from bot.play.groups.board_parts import Board
from bot.play.rolls.origins import Origin
from bot.store.rolls import Entrant, GroupRoll, KindName, Record
from rules.base.check import Check
from rules.errors import Refusal


class GroupKind:
    """One kind of group roll. A subclass overrides the hooks in which it differs from these."""

    KEY: ClassVar[KindName]
    NAME: ClassVar[str]
    """What players call it."""
    HEADING: ClassVar[str]
    """The words that its message starts with, before the skill."""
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
    ROLLS_HAVE_CARDS: ClassVar[bool] = False
    """Whether each roll is an ordinary check, with its working and its retries on its own card."""
    IS_OWED: ClassVar[bool] = False
    """Whether the rules demand it, as they do a save. No message says when it is complete."""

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

    def after_result(self, ctx: Context, group: GroupRoll, record: Record) -> Record:
        """Do what follows at once from an entrant's new or amended roll, and return its record."""
        return record

    def show_roll(self, ctx: Context, group: GroupRoll, record: Record) -> Reply | None:
        """Return what is posted for a new roll in it, besides its row on the board."""
        return None

    def no_second_roll(self, entrant: Entrant) -> Refusal:
        """Return the refusal for someone who has rolled in it already."""
        return Refusal(f"{entrant.actor} has already rolled in this {self.NAME}.")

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

    # Showing it

    def describe(self, ctx: Context, group: GroupRoll, board: Board) -> Board:
        """Return the usual board, with whatever this kind says besides."""
        return board

    def buttons(self, ctx: Context, group: GroupRoll, for_rolling: list[Button]) -> list[Button]:
        """Return the buttons of its public message, which come before `Close`."""
        return for_rolling

    def warning_before_reveal(self, group: GroupRoll) -> str:
        """Say what else the table would learn from seeing a roll in it, if anything."""
        return "It is still open, so whoever rolls next will know that." if group.is_open else ""


_KINDS: dict[KindName, GroupKind] = {}


def kind_of(group: GroupRoll) -> GroupKind:
    """Return the hooks of a group roll's kind."""
    return _KINDS[group.kind]
