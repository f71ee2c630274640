"""A roll as it is shown: what its viewer may see of it, and the buttons that it offers."""

from dataclasses import dataclass

from bot.play.characters import state
from bot.play.core.buttons import AskTheGm, Button, Help, NewInformation, Results, Reveal, TryAgain
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC, Viewer, VisibleRoll, see, verdict_is_public
from bot.play.rolls import amendable, tasks
from bot.store.rolls import Record, UsedHelp
from rules.check import Check
from rules.durations import Duration
from rules.games import game_of

EARLIER_SHOWN = 4


@dataclass(frozen=True)
class Panel:
    """One roll on a card."""

    roll: VisibleRoll
    helpers: tuple[tuple[VisibleRoll, UsedHelp], ...]
    earlier: tuple[VisibleRoll, ...]
    """This character's other information checks with the skill, to show up a reworded retry."""
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Card(Reply):
    """The message for one roll, or for two tasks that were made at once."""

    id: str
    panels: tuple[Panel, ...]
    private: bool
    is_copy: bool = False
    """The roll has a card already, which keeps its buttons."""

    @property
    def time_together(self) -> Duration | None:
        """The time for two tasks at once, if both succeed. The slower sets it."""
        times = []
        for panel in self.panels:
            result = panel.roll.result
            if result and result.succeeded and result.time:
                times.append(result.time)
        if len(times) < 2:
            return None
        return max(times, key=lambda time: time.seconds)


def card(ctx: Context, record: Record, viewer: Viewer = PUBLIC) -> Card:
    """Return a roll's card. For any viewer but the public it is private."""
    shown = [ctx.store.get(Record, one) for one in record.together_ids] or [record]
    panels = []
    for one in filter(None, shown):
        roll = see(one, viewer)
        if roll:
            panels.append(_panel(ctx, one, roll, viewer))
    return Card(record.card_id, tuple(panels), private=viewer != PUBLIC)


def see_by_id(ctx: Context, record_id: str | None, viewer: Viewer) -> VisibleRoll | None:
    """Load a record and pass it through the gate."""
    record = ctx.store.get(Record, record_id) if record_id else None
    return see(record, viewer) if record else None


def _panel(ctx: Context, record: Record, roll: VisibleRoll, viewer: Viewer) -> Panel:
    helpers = []
    for used in roll.helps:
        helper = see_by_id(ctx, used.help.record_id, viewer)
        if helper:
            helpers.append((helper, used))
    buttons: list[Button] = [Reveal(record.id)] if roll.shows_a_secret else []
    if viewer == PUBLIC:
        buttons = _buttons(ctx, record, roll)
    return Panel(roll, tuple(helpers), _earlier_tries(ctx, record, viewer), tuple(buttons))


def _earlier_tries(ctx: Context, record: Record, viewer: Viewer) -> tuple[VisibleRoll, ...]:
    if record.check is None or not record.check.is_information:
        return ()
    tries: list[VisibleRoll] = []
    for earlier in state.rolls_back_from(ctx, record.previous_with_skill_id):
        if earlier.scene != record.scene or len(tries) == EARLIER_SHOWN:
            break
        roll = see(earlier, viewer)
        if roll and earlier.check and earlier.check.is_information:
            tries.insert(0, roll)
    return tuple(tries)


def _buttons(ctx: Context, record: Record, roll: VisibleRoll) -> list[Button]:
    """These depend on the verdict only through `roll`, so they give nothing away."""
    check = record.check
    if check is None or roll.voided:
        return []
    buttons = _retry_buttons(ctx, record, check, roll)
    if check.role in ("check", "help") or record.is_observer:
        buttons += amendable.buttons(ctx, record)
    if roll.is_blind:
        buttons.append(Results(record.id))
    return buttons


def _retry_buttons(ctx: Context, record: Record, check: Check, roll: VisibleRoll) -> list[Button]:
    if check.log_type != "check":
        return []
    # A blind roll left no lock, so revealing its mishap must not offer a free second try.
    has_failed = bool(roll.result and roll.result.failed) and verdict_is_public(record.visibility)
    if not (has_failed or check.is_information):
        return []
    task = tasks.task_of(ctx, record)
    if task is None or task.last_attempt_id != record.id or task.blocked == "close":
        return []
    if check.is_information:
        return [NewInformation(record.id) if task.blocked else TryAgain(record.id)]
    buttons: list[Button] = [AskTheGm(record.id) if task.blocked else TryAgain(record.id)]
    helping = game_of(check).helping
    if helping and helping.can_help_with(check):
        buttons.append(Help(record.id, label=helping.VERB))
    return buttons
