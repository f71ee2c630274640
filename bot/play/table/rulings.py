"""`/table task`: the GM allows or closes a task, or closes an open roll."""

from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Notice
from bot.play.core.suggestions import RECENT, Suggestion
from bot.play.groups import lifecycle, lookup
from bot.play.rolls import retries
from bot.store.tables import Ruling, Task
from rules.errors import Refusal


def rule_on(ctx: Context, typed: str, ruling: Ruling) -> Notice | None:
    """Allow or close the task that is named, or close the open roll that is named.

    An open roll can be closed here because its own message may be gone.
    """
    ctx.require_referee("rule on a task")
    chosen = suggestions.pick(typed, suggest(ctx), "task")
    task = ctx.store.get(Task, chosen)
    if task:
        return retries.rule_on(ctx, task, ruling)
    if ruling == "allow":
        raise Refusal(
            "That roll is still waiting for players. The only thing you can do with it now is "
            "close it.",
            "action: close",
        )
    return lifecycle.press_close(ctx, lifecycle.Close(chosen))


def suggest(ctx: Context) -> list[Suggestion]:
    """Suggest unfinished tasks and open rolls. Hidden checks make no task, so none is secret."""
    locked = ctx.store.find(Task, table_id=ctx.table_id, listed=True, newest=RECENT)
    recent = ctx.store.find(Task, table_id=ctx.table_id, newest=RECENT)
    offered = {}
    for task in (*locked, *recent):
        if task.blocked or not task.done:
            label = f"{task.actor}: {retries.task_title(task)}"
            offered[task.id] = Suggestion(task.id, label, aliases=(task.purpose or task.skill,))
    return [*offered.values(), *map(lookup.as_suggestion, lookup.known_open(ctx))]
