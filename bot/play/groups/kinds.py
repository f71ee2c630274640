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
    """The base class for a kind of group roll. A subclass overrides the hooks where it differs."""

    KEY: ClassVar[KindName]
    NAME: ClassVar[str]
    """What players call this kind of group roll, such as `standing roll`."""
    HEADING: ClassVar[str]
    """The words that start the board of this kind of group roll, before the skill."""
    OUTLASTS_SCENE: ClassVar[bool] = False
    """Whether this kind stays open after its scene, and is shared by a channel and its threads."""
    TAKES_TYPED_CHECKS: ClassVar[bool] = False
    """Whether a player can answer this kind of group roll by typing a check with its skill."""
    IS_FOR_EVERYONE: ClassVar[bool] = True
    """Whether a group roll of this kind that names nobody is meant for the whole party.

    If not, it is only for those who choose to roll.
    """
    HAS_ONE_RESULT: ClassVar[bool] = False
    """Whether the entrants' rolls combine into one result, as in a contest or a party check."""
    CAN_BE_REVEALED: ClassVar[bool] = False
    """Whether a GM can reveal a secret group roll of this kind, with all its rolls at once."""
    ROLLS_HAVE_CARDS: ClassVar[bool] = False
    """Whether each roll is an ordinary check, with its working and its retries on its own card."""
    IS_OWED: ClassVar[bool] = False
    """Whether the game's rules demand this kind of group roll, as they do a save.

    No message announces that such a group roll is complete.
    """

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
        """Return any reply that shows an entrant's new roll, besides its row on the board."""
        return None

    def no_second_roll(self, entrant: Entrant) -> Refusal:
        """Return the refusal for an entrant who has already rolled in the group roll."""
        return Refusal(f"{entrant.actor} has already rolled in this {self.NAME}.")

    # Ending it, and changing it afterwards

    def settle(self, ctx: Context, group: GroupRoll) -> GroupRoll:
        """Work out the result of a group roll whose status says that it has just ended."""
        return group

    def describe_ending(self, ctx: Context, group: GroupRoll) -> Line:
        """Return the rest of the sentence that announces a group roll's end, after its title.

        For example, " is closed." follows "The Climb call".
        """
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
        """Return the buttons that come before `Close` on a group roll's public board."""
        return for_rolling

    def warning_before_reveal(self, group: GroupRoll) -> str:
        """Return a warning of what else a reveal in this group roll would give away, if any."""
        return (
            "Not everyone has rolled yet, and those who roll later will have seen this."
            if group.is_open
            else ""
        )


_KINDS: dict[KindName, GroupKind] = {}


def kind_of(group: GroupRoll) -> GroupKind:
    """Return the hooks of a group roll's kind."""
    return _KINDS[group.kind]
