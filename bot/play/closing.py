"""The `Close` and `Results` buttons."""

from bot.play import boards, cards, entries, groups, records, settling
from bot.play.secrecy import Sight, sight
from bot.play.turn import Turn
from bot.play.views import Action, Notice, Offer, View
from bot.store.rolls import GroupRoll, GroupStatus
from rules.errors import Refusal
from rules.text import listed

NAMES_SHOWN = 8


def press_close(turn: Turn, group_id: str) -> Notice:
    group = closable(turn, group_id)
    if not group.awaited:
        return close(turn, group, "closed")
    names = [str(entrant.actor) for entrant in group.awaited]
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN - 1 :] = [f"{len(names) - NAMES_SHOWN + 1} others"]
    actions = (Action.ROLL_FOR_THEM, Action.SETTLE, Action.CANCEL)
    return Notice(
        f"Still waiting for {listed(names)}. You can roll for them, settle it without them, "
        f"or cancel the {groups.NAMES[group.kind]}. To keep waiting, dismiss this.",
        private=True,
        offers=tuple(Offer(action, (group.id,)) for action in actions),
    )


def settle_now(turn: Turn, group_id: str) -> Notice:
    turn.replace(Notice("Settled.", private=True))
    return close(turn, closable(turn, group_id), "closed")


def cancel(turn: Turn, group_id: str) -> Notice:
    turn.replace(Notice("Cancelled.", private=True))
    return close(turn, closable(turn, group_id), "cancelled")


def roll_for_them(turn: Turn, group_id: str) -> None:
    group = closable(turn, group_id)
    skipped = []
    for entrant in group.awaited:
        try:
            attempt = entries.prepare_for(turn, group, entrant)
        except Refusal as refusal:
            skipped.append(f" I left out {entrant.actor}: {refusal.reason}")
            continue
        group, record = entries.enter(turn, group, entrant, attempt)
        if group.kind == "call":
            turn.also(cards.card(turn, record))
    turn.replace(Notice("Rolled.", *skipped, private=True))
    turn.also(close(turn, group, "closed"))


def close(turn: Turn, group: GroupRoll, status: GroupStatus) -> Notice:
    return settling.announcement(turn, settling.end(turn, group, status))


def results(turn: Turn, subject_id: str) -> View:
    """A blind call, or one blind roll, as its GM may see it."""
    subject = turn.store.get(GroupRoll, subject_id) or records.visible(turn, subject_id)
    viewer = turn.viewer(subject.table_id)
    if sight(subject, viewer) < Sight.ALL:
        raise Refusal("Only the GM who was here when it was rolled can see the results.")
    if isinstance(subject, GroupRoll):
        return boards.board(turn, subject, viewer)
    return cards.card(turn, subject, viewer)


def closable(turn: Turn, group_id: str) -> GroupRoll:
    group = groups.load_open(turn, group_id)
    gms = turn.gms_at(group.table_id)  # a kept total may belong to another thread
    if gms and turn.user not in (*gms, group.starter.user_id):
        raise Refusal(
            f"Only the GM, or whoever started it, can close this {groups.NAMES[group.kind]}."
        )
    return group
