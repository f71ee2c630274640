"""The `Close` button, and the ways that it offers to end a roll that still waits."""

from bot.play.core.buttons import Button, Cancel, Close, RollForThem, SettleNow
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.groups import ending, entering, lookup, nudging
from bot.play.groups.kinds import kind_of
from bot.play.rolls import cards
from bot.store.rolls import GroupRoll, GroupStatus
from rules.errors import Refusal
from rules.text import listed, with_others

NAMES_SHOWN = 8


def press_close(ctx: Context, button: Close) -> Notice:
    """Close a group roll, or ask what to do about those that it waits for."""
    group = load_closable(ctx, button.group_id)
    if not group.yet_to_roll:
        return close(ctx, group, "closed")
    names = with_others([str(entrant.actor) for entrant in group.yet_to_roll], NAMES_SHOWN)
    choices = f"settle it without them, or cancel the {kind_of(group).NAME}"
    buttons: list[Button] = [SettleNow(group.id), Cancel(group.id)]
    if _may_roll_for_others(ctx, group):
        choices = f"roll for them, {choices}"
        buttons.insert(0, RollForThem(group.id))
    if nudge := nudging.button_for(ctx, group):
        choices = f"nudge them, {choices}"
        buttons = [*nudge, *buttons]
    text = f"Still waiting for {listed(names)}. You can {choices}. To keep waiting, ignore this."
    return Notice(text, private=True, buttons=buttons)


def _may_roll_for_others(ctx: Context, group: GroupRoll) -> bool:
    gms = ctx.gms_at(group.table_id)
    return not gms or ctx.user in gms


def settle_now(ctx: Context, button: SettleNow) -> Notice:
    """End a group roll with the rolls that it has."""
    ctx.outbox.replacement = Notice("Settled.", private=True)
    return close(ctx, load_closable(ctx, button.group_id), "closed")


def cancel(ctx: Context, button: Cancel) -> Notice:
    """End a group roll with no result."""
    ctx.outbox.replacement = Notice("Cancelled.", private=True)
    return close(ctx, load_closable(ctx, button.group_id), "cancelled")


def roll_for_them(ctx: Context, button: RollForThem) -> None:
    """Roll for everyone that a group roll waits for. It ends, unless one of them can't roll."""
    group = load_closable(ctx, button.group_id)
    if not _may_roll_for_others(ctx, group):
        raise Refusal("Only the GM can roll for someone else's character.")
    waited_for = len(group.yet_to_roll)
    left_out = []
    for entrant in group.yet_to_roll:
        try:
            prepared = entering.prepare_unasked(ctx, group, entrant)
        except Refusal as refusal:
            left_out.append(f"\nI left out {entrant.actor}: {refusal.reason}")
            continue
        group, record = entering.roll_in(ctx, group, entrant, prepared)
        if not kind_of(group).BOARD_SHOWS_WORKING:
            ctx.outbox.add(cards.card(ctx, record))
    if not left_out:
        ctx.outbox.replacement = Notice("Rolled.", private=True)
        ctx.outbox.add(close(ctx, group, "closed"))
        return
    ending.save(ctx, group)
    ctx.outbox.replacement = Notice(
        f"I rolled for {waited_for - len(left_out)} of {waited_for}, so the {kind_of(group).NAME} "
        "is still open. Wait for the others, or end it without them.",
        *left_out[:NAMES_SHOWN],
        private=True,
        buttons=[SettleNow(group.id), Cancel(group.id)],
    )


def close(ctx: Context, group: GroupRoll, status: GroupStatus) -> Notice:
    """End a group roll, and return the announcement."""
    return ending.announcement(ctx, ending.end(ctx, group, status))


def load_closable(ctx: Context, group_id: str) -> GroupRoll:
    """Return an open group roll, if the caller is its table's GM or started it."""
    group = lookup.load_open(ctx, group_id)
    if not lookup.may_close(ctx, group):
        raise Refusal(f"Only the GM, or whoever started it, can close this {kind_of(group).NAME}.")
    return group
